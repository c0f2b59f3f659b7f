package evidence

import (
	"cmp"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// nunitSuite is what a test inherits from the suites around it.
type nunitSuite struct {
	// class is the fixture's full name, and method the parameterised method whose rows are in the suite.
	class, method string
	tags          []string
}

// readNUnit reads NUnit 3's <test-run> and NUnit 2's <test-results>.
func (in *input) readNUnit(report *Report, run *element) {
	anyFailed := in.readNUnitSuite(report, run, nunitSuite{})
	if run.attr("label") == "Cancelled" {
		report.Faults = append(report.Faults, in.problem(run.line, "the run was cancelled", rerun))
	} else if !anyFailed && nunitOutcome(run) == artifacts.Failed && run.attr("result") != "" {
		report.Faults = append(report.Faults, in.problem(run.line, "the run failed though no test did", rerun))
	}
}

// readNUnitSuite reports whether anything under the element failed.
func (in *input) readNUnitSuite(report *Report, e *element, suite nunitSuite) (anyFailed bool) {
	for _, child := range e.children {
		switch child.name {
		case "test-case":
			test := nunitTest(child, suite)
			report.Tests, anyFailed = append(report.Tests, test), anyFailed || test.Outcome == artifacts.Failed
		case "results":
			anyFailed = in.readNUnitSuite(report, child, suite) || anyFailed
		case "test-suite":
			innerFailed := in.readNUnitSuite(report, child, suite.enter(child))
			inHook := child.attr("site") == "SetUp" || child.attr("site") == "TearDown"
			if nunitOutcome(child) == artifacts.Failed && (inHook || !innerFailed) {
				observed := withDetail(suiteLabel(child.attr("name"))+" failed outside its tests", child.child("failure", "message").text())
				report.Faults, innerFailed = append(report.Faults, in.problem(child.line, observed, rerun)), true
			}
			anyFailed = anyFailed || innerFailed
		}
	}
	return anyFailed
}

func (s nunitSuite) enter(e *element) nunitSuite {
	switch e.attr("type") {
	case "Namespace", "TestFixture":
		s.class = cmp.Or(e.attr("classname"), e.attr("fullname"), strings.TrimPrefix(s.class+"."+e.attr("name"), "."))
	case "ParameterizedTest", "ParameterizedMethod", "Theory":
		s.method = e.attr("name")
	}
	s.tags = append(s.tags[:len(s.tags):len(s.tags)], nunitTags(e)...)
	return s
}

func nunitTest(e *element, suite nunitSuite) Test {
	test := Test{
		Name: e.attr("name"), Suite: cmp.Or(e.attr("classname"), suite.class), Method: cmp.Or(e.attr("methodname"), suite.method),
		Tags: append(nunitTags(e), suite.tags...), Outcome: nunitOutcome(e), Line: e.line,
	}
	test.Name = strings.TrimPrefix(test.Name, test.Suite+".")
	if test.Outcome != artifacts.Passed {
		test.Message = firstLine(cmp.Or(e.child("failure", "message").text(), e.child("reason", "message").text()))
	}
	return test
}

func nunitTags(e *element) (tags []string) {
	for _, property := range e.child("properties").children {
		if name := property.attr("name"); !strings.HasPrefix(name, "_") { // Those are the runner's own.
			tags = append(tags, tag(name, property.attr("value")))
		}
	}
	for _, category := range e.child("categories").children {
		tags = append(tags, category.attr("name"))
	}
	return tags
}

func nunitOutcome(e *element) artifacts.Outcome {
	switch e.attr("result") {
	case "Passed", "Success", "Warning":
		return artifacts.Passed
	case "Skipped", "Ignored", "Inconclusive":
		return artifacts.Skipped
	case "":
		if e.name != "test-case" || e.attr("success") == "True" {
			return artifacts.Passed
		}
		if e.attr("success") == "" {
			return artifacts.Skipped
		}
	}
	return artifacts.Failed
}
