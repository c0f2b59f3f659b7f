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
	openFigure        = reading.Doubtful("open-figure", "A stand-in such as TBD, ___ or X, before a unit or after a bound, leaves a measure open whatever other figures it has.", "one of its figures is left open")
	vagueBesideLoad   = reading.Doubtful("quantity-beside-vague-word", "A quantity beside a vague word may not measure it, when it has no unit or bound or only gives the circumstances.", "its figure may not measure its vague word")
)

// readMeasure finds a quantity or a named standard, or else the first vague word.
func (r *record) readMeasure() {
	// The figures of a matrix count links.
	if r.first.Place().InMatrix() && r.DefinitionAt(r.first) == nil {
		return
	}
	m := measure{at: outline.None}
	for node := range r.nodes() {
		m.take(r, node)
	}
	switch isVague := m.vague.Value != ""; {
	case m.best == prose.NoQuantity:
		if isVague && vagueWord.On() {
			r.add(m.vague)
		}
	case m.isOpen && openFigure.On():
		r.doubt(artifacts.Quantified, m.at, openFigure, r.text())
	case m.best == prose.Count && m.bareTarget && !isVague && countBesideTarget.On():
		r.doubt(artifacts.Quantified, m.at, countBesideTarget, r.text())
	case !isVague || m.best == prose.Measure && !m.vagueTarget || !vagueBesideLoad.On():
		r.state(artifacts.Quantified, m.at, quantity)
	default:
		r.doubt(artifacts.Quantified, m.at, vagueBesideLoad, r.text())
	}
}

// measure is the best quantity of a record and its vague word, while they are looked for.
type measure struct {
	best  prose.Quantity
	at    outline.Node
	vague artifacts.Field
	// A field such as "Target: fast" is the item's measure, whatever figure its description has.
	vagueTarget, bareTarget bool
	// isOpen is true when a stand-in takes the place of a figure.
	isOpen bool
}

func (m *measure) take(r *record, node outline.Node) {
	isTarget := node != r.first && node.Meaning().Has(words.Measure)
	if !node.HasValue() || !r.isText(node) || r.isRowNumber(node) {
		m.bareTarget = m.bareTarget || isTarget && !node.HasValue() && !node.HasChildren()
		return
	}
	text := withoutStruck(withoutIDs(node))
	found, word := prose.MeasureIn(r.Language.Vocabulary, text)
	m.isOpen = m.isOpen || prose.HasOpenFigure(r.Language.Vocabulary, text)
	switch {
	case !isTarget || found != prose.Count:
	case isOpen(r.Language, node.Value()):
		found = prose.NoQuantity
	case word == "":
		found = prose.Measure
	}
	m.bareTarget = m.bareTarget || isTarget && found == prose.NoQuantity
	if found > m.best {
		m.best, m.at = found, node
	}
	if word != "" && (m.vague.Value == "" || isTarget) {
		m.vague, m.vagueTarget = fieldAt(artifacts.VagueWord, node, word, vagueWord), isTarget && found < prose.Measure
	}
}

func (r *record) isRowNumber(node outline.Node) bool {
	return node.Is(records.Cell) && node == r.first.FirstChild() && outline.IsOrdinal(node.Value())
}
