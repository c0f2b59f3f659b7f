package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tas-audit/tas-audit/artifacts"
)

// tally counts what a suite really holds, for comparison with its header.
type tally struct {
	cases int
	// troubles are failures of any kind, those of earlier attempts included. troubledSuites are the suites that hold one.
	troubles, troubledSuites int
	faults                   int
	doubted                  bool
}

func (t *tally) add(part tally) {
	t.cases += part.cases
	t.troubles += part.troubles
	t.troubledSuites += part.troubledSuites
	t.faults += part.faults
	t.doubted = t.doubted || part.doubted
}

// junitSuite is what a case inherits from the suites around it.
type junitSuite struct {
	name, file string
	groups     []string
	block      int
	started    int64
	byPytest   bool
}

func (in *input) readJUnit(report *Report, root *element) {
	in.checkNodeSummary(report, root, in.readSuite(report, root, junitSuite{}))
}

func (in *input) enterSuite(outer junitSuite, e *element) junitSuite {
	in.blocks++
	name := e.attr("name")
	suite := junitSuite{name: cmp.Or(name, outer.name), file: cmp.Or(e.attr("file"), outer.file), groups: outer.groups, block: in.blocks, byPytest: outer.byPytest || isPytest(name)}
	suite.started = cmp.Or(unixTime(e.attr("timestamp")), outer.started)
	if e.name == "testsuite" && name != "" {
		suite.groups = append(slices.Clip(outer.groups), name)
	}
	return suite
}

// unixTime reads an ISO time without its zone, which most writers leave out. It gives 0 for anything else.
func unixTime(stamp string) int64 {
	if len(stamp) < len(time.DateTime) {
		return 0
	}
	parsed, err := time.Parse(time.DateTime, strings.Replace(stamp[:len(time.DateTime)], "T", " ", 1))
	if err != nil {
		return 0
	}
	return parsed.Unix()
}

func (in *input) readSuite(report *Report, e *element, outer junitSuite) tally {
	suite, before := in.enterSuite(outer, e), len(report.Tests)
	report.Tests = slices.Grow(report.Tests, len(e.children))
	var sum tally
	ownCases, ownSuites := 0, 0
	for _, child := range e.children {
		switch child.name {
		case "testcase":
			ownCases++
			sum.add(in.readCase(report, child, suite))
		case "failure", "error":
			sum.troubles++
			report.Faults = append(report.Faults, in.problem(child.line, withDetail(suiteLabel(suite.name)+" failed outside its tests", messageOf(child)), rerun))
		case "testsuite", "testsuites":
			ownSuites++
			part := in.readSuite(report, child, suite)
			part.troubledSuites += min(part.troubles, 1)
			sum.add(part)
		}
	}
	if sum.doubted {
		return sum
	}
	// Writers differ on whether a header counts nested cases, nested suites and made-up cases.
	counts := []int{sum.cases, sum.cases - sum.faults, ownCases + ownSuites}
	if ownCases > 0 {
		counts = append(counts, ownCases)
	}
	claimed, _ := strconv.Atoi(e.attr("tests"))
	if suite.byPytest && claimed >= ownCases && ownCases > 0 {
		counts = append(counts, claimed) // pytest counts each subtest, and lists only its parent.
		in.checkPytestRepeats(report, report.Tests[before:])
	}
	if observed := headerMismatch(e, counts, sum.troubles); observed != "" {
		sum.doubted = true
		report.Doubts = append(report.Doubts, in.problem(e.line, suiteLabel(suite.name)+observed,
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

func (in *input) readCase(report *Report, e *element, suite junitSuite) tally {
	class := e.attr("classname")
	test := Test{Name: e.attr("name"), Suite: cmp.Or(class, suite.name), File: cmp.Or(e.attr("file"), suite.file), Suites: suite.groups, Block: suite.block, Started: suite.started, Line: e.line}
	if class == nodeClass {
		test.Groups = suite.groups
	} else if strings.HasPrefix(test.Name, "Test") && strings.HasSuffix(suite.name, "/"+class) {
		test.Suite = suite.name // go-junit-report cuts the package's path to its last word.
	}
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
	case test.Name == "" && test.Outcome == artifacts.Passed: // pytest writes the test that was running so.
		report.Faults = append(report.Faults, in.problem(e.line, "a case has no name, so the run was interrupted and later tests did not run", "run the tests again, to their end"))
		return tally{cases: 1, faults: 1}
	case test.Outcome == artifacts.Passed && caveat != "":
		report.Doubts = append(report.Doubts, in.problem(e.line, fmt.Sprintf("test %q %s", test.Name, caveat), judgeRetry))
	case test.Outcome == artifacts.Failed:
		sum.troubles = 1
		if standsForRun(test, class) {
			sum.faults, test.MadeUp = 1, true
			observed := fmt.Sprintf("%q in %s failed outside any test", cmp.Or(test.Name, class), suiteLabel(suite.name))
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
