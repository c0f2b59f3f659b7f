package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

func (in *input) readTRX(report *Report, run *element) {
	definitions := make(map[string]*element, len(run.child("TestDefinitions").children))
	for _, definition := range run.child("TestDefinitions").children {
		definitions[definition.attr("id")] = definition
	}
	results, before := run.child("Results").children, len(report.Tests)
	worst, leaves := artifacts.NoResult, 0
	report.Tests = slices.Grow(report.Tests, len(results))
	var add func(result, definition *element) artifacts.Outcome
	add = func(result, definition *element) artifacts.Outcome {
		definition = cmp.Or(definitions[result.attr("testId")], definition)
		index := len(report.Tests)
		report.Tests = append(report.Tests, trxTest(result, definition))
		rows := result.child("InnerResults").children
		if len(rows) == 0 {
			leaves++
		}
		for _, row := range rows {
			if add(row, definition) == artifacts.Failed {
				report.Tests[index].Outcome = artifacts.Failed
			}
		}
		return report.Tests[index].Outcome
	}
	for _, result := range results {
		worst = max(worst, add(result, &noElement))
	}

	summary := run.child("ResultSummary")
	if fault := trxFault(summary, worst == artifacts.Failed); fault != "" {
		report.Faults = append(report.Faults, in.problem(summary.line, fault, rerun))
	}
	// Only the total is compared: the other counters are wrong even in sound files.
	counters, listed := summary.child("Counters"), len(report.Tests)-before
	if total, err := strconv.Atoi(counters.attr("total")); err == nil && !slices.Contains([]int{listed, leaves, len(results)}, total) {
		report.Doubts = append(report.Doubts, in.problem(counters.line,
			fmt.Sprintf("the run has total=%d in its counters but lists %d", total, listed), "check the runner's log for lost tests"))
	}
}

func trxTest(result, definition *element) Test {
	method := definition.child("TestMethod")
	// An older className goes on with the assembly, after a comma.
	class, _, _ := strings.Cut(method.attr("className"), ", ")
	test := Test{Name: cmp.Or(result.attr("testName"), definition.attr("name")), Suite: class, Method: method.attr("name"), Line: result.line, Outcome: artifacts.Passed}
	if outcome := result.attr("outcome"); outcome != "Passed" {
		test.Outcome = artifacts.Failed
		if outcome == "NotExecuted" || outcome == "Inconclusive" || outcome == "Pending" {
			test.Outcome = artifacts.Skipped
		}
		test.Message = cmp.Or(firstLine(result.child("Output", "ErrorInfo", "Message").text()), firstLine(outcome))
	}
	for _, category := range definition.child("TestCategory").children {
		test.Tags = append(test.Tags, category.attr("TestCategory"))
	}
	for _, property := range definition.child("Properties").children {
		test.Tags = append(test.Tags, tag(property.child("Key").text(), property.child("Value").text()))
	}
	return test
}

// trxFault says how the run itself went wrong. xUnit logs each failed test as an error of the run, so errors alone prove nothing.
func trxFault(summary *element, testFailed bool) string {
	firstError := ""
	for _, info := range summary.child("RunInfos").children {
		if outcome := info.attr("outcome"); outcome != "Error" && outcome != "Aborted" {
			continue
		}
		text := info.child("Text").text()
		if strings.Contains(text, "test run was aborted") || strings.Contains(text, "Catastrophic failure") {
			return withDetail("the run was aborted", text)
		}
		firstError = cmp.Or(firstError, text)
	}
	switch outcome := summary.attr("outcome"); outcome {
	case "", "Completed", "Passed", "Warning", "Inconclusive", "NotExecuted":
		return ""
	case "Failed":
		if testFailed {
			return ""
		}
		return withDetail("the run failed though no test did", firstError)
	default:
		return withDetail("the run's outcome is "+firstLine(outcome), firstError)
	}
}
