package schema

import (
	"iter"
	"slices"
)

// Rule declares a check. Outside a kit, its ID is "house." and this ID.
// It has one of CoveredBy, TracesTo, Reaches, HasField, Measurable and Forbidden.
type Rule struct {
	ID, Gate, Every string
	// Any one kind of a list will do.
	CoveredBy, TracesTo, Reaches []string
	ExactlyOne                   bool
	// HasField is a label, and OneOf the values that it may have.
	HasField string
	OneOf    []string
	// Only kits ask for these.
	Measurable, Forbidden bool
	// Where narrows the items that are examined.
	Where      []Condition
	Title, Fix string
}

// Condition holds when the field with a label has one of some values.
type Condition struct {
	Label  string
	Values []string
}

// Links yields the downstream and the upstream kind of each link that the rule declares.
func (r *Rule) Links() iter.Seq2[string, string] {
	return func(yield func(from, to string) bool) {
		for _, from := range r.CoveredBy {
			if !yield(from, r.Every) {
				return
			}
		}
		for _, to := range r.TracesTo {
			if !yield(r.Every, to) {
				return
			}
		}
	}
}

// Add adds a rule, with the links and the fields that it asks for. The kinds that it names must be there.
func (s *Schema) Add(rule Rule) {
	s.Rules = append(s.Rules, rule)
	for from, to := range rule.Links() {
		s.Named(from).linkTo(to)
	}
	every := s.Named(rule.Every)
	labels := []string{rule.HasField}
	for _, condition := range rule.Where {
		labels = append(labels, condition.Label)
	}
	for _, label := range labels {
		if label != "" && !slices.Contains(every.Labels, label) {
			every.Labels = append(every.Labels, label)
		}
	}
}

func (k *Kind) linksTo(to string) bool {
	return slices.ContainsFunc(k.Links, func(link Link) bool { return link.To == to })
}

func (k *Kind) linkTo(to string) {
	if k.linksTo(to) {
		return
	}
	link := Link{To: to, Verb: "traces to"}
	if len(k.Links) > 0 {
		// A kind that links only under certain labels states this one as it does its last.
		link.Under = k.Links[len(k.Links)-1].Under
	}
	k.Links = append(k.Links, link)
}

// Named returns the kind with exactly this name, or nil.
func (s *Schema) Named(name string) *Kind {
	n := slices.IndexFunc(s.Kinds, func(kind Kind) bool { return kind.Name == name })
	if n < 0 {
		return nil
	}
	return &s.Kinds[n]
}

// Names lists the kinds that have items.
func (s *Schema) Names() (names []string) {
	for _, kind := range s.Kinds {
		if kind.Naming != OnlySection {
			names = append(names, kind.Name)
		}
	}
	return names
}

// Leads reports whether links lead upstream from one kind to another, at any depth.
func (s *Schema) Leads(from, to string) bool {
	reached := []string{from}
	for n := 0; n < len(reached); n++ {
		for _, link := range s.Named(reached[n]).Links {
			if !slices.Contains(reached, link.To) {
				reached = append(reached, link.To)
			}
		}
	}
	return slices.Contains(reached[1:], to)
}
