package scanreport

import (
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// readCounts reads "0 critical, 2 high" in a sentence that does not say that they were fixed.
func (r *reader) readCounts(n outline.Node) (countsHigh bool) {
	text := n.Line()
	if r.First(text, words.Of(words.Fixed)).End > 0 {
		return false
	}
	number := 0
	for match := range r.Scan(text, riskWords) {
		countsHigh = countsHigh || number > 0 && riskOf(match.Concepts) >= artifacts.HighRisk
		if risk := riskOf(match.Concepts); number > r.claimed[risk].number {
			r.claimed[risk], r.saysSomething = count{number: number, at: n.Position()}, true
		}
		if number, _ = strconv.Atoi(text[match.Start:match.End]); strings.HasSuffix(text[:match.Start], "-") || strings.HasSuffix(text[:match.Start], ".") || !strings.HasPrefix(text[match.End:], " ") {
			number = 0
		}
	}
	return countsHigh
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
