package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// tally counts what a suite really holds, for comparison with its header.
type tally struct {
	cases int
	// troubles are failures of any kind, those of earlier attempts included.
	troubles int
	faults   int
	doubted  bool
}

func (in *input) readSuite(report *Report, suite *element, name string) tally {
	name = cmp.Or(suite.attr("name"), name)
	var sum tally
	ownCases, ownSuites := 0, 0
	for _, child := range suite.children {
		var part tally
		switch child.name {
		case "testcase":
			ownCases++
			part = in.readCase(report, child, name)
		case "failure", "error":
			part.troubles++
			report.Faults = append(report.Faults, in.problem(child.line, withDetail(suiteLabel(name)+" failed outside its tests", messageOf(child)), rerun))
		case "testsuite", "testsuites":
			ownSuites++
			part = in.readSuite(report, child, name)
		}
		sum = tally{sum.cases + part.cases, sum.troubles + part.troubles, sum.faults + part.faults, sum.doubted || part.doubted}
	}
	if sum.doubted {
		return sum
	}
	// Writers differ on whether a header counts nested cases, nested suites and made-up cases.
	counts := []int{sum.cases, sum.cases - sum.faults, ownCases + ownSuites}
	if ownCases > 0 {
		counts = append(counts, ownCases)
	}
	if observed := headerMismatch(suite, counts, sum.troubles); observed != "" {
		sum.doubted = true
		report.Doubts = append(report.Doubts, in.problem(suite.line, suiteLabel(name)+observed,
			"check the runner's log for todo, repeated or lost tests, which can look like passes here"))
	}
	return sum
}

func headerMismatch(suite *element, counts []int, troubles int) string {
	failures, _ := strconv.Atoi(suite.attr("failures"))
	errored, _ := strconv.Atoi(suite.attr("errors"))
	if failures+errored > 0 && troubles == 0 {
		return fmt.Sprintf(" has failures=%d and errors=%d in its header but lists no failed test", failures, errored)
	}
	if claimed, err := strconv.Atoi(suite.attr("tests")); err == nil && !slices.Contains(counts, claimed) {
		return fmt.Sprintf(" has tests=%d in its header but lists %d", claimed, counts[0])
	}
	return ""
}

func suiteLabel(name string) string {
	if name == "" {
		return "the suite"
	}
	return fmt.Sprintf("suite %q", name)
}

func messageOf(e *element) string {
	return cmp.Or(firstLine(e.attr("message")), firstLine(e.text()), firstLine(e.attr("type")))
}

func (in *input) readCase(report *Report, e *element, suite string) tally {
	class := e.attr("classname")
	test := Test{Name: e.attr("name"), Suite: cmp.Or(class, suite), Line: e.line}
	test.Outcome = max(statusOutcome(e.attr("status")), statusOutcome(e.attr("result")))
	sum := tally{cases: 1}
	caveat := ""
	for _, child := range e.children {
		outcome := artifacts.NoResult
		switch child.name {
		case "failure", "error", "rerunFailure", "rerunError":
			outcome = artifacts.Failed
		case "skipped":
			outcome = artifacts.Skipped
		case "flakyFailure", "flakyError":
			sum.troubles, caveat = 1, "passed only on a retry"
		case "properties":
			for _, property := range child.children {
				name := property.attr("name")
				test.Tags = append(test.Tags, tag(name, cmp.Or(property.attr("value"), property.text())))
				if name == "fail" { // Playwright's test.fail()
					caveat = "is written as a pass because it is expected to fail"
				}
			}
		}
		if outcome > test.Outcome || outcome == test.Outcome && test.Message == "" {
			test.Outcome, test.Message = outcome, messageOf(child)
		}
	}
	switch {
	case test.Outcome == artifacts.Passed && caveat != "":
		report.Doubts = append(report.Doubts, in.problem(e.line, fmt.Sprintf("test %q %s", test.Name, caveat), "decide whether it counts as passing"))
	case test.Outcome == artifacts.Failed:
		sum.troubles = 1
		if standsForRun(test, class) {
			sum.faults = 1
			observed := fmt.Sprintf("%q in %s failed outside any test", cmp.Or(test.Name, class), suiteLabel(suite))
			report.Faults = append(report.Faults, in.problem(e.line, withDetail(observed, test.Message), rerun))
		}
	}
	report.Tests = append(report.Tests, test)
	return sum
}

// statusOutcome reads the attributes that GoogleTest, CTest and others write in place of a child element.
func statusOutcome(status string) artifacts.Outcome {
	switch strings.ToLower(status) {
	case "fail", "failed", "failure", "error", "errored", "timeout", "aborted":
		return artifacts.Failed
	case "notrun", "skip", "skipped", "disabled", "suppressed", "ignored", "pending", "todo", "untested", "undefined":
		return artifacts.Skipped
	}
	return artifacts.Passed
}

// standsForRun reports whether a runner made the failed case up because real tests could not be loaded or run.
func standsForRun(test Test, class string) bool {
	const jestLoadFailure = "Test suite failed to run"
	name := test.Name
	switch {
	case name == "", name == "initializationError": // Surefire and Gradle
		return true
	case name == "TestMain": // gotestsum
		return true
	case test.Message == "collection failure", class == "pytest" && name == "internal":
		return true
	case class == jestLoadFailure, name == jestLoadFailure, strings.HasPrefix(name, jestLoadFailure+" "):
		return true
	case strings.Contains(name, `" hook`): // Mocha
		return strings.Contains(name, `"before `) || strings.Contains(name, `"after `)
	}
	// Vitest names the case after the file that did not load.
	return name == class && !strings.Contains(name, " ") && (strings.Contains(name, ".test.") || strings.Contains(name, ".spec."))
}
