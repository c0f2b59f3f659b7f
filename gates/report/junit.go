package report

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/gates"
)

// mostJUnitFindings keeps the text of a case to a size that XML parsers and test viewers take.
const mostJUnitFindings = 1000

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name      string        `xml:"name,attr"`
	Classname string        `xml:"classname,attr"`
	Failure   *junitOutcome `xml:"failure"`
	Error     *junitOutcome `xml:"error"`
	Skipped   *junitOutcome `xml:"skipped"`
	Output    string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes a suite for each gate and a case for each check.
func writeJUnit(out *bufio.Writer, audit *gates.Audit, options Options) error {
	report := junitReport{Name: "tas-audit"}
	list := audit.Gates
	if len(list) == 0 {
		list = []gates.GateResult{{Gate: "audit", Title: "tas-audit", Status: gates.Skip, Reason: nothingAudited}}
	}
	for _, gate := range list {
		suite := junitSuite{Name: Plain(gate.Title)}
		for _, check := range withStandIn(gate) {
			test := junitCaseOf(gate, check, options.Prefix)
			suite.Cases = append(suite.Cases, test)
			suite.count(test)
			report.count(test)
		}
		report.Suites = append(report.Suites, suite)
	}
	out.WriteString(xml.Header)
	encoder := xml.NewEncoder(out)
	encoder.Indent("", "  ")
	if err := encoder.Encode(report); err != nil {
		return err
	}
	return out.WriteByte('\n')
}

// withStandIn returns a gate's checks, after one for the gate itself if it did not run.
func withStandIn(gate gates.GateResult) []gates.CheckResult {
	standIn, needed := map[gates.Status]gates.CheckResult{gates.Error: gateError, gates.Skip: gateSkipped}[gate.Status]
	if !needed {
		return gate.Checks
	}
	standIn.Status, standIn.Reason = gate.Status, gate.Reason
	return append([]gates.CheckResult{standIn}, gate.Checks...)
}

func junitCaseOf(gate gates.GateResult, check gates.CheckResult, prefix string) junitCase {
	test := junitCase{Name: Plain(check.ID + ": " + check.Title), Classname: Plain("tas-audit." + gate.Gate)}
	var lines []string
	shown, left := cut(byWeight(check.Findings), mostJUnitFindings)
	for _, finding := range shown {
		lines = append(lines, entry{Finding: finding, weight: weigh(finding.Severity), check: &check}.line(prefix))
	}
	if left > 0 {
		lines = append(lines, fmt.Sprintf("… and %d more (--format json lists them)", left))
	}
	// Jenkins and GitLab read this mark as the name of a file to publish.
	text := strings.ReplaceAll(strings.Join(lines, "\n"), "[[ATTACHMENT", "[ [ATTACHMENT")
	outcome := &junitOutcome{Message: Plain(label(check.Status) + ": " + tally(check)), Text: text}
	switch check.Status {
	case gates.Pass:
		test.Output = text
	case gates.Fail:
		test.Failure = outcome
	case gates.Error:
		test.Error = outcome
	default:
		// WARN and MANUAL neither hold nor block, and JUnit has no other word for that.
		test.Skipped = outcome
	}
	return test
}

func (c *junitCounts) count(test junitCase) {
	c.Tests++
	switch {
	case test.Failure != nil:
		c.Failures++
	case test.Error != nil:
		c.Errors++
	case test.Skipped != nil:
		c.Skipped++
	}
}
