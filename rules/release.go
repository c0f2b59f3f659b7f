package rules

import (
	"fmt"
	"slices"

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
			if test.Outcome != artifacts.Passed {
				finding := notGreen(test)
				if len(s.Evidence.ResultFiles) == 0 && test.Outcome == artifacts.NoResult {
					finding.Cause = noResults
				}
				outcome.add(finding)
			}
		}
		for _, kind := range [...]artifacts.Kind{artifacts.AC, artifacts.BRU, artifacts.NFR} {
			// A disabled test is reported above, as skipped.
			untested := slices.DeleteFunc(Tested(kind).Apply(s).Findings, func(finding Finding) bool { return finding.Other == onlyDisabled })
			outcome.Examined, outcome.Findings = outcome.Examined+len(untested), append(outcome.Findings, untested...)
		}
		s.addRunFindings(&outcome)
		if selfReported > 0 {
			outcome.Note = fmt.Sprintf("%d self-reported", selfReported)
		}
		return outcome
	})
}

// addRunFindings adds what is wrong with the run as a whole.
func (s *Scope) addRunFindings(outcome *Outcome) {
	if outcome.Examined == 0 && s.skip(artifacts.Feature) == "" {
		outcome.add(Finding{Item: "tests", Kind: "TC", At: s.ownDocument(artifacts.TestDocument), Observed: "no test traces to an AC, BRU or NFR", Fix: "pass the Testing gate first"})
	}
	for _, fault := range s.Evidence.Faults {
		outcome.add(aboutFile(fault, "results"))
	}
	for _, test := range s.Evidence.UntracedFailures {
		outcome.add(untracedFailure(test))
	}
	for _, doubt := range s.Evidence.Doubts {
		outcome.add(toJudge(aboutFile(doubt, "results")))
	}
	for _, feature := range s.Graph.Live(artifacts.Feature) {
		if !s.Narrowed && !s.examines(feature) && feature.Is(artifacts.InDevelopment) {
			outcome.add(toJudge(about(feature, "it is still in development, so its ACs were not asked for tests", "judge whether the release may go without it")))
		}
	}
}

func notGreen(test *artifacts.Test) Finding {
	finding := aboutTest(test, "it has no result", "run it, with its ID or recorded name in the test's name")
	finding.Other = test.Outcome.String()
	switch test.Outcome {
	case artifacts.NoResult:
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
	finding.Related = []Related{{test.ResultAt, "its result"}}
	return finding
}

func untracedFailure(test *artifacts.Test) Finding {
	finding := toJudge(notGreen(test))
	finding.Observed, finding.Fix = "it traces to nothing, and "+finding.Observed, "judge whether the release may go with it failing"
	return finding
}

func (s *Scope) noScan() Finding {
	return Finding{
		Item: "scan report", Kind: "scan", At: s.ownDocument(artifacts.TestDocument), Observed: "no Security & Compliance Scan Report was found",
		Fix: "put the scanner's output in reports/, or give it with --scan",
	}
}

// ScanPresent demands a scan that finished. A failed one beside it is for a person to judge.
func ScanPresent() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		outcome := Outcome{Examined: len(s.Evidence.Scans)}
		finished := slices.ContainsFunc(s.Evidence.Scans, func(scan artifacts.Scan) bool { return scan.Failure == nil })
		for _, scan := range s.Evidence.Scans {
			if scan.Failure != nil {
				finding := aboutFile(*scan.Failure, "scan")
				finding.Manual = finished
				outcome.add(finding)
			}
		}
		if outcome.Examined == 0 {
			outcome.add(s.noScan())
		}
		return outcome
	})
}

// NoHighFindings forbids an open High or Critical finding, a failed scan, and having no scan.
func NoHighFindings() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		outcome := Outcome{Examined: len(s.Evidence.Scans)}
		lower := 0
		for _, scan := range s.Evidence.Scans {
			if scan.Failure != nil {
				outcome.add(aboutFile(*scan.Failure, "scan"))
			}
			for _, found := range scan.Findings {
				if found.Risk == artifacts.LowRisk || found.Risk == artifacts.MediumRisk || found.Risk == artifacts.UnknownRisk && found.Suppressed {
					lower++
				} else {
					outcome.add(aboutScanFinding(found))
				}
			}
			for _, doubt := range scan.Doubts {
				outcome.add(toJudge(aboutFile(doubt, "scan")))
			}
		}
		if outcome.Examined == 0 {
			outcome.add(s.noScan())
		} else if lower > 0 {
			outcome.Note = fmt.Sprintf("open findings below High: %d", lower)
		}
		return outcome
	})
}

func aboutScanFinding(found artifacts.ScanFinding) Finding {
	finding := Finding{Item: found.Rule, Kind: "scan finding", At: found.At, Other: found.Subject, Observed: found.Risk.String(), Fix: "fix it, or record the accepted risk as a waiver"}
	if found.Subject != "" {
		finding.Observed += " in " + found.Subject
	}
	if found.Message != "" {
		finding.Observed += ": " + quote(found.Message)
	}
	switch {
	case found.Suppressed:
		finding.Manual, finding.Observed, finding.Fix = true, "suppressed; "+finding.Observed, "judge whether the suppression is justified"
	case found.Risk == artifacts.UnknownRisk:
		finding.Manual, finding.Fix = true, "judge whether it is High or Critical"
	}
	return finding
}
