package rules

import (
	"cmp"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// This file holds the rules of TAS that are CoveredBy with a condition.

// FRsOnScreens is CoveredBy for the FRs that have a UI. One that does not say is for a person to judge.
func FRsOnScreens() Rule {
	rule := CoveredBy(artifacts.FR, artifacts.Screen).Fix("add a screen that covers it, or mark it as having no UI")
	rule.filter = func(fr *artifacts.Item) bool { return fr.Is(artifacts.HasUI) || !fr.Is(artifacts.NoUI) }
	rule.because, rule.unsaid = artifacts.HasUI, "it does not say whether it has a UI"
	return rule
}

// ConstraintsControlled is CoveredBy for the security and compliance constraints.
func ConstraintsControlled() Rule {
	rule := CoveredBy(artifacts.Constraint, artifacts.SEC).Only(artifacts.Security | artifacts.SecurityHint).Fix("add a SEC control that addresses it")
	rule.because, rule.unsaid = artifacts.Security, "it does not say whether it is about security or compliance"
	return asking(rule.routes(), func(s *Scope) Outcome {
		outcome := rule.Apply(s)
		s.excuseUnnumbered(outcome.Findings)
		for _, constraint := range s.items(artifacts.Constraint) {
			if controls := slices.Collect(s.surely(constraint, artifacts.SEC)); constraint.Is(artifacts.Security) && len(controls) > 0 {
				checkControls(constraint, controls, &outcome)
			}
		}
		return outcome
	})
}

// excuseUnnumbered is for a constraint with no ID. It can only be named in words, which a control that links nothing may do.
func (s *Scope) excuseUnnumbered(findings []Finding) {
	linksNothing := func(control *artifacts.Item) bool { return !some(s.Graph.Up(control, artifacts.Constraint)) }
	if !slices.ContainsFunc(s.items(artifacts.SEC), linksNothing) {
		return
	}
	for n := range findings {
		if finding := &findings[n]; !finding.Manual && finding.about.ID == "" {
			finding.Manual, finding.Cause = true, nil
			finding.Observed += ", and it has no ID by which a control could cite it"
		}
	}
}

// checkControls demands that one of a constraint's controls says what it is.
func checkControls(constraint *artifacts.Item, controls []*artifacts.Item, outcome *Outcome) {
	const fix = "say in the SAD what the control is"
	finding := about(constraint, "its control "+names(controls)+" is blank or TBD", fix)
	for _, control := range controls {
		switch text := (Want{Role: artifacts.Statement}).answer(control); {
		case text == nil:
		case text.Basis.Doubt() == "":
			return
		default:
			finding = doubted(constraint, text.At, "its control "+control.Name()+" is", text.Value, text.Basis, fix)
		}
	}
	outcome.add(finding)
}

var designKinds = []artifacts.Kind{artifacts.Component, artifacts.Entity, artifacts.IC, artifacts.NFR, artifacts.SEC}

// DesignClaimed is CoveredBy a Feature for every design item that is not baseline.
func DesignClaimed() Rule {
	return asking(downTo(artifacts.Feature, designKinds...), func(s *Scope) (all Outcome) {
		for _, kind := range designKinds {
			rule := CoveredBy(kind, artifacts.Feature).Fix("claim it in the Feature that builds it, or mark it origin: baseline")
			rule.filter = func(item *artifacts.Item) bool { return !item.Is(artifacts.Baseline) }
			outcome := rule.Apply(s)
			all.Note = cmp.Or(all.Note, outcome.Note)
			if all.Examined, all.Findings = all.Examined+outcome.Examined, append(all.Findings, outcome.Findings...); all.Skip == "" {
				all.Skip = outcome.Skip
			}
		}
		if all.Examined > 0 {
			all.Skip = ""
		}
		return all
	})
}
