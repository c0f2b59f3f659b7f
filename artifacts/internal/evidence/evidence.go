// Package evidence reads the reports that test runners and security scanners write.
package evidence

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

// ErrUnknownFormat is for a file that is none of the formats read here. A damaged report gives a Problem instead.
var ErrUnknownFormat = errors.New("neither test results nor a scan in a format that is read")

// The values of Report.Format.
const (
	junitFormat    = "JUnit XML"
	goTestFormat   = "go test -json"
	trxFormat      = "TRX"
	cucumberFormat = "Cucumber JSON"
	nunitFormat    = "NUnit XML"
	xunitFormat    = "xUnit.net XML"
	testNGFormat   = "TestNG XML"
	gitLabFormat   = "GitLab security"
	sarifFormat    = "SARIF"
	trivyFormat    = "Trivy JSON"
	npmFormat      = "npm audit JSON"
)

// Report is one file of test results, or one scan.
type Report struct {
	Format string
	// Tests has an entry for each case as written. Repeats are not merged.
	Tests []Test
	// Faults are failures outside any real test. One that the runner wrote as a made-up case is in Tests too.
	Faults []artifacts.Problem
	// Doubts are oddities of test results that a person should judge.
	Doubts []artifacts.Problem
	// Scan is set exactly for a scan report.
	Scan *artifacts.Scan
}

// Test is one result.
type Test struct {
	// Suite is the class or package, or else the name of the suite.
	Name, Suite string
	// File is the source file, and Method the function behind a display name, where the report gives them.
	File, Method string
	// Suites are those around the test, outermost first. Groups is the same where they surely are its own describe
	// blocks, and otherwise empty: Jest names a suite after the first block of its file.
	Suites, Groups []string
	// Block is the same for the results that one suite lists.
	Block   int
	Tags    []string
	Outcome artifacts.Outcome
	// Started is the Unix time of its suite in JUnit XML, and otherwise 0.
	Started int64
	// Line is in the result file.
	Line int
	// Message is the first line of the failure, or of the reason for skipping.
	Message string
	// MadeUp is true of a case that stands for one of the report's Faults.
	MadeUp bool
}

// Read tells a report's format by its content and reads it. Its error is ErrUnknownFormat or an *artifacts.Problem.
func Read(file string, data []byte) (*Report, error) {
	text := string(decode.UTF8(data))
	if strings.Count(text, "\r") != strings.Count(text, "\r\n") {
		text = decode.LF(text)
	}
	// An audit's own report says nothing of the product's tests.
	if strings.Contains(text[:min(len(text), 256)], `<testsuites name="tas-audit"`) {
		return nil, ErrUnknownFormat
	}
	in := &input{file: file, text: text, start: bodyStart(text)}
	report, err := in.read()
	if errors.Is(err, ErrUnknownFormat) {
		if !in.holdsGoEvent() {
			return in.readByName()
		}
		report, err = in.readGoTest()
	}
	if err != nil {
		return nil, err
	}
	if report == nil {
		return nil, ErrUnknownFormat
	}
	if report.Scan == nil && len(report.Tests) == 0 && len(report.Faults) == 0 {
		report.Doubts = []artifacts.Problem{in.noTests()}
	}
	return report, nil
}

// input is a decoded file, whose report begins at start.
type input struct {
	file, text string
	start      int
	// The newlines before counted are known, so that asking for lines in order is linear.
	counted, newlines int
	// blocks counts the suites that were read.
	blocks int
}

// read gives neither report nor error for a sound report that is no evidence.
func (in *input) read() (*Report, error) {
	switch {
	case in.start == len(in.text):
		return nil, ErrUnknownFormat
	case in.text[in.start] == '<':
		return in.readXML()
	}
	return in.readJSON()
}

// readByName judges a file whose content says nothing, which is what a tool that crashed leaves behind.
func (in *input) readByName() (*Report, error) {
	name, content := strings.ToLower(path.Base(in.file)), strings.TrimSpace(in.text)
	ownExtension := strings.HasSuffix(name, ".sarif") || strings.HasSuffix(name, ".trx")
	isReportName := ownExtension || strings.HasSuffix(name, ".xml") || strings.HasSuffix(name, ".json") || strings.Contains(name, "junit")
	switch {
	case content == "" && isReportName:
		return nil, in.refuse(1, "is empty", rewrite+", or remove the file")
	case content == "" && (strings.HasSuffix(name, ".jsonl") || strings.HasSuffix(name, ".ndjson")):
		return &Report{Format: goTestFormat, Doubts: []artifacts.Problem{in.noTests()}}, nil
	case ownExtension:
		return nil, in.refuse(1, "does not hold the report that its name promises", rewrite)
	case content == "[]" && strings.Contains(name, "cucumber"):
		return &Report{Format: cucumberFormat, Doubts: []artifacts.Problem{in.noTests()}}, nil
	case (content == "[]" || content == "null") && strings.Contains(name, "trivy"):
		failure := in.refuse(1, "the report does not show that anything was scanned", "scan again with a current Trivy")
		return &Report{Format: trivyFormat, Scan: &artifacts.Scan{File: in.file, Failure: failure}}, nil
	}
	return nil, ErrUnknownFormat
}

// bodyStart passes over the banners and warnings that end up in a redirected report. It gives len(text) if no XML or JSON follows.
func bodyStart(text string) int {
	offset := 0
	for line := range strings.Lines(text) {
		if body := strings.TrimLeft(line, " \t\r\n"); body != "" {
			start := offset + len(line) - len(body)
			if opensBody(text[start:]) {
				return start
			}
		}
		offset += len(line)
	}
	return len(text)
}

func opensBody(text string) bool {
	var followers string
	switch text[0] {
	case '<':
		return len(text) == 1 || text[1] == '?' || text[1] == '!' || unicode.IsLetter(rune(text[1]))
	case '{':
		followers = `"}`
	case '[':
		followers = "{]"
	default:
		return false
	}
	rest := strings.TrimLeft(text[1:], " \t\r\n")
	return rest == "" || strings.IndexByte(followers, rest[0]) >= 0
}

func (in *input) line(offset int) int {
	offset = max(0, min(offset, len(in.text)-1))
	if offset < in.counted {
		in.counted, in.newlines = 0, 0
	}
	in.newlines += strings.Count(in.text[in.counted:offset], "\n")
	in.counted = offset
	return in.newlines + 1
}

// Next steps that several formats share.
const (
	rewrite    = "run the tool again, and let it finish writing the file"
	rerun      = "fix the cause and run the tests again"
	judgeRetry = "decide whether it counts as passing"
	rescan     = "fix the cause and scan again"
)

func (in *input) at(line int) artifacts.Position {
	return artifacts.Position{File: in.file, Line: line}
}

func (in *input) problem(line int, observed, fix string) artifacts.Problem {
	return artifacts.Problem{At: in.at(line), Observed: observed, Fix: fix}
}

func (in *input) refuse(line int, observed, fix string) *artifacts.Problem {
	return new(in.problem(line, observed, fix))
}

func (in *input) cutOff(format string) *artifacts.Problem {
	return in.refuse(in.line(len(in.text)), "the "+format+" report is cut off", rewrite)
}

func (in *input) malformed(format string, offset int, why string) *artifacts.Problem {
	return in.refuse(in.line(offset), "the "+format+" report is malformed ("+why+")", rewrite)
}

func (in *input) noTests() artifacts.Problem {
	return in.problem(in.line(in.start), "the report holds no test results", "check that the runner found the tests, or remove the file")
}

// firstLine is the first line of text that is not blank, short and without colour codes or control characters.
func firstLine(text string) string {
	const longest = 200
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if len(line) <= longest && !strings.ContainsFunc(line, unicode.IsControl) {
		return line
	}
	var out []byte
	inColour := false
	for _, r := range line {
		switch {
		case len(out) >= longest:
			return string(out) + "…"
		case r == '\x1b':
			inColour = true
		case inColour:
			inColour = !unicode.IsLetter(r)
		case r == '\t':
			out = append(out, ' ')
		case !unicode.IsControl(r):
			out = utf8.AppendRune(out, r)
		}
	}
	return strings.TrimSpace(string(out))
}

func withDetail(observed, detail string) string {
	if detail = firstLine(detail); detail == "" {
		return observed
	}
	return observed + ": " + detail
}

func tag(name, value string) string { return strings.TrimSpace(name + " " + value) }

// namedOutcome reads a result that is given as a word. Only a word that is known to be good is a pass.
func namedOutcome(word string) artifacts.Outcome {
	switch strings.ToLower(word) {
	case "pass", "passed":
		return artifacts.Passed
	case "skip", "skipped", "notrun":
		return artifacts.Skipped
	}
	return artifacts.Failed
}

// checkFailedCount doubts an element whose "failed" attribute counts failures that are not listed under it.
func (in *input) checkFailedCount(report *Report, e *element, tests []Test) {
	counted, _ := strconv.Atoi(e.attr("failed")) // No count claims nothing.
	if counted > 0 && !slices.ContainsFunc(tests, func(test Test) bool { return test.Outcome == artifacts.Failed }) {
		observed := fmt.Sprintf("the header has failed=%d but lists no failed test", counted)
		report.Doubts = append(report.Doubts, in.problem(e.line, observed, "check the runner's log for lost tests"))
	}
}
