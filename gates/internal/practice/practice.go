// Package practice says whether a free-form project uses a kind, a link or a field. A check that asks for one applies
// only once it does.
package practice

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

// Test returns what the project lacks for a check to apply, or "".
type Test func(*rules.Scope) string

// Always is for a check of the text that is there.
func Always(*rules.Scope) string { return "" }

// Never is for a convention that only TAS has.
func Never(*rules.Scope) string { return "only TAS asks for it" }

// Defined asks for an item of each kind.
func Defined(kinds ...artifacts.Kind) Test {
	return func(s *rules.Scope) string {
		for _, kind := range kinds {
			if len(s.Graph.Live(kind)) == 0 {
				return "no " + s.Schema.Name(kind) + " is defined"
			}
		}
		return ""
	}
}

// Linked asks for a link on one of the routes, or an attempt at one. One inferred link is no practice.
func Linked(routes ...rules.Route) Test {
	isAsked := func(a, b artifacts.Kind) bool {
		return slices.ContainsFunc(routes, func(route rules.Route) bool {
			return route.From == a && route.To == b || route.From == b && route.To == a
		})
	}
	return func(s *rules.Scope) string {
		count := 0
		for n := range s.Links {
			if link := &s.Links[n]; isAsked(link.From.Kind, link.To.Kind) {
				if count++; count > 1 || !link.Basis.Inferred() {
					return ""
				}
			}
		}
		for n := range s.References {
			reference := &s.References[n]
			isAttempt := reference.Why == artifacts.Undefined && reference.Subject != nil && len(s.Graph.Live(reference.Kind)) > 0
			if isAttempt && isAsked(reference.Subject.Kind, reference.Kind) {
				return ""
			}
		}
		from, to := routes[0].From, routes[0].To
		if !routes[0].Up {
			from, to = to, from
		}
		return fmt.Sprintf("no %s is linked to any %s yet", s.Schema.Name(from), s.Schema.Name(to))
	}
}

// Marked asks for an item of which the documents state one of the traits. having words that, as "has a screen".
func Marked(kind artifacts.Kind, traits artifacts.Trait, having string) Test {
	return some(kind, having, func(item *artifacts.Item) bool {
		fact := item.Fact(traits)
		return item.Is(traits) && (fact == nil || !fact.Basis.Inferred())
	})
}

// Filled asks for an item with a filled field.
func Filled(kind artifacts.Kind, role artifacts.Role, having string) Test {
	return some(kind, having, func(item *artifacts.Item) bool {
		return slices.ContainsFunc(item.Fields, func(field artifacts.Field) bool {
			return field.Role == role && field.State != artifacts.Blank && field.Basis.Doubt() == ""
		})
	})
}

func some(kind artifacts.Kind, having string, has func(*artifacts.Item) bool) Test {
	return func(s *rules.Scope) string {
		if slices.ContainsFunc(s.Graph.Live(kind), has) {
			return ""
		}
		return fmt.Sprintf("no %s %s yet", s.Schema.Name(kind), having)
	}
}

// Either is met when one of the two is. It words the lack as the first does.
func Either(first, second Test) Test {
	return func(s *rules.Scope) string {
		if second(s) == "" {
			return ""
		}
		return first(s)
	}
}

// Both is met when each of the two is.
func Both(first, second Test) Test {
	return func(s *rules.Scope) string { return cmp.Or(first(s), second(s)) }
}

// Lenses asks for the file of lenses.
func Lenses(s *rules.Scope) string {
	return lackUnless(s.LensDocument != nil, "there is no lens file")
}

// Scanned asks for a scan, read or not.
func Scanned(s *rules.Scope) string {
	return lackUnless(len(s.Evidence.Scans)+len(s.Evidence.UnreadScans) > 0, "there is no scan report yet")
}

// Tested asks for a test that verifies something, or a file of results that could not be read.
func Tested(s *rules.Scope) string {
	verifies := func(test *artifacts.Test) bool { return len(test.Verifies) > 0 }
	return lackUnless(slices.ContainsFunc(s.Evidence.Tests, verifies) || len(s.Evidence.UnreadResults) > 0, "no test names what it verifies yet")
}

// SignedOff asks for a changelog that has a place for the sign-off.
func SignedOff(s *rules.Scope) string {
	hasPlace := func(document *artifacts.Document) bool {
		return slices.ContainsFunc(document.Versions, func(version artifacts.Version) bool { return version.SignOff != "" || version.Stated.Value != "" })
	}
	return lackUnless(slices.ContainsFunc(s.Documents, hasPlace), "no changelog has a Customer Sign-off Reference yet")
}

func lackUnless(isUsed bool, lack string) string {
	if isUsed {
		return ""
	}
	return lack
}

// Rule skips a rule until the project meets the test.
type Rule struct {
	rules.Rule
	Once        Test
	AsksForLink bool
}

// Apply decides the rule, or says what it waits for.
func (r Rule) Apply(s *rules.Scope) rules.Outcome {
	if lack := r.Once(s); lack != "" {
		return rules.Outcome{Skip: lack}
	}
	outcome := r.Rule.Apply(s)
	if r.AsksForLink {
		foldIfRare(&outcome)
	}
	return outcome
}

// foldIfRare gives the violations one cause when most items have it: the project has then hardly begun with that link.
func foldIfRare(outcome *rules.Outcome) {
	var violations []*rules.Finding
	for n := range outcome.Findings {
		if finding := &outcome.Findings[n]; !finding.Manual && finding.Cause == nil {
			violations = append(violations, finding)
		}
	}
	if 2*len(violations) <= outcome.Examined {
		return
	}
	first := violations[0]
	cause := &rules.Finding{Item: "links of each " + first.Kind, Kind: first.Kind, At: first.At, Observed: "most have none", Fix: "for each, " + first.Fix}
	for _, finding := range violations {
		finding.Cause = cause
	}
}

// ContextRefs asks for a Feature spec that has some.
func ContextRefs(s *rules.Scope) string {
	has := func(document *artifacts.Document) bool { return len(document.ContextRefs) > 0 }
	return lackUnless(slices.ContainsFunc(s.Documents, has), "no Feature has Context Refs yet")
}
