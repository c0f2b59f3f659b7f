package evidence

import (
	"cmp"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// readXUnit reads the <assemblies> of xUnit.net, or any element under it.
func (in *input) readXUnit(report *Report, e *element) {
	switch e.name {
	case "test":
		report.Tests = append(report.Tests, xunitTest(e))
	case "error":
		observed := tag(tag("the run failed in", cmp.Or(e.attr("type"), "its set-up")), e.attr("name"))
		report.Faults = append(report.Faults, in.problem(e.line, withDetail(observed, e.child("failure", "message").text()), rerun))
	default:
		before := len(report.Tests)
		for _, child := range e.children {
			in.readXUnit(report, child)
		}
		if e.name == "assembly" {
			in.checkFailedCount(report, e, report.Tests[before:])
		}
	}
}

func xunitTest(e *element) Test {
	test := Test{Name: e.attr("name"), Suite: e.attr("type"), Method: e.attr("method"), Line: e.line, Outcome: namedOutcome(e.attr("result"))}
	test.Name = strings.TrimPrefix(test.Name, test.Suite+".")
	if test.Outcome != artifacts.Passed {
		test.Message = firstLine(cmp.Or(e.child("failure", "message").text(), e.child("reason").text()))
	}
	for _, trait := range e.child("traits").children {
		test.Tags = append(test.Tags, tag(trait.attr("name"), trait.attr("value")))
	}
	return test
}
