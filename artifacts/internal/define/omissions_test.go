package define_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
)

// omissionsIn describes what is left out of a TAS project, which is given as paths and texts in turn.
func omissionsIn(t *testing.T, files ...string) string {
	t.Helper()
	fsys := fstest.MapFS{".tas/README": {}}
	for n := 0; n < len(files); n += 2 {
		fsys[files[n]] = &fstest.MapFile{Data: []byte(files[n+1])}
	}
	read, err := project.Load(fsys, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, omission := range read.Omissions {
		text := omission.Name
		if omission.Likely != artifacts.NoKind {
			text += fmt.Sprint(" as ", omission.Likely)
		}
		got = append(got, text)
	}
	return strings.Join(got, ", ")
}

func TestUnreadInChangelogs(t *testing.T) {
	const start = "## Functional Requirements\n- FR-1: Renew a loan\n## Changelog\n"
	for _, c := range []struct{ name, entry, want string }{
		{"a bullet", "- FR-9: Export the loans", "FR-9"},
		{"a heading", "### FR-9 Export the loans", "FR-9"},
		{"a row", "| ID | Requirement |\n|---|---|\n| FR-9 | Export the loans |", "FR-9"},
		{"a field that is only about dates", "### FR-9: Export the loans\n- Date format: day first", "FR-9"},
		{"a row with a date", "| ID | Change | Date |\n|---|---|---|\n| FR-9 | Reworded | 2030-04-01 |", ""},
		{"a row that says what became of it", "| ID | Change |\n|---|---|\n| FR-9 | Merged into FR-1 |", ""},
		{"a row that says that it is put off", "| ID | Change |\n|---|---|\n| FR-9 | Deferred to the next release |", ""},
		{"a range", "- FR-7..FR-9: New wording", ""},
		{"a struck ID", "- ~~FR-9~~: Export the loans", ""},
	} {
		if got := omissionsIn(t, "prd.md", start+c.entry+"\n"); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAChangelogMayNameACriterionThatSeveralFeaturesHave(t *testing.T) {
	const criteria = "## Acceptance Criteria\n- AC-1: The loan is saved\n"
	got := omissionsIn(t,
		"features/Feature-001.md", "# Feature-001: Renew\n"+criteria+"## Changelog\n- AC-1: New wording\n",
		"features/Feature-002.md", "# Feature-002: Return\n"+criteria)
	if got != "" {
		t.Errorf("got %q", got)
	}
}

func TestUnreadRuns(t *testing.T) {
	const (
		section = "## Functional Requirements\n"
		run     = "- CAP-1: Renew a loan\n- CAP-2: Return a tool\n"
	)
	for _, c := range []struct{ name, path, text, want string }{
		{"two IDs", "prd.md", section + run, "CAP as FR"},
		{"the first ID again at the end", "prd.md", section + run + "- CAP-1: Comes first\n", "CAP as FR"},
		{"one ID twice", "prd.md", section + "- CAP-1: Renew a loan\n- CAP-1: Comes first\n", ""},
		{"questions", "prd.md", section + "- OQ-1: Who renews?\n- OQ-2: How often?\n", ""},
		{"functional requirements in a BRD", "brd.md", section + run, "CAP as FR"},
		{"a Vietnamese heading", "prd.md", "# PRD\n## Yêu cầu dữ liệu\n" + run, "CAP as FR"},
		{"records with a Module field", "prd.md", section + "### CAP-1: Renew\n- Module:\n  - Loans\n### CAP-2: Pay\n- Module:\n  - Fees\n", "CAP as FR"},
		{
			"headings of Modules that are listed above", "prd.md",
			"## Modules\n- MOD-1: Loans\n- MOD-2: Fees\n## Requirements\n### Modules\n#### MOD-1: Loans\n#### MOD-2: Fees\n", "",
		},
	} {
		if got := omissionsIn(t, c.path, c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
