package project

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/discover"
	"github.com/tas-audit/tas-audit/artifacts/internal/evidence"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
	"github.com/tas-audit/tas-audit/artifacts/internal/scanreport"
	"github.com/tas-audit/tas-audit/artifacts/internal/testjoin"
	"github.com/tas-audit/tas-audit/artifacts/internal/testsource"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

type evidenceInput struct {
	fsys     fs.FS
	listing  *discover.Listing
	index    *define.Index
	language *outline.Language
	options  Options
}

// reportFile is a file that may hold results or a scan. flag names the option that gave it, and is empty for one that
// merely lies in a default folder.
type reportFile struct {
	File
	flag   string
	report *evidence.Report
	err    error
}

func loadEvidence(project *artifacts.Project, in evidenceInput) {
	found := &artifacts.Evidence{}
	project.Evidence = found
	files := in.reportFiles()
	parallel.Each(len(files), func(_, n int) { files[n].report, files[n].err = in.readReport(&files[n]) })
	var results []testjoin.Results
	for _, file := range files {
		switch report := file.report; {
		case file.err != nil:
			fail(found, file.Name, file.err)
		case report == nil:
		case report.Scan != nil:
			found.Scans = append(found.Scans, *report.Scan)
		default:
			found.ResultFiles = append(found.ResultFiles, file.Name)
			found.Faults, found.Doubts = append(found.Faults, report.Faults...), append(found.Doubts, report.Doubts...)
			results = append(results, testjoin.Results{File: file.Name, Tests: report.Tests})
		}
	}
	for _, file := range in.index.Files {
		if file.Is(artifacts.ScanReport) && len(in.options.Scans) == 0 {
			found.Scans = append(found.Scans, scanreport.Read(file.File))
		}
	}
	testjoin.Join(project, in.index, in.language, in.readSources(found), results)
	// A runner records a build failure as a made-up test too.
	found.UntracedFailures = slices.DeleteFunc(found.UntracedFailures, func(test *artifacts.Test) bool {
		return slices.ContainsFunc(found.Faults[:min(len(found.Faults), 100)], func(fault artifacts.Problem) bool { return fault.At == test.At })
	})
}

func fail(found *artifacts.Evidence, file string, err error) {
	if found.Failure != nil {
		return
	}
	var ok bool
	if found.Failure, ok = errors.AsType[*artifacts.Problem](err); !ok {
		found.Failure = &artifacts.Problem{At: artifacts.Position{File: file}, Observed: err.Error()}
	}
}

func (in evidenceInput) reportFiles() (files []reportFile) {
	given := map[string]bool{}
	for _, file := range in.options.Results {
		files, given[file.Name] = append(files, reportFile{File: file, flag: "--results"}), true
	}
	for _, file := range in.options.Scans {
		files, given[file.Name] = append(files, reportFile{File: file, flag: "--scan"}), true
	}
	if len(in.options.Results) > 0 && len(in.options.Scans) > 0 {
		return files
	}
	for _, name := range in.listing.Reports {
		if !given[name] && words.Among(strings.ToLower(path.Ext(name)), ".xml .trx .json .jsonl .ndjson .sarif .log .out .txt") {
			files = append(files, reportFile{File: File{in.fsys, name, name}})
		}
	}
	return files
}

// readReport returns no report and no error for a file of a default folder that is not wanted.
func (in evidenceInput) readReport(file *reportFile) (*evidence.Report, error) {
	data, err := file.read(decode.EvidenceLimit)
	if err != nil {
		return nil, err
	}
	if file.flag == "--scan" && discover.IsMarkdown(file.Path) {
		return in.readMarkdownScan(file.Name, data)
	}
	report, err := evidence.Read(file.Name, data)
	at := artifacts.Position{File: file.Name}
	switch unknown := errors.Is(err, evidence.ErrUnknownFormat); {
	case unknown && file.flag == "":
		return nil, nil
	case file.flag == "--scan" && (unknown || err == nil && report.Scan == nil):
		return nil, &artifacts.Problem{At: at, Observed: "is no scan report that tas-audit can read", Fix: "give --scan SARIF, Trivy JSON, npm audit JSON or Markdown"}
	case file.flag == "--results" && (unknown || err == nil && report.Scan != nil):
		return nil, &artifacts.Problem{At: at, Observed: "holds no test results that tas-audit can read", Fix: "give --results JUnit XML, go test -json, TRX or Cucumber JSON"}
	case err == nil && file.flag == "" && (report.Scan != nil && len(in.options.Scans) > 0 || report.Scan == nil && len(in.options.Results) > 0):
		return nil, nil
	}
	return report, err
}

func (in evidenceInput) readMarkdownScan(name string, data []byte) (*evidence.Report, error) {
	file := outline.NewReader(in.language).Read(outline.Identity{Path: name, Artifacts: []artifacts.Artifact{artifacts.ScanReport}}, data)
	if file.Failure != nil {
		return nil, file.Failure
	}
	return &evidence.Report{Scan: new(scanreport.Read(file))}, nil
}

func (in evidenceInput) readSources(found *artifacts.Evidence) []testjoin.Source {
	sources := make([]testjoin.Source, len(in.listing.TestSources))
	errs := make([]error, len(sources))
	parallel.Each(len(sources), func(_, n int) {
		name := in.listing.TestSources[n]
		var data []byte
		data, errs[n] = decode.ReadFile(in.fsys, name, decode.DocumentLimit)
		sources[n] = testjoin.Source{File: name, Tests: testsource.Find(name, decode.Text(data))}
	})
	for n, err := range errs {
		if err != nil {
			fail(found, sources[n].File, err)
		}
	}
	return sources
}
