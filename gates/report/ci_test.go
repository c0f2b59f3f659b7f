package report

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/rules"
)

func TestGitHubAnnotatesWithinItsLimitAndLogsTheRest(t *testing.T) {
	for _, s := range scenarios() {
		output := written(t, "github", s.audit)
		if !strings.HasPrefix(output, written(t, "text", s.audit)) {
			t.Errorf("%s: the log does not start with the text report", s.name)
		}
		for kind, want := range map[string]int{"error": s.errors, "warning": s.warnings, "notice": s.notes} {
			if got := strings.Count(output, "\n::"+kind+" "); got != min(want, 10) {
				t.Errorf("%s: %d of type %s, want %d", s.name, got, kind, min(want, 10))
			}
		}
	}
	output, left := written(t, "github", named("huge")), hugeUnrealized+2-9
	wantText(t, output, fmt.Sprintf("::tas-audit: %d more are not shown here", left),
		"title=PRD%3A prd.fr-has-br::FR-lost", "title=SAD%3A sad.fr-has-component::FR-lost")
	if got := strings.Count(output, "\n[FAIL] app/docs/brd.md:"); got != left {
		t.Errorf("the log lists %d of the %d without an annotation", got, left)
	}
}

func TestGitHubCommands(t *testing.T) {
	wantText(t, written(t, "github", named("failing")),
		"\n::error file=app/docs/brd.md,line=7,title=PRD%3A prd.br-has-fr::BR-4: no FR is linked to it. Next (PRD owner): link one FR, or cut it\n")
	wantText(t, written(t, "github", named("agents")), "\n::warning title=Agents", "\n::warning file=app/agents/my helper.yaml,title=")
	wantText(t, written(t, "github", everywhere("a,b:%0A")), "file=app/a%2Cb%3A%250A,line=1,", "::a,b:%250A: ")
	if output := written(t, "github", named("new and old")); strings.Index(output, "(new)") > strings.Index(output, "(old)") {
		t.Error("an old finding is annotated before a new one")
	}
}

func TestSARIFResults(t *testing.T) {
	for _, s := range scenarios() {
		run := decoded[sarifLog](t, written(t, "sarif", s.audit)).Runs[0]
		levels, fingerprints := map[string]int{}, map[string]bool{}
		for _, result := range run.Results {
			levels[result.Level]++
			place := result.Locations[0].Physical
			if run.Tool.Driver.Rules[result.RuleIndex].ID != result.RuleID || fingerprints[result.Fingerprints.Finding] ||
				!strings.HasPrefix(place.Artifact.URI, "app") || place.Region.StartLine < 1 {
				t.Fatalf("%s: %+v", s.name, result)
			}
			fingerprints[result.Fingerprints.Finding] = true
		}
		if levels["error"] != min(s.errors, 5000) || levels["warning"] != s.warnings || levels["note"] != s.notes {
			t.Errorf("%s: levels are %v", s.name, levels)
		}
		if run.Results == nil || run.Invocations[0].Successful == strings.HasPrefix(s.name, "error") {
			t.Errorf("%s: results are %v and the invocation is %+v", s.name, run.Results, run.Invocations)
		}
	}
	wantText(t, written(t, "sarif", named("agents")), `"uri": "app/agents/my%20helper.yaml"`, `"uri": "app"`)
	wantText(t, written(t, "sarif", named("waived")), `"justification": "Promised in the contract"`)
	wantText(t, written(t, "sarif", named("new and old")), `"baselineState": "new"`, `"baselineState": "unchanged"`)
	wantText(t, written(t, "sarif", named("huge")), fmt.Sprintf("%d more are not shown", hugeUnrealized+2-4999))
	wantText(t, written(t, "sarif", everywhere("[a](1) {0}")), `\\[a\\](1) {{0}}`)
}

func TestGitLabIssues(t *testing.T) {
	for _, s := range scenarios() {
		issues := decoded[[]gitlabIssue](t, written(t, "gitlab", s.audit))
		severities, fingerprints := map[string]int{}, map[string]bool{}
		for _, issue := range issues {
			severities[issue.Severity]++
			if issue.CheckName == "" || fingerprints[issue.Fingerprint] || !strings.HasPrefix(issue.Location.Path, "app") || issue.Location.Lines.Begin < 1 {
				t.Fatalf("%s: %+v", s.name, issue)
			}
			fingerprints[issue.Fingerprint] = true
		}
		if issues == nil || severities["blocker"]+severities["critical"] != s.errors || severities["minor"] != s.warnings || severities["info"] != s.notes {
			t.Errorf("%s: severities are %v", s.name, severities)
		}
	}
}

func TestWhatGatesShareIsListedOnce(t *testing.T) {
	gate := func(title string, severity gates.Severity) gates.GateResult {
		found := rules.Finding{Item: "BR-1", At: artifacts.Position{File: "brd.md", Line: 9}, Observed: "is defined twice"}
		check := gates.Check{ID: "chain.ids-unique"}.Decide(rules.Outcome{Examined: 1, Findings: []rules.Finding{found}}, severity)
		return gates.Conclude(title, title, []gates.CheckResult{check}, "draft")
	}
	list := entries(&gates.Audit{Gates: []gates.GateResult{gate("BRD", gates.Blocks), gate("PRD", gates.Warns), gate("SAD", gates.Blocks)}})
	if len(list) != 2 || !slices.Equal(list[0].gates, []string{"BRD", "SAD"}) || list[1].weight != warning || list[0].Fingerprint == list[1].Fingerprint {
		t.Errorf("got %+v", list)
	}
}

func parsedJUnit(t *testing.T, audit *gates.Audit) (report junitReport) {
	t.Helper()
	if err := xml.Unmarshal([]byte(written(t, "junit", audit)), &report); err != nil {
		t.Fatal(err)
	}
	return report
}

func TestJUnitCounts(t *testing.T) {
	want := map[string]junitCounts{
		"empty": {1, 0, 0, 1}, "clean": {4, 0, 0, 0}, "failing": {3, 3, 0, 0}, "draft": {2, 0, 0, 2}, "manual": {2, 0, 0, 2},
		"waived": {2, 0, 0, 0}, "new and old": {2, 2, 0, 0}, "skipped": {2, 0, 0, 1}, "switched off": {3, 0, 0, 2},
		"error in a check": {3, 0, 2, 0}, "error in a gate": {2, 0, 1, 0}, "agents": {1, 0, 0, 1}, "huge": {4, 3, 0, 0},
	}
	for _, s := range scenarios() {
		report := parsedJUnit(t, s.audit)
		var cases junitCounts
		for _, suite := range report.Suites {
			for _, test := range suite.Cases {
				cases.count(test)
			}
		}
		if cases != want[s.name] || report.junitCounts != cases {
			t.Errorf("%s: the cases are %+v and the header says %+v, want %+v", s.name, cases, report.junitCounts, want[s.name])
		}
	}
	wantText(t, written(t, "junit", named("failing")), "[FAIL] app/docs/brd.md:7 BR-4")
}

func TestMarkdownFitsAStepSummary(t *testing.T) {
	output := written(t, "markdown", named("huge"))
	shown := strings.Count(output, "| prd.br-has-fr |") + strings.Count(output, "| prd.fr-has-br |")
	wantText(t, output, fmt.Sprintf("and %d more findings", hugeUnrealized+1-shown), "## Testing — PASS")
	if len(output) > 1<<20 || len(output) < 900_000 {
		t.Errorf("the summary has %d bytes", len(output))
	}

	long := everywhere(strings.Repeat("<", 1<<20))
	gate := &long.Gates[0]
	gate.Notes, gate.Tables[0].Rows = slices.Repeat(gate.Notes, 1000), slices.Repeat(gate.Tables[0].Rows, 1000)
	output = written(t, "markdown", long)
	wantText(t, output, "more notes", "more rows")
	if len(output) > 1<<20 {
		t.Errorf("long notes and rows make %d bytes", len(output))
	}
}
