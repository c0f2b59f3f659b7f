package artifacts

import (
	"reflect"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
)

// Demand is a check that a schema brings to a gate. It names kinds as Schema.Named takes them, and has one of
// CoveredBy, TracesTo, Reaches, HasField, Measurable and Forbidden.
type Demand struct {
	Check, Gate, Every string
	// Any one kind of a list will do.
	CoveredBy, TracesTo, Reaches []string
	ExactlyOne                   bool
	// HasField is a label, and OneOf the values that it may have.
	HasField string
	OneOf    []string
	// Measurable asks for a quantity. Forbidden makes every item of the kind a finding.
	Measurable, Forbidden bool
	// Where holds, by label, the values of which an item must have one to be examined.
	Where map[string][]string
	// Title and Fix may be empty.
	Title, Fix string
}

func demandOf(rule schema.Rule, ofKit bool) Demand {
	demand := Demand{
		Check: "house." + rule.ID, Gate: rule.Gate, Every: rule.Every, CoveredBy: rule.CoveredBy, TracesTo: rule.TracesTo, Reaches: rule.Reaches,
		ExactlyOne: rule.ExactlyOne, HasField: rule.HasField, OneOf: rule.OneOf, Where: map[string][]string{}, Title: rule.Title, Fix: rule.Fix,
		Measurable: rule.Measurable, Forbidden: rule.Forbidden,
	}
	if ofKit {
		demand.Check = rule.ID
	}
	for _, condition := range rule.Where {
		demand.Where[condition.Label] = condition.Values
	}
	return demand
}

// AsksTheSame reports whether two demands differ at most in their wording.
func (d Demand) AsksTheSame(other Demand) bool {
	other.Title, other.Fix = d.Title, d.Fix
	return reflect.DeepEqual(d, other)
}

// Demands returns the checks that the schema adds to the gates.
func (s *Schema) Demands() []Demand { return slices.Clone(s.orTAS().demands) }
