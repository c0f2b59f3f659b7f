package scanreport

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// fields returns the record's own fields, with those of its key/value table.
func (r *reader) fields(n int32) (fields []int32) {
	hasID := r.Nodes[n].Lead != records.None
	for part := n + 1; part < r.Nodes[n].End && (r.Nodes[part].Form != records.Heading || hasID && r.Nodes[part].Lead == records.None); part++ {
		// A heading with no ID, over rows or other records, is only a section.
		if r.Nodes[n].Form == records.Heading && !hasID && (r.Nodes[part].Form == records.Row || r.Nodes[part].Lead != records.None) {
			return nil
		}
		fields = append(fields, part)
	}
	return fields
}

// ownRisk is the record's Severity field, a cell that is only a risk, or a risk in brackets or at the start of its line.
func (r *reader) ownRisk(n int32, fields []int32) (risk artifacts.Risk, stated bool) {
	for _, field := range fields {
		if r.Meaning(field).Has(words.Severity) || r.Meaning(field).Is(words.Aside) {
			return cmp.Or(riskOf(r.First(r.Value(field), riskWords).Concepts), riskOfScore(r.Value(field))), r.State(r.Value(field)) == artifacts.Filled
		}
	}
	for _, field := range fields {
		if r.Nodes[field].Form == records.Cell && r.riskNamed(r.Value(field)) != artifacts.UnknownRisk {
			return r.riskNamed(r.Value(field)), true
		}
	}
	line := r.Line(n)
	for part := range strings.FieldsFuncSeq(line, func(c rune) bool { return strings.ContainsRune("()[]—–:,·*", c) }) {
		if risk := r.riskNamed(part); risk != artifacts.UnknownRisk && words.Count(part, 3) < 3 && words.Count(line, 4) == 4 && !r.Opens(line, stateWords).Has(words.Negation) && !r.Opens(r.Value(n), stateWords).Has(words.Negation) {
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

func (r *reader) readFinding(n int32, sectionRisk artifacts.Risk, fixed bool) bool {
	node := &r.Nodes[n]
	isPairs := node.Form == records.Table && r.HasChildren(n) && r.Nodes[n+1].Form == records.Pair
	isRecord := node.Form == records.Row || node.Form == records.Item || node.Form == records.Heading || node.Lead != records.None || isPairs
	if !isRecord || n == r.Title || node.Form == records.Heading && r.riskNamed(r.Label(n)) != artifacts.UnknownRisk {
		return false
	}
	fields := r.fields(n)
	risk, stated := r.ownRisk(n, fields)
	if node.Form == records.Heading && node.Lead == records.None && r.Mean(r.Label(n), countWords).Rest == 0 {
		return false
	}
	whole := r.Whole(n, node.End)
	if !stated && (sectionRisk == artifacts.UnknownRisk || r.State(whole) != artifacts.Filled || r.Opens(whole, stateWords).Has(words.Negation) && words.Count(whole, 6) < 6 && node.Lead == records.None) {
		return false
	}
	r.add(n, fields, cmp.Or(risk, sectionRisk), fixed)
	return true
}

// isFixedColumn is true under the header "Fixed?". "Fixed in" names the version to upgrade to.
func (r *reader) isFixedColumn(field int32) bool {
	label := r.Mean(r.Label(field), words.Of(words.Fixed))
	return label.Is(words.Fixed)
}

// saysFixed is true when a clause after the finding's own words says so: "(fixed in 1.2)".
func (r *reader) saysFixed(n int32) bool {
	for part := range strings.FieldsFuncSeq(r.Line(n), func(c rune) bool { return strings.ContainsRune("([—–,;.·", c) }) {
		if len(part) < len(r.Line(n)) && !strings.HasPrefix(r.Value(n), strings.TrimSpace(part)) && r.Opens(part, stateWords) == words.Of(words.Fixed) {
			return true
		}
	}
	return false
}

func (r *reader) add(n int32, fields []int32, risk artifacts.Risk, fixed bool) {
	finding := artifacts.ScanFinding{Risk: risk, At: r.Position(n), Message: words.Excerpt(cmp.Or(r.Value(n), r.Label(n)))}
	if tokens := r.Tokens[r.Nodes[n].FirstToken:r.Nodes[min(n+2, r.Nodes[n].End-1)].EndToken]; len(tokens) > 0 {
		finding.Rule = r.Spelling(&tokens[0])
	}
	stated := false
	for _, field := range fields {
		switch label := r.Meaning(field); {
		case label.Has(words.Status) || label.Has(words.Disposition) || strings.EqualFold(r.Label(field), "resolution") && !r.Nodes[field].Text.Empty():
			fixed, stated = r.First(r.Value(field), stateWords).Concepts == words.Of(words.Fixed) && r.First(r.Value(field), words.Of(words.Accepted)).End == 0, true
		case !stated && r.isFixedColumn(field):
			fixed, stated = r.Opens(r.Value(field), words.Of(words.Yes)).Has(words.Yes) || strings.ContainsAny(r.Value(field), "✅✓✔"), true
		case label.Is(words.ID) && words.HasWord(r.Value(field)):
			finding.Rule = words.Excerpt(r.Value(field))
		case finding.Message == "" && r.Nodes[field].Lead == records.None && !label.Has(words.Severity) && words.HasWord(r.Value(field)):
			finding.Message = words.Excerpt(r.Value(field))
		}
	}
	fixed = fixed || !stated && r.saysFixed(n)
	finding.Rule = cmp.Or(finding.Rule, finding.Message, "finding")
	// A summary table and a detail section may both list a finding. A stated status beats none, and open beats fixed.
	key := finding.Rule + "\x00" + risk.String()
	if first := r.seen[key]; first == nil || first.list == r.Nodes[n].Parent {
		r.seen[key] = &entry{finding, r.Nodes[n].Parent, fixed, stated}
		r.entries = append(r.entries, r.seen[key])
	} else if stated && (!first.stated || first.fixed) {
		first.fixed, first.stated = fixed, true
	}
}
