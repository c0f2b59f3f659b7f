package links

import (
	"cmp"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// readRow reads a row that defines nothing. Inside an item its cells are that item's fields; elsewhere it is a matrix row.
func (w *walker) readRow(row outline.Node, s scope) {
	if item := cmp.Or(w.Restated(row), w.screenOfRow(row, s)); item != nil {
		w.walkChildren(row, w.enterRestatement(row, item, s))
		return
	}
	s.spec = w.specNamedIn(row.AllIDs(), s.spec)
	if w.mayBeMatrixRow(row, s) {
		w.readMatrixRow(row, s)
		return
	}
	for cell := range row.Children() {
		w.walk(cell, s)
	}
}

var neverMatrices = words.Of(words.Aside, words.Disposition)

func (w *walker) mayBeMatrixRow(row outline.Node, s scope) bool {
	isFieldOfItem := s.defining && !w.Index.KindOf(s.subject).Has(schema.HoldsMatrices) || s.claiming
	isOtherTable := row.Place().Has(words.ContentMap) || row.Place().Near.Meets(neverMatrices)
	return !isFieldOfItem && !isOtherTable && !s.foreign && !s.denied
}

// screenOfRow returns the screen of a row in a Content Map, or a table of states or validation, that all screens share.
func (w *walker) screenOfRow(row outline.Node, s scope) *artifacts.Item {
	isOfScreens := row.Place().Has(words.ContentMap) || s.labelHas(words.States) || s.labelHas(words.Validation)
	if s.subject != nil || !isOfScreens {
		return nil
	}
	for _, kind := range w.kinds.All {
		if !w.Is(kind.Home) || !kind.Asks(schema.ScreenFields) {
			continue
		}
		for cell := range row.Children() {
			screens := w.Cited(cell, kind.ID)
			if len(screens) == 1 && (cell == row.FirstChild() || cell.Meaning().Has(kind.Word)) {
				return screens[0]
			}
		}
	}
	return nil
}
