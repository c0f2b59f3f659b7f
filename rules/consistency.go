package rules

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tas-audit/tas-audit/artifacts"
)

const (
	// Each rule is compared with at most this many earlier ones for each of its terms, which keeps the search linear.
	mostCompared = 8
	mostPairs    = 50
)

// ruleTerms is a business rule as it is compared.
type ruleTerms struct {
	*artifacts.Item
	terms, figures []string
}

func termsOf(rule *artifacts.Item) ruleTerms {
	text := statementOf(rule)
	terms := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	terms = slices.DeleteFunc(terms, func(term string) bool { return len(term) < 3 })
	slices.Sort(terms)
	return ruleTerms{rule, slices.Compact(terms), figuresIn(text)}
}

// mayClash is true when half the terms of the shorter rule are shared, and a figure or a negation differs.
func (a ruleTerms) mayClash(b ruleTerms) bool {
	if a.Is(artifacts.Negated) == b.Is(artifacts.Negated) && (len(a.figures) == 0 || len(b.figures) == 0 || slices.Equal(a.figures, b.figures)) {
		return false
	}
	shared := 0
	for _, term := range a.terms {
		if _, found := slices.BinarySearch(b.terms, term); found {
			shared++
		}
	}
	return shared >= 2 && 2*shared >= min(len(a.terms), len(b.terms))
}

// Consistent never finds a violation: it hands a person the business rules, the likeliest clashes first.
func Consistent() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		items := s.items(artifacts.BRU)
		if skip := s.skip(artifacts.BRU); skip != "" || len(items) < 2 {
			return s.each(artifacts.BRU, nil, func(*artifacts.Item, *Outcome) {})
		}
		outcome := Outcome{Examined: len(items), Findings: clashes(items)}
		if len(outcome.Findings) == 0 && s.Schema.IsFreeForm() {
			return Outcome{Skip: "no two rules look alike, and only TAS has a person compare them all"}
		}
		rest := Finding{
			Item: "BRU", Kind: "BRU", At: s.sectionOf(artifacts.BRU), Manual: true, Fix: "read them for a contradiction that the wording hides",
			Observed: fmt.Sprintf("code cannot tell whether %d rules agree: %s", len(items), names(items)),
		}
		for _, item := range items[:min(len(items), mostPairs)] {
			rest.Related = append(rest.Related, Related{item.At, item.Name() + " " + quote(titledStatement(item))})
		}
		outcome.add(rest)
		return outcome
	})
}

func clashes(items []*artifacts.Item) (findings []Finding) {
	type key struct{ scope, term string }
	rules, earlier := make([]ruleTerms, len(items)), map[key][]int{}
	for n := 0; n < len(items) && len(findings) < mostPairs; n++ {
		rules[n] = termsOf(items[n])
		scope := ""
		if field := items[n].Field(artifacts.Scope); field != nil {
			scope = fold(field.Value)
		}
		var candidates []int
		for _, term := range rules[n].terms {
			others := earlier[key{scope, term}]
			candidates, earlier[key{scope, term}] = append(candidates, others[max(0, len(others)-mostCompared):]...), append(others, n)
		}
		slices.Sort(candidates)
		for _, other := range slices.Compact(candidates) {
			if a, b := rules[other], rules[n]; a.mayClash(b) {
				finding := toJudge(about(b.Item, fmt.Sprintf("%s against %s %s", quote(titledStatement(b.Item)), a.Name(), quote(titledStatement(a.Item))), "judge whether the two contradict each other"))
				finding.Other, finding.Related = a.Name(), []Related{{a.At, a.Name()}}
				findings = append(findings, finding)
			}
		}
	}
	return findings
}
