package scanreport

import (
	"cmp"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/evidence"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/wholevalue"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// fields returns the record's own fields, with those of its key/value table.
func (r *reader) fields(n outline.Node) (fields []outline.Node) {
	hasID := n.Lead() != nil
	for part := range n.Descendants() {
		if part.Is(records.Heading) && (!hasID || part.Lead() != nil) {
			break
		}
		// A heading with no ID, over rows or other records, is only a section.
		if n.Is(records.Heading) && !hasID && (part.Is(records.Row) || part.Lead() != nil) {
			return nil
		}
		fields = append(fields, part)
	}
	return fields
}

// rating is a record's own risk.
type rating struct {
	risk artifacts.Risk
	// stated is true when the record gives one, and asked when it has a Severity field, even a blank one.
	stated, asked bool
}

// ratingOf reads the record's Severity field, a cell that is only a risk, or a risk in its line.
func (r *reader) ratingOf(n outline.Node, fields []outline.Node) (own rating) {
	var byScore artifacts.Risk
	for _, field := range fields {
		isSeverity := field.Meaning().Has(words.Severity)
		if !isSeverity && !field.Meaning().Is(words.Aside) {
			continue
		}
		own.stated, own.asked = own.stated || r.Filled(field.Value()), own.asked || isSeverity
		if r.First(field.Value(), riskWords).End > 0 {
			own.risk = r.riskInWords(field.Value())
			return own
		}
		byScore = max(byScore, evidence.RiskOfScore(words.Clean(field.Value())))
	}
	if own.stated {
		own.risk = byScore
		return own
	}
	for _, field := range fields {
		if field.Is(records.Cell) && r.riskNamed(field.Value()) != artifacts.UnknownRisk {
			return rating{risk: r.riskNamed(field.Value()), stated: true}
		}
	}
	own.risk = r.riskInLine(n)
	own.stated = own.risk != artifacts.UnknownRisk
	return own
}

// riskInWords gives the first risk of a value. "Medium-High" has none that code can act on.
func (r *reader) riskInWords(value string) artifacts.Risk {
	first := r.First(value, riskWords)
	risk, next := riskOf(first.Concepts), riskOf(r.First(value[first.End:], riskWords).Concepts)
	if risk < artifacts.HighRisk && next >= artifacts.HighRisk {
		return artifacts.UnknownRisk
	}
	return risk
}

// riskInLine finds a risk in brackets or at the start of the line, or else a CVSS score.
func (r *reader) riskInLine(n outline.Node) artifacts.Risk {
	line := n.Line()
	const fewestWords = 4
	isDenial := r.Opens(line, stateWords).Has(words.Negation) || r.Opens(n.Value(), stateWords).Has(words.Negation) && words.Count(n.Value(), fewestWords) < fewestWords
	if words.Count(line, fewestWords) < fewestWords || isDenial {
		return artifacts.UnknownRisk
	}
	for part := range strings.FieldsFuncSeq(line, func(c rune) bool { return strings.ContainsRune("()[]—–:,·*", c) }) {
		if risk := r.riskNamed(part); risk != artifacts.UnknownRisk && words.Count(part, 3) < 3 && !r.deniesFindings(n.Value()) {
			return risk
		}
	}
	return scoreIn(line)
}

func (r *reader) readFinding(n outline.Node, within section) bool {
	isRecord := n.Is(records.Row) || n.Is(records.Item) || n.Is(records.Heading) || n.Lead() != nil || n.IsKeyValueTable()
	if !isRecord || n.IsTitle() || n.Is(records.Heading) && r.riskNamed(n.Label()) != artifacts.UnknownRisk {
		return false
	}
	if n.Is(records.Heading) && n.Lead() == nil && r.Mean(n.Label(), countWords).Rest == 0 {
		return false
	}
	fields := r.fields(n)
	own := r.ratingOf(n, fields)
	if !own.stated && (r.saysNone(n) || within.risk == artifacts.UnknownRisk && !own.asked && !r.isUnrated(n, within)) {
		return false
	}
	r.add(n, fields, cmp.Or(own.risk, within.risk), within.status)
	return true
}

// saysNone is true of a record that is blank, or only says that there is nothing: “none” or 0.
func (r *reader) saysNone(n outline.Node) bool {
	whole := n.Whole()
	isShortDenial := r.Opens(whole, stateWords).Has(words.Negation) && words.Count(whole, 6) < 6
	return !r.Filled(whole) || words.Fold(whole) == "0" || n.Lead() == nil && (isShortDenial || r.deniesFindings(whole))
}

// isUnrated is true of a record with no Severity field that is plainly a finding all the same.
func (r *reader) isUnrated(n outline.Node, within section) bool {
	if n.Is(records.Row) && n.AnyChild(r.namesFinding) {
		return true
	}
	isBullet := n.Is(records.Item) && !n.HasLabel() && !n.HasChildren() && r.First(n.Line(), riskWords).End == 0
	return within.listsFindings && (n.Lead() != nil || isBullet)
}

// namesFinding is true of a cell under "Finding" or "Vulnerability" that describes one, and does not count them.
func (r *reader) namesFinding(cell outline.Node) bool {
	label := r.Mean(cell.Label(), words.Of(words.Findings))
	_, isNumber := r.number(cell.Value())
	return label.Is(words.Findings) && !label.Plural.Has(words.Findings) && !isNumber && r.Filled(cell.Value()) && !r.deniesFindings(cell.Value())
}

// firstID returns the ID on the record's own line, or in one of its first two cells.
func firstID(record outline.Node) string {
	for part := range record.Through(record.Last()) {
		if part.Index() <= record.Index()+2 && len(part.IDs()) > 0 {
			return record.File.Spelling(&part.IDs()[0])
		}
	}
	return ""
}

func (r *reader) add(n outline.Node, fields []outline.Node, risk artifacts.Risk, above status) {
	finding := artifacts.ScanFinding{Rule: firstID(n), Risk: risk, At: n.Position(), Message: words.Excerpt(cmp.Or(n.Value(), n.Label()))}
	for _, field := range fields {
		switch label := field.Meaning(); {
		case label.Has(words.Status) || label.Has(words.Severity) || r.isFixedColumn(field) || !words.HasWord(field.Value()):
		case label.Is(words.ID):
			finding.Rule = words.Excerpt(field.Value())
		case finding.Message == "" && field.Lead() == nil:
			finding.Message = words.Excerpt(field.Value())
		}
	}
	finding.Rule = cmp.Or(finding.Rule, finding.Message, "finding")
	said := r.afterRetest(r.statusOf(n, fields, above), fields)
	// A summary table and a detail section may both list a finding. A stated status beats none, and open beats fixed.
	first := r.seen[finding.Rule]
	isSame := first != nil && first.list != n.Parent() && (first.Risk == risk || min(first.Risk, risk) == artifacts.UnknownRisk)
	if !isSame {
		r.seen[finding.Rule] = &entry{finding, n.Parent(), said}
		r.entries = append(r.entries, r.seen[finding.Rule])
		return
	}
	first.Risk = max(first.Risk, risk)
	// The details may explain a plain "Fixed" of the summary.
	explainsFix := first.status.isFixed() && said.claim == wholevalue.Unclear && said.disputedBy == ""
	if said.stated && (!first.status.stated || !first.status.isOpen() && !explainsFix) {
		first.status = said
	}
}
