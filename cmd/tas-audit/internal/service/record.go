package service

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/revision"
	"github.com/tas-audit/tas-audit/gates"
)

// Detail says how much is worked out beside the findings. Each level costs more, and includes those before it.
type Detail int

// The levels of detail.
const (
	FindingsOnly Detail = iota
	WithDigests
	WithRecord
	WithApprovals
)

// DetailFor returns what a format of the report shows.
func DetailFor(format string) Detail {
	switch format {
	case "html", "xlsx":
		return WithApprovals
	case "json", "markdown":
		return WithRecord
	}
	return FindingsOnly
}

// startRecord asks git while the caller runs the gates.
func (r Request) startRecord(root string, read *artifacts.Project, options gates.Options) (wait func() *gates.Record) {
	if r.Detail < WithRecord {
		return func() *gates.Record { return nil }
	}
	record := &gates.Record{
		Project: cmp.Or(read.Settings.Name, filepath.Base(root)), Date: options.AsOf, Version: r.Version,
		AsApproved: options.Approve, FailOn: options.FailOn, JudgementsOnFile: len(read.Judgements),
	}
	for _, entry := range read.Settings.ChecksOff {
		record.ChecksOff = append(record.ChecksOff, entry.Value)
	}
	for _, name := range options.Features {
		record.Features = append(record.Features, strings.TrimSpace(name))
	}
	var authored []string
	for _, input := range read.Inputs {
		shown := gates.Input{File: input.File, Role: input.Role, SHA256: input.SHA256}
		if document := input.Document; document != nil {
			shown.Status, shown.Version = document.Status.String(), document.Edition.Version()
		}
		// Results and scans are mostly written by a run, and never committed.
		isEvidence := input.Role == "results" || input.Role == "scan" || input.Document != nil && input.Document.Artifact == artifacts.ScanReport
		if !isEvidence {
			authored = append(authored, input.File)
		}
		record.Inputs = append(record.Inputs, shown)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		record.Commit, record.Modified = revision.State(root, authored)
		if r.Detail >= WithApprovals && record.Commit != "" {
			addApprovals(record, root, read.Inputs)
		}
	}()
	return func() *gates.Record {
		<-done
		return record
	}
}

func addApprovals(record *gates.Record, root string, inputs []artifacts.Input) {
	statusLines := map[string]string{}
	for _, input := range inputs {
		if document := input.Document; document != nil && document.Status == artifacts.Approved {
			statusLines[input.File] = lineOf(document.Text, document.StatusAt.Line)
		}
	}
	commits := revision.LastAdded(root, statusLines)
	for n := range record.Inputs {
		input := &record.Inputs[n]
		commit, found := commits[input.File]
		if found {
			input.Approval = fmt.Sprintf("%.12s by %s on %s", commit.ID, commit.Author, commit.Date)
		} else if statusLines[input.File] != "" {
			input.Approval = "not in this clone's history"
		}
	}
}

func lineOf(text string, number int) string {
	for line := range strings.SplitSeq(text, "\n") {
		if number--; number <= 0 {
			return line
		}
	}
	return ""
}
