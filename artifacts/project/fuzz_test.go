package project_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
)

var fuzzedNames = []string{
	"prd.md", "brd.md", "design-spec.md", "sad.md", "Feature-1.md", "test-cases.md", "security-report.md", "rtm.md", "master-plan.md",
	"adr/ADR-1.md", artifacts.LensFile,
}

// FuzzDocument reads one text as each kind of document, beside a small chain for it to cite.
func FuzzDocument(f *testing.F) {
	names, _ := filepath.Glob("testdata/reading/*.txt")
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		for _, part := range strings.Split(string(data), "\n-- ")[1:] {
			file, text, _ := strings.Cut(part, " --\n")
			text, _, _ = strings.Cut(text, "\n=== ")
			for n, known := range fuzzedNames {
				if file == known {
					f.Add(uint8(n), text)
				}
			}
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		files := map[string]string{
			"1-brd.md": upstream + "## Actors\n- AT-1: Member\n- E-1: Loan\n", "1-prd.md": "## Modules\n- Loans\n## FRs\n- FR-1: Renew\n- NFR-1: Be up\n",
			"1-sad.md": "## 1. Components\n- Desk\n", "Feature-2.md": "## Acceptance Criteria\n- AC-1: Works\n", artifacts.LensFile: "- L1 People\n",
		}
		files[fuzzedNames[int(which)%len(fuzzedNames)]] = text
		read := load(t, files, project.Options{Evidence: true, Wording: true})
		inside := func(at artifacts.Position) {
			if text := files[at.File]; at.Line < 1 || at.Line > 1+strings.Count(text, "\n")+strings.Count(text, "\r") {
				t.Fatalf("%s is outside its file", at)
			}
		}
		for _, item := range read.Items {
			inside(item.At)
		}
		for _, link := range read.Links {
			inside(link.At)
		}
		for n := range read.References {
			inside(read.References[n].At())
		}
	})
}

func FuzzConfig(f *testing.F) {
	f.Add("workflow: {ui_ux_stage: false}\naudit:\n  documents: {prd: [a/*.md]}\n  exclude: b\n  ids: {REQ: FR}\n  words: {given: [Dado]}\n" +
		"  checks: {prd.lenses: off}\n  waivers:\n    - {check: a, item: b, reason: c, until: 2027-03-31}\n")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := project.Load(mapFS(map[string]string{"tas.yaml": text, "a/prd.md": "- REQ-1: Dado a thing"}), project.Options{})
		if problem, ok := errors.AsType[*artifacts.Problem](err); err != nil && (!ok || problem.At.File != "tas.yaml") {
			t.Fatalf("%v does not name the file", err)
		}
	})
}
