package evidence

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

type goEvent struct {
	Action, Package, Test, Output string
	ImportPath, FailedBuild       string
	Key, Value                    string
}

// goPackage is a package that has started and not yet ended.
type goPackage struct {
	line int
	// latest finds the newest run of each test, and runs lists them all, as indexes into the report's tests.
	latest        map[string]int
	runs          []int
	output, crash string
}

type goStream struct {
	*input
	report   *Report
	running  map[string]*goPackage
	ended    bool
	compiler map[string]string
	unbuilt  map[string]bool
}

func isGoTest(top outline) bool {
	switch top.word("Action") {
	case "start", "run", "output", "pass", "fail", "skip", "build-output", "build-fail":
		return !top.array && (len(top.values) == 1 || top.hasAny("Time", "Package", "ImportPath", "Test", "Output", "Elapsed"))
	}
	return false
}

// holdsGoEvent finds a stream that follows other output that looks like JSON or XML.
func (in *input) holdsGoEvent() bool {
	for line := range strings.Lines(in.text) {
		if opensGoEvent(line) && isGoTest(outlineOf(line, 0)) {
			return true
		}
	}
	return false
}

func opensGoEvent(line string) bool {
	return strings.HasPrefix(line, `{"Time":`) || strings.HasPrefix(line, `{"Action":`) || strings.HasPrefix(line, `{"ImportPath":`)
}

func (in *input) readGoTest() (*Report, error) {
	s := goStream{input: in, report: &Report{Format: goTestFormat},
		running: map[string]*goPackage{}, compiler: map[string]string{}, unbuilt: map[string]bool{}}
	number, end := 0, 0
	for line := range strings.Lines(in.text) {
		number, end = number+1, end+len(line)
		if err := s.readLine(strings.TrimSpace(line), number, end == len(in.text)); err != nil {
			return nil, err
		}
	}
	var first *goPackage
	var firstName string
	for name, pkg := range s.running {
		if first == nil || pkg.line < first.line {
			first, firstName = pkg, name
		}
	}
	if first != nil {
		return nil, s.unfinished(firstName, number)
	}
	if !s.ended && len(s.report.Faults) == 0 {
		return nil, in.cutOff(goTestFormat)
	}
	skipHollowParents(s.report.Tests)
	return s.report, nil
}

func (s *goStream) unfinished(pkg string, line int) error {
	return s.refuse(line, "the "+goTestFormat+" report is cut off: "+tag("package", pkg)+" has no result", rewrite)
}

func (s *goStream) readLine(line string, number int, last bool) error {
	// Standard error can leave text in front of an event.
	if i := strings.Index(line, `{"Time":"`); i > 0 && line[0] != '{' {
		line = line[i:]
	}
	if !strings.HasPrefix(line, "{") {
		s.readPlainText(line, number)
		return nil
	}
	event, plain := plainGoEvent(line)
	if !plain {
		var decoded goEvent
		err := json.Unmarshal([]byte(line), &decoded)
		switch {
		case err != nil && last && !strings.HasSuffix(line, "}"):
			return s.cutOff(goTestFormat)
		case err != nil && (opensGoEvent(line) || strings.Contains(line, `"Action"`)):
			return s.refuse(number, "the "+goTestFormat+" report is malformed (an event cannot be read)", rewrite)
		}
		event = decoded
	}
	return s.readEvent(event, number)
}

// plainGoEvent reads a line laid out as the go command does it, several times faster than encoding/json.
// It gives up on anything else, and on any escape but a tab or newline in the output.
func plainGoEvent(line string) (event goEvent, ok bool) {
	for rest := line[1:]; strings.HasPrefix(rest, `"`); rest = rest[1:] {
		var key, value string
		key, rest, _ = strings.Cut(rest[1:], `"`)
		switch {
		case strings.HasPrefix(rest, `:"`):
			value, rest, _ = strings.Cut(rest[2:], `"`)
		case key == "Elapsed" && strings.HasPrefix(rest, ":"):
			rest = strings.TrimLeft(rest[1:], "0123456789.")
		default:
			return event, false
		}
		if key == "Output" {
			value = strings.ReplaceAll(strings.TrimSuffix(value, `\n`), `\t`, "\t")
		}
		if strings.Contains(value, `\`) {
			return event, false
		}
		switch key {
		case "Action":
			event.Action = value
		case "Package":
			event.Package = value
		case "Test":
			event.Test = value
		case "Output":
			event.Output = value
		case "Time", "Elapsed", "OutputType":
		default:
			return event, false
		}
		if !strings.HasPrefix(rest, ",") {
			return event, rest == "}"
		}
	}
	return event, false
}

// readPlainText notices a build failure as Go before 1.24 wrote it.
func (s *goStream) readPlainText(line string, number int) {
	if strings.HasPrefix(line, "FAIL") && (strings.HasSuffix(line, " [build failed]") || strings.HasSuffix(line, " [setup failed]")) {
		s.buildFailed(strings.Fields(line)[1], number)
	}
}

func (s *goStream) buildFailed(importPath string, line int) {
	if name, _, _ := strings.Cut(importPath, " "); !s.unbuilt[name] {
		s.unbuilt[name] = true
		s.fault(line, "package "+name+" did not build", s.compiler[importPath])
	}
}

func (s *goStream) fault(line int, observed, detail string) {
	s.report.Faults = append(s.report.Faults, s.problem(line, withDetail(observed, detail), rerun))
}

func (s *goStream) readEvent(event goEvent, line int) error {
	pkg := s.running[event.Package]
	switch event.Action {
	case "build-output":
		if s.compiler[event.ImportPath] == "" && !strings.HasPrefix(event.Output, "#") {
			s.compiler[event.ImportPath] = event.Output
		}
	case "build-fail":
		s.buildFailed(event.ImportPath, line)
	case "output":
		if pkg != nil {
			s.readOutput(pkg, event)
		}
	case "start", "run", "attr", "pass", "fail", "skip":
		if pkg == nil {
			pkg = &goPackage{line: line, latest: map[string]int{}}
			s.running[event.Package] = pkg
		} else if event.Action == "start" {
			return s.unfinished(event.Package, line)
		}
		if event.Test != "" {
			s.readTestEvent(pkg, event, line)
		} else if goOutcome(event.Action) != artifacts.NoResult {
			s.endPackage(pkg, event, line)
		}
	}
	return nil
}

func goOutcome(action string) artifacts.Outcome {
	switch action {
	case "pass":
		return artifacts.Passed
	case "skip":
		return artifacts.Skipped
	case "fail":
		return artifacts.Failed
	}
	return artifacts.NoResult
}

func (s *goStream) readOutput(pkg *goPackage, event goEvent) {
	text := strings.TrimSpace(event.Output)
	if pkg.crash == "" && (strings.HasPrefix(event.Output, "panic: ") || strings.HasPrefix(event.Output, "fatal error: ")) {
		pkg.crash = text
	}
	if strings.HasPrefix(text, "=== ") || strings.HasPrefix(text, "--- ") || text == "PASS" || strings.HasPrefix(text, "FAIL") {
		return
	}
	if i, ok := pkg.latest[event.Test]; !ok {
		pkg.output = cmp.Or(pkg.output, text)
	} else if s.report.Tests[i].Message == "" {
		s.report.Tests[i].Message = firstLine(text)
	}
}

func (s *goStream) readTestEvent(pkg *goPackage, event goEvent, line int) {
	i, known := pkg.latest[event.Test]
	if !known || event.Action == "run" {
		i = len(s.report.Tests)
		pkg.latest[event.Test], pkg.runs = i, append(pkg.runs, i)
		s.report.Tests = append(s.report.Tests, Test{Name: event.Test, Suite: event.Package, Line: line})
	}
	test := &s.report.Tests[i]
	if event.Action == "attr" {
		test.Tags = append(test.Tags, tag(event.Key, event.Value))
	} else if outcome := goOutcome(event.Action); outcome > test.Outcome {
		test.Outcome, test.Line = outcome, line
	}
}

func (s *goStream) endPackage(pkg *goPackage, event goEvent, line int) {
	delete(s.running, event.Package)
	s.ended = true
	failed, testFailed, stoppedIn := event.Action == "fail", false, ""
	for _, i := range pkg.runs {
		test := &s.report.Tests[i]
		if test.Outcome == artifacts.NoResult && !failed && strings.HasPrefix(test.Name, "Benchmark") {
			test.Outcome = artifacts.Passed // A benchmark gets no result of its own unless it fails.
		}
		switch test.Outcome {
		case artifacts.NoResult:
			test.Outcome, test.Message, stoppedIn = artifacts.Failed, "started and never finished", test.Name
		case artifacts.Failed:
			testFailed = true
		case artifacts.Passed:
			test.Message = ""
		}
	}
	name := tag("package", event.Package)
	switch {
	case event.FailedBuild != "":
		s.buildFailed(event.FailedBuild, line)
	case stoppedIn != "":
		s.fault(line, name+" stopped in "+stoppedIn+", so later tests did not run", pkg.crash)
	case failed && pkg.crash != "":
		s.fault(line, name+" crashed, so later tests did not run", pkg.crash)
	case failed && !testFailed && !s.unbuilt[event.Package]:
		s.fault(line, name+" failed outside its tests", pkg.output)
	}
}
