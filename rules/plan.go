package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/trace"
)

// ReachesGoal demands a path from every Feature that has FRs, through a BR, to a Product Goal.
func ReachesGoal(fix string) Rule {
	return ruleFunc(func(s *Scope) Outcome { return s.reachesGoal(fix) })
}

func (s *Scope) reachesGoal(fix string) Outcome {
	if skip := s.skip(artifacts.FR, artifacts.PG); skip != "" {
		return Outcome{Skip: skip}
	}
	hasFRs := func(feature *artifacts.Item) bool { return some(s.Graph.Up(feature, artifacts.FR)) }
	outcome := s.each(artifacts.Feature, hasFRs, func(feature *artifacts.Item, outcome *Outcome) {
		paths := s.Graph.GoalPaths(feature)
		if slices.ContainsFunc(paths, func(path trace.GoalPath) bool { return path.Goal != nil }) {
			return
		}
		finding := about(feature, "", fix)
		var ends []string
		for _, path := range paths {
			if path.BR == nil {
				ends, finding.Related = append(ends, path.FR.Name()+" → no BR"), append(finding.Related, Related{path.FR.At, path.FR.Name() + " realizes no BR"})
			} else {
				ends, finding.Related = append(ends, path.FR.Name()+" → "+path.BR.Name()+" → no PG"), append(finding.Related, Related{path.BR.At, "no PG serves " + path.BR.Name()})
			}
		}
		finding.Observed = "it serves no Product Goal: " + listed(ends)
		if mention := s.goalThatMentions(paths); mention != nil {
			finding = toJudge(finding)
			finding.Observed += fmt.Sprintf("; %s mentions %s in text that was not understood @ %s", mention.Subject.Name(), mention.Target.Name(), mention.At())
		}
		outcome.add(finding)
	})
	if len(s.items(artifacts.PG)) == 0 {
		outcome.blame(Finding{Item: "PG", Kind: "PG", At: s.sectionOf(artifacts.PG), Observed: "no Product Goal is defined at all", Fix: "define them in the PRD, each with the BRs that it serves"})
	}
	s.waitForPRD(&outcome)
	return outcome
}

// goalThatMentions returns where a Product Goal that serves no BR names one of those on the paths, or nil.
func (s *Scope) goalThatMentions(paths []trace.GoalPath) *artifacts.Reference {
	for _, path := range paths {
		if path.BR == nil {
			continue
		}
		mention := TracesTo(artifacts.PG, artifacts.BR).mentionOf(s, path.BR, true)
		if mention != nil && !some(s.Graph.Up(mention.Subject, artifacts.BR)) {
			return mention
		}
	}
	return nil
}

// waitForPRD replaces the violations by one question where the paths run through links that the PRD gate could not read.
func (s *Scope) waitForPRD(outcome *Outcome) {
	if !slices.ContainsFunc(outcome.Findings, isViolation) {
		return
	}
	for _, step := range [...]Linked{TracesTo(artifacts.FR, artifacts.BR), TracesTo(artifacts.PG, artifacts.BR)} {
		atPRD := &Scope{Project: s.Project, Graph: s.Graph, Own: artifacts.PRD}
		findings := step.Apply(atPRD).Findings
		isQuestion := func(finding Finding) bool { return finding.Manual && finding.about == nil }
		if len(findings) > 0 && isQuestion(findings[len(findings)-1]) {
			outcome.Findings = []Finding{{
				Item: step.linksName(s), Kind: s.Schema.Name(step.kind), At: findings[len(findings)-1].At, Manual: true,
				Observed: "they were not understood, so the paths to the Product Goals cannot be followed", Fix: "settle the MANUAL finding of the PRD gate",
			}}
			return
		}
	}
}

// CriteriaTagged demands ACs of every Feature, an FR of its own on each, and an AC for each rule that its FRs enforce.
func CriteriaTagged() Rule {
	routes := append(downTo(artifacts.AC, artifacts.Feature, artifacts.BRU), Route{From: artifacts.AC, To: artifacts.FR, Up: true})
	return asking(routes, (*Scope).criteriaTagged)
}

func (s *Scope) criteriaTagged() Outcome {
	if skip := s.skip(artifacts.FR); skip != "" {
		return Outcome{Skip: skip}
	}
	var f footing
	seen := map[*artifacts.Item]bool{}
	outcome := s.each(artifacts.Feature, nil, func(feature *artifacts.Item, outcome *Outcome) {
		own := map[*artifacts.Item]bool{}
		for fr := range s.Graph.Up(feature, artifacts.FR) {
			own[fr] = true
		}
		if !some(s.Graph.Down(feature, artifacts.AC)) {
			outcome.add(about(feature, "it has no acceptance criteria", "write them, each tagged with its FR"))
			return
		}
		outcome.Examined--
		for ac := range s.Graph.Down(feature, artifacts.AC) {
			outcome.Examined++
			s.checkTag(ac, own, &f, outcome)
		}
		for fr := range s.Graph.Up(feature, artifacts.FR) {
			for rule := range s.surely(fr, artifacts.BRU) {
				if !seen[rule] {
					s.checkRuleIsTagged(rule, fr, feature, &f, outcome)
				}
				seen[rule] = true
			}
		}
	})
	f.finish(&outcome)
	if len(s.items(artifacts.AC)) == 0 {
		outcome.askInstead(s.unreadInSpecs(artifacts.FR), "no Feature has acceptance criteria", s.Schema.Word(artifacts.AC))
	}
	return outcome
}

func (s *Scope) checkRuleIsTagged(rule, fr, feature *artifacts.Item, f *footing, outcome *Outcome) {
	const fix = "tag the AC that checks it, or add one"
	if !s.onSomeCriterion(rule) {
		finding := about(rule, fmt.Sprintf("%s of %s enforces it, and no AC is tagged with it", fr.Name(), feature.Name()), fix)
		finding.Feature, finding.Related = feature, []Related{{feature.At, feature.Name()}}
		outcome.add(s.unlessLinkInDoubt(finding, feature, fr))
	} else if link := s.taggedOnlyInDoubt(rule); link != nil {
		f.askAbout(link, rule, fix, outcome)
	}
}

// unreadInSpecs returns the unknown labels and sections of the Feature specs that name items of a kind.
func (s *Scope) unreadInSpecs(named artifacts.Kind) unreadPlaces {
	return s.unreadIn(artifacts.FeatureSpec, func(place *artifacts.Unread) bool { return slices.Contains(place.Names, named) })
}

// FRsOnCriteria never finds a violation. It asks about an FR that a Feature claims and no AC is tagged with.
func FRsOnCriteria() Rule {
	return asking(downTo(artifacts.AC, artifacts.FR), (*Scope).frsOnCriteria)
}

func (s *Scope) frsOnCriteria() Outcome {
	// Where a Feature has no tagged AC at all, plan.ac-tagged has the cause.
	tagged := make(map[*artifacts.Item]bool, len(s.Features))
	for _, feature := range s.Features {
		tagged[feature] = s.hasTaggedCriterion(feature)
	}
	claimant := func(fr *artifacts.Item) *artifacts.Item {
		for feature := range s.Graph.Down(fr, artifacts.Feature) {
			if tagged[feature] {
				return feature
			}
		}
		return nil
	}
	isTested := inFamily(s.items(artifacts.FR), s.onSomeCriterion)
	return s.each(artifacts.FR, func(fr *artifacts.Item) bool { return claimant(fr) != nil }, func(fr *artifacts.Item, outcome *Outcome) {
		if isTested(fr) {
			return
		}
		feature := claimant(fr)
		finding := toJudge(about(fr, feature.Name()+" claims it, and no AC is tagged with it", "tag the AC that checks it, or add one; else it is released untested"))
		finding.Feature, finding.Related = feature, []Related{{feature.At, feature.Name()}}
		outcome.add(finding)
	})
}

func (s *Scope) hasTaggedCriterion(feature *artifacts.Item) bool {
	for ac := range s.Graph.Down(feature, artifacts.AC) {
		if some(s.Graph.Up(ac, artifacts.FR)) {
			return true
		}
	}
	return false
}

func (s *Scope) onSomeCriterion(item *artifacts.Item) bool {
	for ac := range s.Graph.Down(item, artifacts.AC) {
		if ac.Document.Artifact == artifacts.FeatureSpec {
			return true
		}
	}
	return false
}

func (s *Scope) checkTag(ac *artifacts.Item, own map[*artifacts.Item]bool, f *footing, outcome *Outcome) {
	var foreign []*artifacts.Item
	var inDoubt *artifacts.Link
	for link := range s.Graph.LinksWith(ac, artifacts.FR) {
		switch fr := link.To; {
		case !own[fr] && !own[fr.Parent]:
			foreign = append(foreign, fr)
		case link.Basis.Doubt() != "":
			inDoubt = link
		default:
			return
		}
	}
	finding := about(ac, "it is tagged with no FR", "tag it with the FR that it checks, as in (FR-001)")
	switch {
	case inDoubt != nil:
		f.askAbout(inDoubt, ac, finding.Fix, outcome)
		return
	case len(foreign) > 0 && len(own) == 0:
		return // plan.feature-has-fr has the cause.
	case len(foreign) > 0:
		finding.Observed = "it is tagged with " + names(foreign) + ", which its Feature does not implement"
		finding.Fix = "correct the tag, or add the FR to implements_frs"
	case !s.brokenFrom(ac, artifacts.FR, &finding):
		s.nearMiss(ac, artifacts.FR, &finding)
	}
	outcome.add(finding)
}

// Acyclic forbids Features to depend on each other in a circle.
func Acyclic() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		outcome := s.each(artifacts.Feature, nil, func(*artifacts.Item, *Outcome) {})
		for _, cycle := range s.Graph.DependencyCycles() {
			if !slices.ContainsFunc(cycle, s.examines) {
				continue
			}
			finding := about(cycle[0], "", "remove one of these dependencies")
			var path []string
			for n, feature := range cycle {
				path, finding.Related = append(path, feature.Name()), append(finding.Related, Related{s.placeOfLink(feature, cycle[(n+1)%len(cycle)]), feature.Name()})
			}
			if stated := finding.Related[0].At; stated.File == finding.At.File {
				finding.At = stated
			}
			finding.Observed, finding.Other = "it depends on itself: "+strings.Join(append(path, path[0]), " → "), strings.Join(path, " ")
			for n, feature := range cycle {
				finding = s.unlessLinkInDoubt(finding, feature, cycle[(n+1)%len(cycle)])
			}
			outcome.add(finding)
		}
		return outcome
	})
}
