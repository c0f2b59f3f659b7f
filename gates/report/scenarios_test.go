package report

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/report/internal/sample"
	"github.com/tas-audit/tas-audit/rules"
)

type scenario struct {
	name  string
	audit *gates.Audit
	// says is what a reader must find in every format but JSON, where the schema and the fields are tested.
	says []string
	// The results expected of a format that is a list, by level.
	errors, warnings, notes int
}

// The huge scenario has about 20,000 items. Each unrealized BR is a finding.
const (
	hugeStrands    = 2400
	hugeUnrealized = 5600
)

var scenarios = sync.OnceValue(func() []scenario {
	compared := broken().Audit(gates.Blocks, "PRD")
	compared.Gates[0].Checks[0].Findings[0].New, compared.Gates[0].Checks[1].Findings[0].New = new(false), new(true)
	excused := broken().Audit(gates.Waived, "PRD")
	for _, check := range excused.Gates[0].Checks {
		check.Findings[0].Waiver = "Promised in the contract"
	}
	unreadable := gates.CheckResult{ID: "prd.lenses", Section: gates.Missing, Title: "every lens is disposed of", Status: gates.Error, Reason: "the lens file is unreadable"}
	off := gates.Check{ID: "prd.fr-in-module", Section: gates.Missing, Title: "every FR is in a Module"}.Decide(rules.Outcome{Skip: "switched off in the settings"}, gates.Blocks)
	return []scenario{
		{"empty", &gates.Audit{}, []string{"nothing was audited"}, 0, 0, 1},
		{"clean", sample.Sound(3).Audit(gates.Blocks, "PRD", "SAD", "Testing"), nil, 0, 0, 0},
		{"failing", broken().Audit(gates.Blocks, "PRD", "SAD"), []string{"BR-4", "FR-4", "no FR is linked to it", "link one FR, or cut it", "PRD owner", "docs/brd.md"}, 3, 0, 0},
		{"draft", broken().Audit(gates.Warns, "PRD"), []string{"BR-4", "FR-4"}, 0, 2, 0},
		{"manual", broken().Audit(gates.ToJudge, "PRD"), []string{"BR-4", "link one FR, or cut it"}, 0, 0, 2},
		{"waived", excused, []string{"BR-4", "Promised in the contract"}, 0, 0, 2},
		{"new and old", compared, []string{"new", "old"}, 2, 0, 0},
		{"skipped", andGate(gates.GateResult{Gate: "ui", Title: "UI/UX Design", Status: gates.Skip, Reason: "the stage is off", Verdict: "nothing was audited"}), []string{"the stage is off"}, 0, 0, 1},
		{"switched off", andGate(gates.Conclude("prd", "PRD", []gates.CheckResult{off}, "")), []string{"switched off in the settings"}, 0, 0, 2},
		{"error in a check", andGate(gates.Conclude("prd", "PRD", []gates.CheckResult{unreadable}, "")), []string{"the lens file is unreadable"}, 1, 0, 0},
		{"error in a gate", andGate(gates.GateResult{Gate: "prd", Title: "PRD", Status: gates.Error, Reason: "there is no PRD", Verdict: "could not audit"}), []string{"there is no PRD"}, 1, 0, 0},
		{"agents", agents(), []string{"has no file", "is about a whole file"}, 0, 2, 0},
		{"huge", huge(), []string{"FR-lost"}, hugeUnrealized + 2, 0, 0},
	}
})

func named(name string) *gates.Audit {
	for _, s := range scenarios() {
		if s.name == name {
			return s.audit
		}
	}
	panic("no scenario is called " + name)
}

func broken() *sample.Chain {
	chain := sample.Sound(3)
	chain.Add(artifacts.BR, "BR-4", "Members can renew", "BO-1")
	chain.Add(artifacts.FR, "FR-4", "Đổi giao diện")
	return chain
}

// andGate puts a gate after one that passes, where it is easiest to overlook.
func andGate(gate gates.GateResult) *gates.Audit {
	audit := sample.Sound(3).Audit(gates.Blocks, "SAD")
	audit.Gates = append(audit.Gates, gate)
	return audit
}

func agents() *gates.Audit {
	check := gates.Check{ID: "agents.tools", Section: gates.Quality, Title: "every tool resolves", Owner: "Author"}.Decide(rules.Outcome{
		Examined: 2, Findings: []rules.Finding{
			{Item: "planner", Observed: "has no file", Fix: "add one"},
			{Item: "helper", At: artifacts.Position{File: "agents/my helper.yaml"}, Observed: "is about a whole file", Fix: "split it"},
		}}, gates.Warns)
	gate := gates.Conclude("agents", "Agents", []gates.CheckResult{check}, "advisory")
	gate.Notes = []string{"two agents were read"}
	gate.Tables = []gates.Table{
		{Title: "Sizes", Header: []string{"Agent", "Tokens"}, Rows: [][]string{{"planner", "1234", "surplus"}, nil}},
		{Title: "Unfilled"},
	}
	return &gates.Audit{Gates: []gates.GateResult{gate}, Inventory: struct{ Agents int }{2}}
}

func huge() *gates.Audit {
	chain := sample.Sound(hugeStrands)
	for n := range hugeUnrealized {
		chain.Add(artifacts.BR, fmt.Sprint("BR-lost-", n), "Members can renew", "BO-1")
	}
	chain.Add(artifacts.FR, "FR-lost", "Change the theme")
	audit := chain.Audit(gates.Blocks, "PRD", "SAD", "Testing")
	for n := range audit.Gates[0].Checks[0].Findings {
		audit.Gates[0].Checks[0].Findings[n].Observed += strings.Repeat(", and so on", 15)
	}
	return audit
}

func written(t testing.TB, format string, audit *gates.Audit) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, format, audit, Options{Version: "1.2.3", Prefix: "app/"}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantText(t *testing.T, output string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(output, want) {
			t.Errorf("%q is missing from:\n%s", want, clip(output, 3000))
		}
	}
}
