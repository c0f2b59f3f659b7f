// Package scanreport reads a security scan report that is written in Markdown.
package scanreport

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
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
	list          outline.Node
	fixed, stated bool
}

type reader struct {
	*outline.Language
	scan          artifacts.Scan
	claimed       [artifacts.CriticalRisk + 1]count
	entries       []*entry
	seen          map[string]*entry
	saysSomething bool
}

// Read returns the open findings. A report that neither lists any nor says that there are none is a failed scan.
func Read(file *outline.File) artifacts.Scan {
	r := &reader{Language: file.Language, scan: artifacts.Scan{File: file.Path}, seen: map[string]*entry{}}
	r.under(file.Root(), artifacts.UnknownRisk, false)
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
	if hidden := file.Hidden; len(hidden) > 0 && r.scan.Failure == nil {
		r.scan.Failure = new(hidden[0])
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
func (r *reader) under(parent outline.Node, risk artifacts.Risk, fixed bool) {
	for n := range parent.Children() {
		switch {
		case n.Is(records.Fence) || n.Place().Has(words.Changelog) || r.isLegend(n):
		case r.readSummary(n), r.readFinding(n, risk, fixed):
			r.saysSomething = true
		case n.Is(records.Heading) || !n.Is(records.Table) && !n.HasValue() && n.HasLabel():
			heading := r.Mean(n.Label(), riskWords.With(countWords).With(words.Of(words.Severity, words.Note, words.Negation)))
			inner := risk
			if heading.Rest == 0 && !n.IsTitle() && !heading.Has(words.Negation) {
				inner = cmp.Or(riskOf(heading.Set), risk)
			}
			r.saysSomething = r.saysSomething || (inner != risk || heading.Has(words.Findings)) && r.Opens(n.Content(), stateWords).Has(words.Negation)
			r.under(n, inner, fixed || heading.Has(words.Fixed) && !heading.Has(words.Open) && !heading.Has(words.Negation))
		default:
			r.readStatement(n)
			r.under(n, risk, fixed)
		}
	}
}

// isLegend is true of a section or table that says what the severities mean.
func (r *reader) isLegend(n outline.Node) bool {
	switch n.Form() {
	case records.Heading:
		return n.Meaning().Has(words.Legend) && n.Meaning().Rest <= 1 && !n.Meaning().Has(words.Statement) && !r.hasStatus(n)
	case records.Row:
		first, second := n.FirstChild(), n.FirstChild().NextSibling()
		explainsRisk := n.Size() == 3 && r.riskNamed(first.Value()) != artifacts.UnknownRisk && !r.isCount(second) && !second.Meaning().Is(words.Statement)
		return explainsRisk || first.Meaning().Has(words.Severity) && second.Meaning().Has(words.Legend)
	}
	return false
}

// hasStatus tells a section of findings called "Policy violations" from one that states a policy.
func (r *reader) hasStatus(n outline.Node) bool {
	for part := range n.Descendants() {
		if part.Meaning().Has(words.Status) || part.Lead() != nil {
			return true
		}
	}
	return false
}

func (r *reader) isCount(cell outline.Node) bool {
	_, isNumber := r.number(cell.Value())
	return isNumber || cell.Meaning().Has(words.Name) || cell.Meaning().Has(words.ID) || cell.Lead() != nil
}

// readStatement notices "no High findings" and "Status: failed".
func (r *reader) readStatement(n outline.Node) {
	r.readCounts(n)
	said := r.Mean(n.Line(), riskWords.With(words.Of(words.Negation, words.Findings)))
	r.saysSomething = r.saysSomething || (said.Has(words.Negation) || strings.Contains(" "+n.Line(), " 0 ")) && (said.Has(words.Findings) || said.Meets(riskWords))
	if label := n.Meaning(); (label.Has(words.Status) || label.Has(words.Result)) && label.Rest <= 1 && !n.Is(records.Cell) && r.Opens(n.Value(), words.Of(words.Failed)).Has(words.Failed) {
		r.scan.Failure = &artifacts.Problem{At: n.Position(), Observed: "the scan is recorded as " + words.Excerpt(n.Value()), Fix: "run it again until it completes"}
	}
}

// readCounts reads "0 critical, 2 high" in a sentence that does not say that they were fixed.
func (r *reader) readCounts(n outline.Node) {
	text := n.Line()
	if r.First(text, words.Of(words.Fixed)).End > 0 {
		return
	}
	number := 0
	for match := range r.Scan(text, riskWords) {
		if risk := riskOf(match.Concepts); number > r.claimed[risk].number {
			r.claimed[risk], r.saysSomething = count{number: number, at: n.Position()}, true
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
func (r *reader) riskOfCounts(row outline.Node) (risk artifacts.Risk) {
	if risk = r.riskNamed(row.FirstChild().Value()); risk != artifacts.UnknownRisk {
		return risk
	}
	for cell := range row.Children() {
		if _, isNumber := r.number(cell.Value()); isNumber && !cell.Meaning().Has(words.ID) {
			continue
		}
		if risk != artifacts.UnknownRisk || r.riskNamed(cell.Value()) == artifacts.UnknownRisk {
			return artifacts.UnknownRisk
		}
		risk = r.riskNamed(cell.Value())
	}
	return risk
}

// readSummary reads "| High | 0 |", a row under columns of risks, and "High: 0".
func (r *reader) readSummary(n outline.Node) (isSummary bool) {
	claim := func(risk artifacts.Risk, number int, onlyOpen bool) {
		if isSummary = true; number > r.claimed[risk].number || onlyOpen && !r.claimed[risk].onlyOpen {
			r.claimed[risk] = count{number, onlyOpen, n.Position()}
		}
	}
	risk, total, fixed := artifacts.UnknownRisk, -1, 0
	if n.Is(records.Row) && n.HasChildren() {
		risk = r.riskOfCounts(n)
	}
	for part := range n.Through(n.Last()) {
		if n.Is(records.Heading) || part != n && part.Parent() != n {
			break
		}
		value, isNumber := r.number(part.Value())
		if !isNumber || words.Count(part.Value(), 5) == 5 {
			continue
		}
		label := r.Mean(part.Label(), countWords)
		if part != n && part.Is(records.Cell) && risk == artifacts.UnknownRisk {
			label = r.Mean(n.FirstChild().Value(), countWords)
		}
		switch own := r.riskNamed(part.Label()); {
		case own != artifacts.UnknownRisk && !label.Has(words.Fixed):
			claim(own, value, label.Has(words.Open))
		case risk == artifacts.UnknownRisk || n.Size() > 3 && label.Set == words.Set{}:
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
