package gates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

// cellsFor returns the checks that a gate applies to a project, in order. Another kit than TAS brings all of its own.
func (g *Gate) cellsFor(scope *rules.Scope) []cell {
	schema, needs, own := scope.Schema, g.needs, g.cells
	switch {
	case !schema.HasMatrix():
		return slices.Concat(g.houseCells(schema), chain)
	case schema.IsFreeForm():
		needs, own = g.freeFormNeeds(scope), g.freeFormCells(scope)
	}
	first := notEmpty
	first.rule = rules.NotEmpty(needs...)
	return slices.Concat([]cell{first}, own, g.houseCells(schema), chain)
}

// isOfKit is true of a gate that has checks of the project's kit, or else files for the chain checks.
func (g *Gate) isOfKit(project *artifacts.Project) bool {
	return len(g.houseCells(project.Schema)) > 0 || g.artifact <= artifacts.SAD && g.exists(project) || g.id == "plan" && g.exists(project)
}

// failureInKit says why a project's kit cannot be audited at a gate, or is nil.
func (g *Gate) failureInKit(project *artifacts.Project) *artifacts.Problem {
	switch kit := project.Schema.Kit(); {
	case project.Schema.HasMatrix():
	case !g.isOfKit(project):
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
	result.Kit = kit
	if gate == r.Gates[0] {
		result.Notes = slices.Insert(result.Notes, 0, fmt.Sprintf("the project is read as %s, since %s", kit, r.project.WhyKit))
		if told := r.project.ToldKinds; len(told) > 0 {
			result.Notes = slices.Insert(result.Notes, 1, "by their headings, IDs are read thus: "+abridged(told))
		}
	}
	checksCoverage := func(check CheckResult) bool {
		return check.Section == Missing && check.Status != Skip && check.Examined > 0 && !strings.HasPrefix(check.ID, "chain.") && !strings.HasPrefix(check.ID, "change.")
	}
	if !slices.ContainsFunc(result.Checks, checksCoverage) {
		result.Verdict = strings.Replace(result.Verdict, "approve-ready", "no violation, and no coverage was checked at this gate", 1)
		result.Verdict += firstStep(result)
	}
}

// firstStep says what would start the gate's first check of coverage, when there is nothing else to do.
func firstStep(result *GateResult) string {
	for _, check := range result.Checks {
		if check.Section == Missing && !strings.HasPrefix(check.ID, "chain.") && check.Status == Skip && result.Blocking+result.Warnings == 0 {
			return "; the check “" + check.Title + "” waits, since " + check.Reason
		}
	}
	return ""
}
