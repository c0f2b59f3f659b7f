package rules

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// RightTestKinds demands a unit test of each calculation rule, and an API or integration test of each access rule.
// The rules that state no type are one finding.
func RightTestKinds() Rule {
	return ruleFunc(func(s *Scope) (outcome Outcome) {
		tests := s.testsOf()
		var untyped []obligation
		for _, due := range s.obligations(artifacts.BRU) {
			if len(tests[due.item]) == 0 {
				continue
			}
			outcome.Examined++
			kinds := kindsOf(tests[due.item])
			if !due.item.Is(artifacts.CalculationRule | artifacts.AccessRule) {
				if !kinds.suitAnyRule() {
					untyped = append(untyped, due)
				}
				continue
			}
			if finding, found := wrongKind(due.item, kinds); found {
				finding.Feature = due.feature
				outcome.add(finding)
			}
		}
		if len(untyped) > 0 {
			outcome.add(untypedRules(untyped, tests))
		}
		if outcome.Examined == 0 {
			outcome.Skip = "no business rule has a test"
		}
		return outcome
	})
}

// testKinds is what the tests of one rule are.
type testKinds struct {
	have     artifacts.Trait
	unstated bool
	// described names each test with its kind and place.
	described []string
}

func kindsOf(tests []*artifacts.Test) (kinds testKinds) {
	for _, test := range tests {
		if test.Disabled {
			kinds.described = append(kinds.described, test.Name+" (disabled @ "+test.At.String()+")")
			continue
		}
		kinds.have, kinds.unstated = kinds.have|test.Levels, kinds.unstated || test.Levels == 0
		kinds.described = append(kinds.described, test.Name+" ("+test.Kind()+" @ "+test.At.String()+")")
	}
	return kinds
}

func (k testKinds) suitAnyRule() bool {
	return k.have&artifacts.UnitTest != 0 && k.have&artifacts.IntegrationTest != 0
}

func untypedRules(rules []obligation, tests map[*artifacts.Item][]*artifacts.Test) Finding {
	var parts, ids []string
	var related []Related
	for _, due := range rules {
		parts = append(parts, due.item.Name()+" "+quote(statementOf(due.item))+", tested by "+listed(kindsOf(tests[due.item]).described))
		ids, related = append(ids, due.item.Name()), append(related, Related{due.item.At, due.item.Name()})
	}
	finding := about(rules[0].item, "marked neither as a calculation nor as an access rule: "+strings.Join(parts, "; "),
		"judge whether each needs a unit test (calculation) or an API test (access); a Type field on the rule lets code decide")
	finding.Feature, finding.Related, finding.Other = rules[0].feature, related[1:], strings.Join(ids[1:], " ")
	return toJudge(finding)
}

func wrongKind(rule *artifacts.Item, kinds testKinds) (finding Finding, found bool) {
	switch theirs := "its tests are " + listed(kinds.described); {
	case rule.Is(artifacts.CalculationRule) && kinds.have&artifacts.UnitTest == 0:
		finding = about(rule, "it is a calculation rule with no unit test; "+theirs, "add a unit test")
	case rule.Is(artifacts.AccessRule) && kinds.have&artifacts.IntegrationTest == 0:
		finding = about(rule, "it is an access rule with no API or integration test; "+theirs, "add a test that crosses the real boundary")
	default:
		return finding, false
	}
	if kinds.unstated {
		finding.Manual, finding.Fix = true, "judge the tests whose kind is not stated; if none fits, "+finding.Fix
		finding.Observed += "; the rule: " + quote(statementOf(rule))
	}
	return finding, true
}
