package report

import (
	"bufio"

	"github.com/tas-audit/tas-audit/gates"
)

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

var gitlabSeverities = [...]string{
	couldNotRun: "blocker", blocking: "critical", warning: "minor", notAudited: "info", toJudge: "info", waived: "info",
}

// writeGitLab writes a Code Quality report.
func writeGitLab(out *bufio.Writer, audit *gates.Audit, options Options) error {
	issues := []gitlabIssue{}
	for _, e := range entries(audit) {
		// GitLab merges the reports of a pipeline, where two roots may each have a BR-001.
		issue := gitlabIssue{Description: e.message(), CheckName: e.check.ID,
			Fingerprint: options.Prefix + e.Fingerprint, Severity: gitlabSeverities[e.weight]}
		issue.Location.Path, issue.Location.Lines.Begin = anchor(options.Prefix, e.File, e.Line)
		issues = append(issues, issue)
	}
	return EncodeJSON(out, issues)
}
