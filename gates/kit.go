package gates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

// cellsFor returns the checks that a gate applies to a project, in order. Another kit than TAS brings all of its own.
func (g *Gate) cellsFor(schema *artifacts.Schema) []cell {
	if schema.Kit() != "" {
		return slices.Concat(g.houseCells(schema), chain)
	}
	first := notEmpty
	first.rule = rules.NotEmpty(g.needs...)
	return slices.Concat([]cell{first}, g.cells, g.houseCells(schema), chain)
}

// failureInKit says why a project's kit cannot be audited at a gate, or is nil.
func (g *Gate) failureInKit(project *artifacts.Project) *artifacts.Problem {
	switch kit := project.Schema.Kit(); {
	case kit == "":
	case len(g.houseCells(project.Schema)) == 0:
		return &artifacts.Problem{Observed: fmt.Sprintf("the project is read as %s, which has no checks at the gate %s", kit, g.title), Fix: "leave out --gate, or set audit.kit in tas.yaml"}
	case !g.exists(project):
		return &artifacts.Problem{
			Observed: fmt.Sprintf("the project is read as %s, and has no file for the gate %s where that kit keeps one", kit, g.title),
			Fix:      fmt.Sprintf("write it, or name it under audit.documents.%s in tas.yaml", g.artifact.Key()),
		}
	}
	return nil
}

// concludeInKit names the kit once in a report, and keeps a gate that checked no coverage from being approve-ready.
func (r *run) concludeInKit(gate *Gate, result *GateResult) {
	kit := r.project.Schema.Kit()
	if kit == "" {
		return
	}
	if gate == r.Gates[0] {
		result.Notes = slices.Insert(result.Notes, 0, fmt.Sprintf("the project is read as %s, since %s", kit, r.project.WhyKit))
	}
	checksCoverage := func(check CheckResult) bool {
		return check.Section == Missing && check.Status != Skip && !strings.HasPrefix(check.ID, "chain.") && !strings.HasPrefix(check.ID, "change.")
	}
	if !slices.ContainsFunc(result.Checks, checksCoverage) {
		result.Verdict = strings.Replace(result.Verdict, "approve-ready", "no violation, and no coverage was checked at this gate", 1)
	}
}
