package scanreport

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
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

// ownRisk is the record's Severity field, a cell that is only a risk, or a risk in brackets or at the start of its line.
func (r *reader) ownRisk(n outline.Node, fields []outline.Node) (risk artifacts.Risk, stated bool) {
	for _, field := range fields {
		if field.Meaning().Has(words.Severity) || field.Meaning().Is(words.Aside) {
			return cmp.Or(riskOf(r.First(field.Value(), riskWords).Concepts), riskOfScore(field.Value())), r.State(field.Value()) == artifacts.Filled
		}
	}
	for _, field := range fields {
		if field.Is(records.Cell) && r.riskNamed(field.Value()) != artifacts.UnknownRisk {
			return r.riskNamed(field.Value()), true
		}
	}
	line := n.Line()
	for part := range strings.FieldsFuncSeq(line, func(c rune) bool { return strings.ContainsRune("()[]—–:,·*", c) }) {
		if risk := r.riskNamed(part); risk != artifacts.UnknownRisk && words.Count(part, 3) < 3 && words.Count(line, 4) == 4 && !r.Opens(line, stateWords).Has(words.Negation) && !r.Opens(n.Value(), stateWords).Has(words.Negation) {
			return risk, true
		}
	}
	return artifacts.UnknownRisk, false
}

func riskOfScore(text string) artifacts.Risk {
	score, _ := strconv.ParseFloat(strings.TrimSpace(strings.TrimPrefix(words.Clean(text), "CVSS")), 64) // No score is 0.
	for n, least := range [...]float64{9, 7, 4, 0.1} {
		if score >= least {
			return artifacts.CriticalRisk - artifacts.Risk(n)
		}
	}
	return artifacts.UnknownRisk
}

func (r *reader) readFinding(n outline.Node, sectionRisk artifacts.Risk, fixed bool) bool {
	isPairs := n.IsKeyValueTable()
	isRecord := n.Is(records.Row) || n.Is(records.Item) || n.Is(records.Heading) || n.Lead() != nil || isPairs
	if !isRecord || n.IsTitle() || n.Is(records.Heading) && r.riskNamed(n.Label()) != artifacts.UnknownRisk {
		return false
	}
	fields := r.fields(n)
	risk, stated := r.ownRisk(n, fields)
	if n.Is(records.Heading) && n.Lead() == nil && r.Mean(n.Label(), countWords).Rest == 0 {
		return false
	}
	whole := n.Whole()
	if !stated && (sectionRisk == artifacts.UnknownRisk || r.State(whole) != artifacts.Filled || r.Opens(whole, stateWords).Has(words.Negation) && words.Count(whole, 6) < 6 && n.Lead() == nil) {
		return false
	}
	r.add(n, fields, cmp.Or(risk, sectionRisk), fixed)
	return true
}

// isFixedColumn is true under the header "Fixed?". "Fixed in" names the version to upgrade to.
func (r *reader) isFixedColumn(field outline.Node) bool {
	label := r.Mean(field.Label(), words.Of(words.Fixed))
	return label.Is(words.Fixed)
}

// saysFixed is true when a clause after the finding's own words says so: "(fixed in 1.2)".
func (r *reader) saysFixed(n outline.Node) bool {
	for part := range strings.FieldsFuncSeq(n.Line(), func(c rune) bool { return strings.ContainsRune("([—–,;.·", c) }) {
		if len(part) < len(n.Line()) && !strings.HasPrefix(n.Value(), strings.TrimSpace(part)) && r.Opens(part, stateWords) == words.Of(words.Fixed) {
			return true
		}
	}
	return false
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

func (r *reader) add(n outline.Node, fields []outline.Node, risk artifacts.Risk, fixed bool) {
	finding := artifacts.ScanFinding{Rule: firstID(n), Risk: risk, At: n.Position(), Message: words.Excerpt(cmp.Or(n.Value(), n.Label()))}
	stated := false
	for _, field := range fields {
		switch label := field.Meaning(); {
		case label.Has(words.Status) || label.Has(words.Disposition) || strings.EqualFold(field.Label(), "resolution") && field.HasValue():
			fixed, stated = r.First(field.Value(), stateWords).Concepts == words.Of(words.Fixed) && r.First(field.Value(), words.Of(words.Accepted)).End == 0, true
		case !stated && r.isFixedColumn(field):
			fixed, stated = r.Opens(field.Value(), words.Of(words.Yes)).Has(words.Yes) || strings.ContainsAny(field.Value(), "✅✓✔"), true
		case label.Is(words.ID) && words.HasWord(field.Value()):
			finding.Rule = words.Excerpt(field.Value())
		case finding.Message == "" && field.Lead() == nil && !label.Has(words.Severity) && words.HasWord(field.Value()):
			finding.Message = words.Excerpt(field.Value())
		}
	}
	fixed = fixed || !stated && r.saysFixed(n)
	finding.Rule = cmp.Or(finding.Rule, finding.Message, "finding")
	// A summary table and a detail section may both list a finding. A stated status beats none, and open beats fixed.
	key := finding.Rule + "\x00" + risk.String()
	if first := r.seen[key]; first == nil || first.list == n.Parent() {
		r.seen[key] = &entry{finding, n.Parent(), fixed, stated}
		r.entries = append(r.entries, r.seen[key])
	} else if stated && (!first.stated || first.fixed) {
		first.fixed, first.stated = fixed, true
	}
}
