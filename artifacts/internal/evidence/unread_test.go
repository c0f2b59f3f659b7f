package evidence

import (
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts"
)

func TestSniff(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"a.json", `{"Golang errors":{},"Issues":[]}`, "scan by gosec"},
		{"gitleaks-report.json", `[]`, "--report-format sarif"},
		{"a.json", `{"findings":[{"title":"Weak key","Severity": "HIGH"}]}`, "a security scan"},
		{"a.xml", `<issues><issue><severity>High</severity></issue></issues>`, "a security scan"},
		{"a.csv", "Rule,Severity,File\nweak-key,High,a.go\n", "a security scan"},
		{"a.txt", "lib 1.2 has CVE-2026-1234\n", "a security scan"},
		{"security.pdf", "%PDF-1.7", "a security scan"},
		{"a.json", `{"numFailedTests":0}`, "jest-junit"},
		{"a.tap", "1..2\nok 1 pays\nnot ok 2 adds\n", "like test results"},
		{"a-result.json", `{"name":"pays","status":"broken"}`, "like test results"},
		{"a.csv", "Test,Result\npays,Failed\n", "like test results"},
		{"a.log", "--- FAIL: TestPays (0.00s)\n", "-json"},
		{".last-run.json", `{"status":"failed","failedTests":[]}`, "Playwright"},
		{".last-run.json", `{"status":"passed","failedTests":[]}`, ""},
		{"coverage.xml", `<coverage><class name="CVE-2026-1"/></coverage>`, ""},
		{"lint.json", `[{"filePath":"a.js","messages":[{"severity":2}]}]`, ""},
		{"sales.csv", "Month,Total\nMay,12\n", ""},
		{"build.log", "compiled 12 files\n", ""},
		{"audit.txt", "COVERAGE AUDIT — Release — FAIL\n1 failed", ""},
	} {
		got := ""
		if unread := Sniff(c.file, []byte(c.text)); unread != nil {
			got = unread.Error()
		}
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s %q: got %q, want %q", c.file, c.text, got, c.want)
		}
	}
}

func TestRiskOfScore(t *testing.T) {
	for want, texts := range map[artifacts.Risk][]string{
		artifacts.CriticalRisk: {"9.0", "🟥 9.1", "**10.0**", "CVSS 3.1: 9.8", "9.8 (CVSS:3.1/AV:N/AC:L)", "5.3 → 9.1", "CVSS:9.8"},
		artifacts.HighRisk:     {"7,5", "7.5/10", "CVSSv3 8.1", "8 out of 10", "CVSS v4.0 7.1"},
		artifacts.MediumRisk:   {"4.0", "CVSS 4.0", "6.1 (CVE-2026-9)"},
		artifacts.LowRisk:      {"0.1", "CVSS 4.0: 2.3", "3.1/10"},
		artifacts.UnknownRisk:  {"", "0.0", "P1", "2026", "1.2.3", "CVSS:3.1/AV:N/AC:L", "NaN"},
	} {
		for _, text := range texts {
			if got := RiskOfScore(text); got != want {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
		}
	}
}
