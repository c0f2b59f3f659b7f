package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

func aboutFile(problem artifacts.Problem, kind string) Finding {
	return Finding{Item: problem.At.File, Kind: kind, At: problem.At, Observed: problem.Observed, Fix: problem.Fix, Other: problem.Observed}
}

// TestsGreen demands a pass of every required test, no build failure, and a test wherever the Testing gate wants one.
func TestsGreen() Rule {
	return ruleFunc(func(s *Scope) (outcome Outcome) {
		noResults := &Finding{
			Item: "test results", Kind: "results", At: s.ownDocument(artifacts.TestDocument),
			Observed: "no result file was found in reports/ or test-results/", Fix: "run the tests, and give their results with --results",
		}
		selfReported := 0
		for _, test := range s.Evidence.Tests {
			if !s.isRequired(test) {
				if test.Outcome == artifacts.Failed && len(test.Verifies) == 0 {
					outcome.add(untracedFailure(test))
				}
				continue
			}
			if outcome.Examined++; test.SelfReported {
				selfReported++
			}
			if test.Outcome == artifacts.Passed && test.Doubt != "" {
				outcome.add(doubtfulPass(test))
			} else if test.Outcome != artifacts.Passed {
				finding := notGreen(test)
				if len(s.Evidence.ResultFiles) == 0 && test.Outcome == artifacts.NoResult {
					finding.Cause = noResults
				}
				outcome.add(finding)
			}
		}
		for _, kind := range [...]artifacts.Kind{artifacts.AC, artifacts.FR, artifacts.BRU, artifacts.NFR} {
			untested := slices.DeleteFunc(Tested(kind).Apply(s).Findings, func(finding Finding) bool { return isRepeated(finding, outcome.Findings) })
			outcome.Examined, outcome.Findings = outcome.Examined+len(untested), append(outcome.Findings, untested...)
		}
		s.addRunFindings(&outcome)
		outcome.Note = notes(countNote("%d self-reported", selfReported), listNote("not evidence: ", s.Evidence.OtherFiles))
		return outcome
	})
}

// isRepeated is true of a disabled test, which is reported as skipped, and of a label that was asked about already.
func isRepeated(finding Finding, earlier []Finding) bool {
	isSameLabel := func(other Finding) bool { return isAboutLabel(other) && other.Item == finding.Item }
	return finding.Other == onlyDisabled || isAboutLabel(finding) && slices.ContainsFunc(earlier, isSameLabel)
}

// addRunFindings adds what is wrong with the run as a whole.
func (s *Scope) addRunFindings(outcome *Outcome) {
	if outcome.Examined == 0 && s.skip(artifacts.Feature) == "" {
		outcome.add(Finding{Item: "tests", Kind: "TC", At: s.ownDocument(artifacts.TestDocument), Observed: "no test traces to an " + s.testedKinds(), Fix: "pass the Testing gate first"})
	}
	for _, fault := range s.Evidence.Faults {
		outcome.add(aboutFile(fault, "results"))
	}
	for _, test := range s.Evidence.UntracedFailures {
		outcome.add(untracedFailure(test))
	}
	for _, doubt := range slices.Concat(s.Evidence.Doubts, s.Evidence.UnreadResults) {
		outcome.add(toJudge(aboutFile(doubt, "results")))
	}
	for _, feature := range s.Graph.Live(artifacts.Feature) {
		if !s.Narrowed && !s.examines(feature) && feature.Is(artifacts.InDevelopment) {
			outcome.add(toJudge(about(feature, "it is still in development, so its ACs were not asked for tests", "judge whether the release may go without it")))
		} else if planned := feature.Field(artifacts.PlannedDone); !s.Narrowed && !s.examines(feature) && planned != nil {
			outcome.add(doneOnlyInPlan(feature, planned))
		}
	}
}

func doneOnlyInPlan(feature *artifacts.Item, planned *artifacts.Field) Finding {
	observed := "the Master Plan calls it " + quote(planned.Value) + " @ " + planned.At.String() + ", and its spec says that it is not started, so its ACs were not asked for tests"
	finding := about(feature, observed, "judge which is right, and correct the other")
	finding.Related = []Related{{planned.At, "its status in the Master Plan"}}
	return toJudge(finding)
}

func notGreen(test *artifacts.Test) Finding {
	finding := aboutTest(test, "it has no result", "run it, with its ID or recorded name in the test's name")
	finding.Other = test.Outcome.String()
	switch test.Outcome {
	case artifacts.NoResult:
		if test.Case == nil {
			finding.Fix = "run it, and put the runner's report with the other results"
		} else if test.ResultAt.File != "" {
			finding.Observed += " for its automated test @ " + test.ResultAt.String()
		}
		return finding
	case artifacts.Skipped:
		finding.Observed, finding.Fix = "it was skipped", "enable it and run it"
	default:
		finding.Observed, finding.Fix = "it failed", "fix the fault and run it again"
	}
	if finding.Observed += " @ " + test.ResultAt.String(); test.Message != "" {
		finding.Observed += ": " + quote(test.Message)
	}
	if test.SelfReported {
		finding.Observed += ", self-reported"
	}
	if test.Doubt != "" {
		finding.Observed += "; " + test.Doubt
	}
	finding.Related = []Related{{test.ResultAt, "its result"}}
	return finding
}

func doubtfulPass(test *artifacts.Test) Finding {
	finding := aboutTest(test, test.Doubt+" @ "+test.ResultAt.String(), "judge whether it passed; with its ID in the name of each result, code can decide")
	if test.SelfReported {
		finding.Fix = "judge whether it passed; a result that is only “Passed”, with any remark in another field, lets code decide"
	}
	if test.Contradicted {
		finding.Fix = "judge which is current, and correct or remove the other"
	}
	finding.Other, finding.Related = "doubt", []Related{{test.ResultAt, "its result"}}
	return toJudge(finding)
}

func countNote(format string, count int) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(format, count)
}

func listNote(label string, texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return label + listed(texts)
}

// notes joins those that are not empty.
func notes(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(note string) bool { return note == "" }), "; ")
}

func untracedFailure(test *artifacts.Test) Finding {
	finding := toJudge(notGreen(test))
	finding.Observed, finding.Fix = "it traces to nothing, and "+finding.Observed, "judge whether the release may go with it failing"
	return finding
}
