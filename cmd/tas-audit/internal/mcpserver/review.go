package mcpserver

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/views"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/report"
)

type reviewInput struct {
	Gate    string `json:"gate,omitempty" jsonschema:"BRD, PRD, ui, SAD, plan, coding, Testing, Release or all. Default: each of the first five whose artifact exists."`
	Feature string `json:"feature,omitempty" jsonschema:"Only this Feature, such as Feature-002. Several are separated by commas."`
	Approve bool   `json:"approve,omitempty" jsonschema:"The artifact is being set to approved, so violations block."`
	Base    string `json:"base,omitempty" jsonschema:"A git revision to compare with, such as origin/main."`
	Page    int    `json:"page,omitempty" jsonschema:"The page of a long answer, from 1."`
}

func review(place service.Place, in reviewInput) (*mcp.CallToolResult, error) {
	audit, _, err := service.Audit(service.Request{
		Place: place, Gates: list(in.Gate), Features: list(in.Feature), Approve: in.Approve, Base: in.Base, Detail: service.WithDigests,
	})
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	err = report.Write(&text, "text", audit, report.Options{Verbose: true})
	if err != nil {
		return nil, err
	}
	questions := questionsOf(audit)
	for n, question := range questions {
		fmt.Fprintf(&text, "\nTO JUDGE %d of %d — ", n+1, len(questions))
		question.write(&text, in)
	}
	result, err := pageResult(text.String(), in.Page)
	if err != nil {
		return nil, err
	}
	result.IsError = audit.Status() == gates.Error
	return result, nil
}

// question is a MANUAL finding with its check.
type question struct {
	check   gates.CheckResult
	finding gates.Finding
}

// questionsOf lists once what several gates ask alike.
func questionsOf(audit *gates.Audit) (questions []question) {
	type identity struct{ check, item, observed, digest string }
	seen := map[identity]bool{}
	for _, gate := range audit.Gates {
		for _, check := range gate.Checks {
			for _, finding := range check.Findings {
				id := identity{check.ID, finding.Item, finding.Observed, finding.Digest}
				if finding.Severity == gates.ToJudge && !seen[id] {
					seen[id], questions = true, append(questions, question{check, finding})
				}
			}
		}
	}
	return questions
}

func (q question) write(out io.Writer, in reviewInput) {
	title := fmt.Sprintf("%s [%s]", q.check.Title, q.check.ID)
	if q.finding.File != "" {
		title += " @ " + artifacts.Position{File: q.finding.File, Line: q.finding.Line}.String()
	}
	fmt.Fprintln(out, report.Plain(title))
	views.ShowJudged(out, slices.Concat([]gates.Finding{q.finding}, q.finding.Folded))
	fmt.Fprintln(out, report.Plain("Question for the "+q.finding.Owner+": "+q.finding.Fix))
	if !q.finding.Open {
		fmt.Fprintln(out, "No judgement settles this finding. A code owner reviews it.")
		return
	}
	command := "tas-audit judge " + q.check.ID + " " + shellWord(q.finding.Item)
	if in.Base != "" {
		command += " --base " + shellWord(in.Base)
	}
	if in.Feature != "" {
		command += " --feature " + shellWord(in.Feature)
	}
	fmt.Fprintf(out, "A person settles it with: %s --holds --reason 'WHY' >> %s\n", command, artifacts.JudgementFile)
}

// shellWord quotes text from a document, which a person will paste into a shell.
func shellWord(text string) string {
	text = report.Plain(text)
	needsQuotes := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./", r)
	}
	if text != "" && !strings.ContainsFunc(text, needsQuotes) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
