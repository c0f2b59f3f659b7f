package gates_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/gates"
)

// neverViolated are the checks whose worst result is MANUAL.
var neverViolated = []string{
	"brd.bru-consistent", "chain.all-read", "chain.links-agree", "chain.waivers", "change.suspect-link", "change.approval-withdrawn", "change.rules-relaxed",
	"chain.upstream-approved", "change.approved-edited", "change.coverage-lost",
	"plan.fr-has-ac",
}

// TestExamples audits the very text that explain and docs/checks.md show.
func TestExamples(t *testing.T) {
	checks := 0
	try := func(check gates.Check, at ...*gates.Gate) {
		checks++
		t.Run(check.ID, func(t *testing.T) {
			if check.Fails == "" || check.Holds == "" {
				t.Fatalf("write gates/examples/%s.txt; gates/examples.go gives its form", check.ID)
			}
			failure := gates.Fail
			if slices.Contains(neverViolated, check.ID) {
				failure = gates.Manual
			}
			demand(t, check.ID, failure, check.Fails, at)
			demand(t, check.ID, gates.Pass, check.Holds, at)
		})
	}
	for _, check := range gates.CommonChecks() {
		try(check)
	}
	for _, gate := range gates.All() {
		for _, check := range gate.Checks() {
			try(check, gate)
		}
	}
	files, err := os.ReadDir("examples")
	if err != nil || len(files) > checks {
		t.Errorf("gates/examples has %d files (%v) for %d checks; remove those of no check", len(files), err, checks)
	}
}

// demand audits an example at some gates, or else at each that has an artifact. The check must have the status at one of
// them, and may only pass or be skipped at the others.
func demand(t *testing.T, id string, want gates.Status, example string, at []*gates.Gate) {
	t.Helper()
	head, base := loadExample(t, example)
	audit, err := gates.Run(head, gates.Options{Gates: at, Base: base, Approve: true})
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, example)
	}
	var seen []string
	met, contradicted := false, false
	for _, gate := range audit.Gates {
		seen = append(seen, fmt.Sprintf("gate %s: %s %s", gate.Gate, gate.Status, gate.Reason))
		for _, check := range gate.Checks {
			if check.ID == id {
				met = met || check.Status == want
				contradicted = contradicted || !slices.Contains([]gates.Status{want, gates.Pass, gates.Skip}, check.Status)
				seen = append(seen, fmt.Sprintf("  the check: %s %s %+v", check.Status, check.Reason, check.Findings))
			}
		}
	}
	if !met || contradicted {
		t.Errorf("want %s, got\n%s\nin:\n%s", want, strings.Join(seen, "\n"), example)
	}
}

// loadExample returns no base for an example with no file under before/.
func loadExample(t *testing.T, example string) (head, base *artifacts.Project) {
	t.Helper()
	archive := txtar.Parse([]byte(example))
	if len(archive.Comment) > 0 {
		t.Fatalf("this text is in no file, so nothing audits it: %s", archive.Comment)
	}
	now, before := fstest.MapFS{}, fstest.MapFS{}
	for _, file := range archive.Files {
		name, isOld := strings.CutPrefix(file.Name, "before/")
		if isOld {
			before[name] = &fstest.MapFile{Data: file.Data}
		} else {
			now[name] = &fstest.MapFile{Data: file.Data}
		}
	}
	load := func(files fstest.MapFS) *artifacts.Project {
		files[".tas/README"] = &fstest.MapFile{} // It is a TAS project, unless its audit.kit says otherwise.
		read, err := project.Load(files, project.Options{Evidence: true, Wording: true})
		if err != nil {
			t.Fatal(err)
		}
		return read
	}
	if len(before) > 0 {
		base = load(before)
	}
	return load(now), base
}
