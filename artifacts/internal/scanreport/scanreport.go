// Package scanreport reads a security scan report that is written in Markdown.
package scanreport

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	riskWords  = words.Between(words.Critical, words.Low)
	stateWords = words.Of(words.Open, words.Fixed, words.Negation)
	countWords = words.Of(words.Open, words.Fixed, words.Findings, words.Filler)
)

func riskOf(concepts words.Set) artifacts.Risk {
	for concept := words.Critical; concept <= words.Low; concept++ {
		if concepts.Has(concept) {
			return artifacts.CriticalRisk - artifacts.Risk(concept-words.Critical)
		}
	}
	return artifacts.UnknownRisk
}

// count is what a summary claims for one risk. Unless onlyOpen, fixed findings may be among them.
type count struct {
	number   int
	onlyOpen bool
	at       artifacts.Position
}

// entry is a listed finding, open or not. stated is true when a Status field says which.
type entry struct {
	artifacts.ScanFinding
	list          int32
	fixed, stated bool
}

type reader struct {
	*roles.File
	scan          artifacts.Scan
	claimed       [artifacts.CriticalRisk + 1]count
	entries       []*entry
	seen          map[string]*entry
	saysSomething bool
}

// Read returns the open findings. A report that neither lists any nor says that there are none is a failed scan.
func Read(file *roles.File) artifacts.Scan {
	r := &reader{File: file, scan: artifacts.Scan{File: file.Path}, seen: map[string]*entry{}}
	r.under(0, artifacts.UnknownRisk, false)
	var open, listed [artifacts.CriticalRisk + 1]int
	for _, entry := range r.entries {
		if listed[entry.Risk]++; !entry.fixed {
			open[entry.Risk]++
			r.scan.Findings = append(r.scan.Findings, entry.ScanFinding)
		}
	}
	for risk := artifacts.HighRisk; risk <= artifacts.CriticalRisk; risk++ {
		shown := listed[risk]
		if r.claimed[risk].onlyOpen {
			shown = open[risk]
		}
		if claim := r.claimed[risk]; claim.number > shown {
			r.scan.Findings = append(r.scan.Findings, artifacts.ScanFinding{
				Rule: risk.String() + " summary", Risk: risk, At: claim.at, Message: fmt.Sprintf("the summary counts %d, and the report lists %d", claim.number, shown),
			})
		}
	}
	if hidden := file.Documents[0].Hidden; len(hidden) > 0 && r.scan.Failure == nil {
		r.scan.Failure = &hidden[0]
	}
	if !r.saysSomething && r.scan.Failure == nil {
		r.scan.Failure = &artifacts.Problem{
			At: artifacts.Position{File: file.Path, Line: 1}, Observed: "the report lists no finding with a severity, and does not say that there are none",
			Fix: "record the scan's findings, or that it found none",
		}
	}
	return r.scan
}

// under reads the records below a node. risk and fixed are what the headings above say of them.
func (r *reader) under(parent int32, risk artifacts.Risk, fixed bool) {
	for n := range r.Children(parent) {
		node := &r.Nodes[n]
		switch {
		case node.Form == records.Fence || r.Place(n).Has(words.Changelog) || r.isLegend(n):
		case r.readSummary(n), r.readFinding(n, risk, fixed):
			r.saysSomething = true
		case node.Form == records.Heading || node.Form != records.Table && node.Text.Empty() && !node.Label.Empty():
			heading := r.Mean(r.Label(n), riskWords.With(countWords).With(words.Of(words.Severity, words.Note, words.Negation)))
			inner := risk
			if heading.Rest == 0 && n != r.Title && !heading.Has(words.Negation) {
				inner = cmp.Or(riskOf(heading.Set), risk)
			}
			r.saysSomething = r.saysSomething || (inner != risk || heading.Has(words.Findings)) && r.Opens(r.Content(n), stateWords).Has(words.Negation)
			r.under(n, inner, fixed || heading.Has(words.Fixed) && !heading.Has(words.Open) && !heading.Has(words.Negation))
		default:
			r.readStatement(n)
			r.under(n, risk, fixed)
		}
	}
}

// isLegend is true of a section or table that says what the severities mean.
func (r *reader) isLegend(n int32) bool {
	switch node := &r.Nodes[n]; node.Form {
	case records.Heading:
		return r.Meaning(n).Has(words.Legend) && r.Meaning(n).Rest <= 1 && !r.Meaning(n).Has(words.Statement) && !r.hasStatus(n)
	case records.Row:
		return node.End == n+3 && r.riskNamed(r.Value(n+1)) != artifacts.UnknownRisk && !r.isCount(n+2) && !r.Meaning(n+2).Is(words.Statement) ||
			node.End > n+2 && r.Meaning(n+1).Has(words.Severity) && r.Meaning(n+2).Has(words.Legend)
	}
	return false
}

// hasStatus tells a section of findings called "Policy violations" from one that states a policy.
func (r *reader) hasStatus(n int32) bool {
	for part := n + 1; part < r.Nodes[n].End; part++ {
		if r.Meaning(part).Has(words.Status) || r.Nodes[part].Lead != records.None {
			return true
		}
	}
	return false
}

func (r *reader) isCount(cell int32) bool {
	_, isNumber := r.number(r.Value(cell))
	return isNumber || r.Meaning(cell).Has(words.Name) || r.Meaning(cell).Has(words.ID) || r.Nodes[cell].Lead != records.None
}

// readStatement notices "no High findings" and "Status: failed".
func (r *reader) readStatement(n int32) {
	r.readCounts(n)
	said := r.Mean(r.Line(n), riskWords.With(words.Of(words.Negation, words.Findings)))
	r.saysSomething = r.saysSomething || (said.Has(words.Negation) || strings.Contains(" "+r.Line(n), " 0 ")) && (said.Has(words.Findings) || said.Meets(riskWords))
	if label := r.Meaning(n); (label.Has(words.Status) || label.Has(words.Result)) && label.Rest <= 1 && r.Nodes[n].Form != records.Cell && r.Opens(r.Value(n), words.Of(words.Failed)).Has(words.Failed) {
		r.scan.Failure = &artifacts.Problem{At: r.Position(n), Observed: "the scan is recorded as " + words.Excerpt(r.Value(n)), Fix: "run it again until it completes"}
	}
}

// readCounts reads "0 critical, 2 high" in a sentence that does not say that they were fixed.
func (r *reader) readCounts(n int32) {
	text := r.Line(n)
	if r.First(text, words.Of(words.Fixed)).End > 0 {
		return
	}
	number := 0
	for match := range r.Scan(text, riskWords) {
		if risk := riskOf(match.Concepts); number > r.claimed[risk].number {
			r.claimed[risk], r.saysSomething = count{number: number, at: r.Position(n)}, true
		}
		if number, _ = strconv.Atoi(text[match.Start:match.End]); strings.HasSuffix(text[:match.Start], "-") || strings.HasSuffix(text[:match.Start], ".") || !strings.HasPrefix(text[match.End:], " ") {
			number = 0
		}
	}
}

func (r *reader) number(text string) (int, bool) {
	text, rest, _ := strings.Cut(words.Clean(text), " ")
	n, err := strconv.Atoi(strings.Trim(text, ".,;"))
	// "7 days" is a deadline, and no count.
	return n, err == nil && (r.Mean(" "+rest, countWords).Rest == 0 || strings.HasPrefix(rest, "("))
}

// riskNamed returns the risk when the text is only that: "High", "🔴 Critical findings".
func (r *reader) riskNamed(text string) artifacts.Risk {
	if meaning := r.Mean(text, riskWords.With(countWords).With(words.Of(words.Severity))); meaning.Rest == 0 {
		return riskOf(meaning.Set)
	}
	return artifacts.UnknownRisk
}

// riskOfCounts returns the risk of a row that starts with one, or whose other cells are all numbers.
func (r *reader) riskOfCounts(row int32) (risk artifacts.Risk) {
	if risk = r.riskNamed(r.Value(row + 1)); risk != artifacts.UnknownRisk {
		return risk
	}
	for cell := range r.Children(row) {
		if _, isNumber := r.number(r.Value(cell)); isNumber && !r.Meaning(cell).Has(words.ID) {
			continue
		}
		if risk != artifacts.UnknownRisk || r.riskNamed(r.Value(cell)) == artifacts.UnknownRisk {
			return artifacts.UnknownRisk
		}
		risk = r.riskNamed(r.Value(cell))
	}
	return risk
}

// readSummary reads "| High | 0 |", a row under columns of risks, and "High: 0".
func (r *reader) readSummary(n int32) (isSummary bool) {
	claim := func(risk artifacts.Risk, number int, onlyOpen bool) {
		if isSummary = true; number > r.claimed[risk].number || onlyOpen && !r.claimed[risk].onlyOpen {
			r.claimed[risk] = count{number, onlyOpen, r.Position(n)}
		}
	}
	risk, total, fixed := artifacts.UnknownRisk, -1, 0
	if r.Nodes[n].Form == records.Row && r.HasChildren(n) {
		risk = r.riskOfCounts(n)
	}
	for part := n; part < r.Nodes[n].End && (part == n || r.Nodes[part].Parent == n) && r.Nodes[n].Form != records.Heading; part++ {
		value, isNumber := r.number(r.Value(part))
		if !isNumber || words.Count(r.Value(part), 5) == 5 {
			continue
		}
		label := r.Mean(r.Label(part), countWords)
		if part > n && r.Nodes[part].Form == records.Cell && risk == artifacts.UnknownRisk {
			label = r.Mean(r.Value(n+1), countWords)
		}
		switch own := r.riskNamed(r.Label(part)); {
		case own != artifacts.UnknownRisk && !label.Has(words.Fixed):
			claim(own, value, label.Has(words.Open))
		case risk == artifacts.UnknownRisk || r.Nodes[n].End > n+3 && label.Set == words.Set{}:
		case label.Has(words.Open):
			claim(risk, value, true)
		case label.Has(words.Fixed):
			fixed += value
		default:
			total = value
		}
	}
	if total >= 0 && !isSummary {
		claim(risk, total-fixed, fixed > 0)
	}
	return isSummary
}
