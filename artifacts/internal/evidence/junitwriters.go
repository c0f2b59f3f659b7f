package evidence

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// This file holds what single writers of JUnit XML do in their own way.

// standsForRun reports whether a runner made the failed case up because real tests could not be loaded, set up or torn down.
func standsForRun(test Test, class string) bool {
	const jestLoadFailure = "Test suite failed to run"
	name := strings.TrimSpace(test.Name)
	switch name {
	case "", "initializationError", "executionError", "classMethod", "TestMain": // Surefire, Gradle and gotestsum
		return true
	}
	switch {
	case test.Message == "collection failure", class == "pytest" && name == "internal":
		return true
	case class == jestLoadFailure, strings.HasPrefix(name, jestLoadFailure), strings.HasPrefix(name, "Test execution failure: "):
		return true
	case strings.Contains(name, `" hook`): // Mocha
		return strings.Contains(name, `"before `) || strings.Contains(name, `"after `)
	case isHookName(name):
		return true
	}
	// Vitest and node:test name the case after the file, and Surefire after the class.
	isTestFile := strings.Contains(name, ".test.") || strings.Contains(name, ".spec.")
	isClass := name == class && class == test.Suite && (strings.HasSuffix(name, "Test") || strings.HasSuffix(name, "Tests") || strings.HasSuffix(name, "IT"))
	return !strings.Contains(name, " ") && (isTestFile && (name == class || class == nodeClass) || isClass)
}

// isHookName knows the made-up cases of Python's unittest, xUnit.net, Ginkgo and Dart.
func isHookName(name string) bool {
	for _, hook := range [...]string{"setUpClass", "tearDownClass", "setUpModule", "tearDownModule", "[BeforeSuite]", "[AfterSuite]"} {
		if name == hook || strings.HasPrefix(name, hook+" ") {
			return true
		}
	}
	return containsAny(name, " Cleanup Failure (", "(setUpAll)", "(tearDownAll)")
}

// nodeClass is the class name that node:test gives to every case.
const nodeClass = "test"

// checkNodeSummary compares the comments that end node:test's report with its cases. A test that has subtests is written
// as a suite, so its own failure shows only in those comments.
func (in *input) checkNodeSummary(report *Report, root *element, sum tally) {
	counted := 0
	for _, comment := range root.comments {
		word, number, _ := strings.Cut(strings.TrimSpace(comment), " ")
		if word == "fail" || word == "cancelled" {
			n, _ := strconv.Atoi(number) // Any other comment counts nothing.
			counted += n
		}
	}
	if counted > sum.troubles+sum.troubledSuites {
		observed := fmt.Sprintf("the closing comments count %d failed or cancelled, which is more than the report lists; a test with subtests may have failed", counted)
		report.Faults = append(report.Faults, in.problem(root.line, observed, "find it in the runner's log, "+rerun))
	}
}

// isPytest goes by the names that pytest gives to its suite and to the root.
func isPytest(suite string) bool { return suite == "pytest" || suite == "pytest tests" }

// checkPytestRepeats doubts a test that is listed twice as a pass, since pytest-rerunfailures writes a failed try as one.
func (in *input) checkPytestRepeats(report *Report, tests []Test) {
	for n := 1; n < len(tests); n++ {
		test, before := &tests[n], &tests[n-1]
		isLastTry := n+1 == len(tests) || tests[n+1].Name != test.Name || tests[n+1].Suite != test.Suite
		if isLastTry && test.Outcome == artifacts.Passed && test.Name == before.Name && test.Suite == before.Suite {
			report.Doubts = append(report.Doubts, in.problem(test.Line, fmt.Sprintf("test %q is listed more than once, so it may have passed only on a retry", test.Name), judgeRetry))
		}
	}
}
