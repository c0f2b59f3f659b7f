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
		switch fact := item.Fact(m.Trait); {
		case holds(item):
		case m.Trait == artifacts.HasCriterion && item.Field(artifacts.Prompt) != nil:
			outcome.add(s.unfilled(item))
		case fact != nil && fact.Basis.Doubt() != "":
			outcome.add(doubted(item, fact.At, "the document says", fact.Quote, fact.Basis, m.Fix))
		default:
			outcome.add(about(item, m.Observed, m.Fix))
		}
	})
	s.askAboutSection(&outcome, m.Kind, m.Trait)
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

// answer returns the surest field that meets the want, or nil.
func (w Want) answer(item *artifacts.Item) (surest *artifacts.Field) {
	for n := range item.Fields {
		field := &item.Fields[n]
		meets := field.Role == w.Role && (field.State == artifacts.Filled || field.State == artifacts.NotApplicable && w.MayBeNA)
		if meets && (surest == nil || field.Basis.SurerThan(surest.Basis)) {
			surest = field
		}
	}
	return surest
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
	var questions []Finding
	h.Wants = slices.DeleteFunc(slices.Clone(h.Wants), func(want Want) bool {
		places := s.unreadField(h.Kind, want.Role)
		if len(places) > 0 {
			questions = append(questions, places.question("no "+s.Schema.Name(h.Kind)+" has its "+want.Name, wordOfRole[want.Role], h.Fix))
		}
		return len(places) > 0
	})
	outcome := s.each(h.Kind, nil, h.examine)
	outcome.foldIfAllFail(s, h.Kind)
	if outcome.Examined > 0 {
		outcome.Findings = append(outcome.Findings, questions...)
	}
	return outcome
}

func (h HasFields) examine(item *artifacts.Item, outcome *Outcome) {
	var lacking []string
	var related []Related
	if h.AndID && item.ID == "" {
		lacking = append(lacking, "ID")
	}
	for _, want := range h.Wants {
		switch answer := want.answer(item); {
		case answer == nil:
			lacking = append(lacking, want.Name)
			if field := item.Field(want.Role); field != nil {
				related = append(related, Related{field.At, "the " + want.Name + " is left as " + quote(field.Value)})
			}
		case answer.Basis.Doubt() != "":
			finding := doubted(item, answer.At, "its "+want.Name+" is", answer.Value, answer.Basis, h.Fix)
			finding.Other = want.Name
			outcome.add(finding)
		}
	}
	if len(lacking) == 0 {
		return
	}
	finding := about(item, "it has no "+strings.Join(lacking, " and no "), h.Fix)
	if finding.Related = related; len(related) > 0 && related[0].At != item.At {
		finding.Observed += "; " + related[0].Note + " @ " + related[0].At.String()
	}
	outcome.add(finding)
}
