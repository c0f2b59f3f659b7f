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
	Detail                 Detail
	// Version is the program's, for the record.
	Version string
	// Parsed is that of project.Options, for the working tree.
	Parsed func()

	isWhole bool
	// apart are the nested projects that AuditEach audits by themselves.
	apart []string
}

// Read loads a project's documents, and fails unless all of them could be read.
func Read(place Place) (*artifacts.Project, error) { return readPlace(place, false, nil) }

// ReadWithRivals is Read that accepts rival copies of a document.
func ReadWithRivals(place Place) (*artifacts.Project, error) {
	read, err := Read(place)
	if read != nil && slices.ContainsFunc(read.Documents, func(document *artifacts.Document) bool { return document.RivalOf != "" }) {
		return read, nil
	}
	return read, err
}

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
	if err = unreadDocument(read, root); len(read.Documents) == 0 {
		err = pointAtNested(root, err)
	}
	return read, err
}

func unreadDocument(read *artifacts.Project, root string) error {
	if len(read.Documents) == 0 {
		return fmt.Errorf("no artifact was found under %s; give the project's folder, or name the files under audit.documents in tas.yaml", root)
	}
	for _, document := range read.Documents {
		if document.Failure != nil {
			return document.Failure
		}
	}
	return nil
}

func unreadEvidence(read *artifacts.Project) error {
	if read.Evidence.Failure != nil {
		return read.Evidence.Failure
	}
	return nil
}

func (p Place) config(root string) *project.File {
	if p.Config == "" {
		return nil
	}
	file := givenFile(root, Slashed(p.Config))
	return &file
}

func load(dir string, options project.Options) (*artifacts.Project, error) {
	files, err := openDisk(dir)
	if err != nil {
		return nil, err
	}
	defer files.Close()
	options.IsTracked, options.IsOutput = trackedIn(dir), sameAsStdout()
	return project.Load(files, options)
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
		options.Base = base.project
		err = request.addGatesOfFiles(&options, head, root)
	}
	if err == nil && request.isWhole {
		err = cmp.Or(unreadDocument(head, root), unreadEvidence(head))
	}
	if err != nil {
		return nil, "", err
	}
	waitForRecord := request.startRecord(root, head, options)
	audit, err = gates.Run(head, options)
	record := waitForRecord()
	if errors.Is(err, gates.ErrNoArtifact) && len(request.apart) == 0 {
		err = pointAtNested(root, err)
	}
	if problem, ok := errors.AsType[*artifacts.Problem](err); ok && problem.At.File == "" {
		err = fmt.Errorf("in %s, %w", root, err)
	}
	if err != nil {
		return nil, root, err
	}
	audit.Record = record
	if len(request.apart) == 0 && (!head.UsesTAS || !head.Schema.HasMatrix()) {
		noteNested(root, head, audit)
	}
	if audit.Changes != nil {
		audit.Changes.Base, audit.Changes.Commit = request.Base, base.commit
	}
	return audit, root, nil
}

// AuditWhole runs every gate, and fails unless all documents and evidence could be read. A gate whose artifact is not
// written yet is left as an error.
func AuditWhole(request Request) (*gates.Audit, error) {
	request.Gates, request.isWhole = []string{"all"}, true
	audit, _, err := Audit(request)
	return audit, err
}

// Today is the date in UTC.
func Today() string { return time.Now().UTC().Format(time.DateOnly) }

func (r Request) options() (gates.Options, error) {
	options := gates.Options{Approve: r.Approve, Features: r.Features, FailOn: r.FailOn, OnlyNew: r.OnlyNew, AsOf: cmp.Or(r.AsOf, Today())}
	options.Digests = r.Detail >= WithDigests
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
	options.Inputs, options.Apart, options.Parsed = r.Detail >= WithRecord, r.apart, r.Parsed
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
