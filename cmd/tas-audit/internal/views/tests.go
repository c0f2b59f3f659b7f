package views

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/report"
)

// automatedTest is an automated test in JSON.
type automatedTest struct {
	Name     string   `json:"name"`
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Kind     string   `json:"kind"`
	Result   string   `json:"result"`
	Doubt    string   `json:"doubt,omitempty"`
	TestCase string   `json:"test_case,omitempty"`
	Verifies []string `json:"verifies"`

	test *artifacts.Test
	code artifacts.TestCode
}

// automatedTests lists the tests that pass a filter, which may be nil.
func automatedTests(project *artifacts.Project, wanted func(*artifacts.Test) bool) []automatedTest {
	all := []automatedTest{}
	if project.Evidence == nil {
		return all
	}
	for _, test := range project.Evidence.Tests {
		if wanted != nil && !wanted(test) {
			continue
		}
		shown := automatedTest{Kind: kindKey(test.Levels), Verifies: []string{}, test: test}
		if test.Case != nil {
			shown.TestCase = test.Case.Key
		}
		for _, item := range test.Verifies {
			shown.Verifies = append(shown.Verifies, item.Key)
		}
		for _, code := range test.Code {
			shown.Name, shown.File, shown.Line, shown.code = code.Name, code.At.File, code.At.Line, code
			shown.Result, shown.Doubt = code.Outcome.String(), code.Doubt
			all = append(all, shown)
		}
	}
	return all
}

func kindKey(levels artifacts.Trait) string {
	switch {
	case levels&artifacts.IntegrationTest != 0:
		return "integration"
	case levels&artifacts.UnitTest != 0:
		return "unit"
	case levels != 0:
		return "other"
	}
	return "unstated"
}

// testsOf gives the automated tests of some items.
func testsOf(project *artifacts.Project, items map[*artifacts.Item]bool) []automatedTest {
	return automatedTests(project, func(test *artifacts.Test) bool {
		return items[test.Case] || slices.ContainsFunc(test.Verifies, func(item *artifacts.Item) bool { return items[item] })
	})
}

func (t *automatedTest) label() string {
	return report.Plain(fmt.Sprintf("%s (%s, %s) @ %s", t.Name, t.test.Kind(), t.code.Result(), t.code.At))
}

// writeTests writes a section, unless there is nothing to say.
func writeTests(out io.Writer, tests []automatedTest, unread string) {
	if len(tests) > 0 {
		fmt.Fprintf(out, "\nAutomated tests (%d):\n", len(tests))
	}
	grid := newColumns(out)
	for _, test := range tests {
		var above []string
		for _, item := range test.test.Above() {
			above = append(above, item.Name())
		}
		grid.row(test.Name, test.code.At.String(), test.test.Kind(), test.code.Result(), strings.Join(above, ", "))
	}
	grid.end()
	if unread != "" {
		fmt.Fprintln(out, "Note: results may be missing:", report.Plain(unread))
	}
}

// unreadEvidence words the file that would stop the Testing and Release gates, or is empty.
func unreadEvidence(evidence *artifacts.Evidence) string {
	if evidence == nil || evidence.Failure == nil {
		return ""
	}
	return evidence.Failure.Error()
}
