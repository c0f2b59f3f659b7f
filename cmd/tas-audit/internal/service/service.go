package service

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/artifacts/revision"
	"github.com/tas-audit/tas-audit/gates"
)

// Place says where a project is. Dir may be empty, and Config names a file in place of its tas.yaml.
type Place struct {
	Dir, Config string
}

// Request is an audit as a user asks for it.
type Request struct {
	Place
	// Files are artifacts whose gates are to run.
	Files, Gates, Features []string
	Results, Scans, FailOn []string
	Base, AsOf             string
	Approve, OnlyNew       bool
}

// Read loads a project's documents, and fails unless all of them could be read.
func Read(place Place) (*artifacts.Project, error) { return readPlace(place, false, nil) }

// ReadWithTests is Read with the automated tests. results are patterns of files to read in place of the default ones.
func ReadWithTests(place Place, results []string) (*artifacts.Project, error) {
	read, err := readPlace(place, true, results)
	if err == nil && len(results) > 0 && read.Evidence.Failure != nil {
		return nil, read.Evidence.Failure
	}
	return read, err
}

func readPlace(place Place, withTests bool, results []string) (*artifacts.Project, error) {
	root, err := rootOf(place.Dir, nil)
	if err != nil {
		return nil, err
	}
	options := project.Options{Config: place.config(root), Evidence: withTests}
	options.Results, err = givenFiles(root, "--results", results)
	if err != nil {
		return nil, err
	}
	read, err := load(root, options)
	if err != nil {
		return nil, err
	}
	if len(read.Documents) == 0 {
		return nil, fmt.Errorf("no artifact was found under %s; give the project's folder, or name the files under audit.documents in tas.yaml", root)
	}
	for _, document := range read.Documents {
		if document.Failure != nil {
			return nil, document.Failure
		}
	}
	return read, nil
}

func (p Place) config(root string) *project.File {
	if p.Config == "" {
		return nil
	}
	file := givenFile(root, Slashed(p.Config))
	return &file
}

func load(dir string, options project.Options) (*artifacts.Project, error) {
	root, err := openRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	options.IsTracked = trackedIn(dir)
	return project.Load(disk{root}, options)
}

// Audit reads the project afresh and runs the gates. It also returns the root.
func Audit(request Request) (audit *gates.Audit, root string, err error) {
	options, err := request.options()
	if err != nil {
		return nil, "", err
	}
	if root, err = rootOf(request.Dir, request.Files); err != nil {
		return nil, "", err
	}
	reading, err := request.reading(root, options.Gates)
	if err != nil {
		return nil, "", err
	}
	waitForBase := request.loadBase(root, reading)
	head, err := load(root, reading)
	base, baseErr := waitForBase()
	if err = cmp.Or(err, baseErr); err == nil {
		options.Base = base
		err = request.addGatesOfFiles(&options, head, root)
	}
	if err != nil {
		return nil, "", err
	}
	audit, err = gates.Run(head, options)
	if problem, ok := errors.AsType[*artifacts.Problem](err); ok && problem.At.File == "" {
		err = fmt.Errorf("in %s, %w", root, err)
	}
	return audit, root, err
}

func (r Request) options() (gates.Options, error) {
	options := gates.Options{Approve: r.Approve, Features: r.Features, FailOn: r.FailOn, OnlyNew: r.OnlyNew, AsOf: cmp.Or(r.AsOf, time.Now().UTC().Format(time.DateOnly))}
	if _, err := time.Parse(time.DateOnly, options.AsOf); err != nil {
		return options, fmt.Errorf("--as-of %q is no date; write it as 2027-03-31", r.AsOf)
	}
	if r.OnlyNew && r.Base == "" {
		return options, errors.New("--only-new needs a revision to compare with; add --base, as in --base origin/main")
	}
	for _, name := range r.Gates {
		if strings.EqualFold(name, "all") {
			options.Gates = gates.All()
			continue
		}
		gate, err := gates.Named(name)
		if err != nil {
			return options, err
		}
		options.Gates = append(options.Gates, gate)
	}
	return options, nil
}

func (r Request) reading(root string, named []*gates.Gate) (options project.Options, err error) {
	// Which gate a file belongs to is known only once the project is read.
	options = project.Options{Config: r.config(root), Wording: r.Base != "", Evidence: len(r.Files) > 0 || slices.ContainsFunc(named, (*gates.Gate).NeedsEvidence)}
	if r.Base != "" {
		options.Cache = &project.Cache{}
	}
	if !options.Evidence && len(r.Results)+len(r.Scans) > 0 {
		return options, errors.New("--results and --scan are read only by the Testing and Release gates; add --gate Testing, --gate Release or --gate all")
	}
	if options.Results, err = givenFiles(root, "--results", r.Results); err != nil {
		return options, err
	}
	options.Scans, err = givenFiles(root, "--scan", r.Scans)
	return options, err
}

// loadBase reads the base revision while the caller reads the working tree. The base has only the evidence that was
// committed: with today's results, every red test would look old.
func (r Request) loadBase(root string, reading project.Options) (wait func() (*artifacts.Project, error)) {
	if r.Base == "" {
		return func() (*artifacts.Project, error) { return nil, nil }
	}
	var base *artifacts.Project
	done := make(chan error, 1)
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				done <- fmt.Errorf("internal error in reading %s: %v", r.Base, fault)
			}
		}()
		var err error
		base, err = readRevision(root, r.Base, project.Options{Config: reading.Config, Wording: true, Evidence: reading.Evidence, Cache: reading.Cache, IsTracked: allTracked})
		done <- err
	}()
	return func() (*artifacts.Project, error) {
		err := <-done
		return base, err
	}
}

func readRevision(root, ref string, options project.Options) (base *artifacts.Project, err error) {
	tree, err := revision.Open(root, ref)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, tree.Close()) }()
	if given := options.Config; given != nil {
		if _, err := tree.Stat(given.Name); err == nil {
			options.Config = &project.File{FS: tree, Path: given.Name, Name: given.Name}
		}
	}
	base, err = project.Load(tree, options)
	// A change must be able to fix a broken configuration. Everything then counts as new.
	if _, broken := errors.AsType[*artifacts.Problem](err); broken {
		return &artifacts.Project{}, nil
	}
	return base, err
}

// addGatesOfFiles adds the gate of each file. Feature specs alone narrow Feature Planning to those Features.
func (r Request) addGatesOfFiles(options *gates.Options, read *artifacts.Project, root string) error {
	var features []string
	wholePlan := false
	for _, file := range r.Files {
		name, _ := within(root, file)
		found := false
		for _, document := range read.Documents {
			if document.Path != name {
				continue
			}
			found, wholePlan = true, wholePlan || document.Artifact >= artifacts.MasterPlan && document.Artifact != artifacts.FeatureSpec
			if len(r.Gates) == 0 {
				options.Gates = append(options.Gates, cmp.Or(gates.Of(document.Artifact), gates.Of(artifacts.PRD)))
			}
			features = append(features, featuresOf(read, document)...)
		}
		if !found {
			return fmt.Errorf("%s is no artifact of the project in %s; tas-audit graph lists those that were found, and audit.documents in tas.yaml can name others", file, root)
		}
	}
	if !wholePlan {
		options.Features = append(slices.Clone(options.Features), features...)
	}
	return nil
}

func featuresOf(read *artifacts.Project, document *artifacts.Document) (keys []string) {
	for _, item := range read.Items {
		if item.Kind == artifacts.Feature && (item.Document == document || slices.ContainsFunc(document.Duplicates, func(d artifacts.Duplicate) bool { return d.Of == item })) {
			keys = append(keys, item.Key)
		}
	}
	return keys
}
