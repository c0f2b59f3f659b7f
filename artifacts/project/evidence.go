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
	// unread says what a file with no report looks like, and replaced is true when a flag has put its report aside.
	unread   *evidence.Unread
	replaced bool
}

func loadEvidence(project *artifacts.Project, in evidenceInput) {
	found := &artifacts.Evidence{}
	project.Evidence = found
	files := slices.DeleteFunc(in.reportFiles(project.Documents), in.isOutput)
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
	in.accountForUnread(found, files)
	testjoin.Join(project, in.index, in.language, in.readSources(found), results)
}

// isOutput is true of the file that a shell has made for "> reports/audit.json".
func (in evidenceInput) isOutput(file reportFile) bool {
	if in.options.IsOutput == nil || file.FS == nil {
		return false
	}
	info, err := fs.Stat(file.FS, file.Path)
	return err == nil && info.Size() == 0 && in.options.IsOutput(info)
}

// accountForUnread names each file of the default folders that gave no report.
func (in evidenceInput) accountForUnread(found *artifacts.Evidence, files []reportFile) {
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	read := map[string]bool{}
	for _, file := range files {
		read[stem(file.Name)] = read[stem(file.Name)] || file.report != nil
	}
	for _, file := range files {
		unread := file.unread
		if file.report != nil || file.err != nil || file.replaced || unread != nil && in.isReplaced(unread.IsScan) {
			continue
		}
		// A page or log beside a report that was read most likely shows the same run.
		isGreenLog := unread != nil && !unread.IsScan && !unread.ShowsFailure && len(found.ResultFiles) > 0
		switch {
		case unread == nil, unread.IsRendering && (read[stem(file.Name)] || isGreenLog):
			found.OtherFiles = append(found.OtherFiles, file.Name)
		case unread.IsScan:
			found.UnreadScans = append(found.UnreadScans, unread.Problem)
		default:
			found.UnreadResults = append(found.UnreadResults, unread.Problem)
		}
	}
}

// isReplaced reports whether a flag replaces the scans, or the results, of the default folders.
func (in evidenceInput) isReplaced(scans bool) bool {
	if scans {
		return len(in.options.Scans) > 0
	}
	return len(in.options.Results) > 0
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

func (in evidenceInput) reportFiles(documents []*artifacts.Document) (files []reportFile) {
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
	for _, document := range documents {
		given[document.Path] = true
	}
	for _, name := range in.listing.Reports {
		if !given[name] {
			files = append(files, reportFile{File: File{in.fsys, name, name}})
		}
	}
	return files
}

// readReport returns no report and no error for a file of a default folder that is not wanted.
func (in evidenceInput) readReport(file *reportFile) (*evidence.Report, error) {
	if file.flag == "" {
		return in.readFound(file)
	}
	data, err := in.read(file)
	if err != nil {
		return nil, err
	}
	if file.flag == "--scan" && discover.IsMarkdown(file.Path) {
		return in.readMarkdownScan(file.Name, data)
	}
	report, err := evidence.Read(file.Name, data)
	at := artifacts.Position{File: file.Name}
	switch unknown := errors.Is(err, evidence.ErrUnknownFormat); {
	case file.flag == "--scan" && (unknown || err == nil && report.Scan == nil):
		return nil, &artifacts.Problem{At: at, Observed: "is no scan report that tas-audit can read", Fix: "give --scan SARIF, Trivy JSON, npm audit JSON, a GitLab security report or Markdown"}
	case file.flag == "--results" && (unknown || err == nil && report.Scan != nil):
		return nil, &artifacts.Problem{At: at, Observed: "holds no test results that tas-audit can read", Fix: "give --results JUnit XML, go test -json, TRX, Cucumber JSON, or the XML of NUnit, xUnit.net or TestNG"}
	}
	return report, err
}

// readFound reads a file that merely lies in a default folder.
func (in evidenceInput) readFound(file *reportFile) (*evidence.Report, error) {
	if !evidence.MayBeReport(file.Name) {
		return nil, nil
	}
	data, err := in.read(file)
	if problem, isProblem := errors.AsType[*artifacts.Problem](err); isProblem && path.Ext(file.Name) == "" {
		problem.Fix = "if it is a link to a folder of results outside the project, give them with --results"
		file.unread = &evidence.Unread{Problem: *problem}
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	report, err := (*evidence.Report)(nil), evidence.ErrUnknownFormat
	if !discover.IsMarkdown(file.Path) { // Markdown may only quote a report.
		report, err = evidence.Read(file.Name, data)
	}
	switch {
	case errors.Is(err, evidence.ErrUnknownFormat):
		file.unread = evidence.Sniff(file.Name, data)
	case discover.IsArchived(file.Name):
		file.unread = &evidence.Unread{IsScan: err == nil && report.Scan != nil, Problem: artifacts.Problem{
			At: artifacts.Position{File: file.Name, Line: 1}, Observed: "it lies in a folder for old copies, so it was not read",
			Fix: "move it if it is current, or name the folder in audit.exclude",
		}}
	case err == nil && in.isReplaced(report.Scan != nil):
		file.replaced = true
	default:
		return report, err
	}
	return nil, nil
}

func (in evidenceInput) readMarkdownScan(name string, data []byte) (*evidence.Report, error) {
	file := outline.NewReader(in.language).Read(outline.Identity{Path: name, Artifacts: []artifacts.Artifact{artifacts.ScanReport}}, data)
	if file.Failure != nil {
		return nil, file.Failure
	}
	return &evidence.Report{Scan: new(scanreport.Read(file))}, nil
}

func (in evidenceInput) read(file *reportFile) ([]byte, error) {
	data, err := file.read(decode.EvidenceLimit)
	in.options.hashes.note(file.Name, data)
	return data, err
}
