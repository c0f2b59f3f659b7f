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
	return asking(rule.routes(), func(s *Scope) Outcome {
		outcome := rule.Apply(s)
		isUncovered := func(finding Finding) bool {
			return finding.about != nil && !some(s.Graph.Down(finding.about, artifacts.Screen))
		}
		places := s.unreadAnswers(artifacts.FR, artifacts.HasUI, artifacts.NoUI)
		var uncovered []*artifacts.Item
		for _, finding := range outcome.Findings {
			if isUncovered(finding) {
				uncovered = append(uncovered, finding.about)
			}
		}
		if len(places) > 0 && len(uncovered) > 0 {
			question := places.question("no screen covers "+names(uncovered)+", and no FR says whether it has a UI", "ui", rule.fix)
			outcome.Findings = append(slices.DeleteFunc(outcome.Findings, isUncovered), question)
		}
		return outcome
	})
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
		all.Findings = askOncePerLabel(all.Findings)
		if all.Examined > 0 {
			all.Skip = ""
		}
		s.askAboutComponents(&all)
		return all
	})
}

// askOncePerLabel joins the questions of several kinds about one list in the specs.
func askOncePerLabel(findings []Finding) (joined []Finding) {
	for _, finding := range findings {
		earlier := -1
		if finding.Kind == labelKind {
			earlier = slices.IndexFunc(joined, func(other Finding) bool { return other.Kind == labelKind && other.Item == finding.Item })
		}
		if earlier < 0 {
			joined = append(joined, finding)
			continue
		}
		joined[earlier].Observed = "no Feature lists what it builds; it may be under a label that is not known: " + quote(finding.Item)
	}
	return joined
}

// askAboutComponents is for a SAD in which no Component was read, so that none can be missed by the Features.
func (s *Scope) askAboutComponents(outcome *Outcome) {
	places := s.unreadComponents()
	if outcome.Examined > 0 && len(places) > 0 && len(s.items(artifacts.Component)) == 0 && s.skip(artifacts.Component) == "" {
		outcome.add(places.question("the SAD defines no Component", s.Schema.Word(artifacts.Component), "write them"))
	}
}
