package coverage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/report/internal/sample"
)

// cell describes one cell of a matrix: its items, its gaps, and whether its column was audited.
func cell(t *testing.T, audit *gates.Audit, row, column string) string {
	t.Helper()
	items := audit.Graph.Items()
	for _, matrix := range Matrices(audit, NewIndex(audit.Graph)) {
		y := slices.IndexFunc(matrix.Rows, func(r Row) bool { return items[r.Item].Name() == row })
		x := slices.IndexFunc(matrix.Columns, func(c Column) bool { return c.Kind == column })
		if x < 0 || y < 0 {
			continue
		}
		var words []string
		found := matrix.Rows[y].Cells[x]
		for _, n := range found.Items {
			words = append(words, items[n].Name())
		}
		for _, gap := range found.Gaps {
			words = append(words, string(gap.Severity)+":"+items[gap.Item].Name())
		}
		if found.MoreItems+found.MoreGaps > 0 {
			words = append(words, fmt.Sprintf("+%d+%d", found.MoreItems, found.MoreGaps))
		}
		if !matrix.Columns[x].Audited {
			words = append(words, "unaudited")
		}
		return strings.Join(words, " ")
	}
	return "no such cell"
}

func TestGapsAreFindingsAndNothingElse(t *testing.T) {
	chain := sample.Sound(2)
	chain.Add(artifacts.BR, "BR-3", "Unrealized", "BO-1")
	chain.Add(artifacts.FR, "FR-3", "Unbuilt", "BR-1")
	chain.Add(artifacts.AC, "AC-3", "Of another FR", "Feature-1", "FR-2")
	chain.Add(artifacts.FR, "FR-4", "Deferred", "BR-3").Parked = true
	for n := 5; n < 13; n++ {
		chain.Add(artifacts.FR, fmt.Sprint("FR-", n), "Unbuilt", "BR-2")
	}
	prd, all := chain.Audit(gates.Blocks, "PRD"), chain.Audit(gates.Warns, "PRD", "SAD", "Testing")
	skipped := chain.Audit(gates.Blocks, "SAD")
	skipped.Gates[0].Checks[0].Status, skipped.Gates[0].Checks[0].Findings = gates.Skip, nil
	for _, c := range []struct {
		why               string
		audit             *gates.Audit
		row, column, want string
	}{
		{"a parked item covers nothing", prd, "BR-3", "FR", "block:BR-3"},
		{"a parked item has no row", prd, "FR-4", "BR", "no such cell"},
		{"a gate that was not run has no gaps", prd, "FR-3", "Component", "unaudited"},
		{"nor has a skipped check", skipped, "FR-3", "Component", "unaudited"},
		{"a stage that is neither written nor audited is left out", prd, "FR-1", "SCR", "no such cell"},
		{"a gap is in its own column", all, "FR-3", "Component", "warn:FR-3"},
		{"and in no other", all, "FR-3", "BR", "BR-1"},
		{"a gap is not repeated further down", all, "BR-3", "Component", ""},
		{"a link does not hide a gap beside it", all, "BR-1", "Component", "CMP-1 warn:FR-3"},
		{"an FR has only the criteria tagged with it", all, "FR-1", "TC", "TC-1"},
		{"and their gaps", all, "FR-2", "TC", "TC-2 warn:AC-3"},
		{"long lists are counted", all, "BR-2", "FR", "FR-2 FR-5 FR-6 FR-7 FR-8 FR-9 +3+0"},
		{"gaps too", all, "BR-2", "Component", "CMP-2 warn:FR-5 warn:FR-6 warn:FR-7 warn:FR-8 warn:FR-9 warn:FR-10 +0+2"},
	} {
		if got := cell(t, c.audit, c.row, c.column); got != c.want {
			t.Errorf("%s: %s × %s is %q, want %q", c.why, c.row, c.column, got, c.want)
		}
	}
}

func TestSubjects(t *testing.T) {
	chain := sample.Sound(2)
	module := chain.Add(artifacts.Module, "", "Loans")
	sadModule := chain.Add(artifacts.SADModule, "", "Loans")
	audit := chain.Audit(gates.Blocks)
	frs := audit.Graph.Live(artifacts.FR)
	related := func(items ...*artifacts.Item) (list []gates.Related) {
		for _, item := range items {
			list = append(list, gates.Related{File: item.At.File, Line: item.At.Line, Note: item.Name()})
		}
		return list
	}
	for why, c := range map[string]struct {
		finding gates.Finding
		want    []*artifacts.Item
	}{
		"a name is told apart by kind": {gates.Finding{Item: "Loans", Kind: "SAD Module"}, []*artifacts.Item{sadModule}},
		"or by place":                  {gates.Finding{Item: "Loans", File: module.At.File, Line: module.At.Line}, []*artifacts.Item{module}},
		"but never guessed":            {gates.Finding{Item: "Loans"}, nil},
		"a fold is about its items":    {gates.Finding{Item: "Module", Kind: "Module", Related: related(frs...)}, frs},
		"other related places are not": {gates.Finding{Item: "FR-1", Kind: "FR", Related: related(frs[1])}, frs[:1]},
		"an undefined ID is no item":   {gates.Finding{Item: "BR-30", Kind: "BR", Related: []gates.Related{{Note: "cited by FR-1"}}}, nil},
		"whatever the fold is called":  {gates.Finding{Item: "FR→BR links", Kind: "FR", Related: related(frs...)}, frs},
	} {
		if got := NewIndex(audit.Graph).Subjects(c.finding); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", why, got, c.want)
		}
	}
}

func TestShareIsGivenOnlyWhenItCanBeCounted(t *testing.T) {
	chain := sample.Sound(3)
	chain.Add(artifacts.BR, "BR-4", "Unrealized", "BO-1")
	audit := chain.Audit(gates.Blocks, "PRD")
	index, check := NewIndex(audit.Graph), audit.Gates[0].Checks[0]
	check.Findings = append(check.Findings, gates.Finding{Item: "BR-4", Kind: "BR", Severity: gates.ToJudge})
	if share, known := index.Share(check); !known || share.Hold != 3 || share.Marked[gates.Blocks] != 1 || len(share.Marked) != 1 {
		t.Errorf("two findings about one of four items give %+v, %v", share, known)
	}
	for why, change := range map[string]func(*gates.CheckResult){
		"a finding about no item": func(c *gates.CheckResult) { c.Findings = []gates.Finding{{Item: "FR", Severity: gates.Blocks}} },
		"a fold of unknown items": func(c *gates.CheckResult) {
			c.Findings = []gates.Finding{{Item: "FR", Severity: gates.Blocks, Related: []gates.Related{{Note: "BR-1"}, {Note: "BR-99"}}}}
		},
		"another kind of check":  func(c *gates.CheckResult) { c.ID = "chain.refs-resolve" },
		"a check that broke off": func(c *gates.CheckResult) { c.Status = gates.Error },
	} {
		changed := check
		change(&changed)
		if share, known := index.Share(changed); known {
			t.Errorf("%s gives %+v", why, share)
		}
	}
}

func TestRoutesFollowRealLinks(t *testing.T) {
	for _, view := range views() {
		for _, route := range view.routes {
			at := view.rows
			for _, hop := range route {
				if hop.up && artifacts.Relation(at, hop.kind) == "" || !hop.up && artifacts.Relation(hop.kind, at) == "" {
					t.Errorf("no link leads from %s to %+v", at, hop)
				}
				at = hop.kind
			}
		}
	}
}

// A rule that stops saying which link it asks for would leave its column "not audited" for ever, and hide its gaps.
func TestEachColumnHasTheCheckThatAsksForItsLink(t *testing.T) {
	want := map[artifacts.Kind]string{
		artifacts.BR:         "brd.br-one-bo prd.br-has-fr ui.fr-has-screen sad.fr-has-component plan.fr-claimed plan.fr-has-ac test.ac-tested",
		artifacts.FR:         "prd.fr-has-br prd.fr-in-module ui.fr-has-screen sad.fr-has-component plan.fr-claimed plan.fr-has-ac test.ac-tested",
		artifacts.BO:         "brd.bo-has-br prd.br-has-fr plan.fr-claimed",
		artifacts.BRU:        "prd.bru-has-fr plan.ac-tagged test.bru-tested",
		artifacts.NFR:        "none plan.design-claimed test.nfr-tested",
		artifacts.Actor:      "prd.actor-has-persona",
		artifacts.PG:         "prd.pg-has-br",
		artifacts.Module:     "prd.module-has-fr",
		artifacts.Screen:     "ui.screen-has-fr",
		artifacts.Component:  "sad.component-justified plan.design-claimed",
		artifacts.Constraint: "sad.constraint-has-control",
		artifacts.Feature:    "plan.feature-has-fr plan.ac-tagged test.ac-tested",
		artifacts.AC:         "plan.ac-tagged test.ac-tested",
	}
	for _, view := range views() {
		var checks []string
		for _, route := range view.routes {
			check := cmp.Or(view.checkOf(route), "none")
			checks = append(checks, check)
			if counts := check != "none" && check != "plan.ac-tagged"; countsItems(check) != counts {
				t.Errorf("countsItems(%s) is not %v", check, counts)
			}
		}
		if got := strings.Join(checks, " "); got != want[view.rows] {
			t.Errorf("the columns of %s have the checks %q, want %q", view.rows, got, want[view.rows])
		}
	}
}
