package facts

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	quantity  = reading.Stated("quantity", "A number or a named standard in an item's text makes it measurable. The number of an ID, a section or a row is none.")
	vagueWord = reading.Stated("vague-word", "With no quantity, the first word such as “fast” or “easy” is kept, for the finding to quote.")
)

var measureWords = words.Of(words.Vague, words.Number, words.NotNumber, words.Standard, words.Section)

// readMeasure finds a quantity or a named standard, or else the first vague word.
func (r *record) readMeasure() {
	var vague artifacts.Field
	for node := range r.nodes() {
		if !node.HasValue() || !r.isText(node) || r.isRowNumber(node) {
			continue
		}
		quantified, word := r.measureIn(withoutIDs(node))
		if quantified {
			// The figures of a matrix count links.
			if r.first.Place().InMatrix() && r.DefinitionAt(r.first) == nil {
				return
			}
			r.state(artifacts.Quantified, node, quantity)
			return
		}
		if word != "" && vague.Value == "" {
			vague = fieldAt(artifacts.VagueWord, node, word, vagueWord)
		}
	}
	if vague.Value != "" && vagueWord.On() {
		r.add(vague)
	}
}

func (r *record) isRowNumber(node outline.Node) bool {
	return node.Is(records.Cell) && node == r.first.FirstChild() && outline.IsOrdinal(node.Value())
}

func (r *record) measureIn(text string) (quantified bool, vague string) {
	pointsElsewhere := false
	for match := range r.Language.Scan(text, measureWords) {
		isDigits, before := words.IsDigit(text[match.Start]), strings.TrimRight(text[:match.Start], " ")
		afterSign := strings.HasSuffix(before, "§") || strings.HasSuffix(before, "[^")
		pointsElsewhere = match.Concepts.Has(words.Section) || isDigits && (pointsElsewhere || afterSign)
		if isDigits && !pointsElsewhere || match.Concepts.Has(words.Number) || match.Concepts.Has(words.Standard) {
			return true, ""
		}
		if match.Concepts.Has(words.Vague) && vague == "" {
			vague = text[match.Start:match.End]
		}
	}
	return false, vague
}
