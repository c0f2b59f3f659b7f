package rules

import (
	"fmt"
	"iter"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// Linked is the rule that every item of a kind has a link with an item of another.
type Linked struct {
	kind   artifacts.Kind
	others []artifacts.Kind
	// upward is true when the other kind is upstream.
	upward, exactlyOne bool
	only, excused      artifacts.Trait
	doubt              func(*artifacts.Item) string
	filter             func(*artifacts.Item) bool
	fix                string
}

// CoveredBy demands that some item of a downstream kind links to every item of a kind.
func CoveredBy(kind, by artifacts.Kind) Linked {
	return Linked{kind: kind, others: []artifacts.Kind{by}}
}

// TracesTo demands that every item of a kind links to an item of one of the upstream kinds.
func TracesTo(kind artifacts.Kind, to ...artifacts.Kind) Linked {
	return Linked{kind: kind, others: to, upward: true}
}

// ExactlyOne also forbids several links.
func (l Linked) ExactlyOne() Linked { l.exactlyOne = true; return l }

// Only examines just the items that have one of the traits.
func (l Linked) Only(traits artifacts.Trait) Linked { l.only = traits; return l }

// Or lets an item with one of the traits do without the link.
func (l Linked) Or(traits artifacts.Trait) Linked { l.excused = traits; return l }

// Fix replaces the usual next step.
func (l Linked) Fix(step string) Linked { l.fix = step; return l }

func (l Linked) neighbours(s *Scope, item *artifacts.Item, other artifacts.Kind) iter.Seq[*artifacts.Item] {
	if l.upward {
		return s.Graph.Up(item, other)
	}
	return s.Graph.Down(item, other)
}

func (l Linked) linked(s *Scope, item *artifacts.Item) bool {
	for _, other := range l.others {
		if l.upward && some(s.Graph.Up(item, other)) || !l.upward && some(s.Graph.Down(item, other)) {
			return true
		}
	}
	return false
}

// inFamily extends a test to dotted IDs: FR-3.1 holds by FR-3, and FR-3 by any of its children.
func inFamily(items []*artifacts.Item, holds func(*artifacts.Item) bool) func(*artifacts.Item) bool {
	byChild := map[*artifacts.Item]bool{}
	for _, item := range items {
		for parent := item.Parent; parent != nil && parent.Kind == item.Kind && holds(item); parent = parent.Parent {
			byChild[parent] = true
		}
	}
	return func(item *artifacts.Item) bool {
		for member := item; member != nil && member.Kind == item.Kind; member = member.Parent {
			if holds(member) {
				return true
			}
		}
		return byChild[item]
	}
}

// Apply decides the rule.
func (l Linked) Apply(s *Scope) Outcome {
	if skip := s.skip(l.others[0]); skip != "" {
		return Outcome{Skip: skip}
	}
	if !l.upward && l.others[0] == artifacts.Feature && s.Narrowed {
		return Outcome{Skip: "it is about all Features, and only some were asked for"}
	}
	linked := inFamily(s.items(l.kind), func(item *artifacts.Item) bool { return l.linked(s, item) })
	anyStated := false
	filter := func(item *artifacts.Item) bool {
		return (l.only == 0 || item.Is(l.only)) && (l.filter == nil || l.filter(item))
	}
	outcome := s.each(l.kind, filter, func(item *artifacts.Item, outcome *Outcome) {
		switch {
		case linked(item):
			if anyStated = true; l.exactlyOne {
				l.forbidSeveral(s, item, outcome)
			}
		case !item.Is(l.excused):
			finding, broken := l.unlinked(s, item)
			anyStated = anyStated || broken
			outcome.add(finding)
		}
	})
	if !anyStated && len(outcome.Findings) > 0 {
		outcome.blame(l.cause(s))
	}
	return outcome
}

func (l Linked) forbidSeveral(s *Scope, item *artifacts.Item, outcome *Outcome) {
	if all := slices.Collect(l.neighbours(s, item, l.others[0])); len(all) > 1 {
		finding := about(item, fmt.Sprintf("it %s %d: %s", artifacts.Relation(l.kind, l.others[0]), len(all), names(all)), "keep one, or split it")
		for _, link := range s.Graph.LinksFrom(item) {
			if link.To.Kind == l.others[0] {
				finding.Related = append(finding.Related, Related{link.At, "links " + link.To.Name()})
			}
		}
		outcome.add(finding)
	}
}

func (l Linked) unlinked(s *Scope, item *artifacts.Item) (finding Finding, broken bool) {
	other := l.others[0]
	if l.upward {
		finding = about(item, fmt.Sprintf("it %s no %s", artifacts.Relation(l.kind, other), other), fmt.Sprintf("name the %s that it %s, or remove it", other, artifacts.Relation(l.kind, other)))
	} else {
		verb := artifacts.Relation(other, l.kind)
		finding = about(item, fmt.Sprintf("no %s %s it", other, verb), fmt.Sprintf("add %s that %s it, or mark it as deferred", an(other), verb))
	}
	if l.fix != "" {
		finding.Fix = l.fix
	}
	if l.doubt != nil {
		if doubt := l.doubt(item); doubt != "" {
			finding.Manual, finding.Observed = true, finding.Observed+", and "+doubt
		}
	}
	for _, other := range l.others {
		broken = l.upward && s.brokenFrom(item, other, &finding) || broken
	}
	if !broken {
		s.nearMiss(item, other, &finding)
	}
	return finding, broken
}

func (l Linked) cause(s *Scope) Finding {
	other := l.others[0]
	if len(s.items(other)) == 0 {
		return Finding{
			Item: other.String(), Kind: other.String(), At: s.sectionOf(other),
			Observed: "no " + other.String() + " is defined at all", Fix: "define them in the " + other.Home().String() + ", and link each " + l.kind.String(),
		}
	}
	from, to := other, l.kind
	if l.upward {
		from, to = to, from
	}
	return Finding{
		Item: fmt.Sprintf("%s→%s links", from, to), Kind: l.kind.String(), At: s.sectionOf(from),
		Observed: fmt.Sprintf("no %s is linked to any %s", from, to), Fix: fmt.Sprintf("name the %s in a field of each %s, or in a traceability matrix", to, from),
	}
}

// FRsOnScreens is CoveredBy for the FRs that have a UI. One that does not say is for a person to judge.
func FRsOnScreens() Rule {
	rule := CoveredBy(artifacts.FR, artifacts.Screen).Fix("add a screen that covers it, or mark it as having no UI")
	rule.filter = func(fr *artifacts.Item) bool { return fr.Is(artifacts.HasUI) || !fr.Is(artifacts.NoUI) }
	rule.doubt = func(fr *artifacts.Item) string {
		if fr.Is(artifacts.HasUI) {
			return ""
		}
		return "it does not say whether it has a UI: " + quote(fr.Title)
	}
	return rule
}

// ConstraintsControlled is CoveredBy for the security and compliance constraints.
func ConstraintsControlled() Rule {
	rule := CoveredBy(artifacts.Constraint, artifacts.SEC).Only(artifacts.Security | artifacts.SecurityHint).Fix("add a SEC control that addresses it")
	return asking(rule.routes(), func(s *Scope) Outcome {
		// A constraint with no ID can only be named in words, which a control that links nothing may well do.
		unlinked := slices.ContainsFunc(s.items(artifacts.SEC), func(control *artifacts.Item) bool { return !some(s.Graph.Up(control, artifacts.Constraint)) })
		rule := rule
		rule.doubt = func(constraint *artifacts.Item) string {
			if !constraint.Is(artifacts.Security) {
				return "it does not say whether it is about security or compliance: " + quote(constraint.Title)
			} else if constraint.ID == "" && unlinked {
				return "it has no ID by which a control could cite it"
			}
			return ""
		}
		outcome := rule.Apply(s)
		for _, constraint := range s.items(artifacts.Constraint) {
			controls := slices.Collect(s.Graph.Down(constraint, artifacts.SEC))
			if constraint.Is(artifacts.Security) && len(controls) > 0 && !slices.ContainsFunc(controls, isWritten) {
				outcome.add(about(constraint, "its control "+names(controls)+" is blank or TBD", "say in the SAD what the control is"))
			}
		}
		return outcome
	})
}

func isWritten(item *artifacts.Item) bool {
	return slices.ContainsFunc(item.Fields, func(field artifacts.Field) bool {
		return field.Role == artifacts.Statement && field.State == artifacts.Filled
	})
}

// DesignClaimed is CoveredBy a Feature for every design item that is not baseline.
func DesignClaimed() Rule {
	kinds := []artifacts.Kind{artifacts.Component, artifacts.Entity, artifacts.IC, artifacts.NFR, artifacts.SEC}
	return asking(downTo(artifacts.Feature, kinds...), func(s *Scope) (all Outcome) {
		for _, kind := range kinds {
			rule := CoveredBy(kind, artifacts.Feature).Fix("claim it in the Feature that builds it, or mark it origin: baseline")
			rule.filter = func(item *artifacts.Item) bool { return !item.Is(artifacts.Baseline) }
			outcome := rule.Apply(s)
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
