package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/tas-audit/tas-audit/artifacts"
)

// Demanded is the rule that a project's schema declares.
func Demanded(demand artifacts.Demand) Rule {
	return ruleFunc(func(s *Scope) Outcome {
		d := demanded{Demand: demand, Scope: s, kind: s.Schema.Named(demand.Every)}
		d.practised = d.practice()
		var outcome Outcome
		switch {
		case demand.Measurable:
			return d.measure()
		case demand.Forbidden:
			return d.forbid()
		case demand.HasField != "":
			outcome = s.each(d.kind, d.mayApply, d.examineField)
			outcome.foldIfAllFail(s, d.kind)
		case len(demand.Reaches) > 0:
			outcome = d.reach()
		default:
			outcome = d.link()
		}
		d.excuseUnsure(outcome.Findings)
		d.excusePutOff(&outcome)
		d.askAboutPassing(&outcome)
		d.noteLeftOut(&outcome)
		return outcome
	})
}

// demanded is a demand in the scope of a gate.
type demanded struct {
	artifacts.Demand
	*Scope
	kind artifacts.Kind
	// practised holds the folders in which it applies. It is nil for all.
	practised map[string]bool
}

func (d demanded) kindsNamed(names []string) (kinds []artifacts.Kind) {
	for _, name := range names {
		kinds = append(kinds, d.Schema.Named(name))
	}
	return kinds
}

func (d demanded) link() Outcome {
	linked := slices.Concat(d.CoveredBy, d.TracesTo)
	rule := Linked{kind: d.kind, others: d.kindsNamed(linked), upward: len(d.TracesTo) > 0, filter: d.mayApply, fix: d.Fix, called: strings.Join(linked, " or ")}
	// Linked takes the first kind to stand for all, so that must be one which the project uses.
	slices.SortStableFunc(rule.others, func(a, b artifacts.Kind) int { return min(len(d.items(b)), 1) - min(len(d.items(a)), 1) })
	outcome := rule.Apply(d.Scope)
	if !d.ExactlyOne || outcome.Examined == 0 {
		return outcome
	}
	for _, item := range d.items(d.kind) {
		var all []*artifacts.Item
		for _, other := range rule.others {
			all = slices.AppendSeq(all, d.surely(item, other))
		}
		if len(all) > 1 && d.mayApply(item) {
			outcome.add(about(item, fmt.Sprintf("it is linked to %d: %s", len(all), names(all)), cmp.Or(d.Fix, "keep one, or split it")))
		}
	}
	return outcome
}

func (d demanded) examineField(item *artifacts.Item, outcome *Outcome) {
	fix := "fill in its " + d.HasField
	if len(d.OneOf) > 0 {
		fix = "make its " + d.HasField + " one of " + strings.Join(d.OneOf, ", ")
	}
	fix = cmp.Or(d.Fix, fix)
	field := askedField(item, d.HasField)
	switch {
	case field != nil && field.Basis.Doubt() == "" && compare(field.Value, d.OneOf) == same:
	case field == nil || field.State != artifacts.Filled:
		outcome.add(about(item, "it has no "+d.HasField, fix))
	case field.Basis.Doubt() != "":
		verb := " is"
		if d.isOfKit() {
			verb = " may be"
		}
		outcome.add(doubted(item, field.At, "its "+d.HasField+verb, field.Value, field.Basis, fix))
	case len(d.OneOf) > 0:
		finding := about(item, "its "+d.HasField+" is "+quote(field.Value), fix)
		finding.Manual = compare(field.Value, d.OneOf) == unsure
		outcome.add(finding)
	}
}

// askedField returns the best of an item's fields with a label: a sure one, then a filled one. It may be nil.
func askedField(item *artifacts.Item, label string) (best *artifacts.Field) {
	for n := range item.Fields {
		field := &item.Fields[n]
		if field.Role != artifacts.Asked || field.Label != label {
			continue
		}
		if best == nil || field.Basis.SurerThan(best.Basis) || best.State != artifacts.Filled && !best.Basis.SurerThan(field.Basis) {
			best = field
		}
	}
	return best
}

// likeness is how a value compares with those that a rule lists.
type likeness uint8

const (
	different likeness = iota
	// unsure is for a value that has more words, as "Very high" and "High (4 of 5)" have.
	unsure
	same
)

func compare(value string, wanted []string) (best likeness) {
	spaced := func(text string) string {
		parts := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '+' && r != '#' })
		if len(parts) == 0 {
			parts = strings.Fields(text) // A mark such as 🔴 may be the whole value.
		}
		return " " + strings.Join(parts, " ") + " "
	}
	for _, one := range wanted {
		switch {
		case spaced(value) == spaced(one):
			return same
		case strings.Contains(spaced(value), spaced(one)):
			best = unsure
		}
	}
	return best
}

// meets says how an item meets the rule's where, and the label that leaves it unsure.
func (d demanded) meets(item *artifacts.Item) (result likeness, unsureLabel string) {
	result = same
	for _, label := range slices.Sorted(maps.Keys(d.Where)) {
		found, field := unsure, askedField(item, label)
		if field != nil && field.State != artifacts.Blank && field.Basis.Doubt() == "" {
			found = compare(field.Value, d.Where[label])
		}
		if found < result {
			result, unsureLabel = found, label
		}
	}
	return result, unsureLabel
}

func (d demanded) mayApply(item *artifacts.Item) bool {
	result, _ := d.meets(item)
	return result != different && (d.practised == nil || d.practised[folderOf(item)])
}

// excuseUnsure leaves to a person each violation of an item to which the rule may not apply.
func (d demanded) excuseUnsure(findings []Finding) {
	for n := range findings {
		finding := &findings[n]
		if finding.Manual || finding.about == nil {
			continue
		}
		if result, label := d.meets(finding.about); result == unsure {
			finding.Manual, finding.Cause = true, nil
			finding.Observed += fmt.Sprintf(", and it does not plainly say whether its %s is %s", label, strings.Join(d.Where[label], " or "))
			finding.Fix = "state its " + label + " plainly; if the rule applies, " + finding.Fix
		}
	}
}
