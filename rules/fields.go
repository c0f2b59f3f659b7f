package rules

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// Marked is the rule that every item of a kind has a trait.
type Marked struct {
	Kind  artifacts.Kind
	Trait artifacts.Trait
	// Only narrows the items examined, when it is set. Needs is the kind or section whose N/A skips the rule.
	Only  artifacts.Trait
	Needs artifacts.Kind
	// Observed and Fix are for an item that lacks the trait.
	Observed, Fix string
}

// Apply decides the rule.
func (m Marked) Apply(s *Scope) Outcome {
	s = s.completed()
	if skip := s.skip(m.Needs); skip != "" {
		return Outcome{Skip: skip}
	}
	holds := inFamily(s.items(m.Kind), func(item *artifacts.Item) bool { return item.Is(m.Trait) })
	outcome := s.each(m.Kind, func(item *artifacts.Item) bool { return m.Only == 0 || item.Is(m.Only) }, func(item *artifacts.Item, outcome *Outcome) {
		if !holds(item) {
			outcome.add(about(item, m.Observed, m.Fix))
		}
	})
	outcome.foldIfAllFail(s, m.Kind)
	return outcome
}

// foldIfAllFail gives one cause to findings that every examined item has in the same words.
func (o *Outcome) foldIfAllFail(s *Scope, kind artifacts.Kind) {
	if len(o.Findings) == 0 || len(o.Findings) != o.Examined {
		return
	}
	first := o.Findings[0]
	if !slices.ContainsFunc(o.Findings, func(finding Finding) bool { return finding.Observed != first.Observed }) {
		o.blame(Finding{Item: "every " + s.Schema.Name(kind), Kind: s.Schema.Name(kind), At: s.sectionOf(kind), Observed: first.Observed, Fix: first.Fix, Manual: first.Manual})
	}
}

// Want is a field that an item must have.
type Want struct {
	Role artifacts.Role
	Name string
	// MayBeNA accepts N/A, which is otherwise a blank.
	MayBeNA bool
}

func (w Want) met(item *artifacts.Item) bool {
	return slices.ContainsFunc(item.Fields, func(field artifacts.Field) bool {
		return field.Role == w.Role && (field.State == artifacts.Filled || field.State == artifacts.NotApplicable && w.MayBeNA)
	})
}

// HasFields is the rule that every item of a kind has some fields filled.
type HasFields struct {
	Kind  artifacts.Kind
	Wants []Want
	// AndID also demands an ID. Needs is the section whose N/A skips the rule.
	AndID bool
	Needs artifacts.Kind
	Fix   string
}

// Apply decides the rule.
func (h HasFields) Apply(s *Scope) Outcome {
	s = s.completed()
	if skip := s.skip(h.Needs); skip != "" {
		return Outcome{Skip: skip}
	}
	outcome := s.each(h.Kind, nil, func(item *artifacts.Item, outcome *Outcome) {
		var lacking []string
		var related []Related
		if h.AndID && item.ID == "" {
			lacking = append(lacking, "ID")
		}
		for _, want := range h.Wants {
			if want.met(item) {
				continue
			}
			lacking = append(lacking, want.Name)
			if field := item.Field(want.Role); field != nil {
				related = append(related, Related{field.At, "the " + want.Name + " is left as " + quote(field.Value)})
			}
		}
		if len(lacking) > 0 {
			finding := about(item, "it has no "+strings.Join(lacking, " and no "), h.Fix)
			if finding.Related = related; len(related) > 0 && related[0].At != item.At {
				finding.Observed += "; " + related[0].Note + " @ " + related[0].At.String()
			}
			outcome.add(finding)
		}
	})
	outcome.foldIfAllFail(s, h.Kind)
	return outcome
}

// Measurable demands a quantity or a named standard wherever an item uses a vague word. For an AC, Given/When/Then is
// enough. An item with none of these is for a person to judge.
func Measurable(kind artifacts.Kind) Rule {
	return ruleFunc(func(s *Scope) Outcome {
		unnumbered := &Finding{Item: s.Schema.Name(kind) + " IDs", Kind: s.Schema.Name(kind), At: s.sectionOf(kind), Observed: "they have no " + s.Schema.Name(kind) + " ID", Fix: "give each one an ID such as " + s.Schema.Name(kind) + "-001"}
		remedy := "state a quantity or name a standard"
		if kind == artifacts.AC {
			remedy = "write it as Given/When/Then, or state a quantity"
		}
		return s.each(kind, nil, func(item *artifacts.Item, outcome *Outcome) {
			switch vague := item.Field(artifacts.VagueWord); {
			case item.ID == "":
				finding := about(item, "it has no "+s.Schema.Name(kind)+" ID", "give it an ID such as "+s.Schema.Name(kind)+"-001")
				finding.Cause = unnumbered
				outcome.add(finding)
			case item.Is(artifacts.Quantified | artifacts.HasCriterion):
			case vague != nil:
				outcome.add(about(item, "it says "+quote(vague.Value)+" and gives no quantity", remedy))
			default:
				outcome.add(toJudge(about(item, "no quantity: "+quote(item.Title), "judge whether it can be verified as written; if not, "+remedy)))
			}
		})
	})
}
