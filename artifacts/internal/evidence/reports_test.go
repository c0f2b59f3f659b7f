package evidence

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

type example struct{ name, format, input, want string }

// examples reads testdata, where each section is a report, a line "=>", and what it should be read as.
func examples(t testing.TB) []example {
	var all []example
	for _, set := range [][2]string{{"junit", junitFormat}, {"gotest", goTestFormat}, {"trx", trxFormat},
		{"cucumber", cucumberFormat}, {"sarif", sarifFormat}, {"trivy", trivyFormat}, {"npm", npmFormat},
		{"nunit", nunitFormat}, {"xunit", xunitFormat}, {"testng", testNGFormat}, {"gitlab", gitLabFormat}} {
		archive, err := txtar.ParseFile("testdata/" + set[0] + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			input, want, _ := strings.Cut(strings.ReplaceAll(string(file.Data), "\r\n", "\n"), "=>\n")
			all = append(all, example{set[0] + "/" + file.Name, set[1], input, strings.TrimSpace(want)})
		}
	}
	return all
}

// describe writes a report as one line for each thing in it.
func describe(report *Report) string {
	var lines []string
	for _, test := range report.Tests {
		line := fmt.Sprintf("%d %s %s|%s", test.Line, test.Outcome, test.Suite, test.Name)
		if !strings.Contains(test.Name, test.Method) {
			line += " by " + test.Method
		}
		if len(test.Tags) > 0 {
			line += fmt.Sprintf(" %q", test.Tags)
		}
		lines = append(lines, withDetail(line, test.Message))
	}
	for _, fault := range report.Faults {
		lines = append(lines, fmt.Sprintf("%d FAULT %s", fault.At.Line, fault.Observed))
	}
	doubts := report.Doubts
	if scan := report.Scan; scan != nil {
		doubts = scan.Doubts
		for _, f := range scan.Findings {
			line := fmt.Sprintf("%d %s %s|%s", f.At.Line, f.Risk, f.Rule, f.Subject)
			if f.Suppressed {
				line += " suppressed"
			}
			lines = append(lines, withDetail(line, f.Message))
		}
		if scan.StyleOnly {
			lines = append(lines, "STYLE ONLY")
		}
		if scan.Failure != nil {
			lines = append(lines, fmt.Sprintf("%d FAILED %s", scan.Failure.At.Line, scan.Failure.Observed))
		}
	}
	for _, doubt := range doubts {
		lines = append(lines, fmt.Sprintf("%d DOUBT %s", doubt.At.Line, doubt.Observed))
	}
	return strings.Join(lines, "\n")
}

func TestReports(t *testing.T) {
	for _, example := range examples(t) {
		t.Run(example.name, func(t *testing.T) {
			report, err := Read("report", []byte(example.input))
			if err != nil {
				t.Fatal(err)
			}
			if got := describe(report); got != example.want {
				t.Errorf("got\n%s\nwant\n%s", got, example.want)
			}
			if report.Format != example.format {
				t.Errorf("format is %s, want %s", report.Format, example.format)
			}
			if isScan := slices.Contains([]string{sarifFormat, trivyFormat, npmFormat, gitLabFormat}, example.format); isScan != (report.Scan != nil) {
				t.Errorf("Scan is %v for %s", report.Scan, example.format)
			}
		})
	}
}
