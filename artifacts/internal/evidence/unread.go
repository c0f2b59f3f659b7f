package evidence

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

// Unread is a file that looks like test results or a scan, in a format that is not read.
type Unread struct {
	artifacts.Problem
	IsScan bool
	// IsRendering is true of a page or a log, which tools often write beside a report that is read.
	IsRendering bool
	// ShowsFailure is true of results that mention a failed test.
	ShowsFailure bool
}

// foreignFormat is the own format of one tool. A file is in it when it holds all of the marks, or has the name.
type foreignFormat struct {
	tool, name string
	marks      []string
	// flag makes the tool write a format that is read.
	flag string
}

var foreignScans = []foreignFormat{
	{"gosec", "gosec", []string{`"Golang errors"`}, "-fmt sarif"},
	{"gitleaks", "gitleaks", []string{`"RuleID"`, `"Secret"`}, "--report-format sarif"},
	{"Semgrep", "semgrep", []string{`"check_id"`, `"extra"`}, "--sarif"},
	{"Bandit", "bandit", []string{`"SEVERITY.HIGH"`}, "-f sarif"},
	{"Grype", "grype", []string{`"matches"`, `"matchDetails"`}, "-o sarif"},
	{"Trivy", "trivy", nil, "--format sarif"},
	{"Snyk", "snyk", []string{`"vulnerabilities"`, `"packageManager"`}, "--sarif-file-output"},
	{"OSV-Scanner", "osv", []string{`"packages"`, `"vulnerabilities"`, `"ecosystem"`}, "--format sarif"},
	{"govulncheck", "govulncheck", []string{`"scanner_name"`, "govulncheck"}, "-format sarif"},
	{"Checkov", "checkov", []string{`"failed_checks"`}, "-o sarif"},
	{"tfsec", "tfsec", nil, "--format sarif"},
	{"Brakeman", "brakeman", []string{`"brakeman_version"`}, "-f sarif"},
	{"Dependency-Check", "dependency-check", []string{"dependency-check", "scanInfo"}, "--format SARIF"},
	{"SpotBugs", "spotbugs", []string{"<BugCollection"}, "-sarif"},
	{"ZAP", "zap", []string{"riskcode"}, "the report template sarif-json"},
	{"TruffleHog", "trufflehog", []string{`"DetectorName"`}, ""},
	{"detect-secrets", "detect-secrets", []string{`"plugins_used"`}, ""},
	{"pip-audit", "pip-audit", []string{`"dependencies"`, `"vulns"`}, ""},
}

var foreignResults = []foreignFormat{
	{"Jest or Vitest", "", []string{`"numFailedTests"`}, "--reporters=jest-junit (Jest) or --reporter=junit (Vitest)"},
	{"Playwright", "", []string{`"rootDir"`, `"suites"`}, "--reporter=junit"},
	{"Playwright", "", []string{`"failedTests"`, `"status"`}, "--reporter=junit"},
	{"Playwright", "", []string{"<title>Playwright Test Report"}, "--reporter=junit"},
	{"Mocha", "", []string{`"stats"`, `"passes"`}, "--reporter mocha-junit-reporter"},
	{"pytest", "", []string{`"nodeid"`}, "--junitxml"},
	{"pytest", "", []string{"test session starts"}, "--junitxml"},
	{"pytest", "", []string{"pytest-html"}, "--junitxml"},
	{"RSpec", "", []string{`"examples"`, `"summary_line"`}, "--format RspecJunitFormatter"},
	{"Cucumber", "", []string{`"testCaseStarted"`}, "--format junit"},
	{"Robot Framework", "", []string{"<robot "}, "--xunit"},
	{"Newman", "", []string{`"executions"`, `"collection"`}, "--reporters junit"},
	{"CTest", "", []string{"<Site ", "<Testing>"}, "--output-junit"},
	{"Catch2", "", []string{"<Catch"}, "--reporter junit"},
	{"GoogleTest", "", []string{`"testsuites"`, `"failures"`}, "--gtest_output=xml"},
	{"Dart", "", []string{`"testDone"`}, "the tojunit command of junitreport"},
	{"go test", "", []string{"--- FAIL: "}, "-json"},
	{"go test", "", []string{"--- PASS: "}, "-json"},
	{"a TAP runner", "", []string{"TAP version "}, "its JUnit reporter (node --test-reporter=junit)"},
}

// signs are for the formats of all other tools. They are matched against text in lower case.
var signs = sync.OnceValue(func() (s struct{ scan, scanName, results, failure *regexp.Regexp }) {
	const rating = `(critical|high|medium|moderate|low)\b`
	s.scan = regexp.MustCompile(`(severity|risk|criticality|threat)\w*[\W_]{1,12}` + rating + `|\bcve-\d{4}-\d|\bghsa-\w{4}-|\bcwe-\d|["<](vulnerabilit|advisories|vulns)|` +
		`(?s:\b(severity|risk)\b.*[,;|>\t] *"?` + rating + `)|\b(critical|high)[- ](severity|risk)`)
	s.scanName = regexp.MustCompile(`(^|[^a-z])(security|sast|dast|vulns?|vulnerabilit\w*|secrets|pentest)([^a-z]|$)`)
	s.failure = regexp.MustCompile(`(?m)^\s*(not ok\b|--- fail: |fail(ed)?\s)|\b[1-9]\d* (failed|failing|failures?)\b|\b(failures|errors|failed): [1-9]|` +
		`(status|result|outcome|state)\W{1,6}(fail|broken)|[,;\t]"?fail(ed)?"?\s*([,;\t]|$)`)
	s.results = regexp.MustCompile(`(?m)^\s*(ok \d+\b|ok\s+\S+\s+(\d|\(cached))|^1\.\.\d+|\b\d+ (passed|passing)\b|\btests run: \d|` +
		`(status|result|outcome|state)\W{1,6}pass|[,;\t]"?pass(ed)?"?\s*([,;\t]|$)|<test[-_]?(case|run|result)|"(passed|failed|failures)": ?(\d|true|false)`)
	return s
})

// Sniff says what a file looks like that Read did not know. It gives nil for one that is neither results nor a scan.
func Sniff(file string, data []byte) *Unread {
	// Reports say what they are at their start, and sum up at their end.
	const part = 64 << 10
	text := string(decode.UTF8(data))
	if len(text) > 2*part {
		text = text[:part] + "\n" + text[len(text)-part:]
	}
	name, lower := strings.ToLower(path.Base(file)), strings.ToLower(text)
	if isNoEvidence(name, text) {
		return nil
	}
	unread := &Unread{IsRendering: slices.Contains([]string{".html", ".htm", ".txt", ".log", ".out", ".md"}, path.Ext(name))}
	scan, results := findFormat(foreignScans, name, text), findFormat(foreignResults, name, text)
	unread.ShowsFailure = signs().failure.MatchString(lower)
	switch {
	case results != nil:
		unread.Problem = unreadProblem("test results of "+results.tool, "JUnit XML", results.flag)
	case scan != nil:
		unread.IsScan, unread.Problem = true, unreadProblem("a scan by "+scan.tool, "SARIF", scan.flag)
	case signs().scan.MatchString(lower), signs().scanName.MatchString(name):
		unread.IsScan, unread.Problem = true, unreadProblem("a security scan", "SARIF", "")
	case unread.ShowsFailure, signs().results.MatchString(lower):
		unread.Problem = unreadProblem("test results", "JUnit XML", "")
	default:
		return nil
	}
	unread.At = artifacts.Position{File: file, Line: 1}
	return unread
}

// isNoEvidence knows the files that would be taken for evidence by their words.
func isNoEvidence(name, text string) bool {
	head := text[:min(len(text), 2048)]
	isOwnReport := containsAny(head, "COVERAGE AUDIT", "Coverage audit", `"tas-audit"`) ||
		strings.Contains(head, `"schema"`) && containsAny(head, `"gates"`, `"documents"`, `"items"`)
	isCodeQuality := strings.Contains(head, `"check_name"`) && strings.Contains(head, `"fingerprint"`)
	// A coverage report quotes the source, in which any word may stand.
	isCoverage := containsAny(head, "<coverage", "<CoverageSession", "JACOCO", "overage report", "<title>Coverage", `"statementMap"`) || strings.HasPrefix(head, "mode: ")
	isGreenLastRun := name == ".last-run.json" && strings.Contains(head, `"passed"`) // Playwright leaves it after every run.
	return isOwnReport || isCodeQuality || isCoverage || isGreenLastRun
}

func findFormat(formats []foreignFormat, name, text string) *foreignFormat {
	spaced := " " + strings.NewReplacer(".", " ", "_", " ", "-", " ").Replace(name) + " "
	for n, format := range formats {
		hasName := format.name != "" && strings.Contains(spaced, " "+strings.ReplaceAll(format.name, "-", " ")+" ")
		hasMarks := len(format.marks) > 0 && !slices.ContainsFunc(format.marks, func(mark string) bool { return !strings.Contains(text, mark) })
		if hasName || hasMarks {
			return &formats[n]
		}
	}
	return nil
}

func unreadProblem(what, format, flag string) artifacts.Problem {
	fix := "read it yourself, or replace it with " + format
	if flag != "" {
		fix += ", which the tool writes with " + flag
	}
	return artifacts.Problem{Observed: "it looks like " + what + ", in a format that tas-audit does not read", Fix: fix}
}

// MayBeReport is false of a picture, a recording, an archive or a part of a web page.
func MayBeReport(file string) bool {
	const others = ".png .jpg .jpeg .gif .svg .ico .webp .webm .mp4 .zip .gz .tar .jar .woff .woff2 .ttf .eot .css .js .map .bin .exec .lock .info .lcov"
	return !slices.Contains(strings.Fields(others), strings.ToLower(path.Ext(file)))
}
