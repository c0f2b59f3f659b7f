package facts

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	quantity          = reading.Stated("quantity", "A quantity, a time of day or a named standard makes an item measurable. A year, a date, a version and the number of an ID, a section or a row are none.")
	vagueWord         = reading.Stated("vague-word", "With no quantity, the first word such as “fast” or “easy” is kept, for the finding to quote. `Secure` as a name is no such word.")
	countBesideTarget = reading.Doubtful("count-beside-target", "Where a Target or Measure field has no quantity, a mere count in another field may only give the circumstances.", "its target has no figure")
	vagueBesideLoad   = reading.Doubtful("quantity-beside-vague-word", "A quantity beside a vague word may not measure it, when it has no unit or bound or only gives the circumstances.", "its figure may not measure its vague word")
)

// readMeasure finds a quantity or a named standard, or else the first vague word.
func (r *record) readMeasure() {
	// The figures of a matrix count links.
	if r.first.Place().InMatrix() && r.DefinitionAt(r.first) == nil {
		return
	}
	best, bestAt := prose.NoQuantity, outline.None
	var vague artifacts.Field
	// A field such as "Target: fast" is the item's measure, whatever figure its description has.
	vagueTarget, bareTarget := false, false
	for node := range r.nodes() {
		isTarget := node != r.first && node.Meaning().Has(words.Measure)
		if !node.HasValue() || !r.isText(node) || r.isRowNumber(node) {
			bareTarget = bareTarget || isTarget && !node.HasValue() && !node.HasChildren()
			continue
		}
		found, word := prose.MeasureIn(r.Language.Vocabulary, withoutStruck(withoutIDs(node)))
		if found == prose.Count && isTarget && isOpen(r.Language, node.Value()) {
			found = prose.NoQuantity
		}
		if isTarget && found == prose.Count && word == "" {
			found = prose.Measure
		}
		bareTarget = bareTarget || isTarget && found == prose.NoQuantity
		if found > best {
			best, bestAt = found, node
		}
		if word != "" && (vague.Value == "" || isTarget) {
			vague, vagueTarget = fieldAt(artifacts.VagueWord, node, word, vagueWord), isTarget && found < prose.Measure
		}
	}
	switch {
	case best == prose.NoQuantity:
		if vague.Value != "" && vagueWord.On() {
			r.add(vague)
		}
	case best == prose.Count && bareTarget && vague.Value == "" && countBesideTarget.On():
		r.doubt(artifacts.Quantified, bestAt, countBesideTarget, r.text())
	case vague.Value == "" || best == prose.Measure && !vagueTarget || !vagueBesideLoad.On():
		r.state(artifacts.Quantified, bestAt, quantity)
	default:
		r.doubt(artifacts.Quantified, bestAt, vagueBesideLoad, r.text())
	}
}

func (r *record) isRowNumber(node outline.Node) bool {
	return node.Is(records.Cell) && node == r.first.FirstChild() && outline.IsOrdinal(node.Value())
}
