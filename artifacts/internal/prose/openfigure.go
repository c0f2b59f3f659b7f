package prose

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// HasOpenFigure reports whether a stand-in such as TBD, ___ or X is where a figure should be: before a unit, or after a bound.
func HasOpenFigure(vocabulary *words.Vocabulary, text string) bool {
	if !mayHoldStandIn(text) {
		return false
	}
	fields := strings.Fields(text)
	for n, field := range fields {
		standIn, isShare := strings.CutSuffix(strings.TrimRight(strings.TrimLeft(field, "*`(<>≤≥=~$"), "*`),;"), "%")
		if !strings.HasSuffix(standIn, "..") {
			standIn = strings.TrimSuffix(standIn, ".")
		}
		if !isStandIn(standIn) {
			continue
		}
		before, after := strings.Join(fields[max(0, n-3):n], " "), strings.Join(fields[n+1:min(len(fields), n+3)], " ")
		// In "5 x second" and "10 N" the letter follows a figure.
		if n > 0 && words.IsDigit(before[len(before)-1]) && len(standIn) == 1 {
			continue
		}
		if isShare || strings.HasPrefix(after, "%") || vocabulary.Starts(after, words.MeasureUnit) || endsWithBound(vocabulary, before) {
			return true
		}
	}
	return false
}

// mayHoldStandIn turns most texts away without splitting them.
func mayHoldStandIn(text string) bool {
	if words.HasAnyByte(text, "_?XY") {
		return true
	}
	for _, sign := range [...]string{"TB", "tb", "…", "..", "xx", " x ", " n ", "N ", "N%"} {
		if strings.Contains(text, sign) {
			return true
		}
	}
	return false
}

func isStandIn(text string) bool {
	isBlank := strings.Trim(text, `_\?.…`) == ""
	return text != "" && (isBlank || strings.Trim(text, "XxNn") == "" || words.Among(strings.ToLower(text), "tbd tbc tba y"))
}

// With no space before it, ">" ends an arrow or a tag, or starts a quote.
var boundSigns = []string{"<", " >", "≤", "≥", "<=", ">="}

func endsWithBound(vocabulary *words.Vocabulary, text string) (ends bool) {
	for match := range vocabulary.Scan(text, words.Of(words.Bound)) {
		ends = !match.Concepts.Empty() && match.End == len(text)
	}
	return ends || slices.ContainsFunc(boundSigns, func(sign string) bool { return strings.HasSuffix(text, sign) })
}
