package service

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/artifacts/revision"
	"github.com/tas-audit/tas-audit/gates"
)

// AuditEach audits each project beneath a folder, and joins the results. It also returns that folder.
func AuditEach(request Request) (all *gates.Audit, top string, err error) {
	if len(request.Files)+len(request.Features)+len(request.Results)+len(request.Scans) > 0 || request.Config != "" {
		return nil, "", errors.New("files, --feature, --results, --scan and --config are about one project; leave them out, or audit that project without --recursive")
	}
	if _, err := request.options(); err != nil {
		return nil, "", err
	}
	if top, err = filepath.Abs(cmp.Or(request.Dir, ".")); err != nil {
		return nil, "", err
	}
	folders, err := projectsUnder(top)
	if err != nil {
		return nil, "", err
	}
	var base *revision.Tree
	if request.Base != "" {
		if base, err = revision.Open(top, request.Base); err != nil {
			return nil, "", err
		}
		defer func() { err = errors.Join(err, base.Err(), base.Close()) }()
		earlier, err := project.Roots(base)
		if err != nil {
			return nil, "", err
		}
		folders = append(folders, earlier...)
	}
	// The top may have documents of its own, and no sign of a project.
	folders = slices.Compact(slices.Sorted(slices.Values(append(folders, "."))))
	all = &gates.Audit{}
	for _, folder := range folders {
		one := request
		one.Dir, one.apart, one.Detail = filepath.Join(top, filepath.FromSlash(folder)), nestedIn(folder, folders), min(request.Detail, WithDigests)
		audit, err := one.auditAt(folder, base)
		onlyHoldsOthers := errors.Is(err, gates.ErrNoArtifact) && len(one.apart) > 0
		if !onlyHoldsOthers {
			join(all, folder, audit, err)
		}
	}
	return all, top, nil
}

func projectsUnder(dir string) ([]string, error) {
	files, err := openDisk(dir)
	if err != nil {
		return nil, err
	}
	defer files.Close()
	return project.Roots(files)
}

// nestedIn returns the projects below a folder, as paths from it.
func nestedIn(folder string, all []string) (nested []string) {
	for _, other := range all {
		if below, isBelow := strings.CutPrefix(other, prefixOf(folder)); isBelow && other != folder {
			nested = append(nested, below)
		}
	}
	return nested
}

func prefixOf(folder string) string { return strings.TrimPrefix(folder+"/", "./") }

// auditAt audits a project that is gone as an empty one, so that its approvals are withdrawn.
func (r Request) auditAt(folder string, base *revision.Tree) (*gates.Audit, error) {
	if _, err := os.Stat(r.Dir); err == nil || base == nil {
		audit, _, err := Audit(r)
		return audit, err
	}
	options, err := r.options()
	if err != nil {
		return nil, err
	}
	earlier, err := fs.Sub(base, folder)
	if err != nil {
		return nil, err
	}
	options.Gates = nil
	if options.Base, err = project.Load(earlier, project.Options{Wording: true, IsTracked: allTracked, Apart: r.apart}); err != nil {
		return &gates.Audit{}, nil //nolint:nilerr // A change must be able to remove a project that could not be read.
	}
	nothing, err := project.Load(embed.FS{}, project.Options{Wording: true})
	if err != nil {
		return nil, err
	}
	audit, err := gates.Run(nothing, options)
	if errors.Is(err, gates.ErrNoArtifact) {
		return &gates.Audit{}, nil
	}
	if err == nil {
		audit.Changes.Base, audit.Changes.Commit = r.Base, base.Commit()
	}
	return audit, err
}

// pointAtNested gives the next step for a folder that has no artifacts of its own, and projects beneath it.
func pointAtNested(root string, cause error) error {
	if nested := Nested(Place{Dir: root}); nested != "" {
		return fmt.Errorf("no artifact was found in %s itself, and %s", root, nested)
	}
	return cause
}

// noteNested is for a folder that is no project of TAS, whose walk would have named them.
func noteNested(root string, read *artifacts.Project, audit *gates.Audit) {
	isApproved := func(document *artifacts.Document) bool { return document.Status == artifacts.Approved }
	if read.Schema.HasMatrix() && slices.ContainsFunc(read.Documents, isApproved) {
		return // It is a project in its own right, and the search would cost a second walk.
	}
	if nested := Nested(Place{Dir: root}); nested != "" {
		audit.Gates[0].Notes = append(audit.Gates[0].Notes, nested)
	}
}

// Nested names the projects beneath a folder, with the next step. It is "" where there are none.
func Nested(place Place) string {
	// The audit of the folder reports why it cannot be opened or listed.
	root, _ := rootOf(place.Dir, nil)
	folders, _ := projectsUnder(root)
	nested := nestedIn(".", folders)
	if len(nested) == 0 {
		return ""
	}
	return "these are projects of their own: " + strings.Join(nested, ", ") + "; add --recursive to audit each, or give the folder of one"
}
