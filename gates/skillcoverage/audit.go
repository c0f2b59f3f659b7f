// Package skillcoverage measures which of a skill's constraints its recorded runs exercised, with evidence.
package skillcoverage

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/skillruns"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/skillcoverage/internal/draft"
)

// Input is what package skillruns read, and the choices of the command line.
type Input struct {
	Skill       *skillruns.Skill
	Constraints *skillruns.Constraints
	Runs        []skillruns.Run
	Labels      []skillruns.Label
	// MinCoverage is the percentage below which the audit blocks, if any.
	MinCoverage *float64
	// Strict makes warnings block.
	Strict bool
	// Source becomes the audit's.
	Source func(file string) string
}

// Audit runs the checks.
func Audit(input Input) *gates.Audit {
	m := measure(input)
	lacksFigure := !m.anyComplete() || m.Percent == nil && input.MinCoverage != nil
	results := make([]gates.CheckResult, len(checks))
	for n, check := range checks {
		severity := gates.Warns
		if input.Strict || check.ID == minCoverageID {
			severity = gates.Blocks
		}
		results[n] = check.Decide(check.rule(m), severity)
		if check.ID == minCoverageID && lacksFigure {
			results[n].Status, results[n].Reason = gates.Error, "there is no coverage figure: "+m.Withheld
		}
	}
	gate := gates.Conclude("skill-coverage", "Skill "+input.Skill.Name, results, "advisory")
	gate.Tables = m.tables()
	gate.Notes = m.notes()
	return &gates.Audit{Gates: []gates.GateResult{gate}, Inventory: m.inventory, Source: input.Source}
}

// Draft writes a first constraints.yaml from the skill's wording. Its error is a Problem.
func Draft(skill *skillruns.Skill) (string, error) {
	obligations := draft.Obligations(skill)
	if len(obligations) == 0 {
		return "", &artifacts.Problem{
			At: artifacts.Position{File: skill.Path}, Observed: "has no sentence that reads as an instruction in English",
			Fix: "write constraints.yaml by hand, as docs/skill-coverage.md shows",
		}
	}
	return draft.YAML(obligations), nil
}
