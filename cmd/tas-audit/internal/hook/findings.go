package hook

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/report"
)

// tellViolations states facts and gives no orders, which a model would distrust from a hook.
func tellViolations(ctx context.Context, file *service.EditedFile) answer {
	const mostListed = 5
	saved, err := file.Saved(ctx)
	if err != nil || len(saved.Documents) == 0 {
		return answer{}
	}
	audit, err := saved.Audit(ctx)
	if err != nil {
		return answer{}
	}
	violations := findingsOf(audit, gates.Blocks, gates.Warns)
	if len(violations) == 0 {
		return answer{}
	}
	when := "once it is approved"
	if audit.Status() == gates.Fail {
		when = "now"
	}
	return answer{Event: afterEdit, Context: fmt.Sprintf("tas-audit: the gate of %s has violations, which block %s.\n%s",
		oneLine(file.Name), when, listFindings(violations, file.Name, mostListed))}
}

type finding struct {
	gates.Finding
	check string
}

func findingsOf(audit *gates.Audit, severities ...gates.Severity) (found []finding) {
	for _, gate := range audit.Gates {
		for _, check := range gate.Checks {
			for _, one := range check.Findings {
				if slices.Contains(severities, one.Severity) {
					found = append(found, finding{one, check.ID})
				}
			}
		}
	}
	return found
}

// listFindings puts those of the edited file first, and counts what it leaves out.
func listFindings(findings []finding, edited string, most int) string {
	var here, elsewhere []finding
	for _, f := range findings {
		if f.File == edited {
			here = append(here, f)
		} else {
			elsewhere = append(elsewhere, f)
		}
	}
	var lines []string
	for _, f := range slices.Concat(here, elsewhere)[:min(most, len(findings))] {
		subject := f.Item
		if f.File != "" {
			subject += " @ " + artifacts.Position{File: f.File, Line: f.Line}.String()
		}
		lines = append(lines, oneLine(fmt.Sprintf("- [%s] %s: %s (for the %s: %s)", f.check, subject, f.Observed, f.Owner, f.Fix)))
	}
	if len(findings) > most {
		lines = append(lines, oneLine(fmt.Sprintf("There are %d more, which `tas-audit --approve %s` lists.", len(findings)-most, edited)))
	}
	return strings.Join(lines, "\n")
}

// oneLine is short enough that a whole answer stays under the 10,000 characters that Claude Code keeps.
func oneLine(text string) string {
	const mostBytesInLine = 700
	text = report.Plain(text)
	if len(text) <= mostBytesInLine {
		return text
	}
	return strings.ToValidUTF8(text[:mostBytesInLine], "") + "…"
}
