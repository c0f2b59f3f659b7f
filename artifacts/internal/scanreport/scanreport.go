// Package scanreport reads a security scan report that is written in Markdown.
package scanreport

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/wholevalue"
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

// entry is a listed finding, open or not.
type entry struct {
	artifacts.ScanFinding
	list   outline.Node
	status status
}

// section is what the headings above a record say of it.
type section struct {
	risk          artifacts.Risk
	status        status
	listsFindings bool
}

type reader struct {
	*outline.Language
	scan          artifacts.Scan
	claimed       [artifacts.CriticalRisk + 1]count
	entries       []*entry
	seen          map[string]*entry
	saysSomething bool
	caveats       []caveat
	// recordsRead counts the findings and summaries so far.
	recordsRead int
}

// Read returns the open findings. A report that neither lists any nor says that there are none is a failed scan.
func Read(file *outline.File) artifacts.Scan {
	r := &reader{Language: file.Language, scan: artifacts.Scan{File: file.Path}, seen: map[string]*entry{}}
	r.under(file.Root(), section{})
	var open, listed [artifacts.CriticalRisk + 1]int
	for _, entry := range r.entries {
		listed[entry.Risk]++
		if entry.status.claim == wholevalue.Unclear {
			entry.Doubt = "its status says more than that it is fixed: “" + words.Excerpt(entry.status.text) + "”"
		}
		if entry.status.disputedBy != "" {
			entry.Doubt = "its status is “" + words.Excerpt(entry.status.text) + "”, but it also has “" + words.Excerpt(entry.status.disputedBy) + "”"
		}
		if !entry.status.isFixed() {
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
	r.addCaveat()
	return r.scan
}

// under reads the records below a node.
func (r *reader) under(parent outline.Node, within section) {
	for n := range parent.Children() {
		switch {
		case n.Place().Has(words.Changelog) || r.isLegend(n):
		case n.Is(records.Fence):
			r.readFence(n, within)
		case r.readSummary(n), r.readFinding(n, within):
			r.saysSomething, r.recordsRead = true, r.recordsRead+1
		case n.Is(records.Heading) || !n.Is(records.Table) && !n.Is(records.Cell) && !n.HasValue() && n.HasLabel():
			r.readSection(n, within)
		default:
			if !r.readStatement(n) {
				r.readProse(n, within)
			}
			if !within.status.isFixed() {
				r.readSentences(n)
			}
			r.under(n, within)
		}
	}
}

func (r *reader) readSection(n outline.Node, outer section) {
	heading := r.Mean(n.Label(), riskWords.With(countWords).With(words.Of(words.Severity, words.Note, words.Negation)))
	inner := outer
	inner.listsFindings = heading.Is(words.Findings) && !heading.Has(words.Note) && !n.IsTitle()
	if heading.Has(words.Open) {
		inner.status = status{}
	} else if heading.Has(words.Fixed) && !n.IsTitle() {
		inner.status = r.statusIn(n.Label(), words.Fixed)
		if inner.status.claim == wholevalue.Unclear {
			inner.status.claim = wholevalue.Holds // A heading's other words name what was fixed.
		}
	}
	if heading.Rest == 0 && !n.IsTitle() && !heading.Has(words.Negation) {
		inner.risk = cmp.Or(riskOf(heading.Set), outer.risk)
	} else if !n.IsTitle() {
		r.readProse(n, inner)
	}
	r.saysSomething = r.saysSomething || (inner.risk != outer.risk || heading.Has(words.Findings)) && r.Opens(n.Content(), stateWords).Has(words.Negation)
	before := r.recordsRead + len(r.scan.Doubts)
	r.under(n, inner)
	isSerious := inner.risk != outer.risk && inner.risk >= artifacts.HighRisk && !inner.status.isFixed()
	if isSerious && r.recordsRead+len(r.scan.Doubts) == before {
		r.readUnlisted(n)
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

// readStatement notices "no High findings" and "Status: failed". It reports whether the line counts High or Critical findings.
func (r *reader) readStatement(n outline.Node) (isSummary bool) {
	isSummary = r.readCounts(n)
	said := r.Mean(n.Line(), riskWords.With(words.Of(words.Negation, words.Findings)))
	r.saysSomething = r.saysSomething || (said.Has(words.Negation) || strings.Contains(" "+n.Line(), " 0 ")) && (said.Has(words.Findings) || said.Meets(riskWords))
	if label := n.Meaning(); (label.Has(words.Status) || label.Has(words.Result)) && label.Rest <= 1 && !n.Is(records.Cell) && r.Opens(n.Value(), words.Of(words.Failed)).Has(words.Failed) {
		r.scan.Failure = &artifacts.Problem{At: n.Position(), Observed: "the scan is recorded as " + words.Excerpt(n.Value()), Fix: "run it again until it completes"}
	}
	return isSummary
}
