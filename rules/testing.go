package rules

import (
	"fmt"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// obligation is something that a Feature must have tested.
type obligation struct{ item, feature *artifacts.Item }

// obligations returns the ACs of the examined Features, or the rules or NFRs that they claim, each once. Where several
// Features claim one, an approved one answers for it. A free-form project with no Features owes them all.
func (s *Scope) obligations(kind artifacts.Kind) (all []obligation) {
	if s.Schema.IsFreeForm() && len(s.Graph.Live(artifacts.Feature)) == 0 {
		for _, item := range s.Graph.Live(kind) {
			all = append(all, obligation{item: item})
		}
		return all
	}
	places := map[*artifacts.Item]int{}
	for _, feature := range s.Features {
		items := s.Graph.Up(feature, kind)
		if kind == artifacts.AC {
			items = s.Graph.Down(feature, kind)
		}
		for item := range items {
			if place, seen := places[item]; !seen {
				places[item], all = len(all), append(all, obligation{item, feature})
			} else if feature.Document.Status == artifacts.Approved {
				all[place].feature = feature
			}
		}
	}
	return all
}

func (s *Scope) testsOf() map[*artifacts.Item][]*artifacts.Test {
	tests := map[*artifacts.Item][]*artifacts.Test{}
	for _, test := range s.Evidence.Tests {
		for _, item := range test.Verifies {
			tests[item] = append(tests[item], test)
		}
	}
	return tests
}

const onlyDisabled = "disabled"

// Tested demands a test for every AC of the examined Features, or every BRU or NFR that they claim.
func Tested(kind artifacts.Kind) Rule {
	return asking(downTo(artifacts.TC, kind), func(s *Scope) (outcome Outcome) {
		if outcome.Skip = s.skip(artifacts.Feature, kind); outcome.Skip != "" {
			return outcome
		}
		if !s.isPractised(kind) {
			return s.notPractised(kind)
		}
		tests := s.testsOf()
		if kind == artifacts.FR {
			s.shareWithFRs(tests)
		}
		var f footing
		for _, due := range s.obligations(kind) {
			s.watched(due.item)
			if outcome.Examined++; len(tests[due.item]) == 0 {
				finding := about(due.item, "no test traces to it", "add a test that cites it")
				if finding.Feature = due.feature; kind != artifacts.AC && due.feature != nil {
					finding.Observed = due.feature.Name() + " has it, and no test traces to it"
				}
				s.nearMiss(due.item, artifacts.TC, &finding)
				outcome.add(s.unlessLinkInDoubt(finding, due.feature, due.item))
			} else if link := s.testedOnlyInDoubt(due.item, tests[due.item]); link != nil {
				f.askAbout(link, due.item, "add a test that cites it", &outcome)
			} else if !slices.ContainsFunc(tests[due.item], func(test *artifacts.Test) bool { return !test.Disabled }) {
				finding := about(due.item, "its only test is a to-do or is disabled @ "+tests[due.item][0].At.String(), "write or enable that test")
				finding.Feature, finding.Other = due.feature, onlyDisabled
				outcome.add(finding)
			} else if !slices.ContainsFunc(tests[due.item], doesSomething) {
				outcome.add(onlyEmpty(due, tests[due.item]))
			}
		}
		f.finish(&outcome)
		if outcome.Examined == 0 {
			outcome.Skip = "no examined Feature has " + an(s.Schema.Name(kind))
		} else if len(tests) == 0 {
			outcome.blame(Finding{
				Item: "tests", Kind: "TC", At: s.ownDocument(artifacts.TestDocument), Observed: "no test traces to anything",
				Fix: "write test cases, or cite the IDs in the names of automated tests",
			})
		}
		return outcome
	})
}

func doesSomething(test *artifacts.Test) bool { return !test.Disabled && !test.Empty }

func onlyEmpty(due obligation, tests []*artifacts.Test) Finding {
	code := tests[slices.IndexFunc(tests, func(test *artifacts.Test) bool { return !test.Disabled })].Code[0]
	finding := about(due.item, "its only test, "+quote(code.Name)+", has an empty body @ "+code.At.String(), "write that test, or judge whether it proves anything as it is")
	finding.Feature, finding.Other, finding.Related = due.feature, "empty", []Related{{code.At, "the test"}}
	return toJudge(finding)
}

func aboutTest(test *artifacts.Test, observed, fix string) Finding {
	if test.Case != nil {
		return about(test.Case, observed, fix)
	}
	return Finding{Item: test.Name, Kind: "test", At: test.At, Observed: observed, Fix: fix}
}

// NoOrphanTests demands that every test case traces to an AC, BRU or NFR, and that an automated test which cites IDs
// cites one that is defined.
func NoOrphanTests() Rule {
	return ruleFunc(func(s *Scope) (outcome Outcome) {
		for _, test := range s.Evidence.Tests {
			if s.Narrowed && len(test.Verifies) > 0 && !s.isRequired(test) || test.Case != nil && test.Case.Parent != nil && !s.examines(test.Case.Parent) {
				continue
			}
			s.watched(test.Case)
			if outcome.Examined++; len(test.Verifies) > 0 {
				continue
			}
			finding := aboutTest(test, "it traces to no "+s.testedKinds(), "cite what it verifies, or remove it")
			switch {
			case test.Case != nil:
				s.explainOrphan(test.Case, &finding)
			case len(test.Ambiguous) > 0:
				finding.Manual, finding.Observed, finding.Fix = true, "it cites "+listed(test.Ambiguous)+", which several Features define, so it covers nothing", "name the Feature too, as in F002_AC1"
			default:
				finding.Observed, finding.Fix = "it cites only "+listed(test.Undefined)+", which is not defined", "correct the ID, or rename the test if none was meant"
			}
			outcome.add(finding)
		}
		for _, unread := range s.Evidence.UnreadResults {
			outcome.add(toJudge(aboutFile(unread, "results")))
		}
		if outcome.Examined == 0 {
			outcome.Skip = "there is no test case, and no test cites an ID"
		} else if s.Evidence.Untagged > 0 {
			outcome.Note = fmt.Sprintf("automated tests that cite nothing: %d", s.Evidence.Untagged)
		}
		return outcome
	})
}

func (s *Scope) explainOrphan(testCase *artifacts.Item, finding *Finding) {
	broken := false
	for _, kind := range [...]artifacts.Kind{artifacts.Feature, artifacts.BRU, artifacts.NFR, artifacts.AC} {
		broken = s.brokenFrom(testCase, kind, finding) || broken
	}
	if !broken {
		s.nearMiss(testCase, artifacts.AC, finding)
	}
}

// isRequired reports whether a test traces to something of the Features that were asked for, or, when none was, to anything.
func (s *Scope) isRequired(test *artifacts.Test) bool {
	return slices.ContainsFunc(test.Verifies, func(item *artifacts.Item) bool {
		if !s.Narrowed || s.examines(item.Parent) {
			return true
		}
		return item.Kind != artifacts.AC && slices.ContainsFunc(slices.Collect(s.Graph.Down(item, artifacts.Feature)), s.examines)
	})
}
