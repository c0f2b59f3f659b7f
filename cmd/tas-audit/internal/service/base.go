package service

import (
	"errors"
	"fmt"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/artifacts/revision"
)

// baseRevision is the project at the merge base. Its zero value is no base.
type baseRevision struct {
	project *artifacts.Project
	commit  string
}

// loadBase reads the base revision while the caller reads the working tree. The base has only the evidence that was
// committed: with today's results, every red test would look old.
func (r Request) loadBase(root string, reading project.Options) (wait func() (baseRevision, error)) {
	if r.Base == "" {
		return func() (baseRevision, error) { return baseRevision{}, nil }
	}
	var base baseRevision
	done := make(chan error, 1)
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				done <- fmt.Errorf("internal error in reading %s: %v", r.Base, fault)
			}
		}()
		var err error
		base, err = readRevision(root, r.Base, project.Options{Config: reading.Config, Wording: true, Evidence: reading.Evidence, Cache: reading.Cache, Apart: reading.Apart})
		done <- err
	}()
	return func() (baseRevision, error) {
		err := <-done
		return base, err
	}
}

func readRevision(root, ref string, options project.Options) (base baseRevision, err error) {
	tree, err := revision.Open(root, ref)
	if err != nil {
		return base, err
	}
	defer func() { err = errors.Join(err, tree.Close()) }()
	if given := options.Config; given != nil {
		if _, err := tree.Stat(given.Name); err == nil {
			options.Config = &project.File{FS: tree, Path: given.Name, Name: given.Name}
		}
	}
	base.commit, options.IsTracked = tree.Commit(), allTracked
	base.project, err = project.Load(tree, options)
	if tree.Err() != nil {
		return base, tree.Err()
	}
	// A change must be able to fix a broken configuration. Everything then counts as new.
	if _, broken := errors.AsType[*artifacts.Problem](err); broken {
		base.project, err = &artifacts.Project{}, nil
	}
	return base, err
}
