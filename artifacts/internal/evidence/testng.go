package evidence

import (
	"fmt"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// testNGMethod names a method in TestNG's list of groups.
type testNGMethod struct{ class, name string }

// readTestNG reads testng-results.xml.
func (in *input) readTestNG(report *Report, results *element) {
	before := len(report.Tests)
	for suite := range results.named("suite") {
		groups := map[testNGMethod][]string{}
		for group := range suite.child("groups").named("group") {
			for _, method := range group.children {
				key := testNGMethod{method.attr("class"), method.attr("name")}
				groups[key] = append(groups[key], group.attr("name"))
			}
		}
		for test := range suite.named("test") {
			for class := range test.named("class") {
				in.readTestNGClass(report, class, groups)
			}
		}
	}
	in.checkFailedCount(report, results, report.Tests[before:])
}

func (in *input) readTestNGClass(report *Report, class *element, groups map[testNGMethod][]string) {
	for method := range class.named("test-method") {
		test := Test{Name: method.attr("name"), Suite: class.attr("name"), Line: method.line, Outcome: namedOutcome(method.attr("status"))}
		if test.Outcome != artifacts.Passed {
			test.Message = firstLine(method.child("exception", "message").text())
		}
		switch {
		case method.attr("is-config") == "true":
			if test.Outcome == artifacts.Failed {
				observed := fmt.Sprintf("the set-up or teardown %q of %s failed", test.Name, test.Suite)
				report.Faults = append(report.Faults, in.problem(test.Line, withDetail(observed, test.Message), rerun))
			}
		case method.attr("retried") == "true":
			report.Doubts = append(report.Doubts, in.problem(test.Line, fmt.Sprintf("test %q failed and was tried again", test.Name), judgeRetry))
		default:
			test.Tags = slices.Clone(groups[testNGMethod{test.Suite, test.Name}])
			if description := method.attr("description"); description != "" {
				test.Tags = append(test.Tags, description)
			}
			report.Tests = append(report.Tests, test)
		}
	}
}
