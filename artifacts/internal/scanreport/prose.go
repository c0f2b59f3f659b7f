package scanreport

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/evidence"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	// notProse is a command's flag, and the phrases in which "high" rates nothing.
	notProse = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?i)`[^`]*--[^`]*`|high[- ](level|availability)|(below|under) high")
	})
	clauseEnd = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)[.!?;](\s|$)|\b(but|except|apart from|other than|nhưng)\b`)
	})
	inlineScore = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bcvss[^,;)\]|a-uw-z]*(score[^,;)\]|a-z]*)?`) })
)

// scoreIn rates the CVSS score that a line names.
func scoreIn(line string) artifacts.Risk {
	return evidence.RiskOfScore(inlineScore().FindString(words.Clean(line)))
}

// readProse doubts a High or Critical that stands outside any finding or summary, unless its clause denies it.
func (r *reader) readProse(n outline.Node, within section) {
	if within.status.isFixed() || n.Is(records.Row) || n.Is(records.Table) {
		return
	}
	text := n.Line()
	if n.Is(records.Cell) {
		text = n.Value()
	}
	for _, clause := range clauseEnd().Split(notProse().ReplaceAllString(text, " "), -1) {
		if r.assertsHighRisk(clause) || scoreIn(clause) >= artifacts.HighRisk {
			r.doubt(n, "it speaks of High or Critical outside any finding that was read: “"+words.Excerpt(text)+"”")
			return
		}
	}
}

// readFence doubts a scanner's pasted output that shows a High or Critical finding.
func (r *reader) readFence(n outline.Node, within section) {
	for line := range strings.Lines(n.Whole()) {
		isCommand := strings.Contains(line, " --") || strings.Contains(line, " -severity")
		if !within.status.isFixed() && !isCommand && r.assertsHighRisk(line) {
			r.doubt(n, "its code block speaks of High or Critical: “"+words.Excerpt(line)+"”")
			return
		}
	}
}

var denialWords = words.Of(words.Negation, words.Findings, words.Found, words.Open, words.Severity, words.And, words.Filler).With(riskWords)

// assertsHighRisk is false of "no open High or Critical findings", "0 high" and "Critical: none".
func (r *reader) assertsHighRisk(clause string) bool {
	// A denial reaches over a few unknown words, as in "did not find any High".
	const reach = 3
	sinceDenial, asserted := reach+1, false
	for match := range r.Scan(clause, denialWords.With(words.Of(words.Fixed))) {
		word, rest := strings.ToLower(clause[match.Start:match.End]), clause[match.End:]
		switch {
		case match.Concepts.Has(words.Negation) || word == "0":
			isCount := word == "0" && strings.ContainsAny(clause[max(match.Start-2, 0):match.Start], ":=")
			deniesWhatCameBefore := isCount || !words.HasWord(rest) || r.Starts(rest, words.Found) || r.Starts(rest, words.Findings)
			sinceDenial, asserted = 0, asserted && !deniesWhatCameBefore
		case riskOf(match.Concepts) >= artifacts.HighRisk:
			asserted = asserted || sinceDenial > reach
		// "No patch for the High issue" and "not fixed: 1 High" deny something else.
		case words.IsDigit(word[0]) || word == "one" || word == "the" || match.Concepts.Has(words.Fixed):
			sinceDenial = reach + 1
		case match.Concepts.Empty():
			sinceDenial++
		}
	}
	return asserted
}

// deniesFindings is true of "there are no open findings" and "none found", and false of "no password is needed".
func (r *reader) deniesFindings(text string) bool {
	denial := r.First(text, words.Of(words.Negation))
	const longestLeadIn = 4
	if denial.End == 0 || words.Count(text[:denial.Start], longestLeadIn+1) > longestLeadIn {
		return false
	}
	rest := text[denial.End:]
	subject := r.First(rest, words.Of(words.Findings, words.Found))
	between := r.Mean(rest[:subject.Start], denialWords)
	return subject.End > 0 && between.Rest <= 1 && !between.Has(words.Negation)
}

// readUnlisted doubts a section of High or Critical findings that has text and lists none.
func (r *reader) readUnlisted(heading outline.Node) {
	body := heading.Body()
	opening, _, _ := strings.Cut(words.Fold(body[:min(len(body), 40)]), " ")
	saysNone := opening == "none" || opening == "nothing" || r.Starts(body, words.Negation) && words.Count(body, 3) < 3
	if r.Filled(body) && !saysNone && !r.deniesFindings(body) {
		r.doubt(heading, "under “"+words.Excerpt(heading.Label())+"” stands text that was not read as a finding: “"+words.Excerpt(body)+"”")
	}
}

func (r *reader) doubt(n outline.Node, observed string) {
	r.scan.Doubts = append(r.scan.Doubts, artifacts.Problem{
		At: n.Position(), Observed: observed, Fix: "judge whether it is an open finding; a row or list item with a severity and a status lets code decide",
	})
}
