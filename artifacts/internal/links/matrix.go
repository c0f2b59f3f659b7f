package links

import (
	"slices"
	"sort"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	matrixRow    = reading.Stated("matrix-row", "The items that lead a row link to those in its other cells, in whichever direction their kinds give.")
	matrixPair   = reading.Stated("matrix-pair", "Two further cells of a row link when one of them holds a single ID, unless a test, a story or a use case leads the row.")
	tickedColumn = reading.Stated("ticked-column", "A tick in a cell stands for the ID in its column's header.")
)

// A cell is paired with at most this many others, which keeps a very wide row linear.
const mostPairedColumns = 32

// column is the references of one cell that could be an end of a link.
type column []referenceIndex

func (w *walker) readMatrixRow(row outline.Node, s scope) {
	var leads column
	var others []column
	if s.subject == nil {
		s.label = nil
	}
	isFirst := true
	for cell := range row.Children() {
		first := w.nextReference()
		w.walk(cell, s)
		ends := w.endsIn(cell, first, s)
		switch {
		case len(ends) == 0:
		case len(leads) == 0 && (isFirst || w.isOfSectionsKind(cell)):
			leads = ends
		default:
			others = append(others, ends)
		}
		isFirst = cell == row.FirstChild() && w.isRowNumber(cell)
	}
	if len(leads) > 0 {
		w.attribute(row, leads, others)
		w.linkColumns(leads, others, !w.kinds.Of(w.reference(leads[0]).Kind).Has(schema.Verifies|schema.CitesWhatItServes))
	} else if (w.isInMatrix(row) || isHeadedByKinds(row)) && !w.isLedByThirdItem(row) {
		w.linkColumns(nil, others, true)
	}
}

// isOfSectionsKind lets an ID lead its row from any column, in the section of its kind.
func (w *walker) isOfSectionsKind(cell outline.Node) bool {
	return cell.Lead().Known() && cell.Place().Near.Has(w.kinds.Of(cell.Lead().Kind).Word) && !cell.Place().InMatrix()
}

func (w *walker) isInMatrix(node outline.Node) bool {
	return node.Place().InMatrix() || w.Stage() == artifacts.Matrix
}

// isRowNumber is true of a plain number, a blank, and a matrix's own row ID such as TR-01.
func (w *walker) isRowNumber(cell outline.Node) bool {
	lead := cell.Lead()
	if !lead.Foreign() {
		return strings.Trim(cell.Value(), "0123456789.") == ""
	}
	prefix, _, _ := strings.Cut(lead.Key, "-")
	return w.isInMatrix(cell) && words.Among(prefix, "TR RT RTM TM TRC TRACE ROW")
}

// isHeadedByKinds is true of a table, in no section that we know, with two columns headed by words for kinds.
func isHeadedByKinds(row outline.Node) bool {
	count := 0
	for cell := range row.Children() {
		if cell.Meaning().Meets(words.Kinds) {
			count++
		}
	}
	return count >= 2 && row.Place().Near.Empty()
}

// isLedByThirdItem is true of the row of a story or a use case, whose cells are each tied to that alone.
func (w *walker) isLedByThirdItem(row outline.Node) bool {
	first := row.FirstChild()
	hasOwnID := first.Lead().Foreign() && !first.Lead().Is(ids.Loose) && !w.isRowNumber(first)
	isOfStory := slices.ContainsFunc(w.kinds.All, func(kind *kinds.Kind) bool {
		return kind.Has(schema.CitesWhatItServes) && first.Meaning().Has(kind.Word)
	})
	return hasOwnID || first.Meaning().Has(words.Aside) || isOfStory
}

// endsIn returns the references of a cell that could be an end of a link, names and ticked columns included.
func (w *walker) endsIn(cell outline.Node, first referenceIndex, s scope) (ends column) {
	header := cell.Meaning()
	if header.Is(words.SeeAlso) || header.Has(words.Note) && !header.Meets(linkingReasons) {
		return nil
	}
	for n := first; n < w.nextReference(); n++ {
		if isListed(w.reference(n), cell) {
			ends = append(ends, n)
		}
	}
	for _, kind := range w.kinds.ByName {
		if kind.Unnumbered() && w.KnowsNames(kind) && w.labelNames(header, kind, s.subject) {
			ends = append(ends, w.noteNames(cell, kind, false)...)
		}
	}
	ends = append(ends, w.noteSectionNumbers(cell)...)
	if outline.IsTick(cell.Value()) && tickedColumn.On() {
		ends = append(ends, w.noteHeaderIDs(cell, s)...)
	}
	return ends
}

// isListed is false of an ID that is denied, struck out, or only in the cell's prose.
func isListed(reference *artifacts.Reference, cell outline.Node) bool {
	switch reference.Why {
	case artifacts.Denied, artifacts.StruckOut:
		return false
	case artifacts.InProse:
		return opensWithID(cell) || reference.Target == nil && isTerse(cell)
	}
	return reference.Why.Use() != "ignored"
}

func (w *walker) noteHeaderIDs(cell outline.Node, s scope) (ends column) {
	header, all := cell.LabelSpan(), w.IDs()
	first := sort.Search(len(all), func(n int) bool { return all[n].Start >= header.Start })
	for n := first; n < len(all) && all[n].End <= header.End; n++ {
		if item, _ := w.Index.Lookup(all[n].Key, all[n].Kind, s.spec); item != nil {
			reference := w.note(&all[n], nil, item, artifacts.OutsideItems, tickedColumn)
			w.reference(reference).Line = int32(cell.Position().Line)
			ends = append(ends, reference)
		}
	}
	return ends
}

// attribute makes the row's leading item the subject of its other references, and an undefined ID in it a broken link.
func (w *walker) attribute(row outline.Node, leads column, others []column) {
	lead := w.reference(leads[0])
	// A cell may give one item twice: by its ID and by its name.
	leadsAnother := slices.ContainsFunc(leads, func(n referenceIndex) bool { return w.reference(n).Target != lead.Target })
	if lead.Target != nil && !leadsAnother {
		w.Restatements = append(w.Restatements, Restatement{row, lead.Target})
	}
	for _, n := range leads {
		explainLead(w.reference(n))
	}
	leadKind := w.kinds.Of(lead.Kind)
	for _, n := range slices.Concat(others...) {
		reference := w.reference(n)
		if !leadKind.Neighbours.Has(reference.Kind) {
			continue
		}
		if reference.Subject == nil || leadKind.IsSpec() {
			reference.Subject = lead.Target
		}
		if w.Stage() == artifacts.Matrix {
			reference.Stage = max(leadKind.Home, w.kinds.Of(reference.Kind).Home)
		}
		demandTarget(lead)
		demandTarget(reference)
	}
}

func explainLead(lead *artifacts.Reference) {
	switch {
	case lead.Why != artifacts.OutsideItems && lead.Why != artifacts.InProse:
	case lead.Target == nil:
		lead.Why = artifacts.LeadsElsewhere
	default:
		lead.Why = artifacts.Restates
	}
}

func demandTarget(end *artifacts.Reference) {
	if end.Target == nil && end.Why != artifacts.Ambiguous && end.Why != artifacts.UnknownName {
		end.Why = artifacts.Undefined
	}
}

func (w *walker) linkColumns(leads column, others []column, inPairs bool) {
	for n, cell := range others {
		w.linkAll(leads, cell, matrixRow)
		for _, earlier := range others[:min(n, mostPairedColumns)] {
			if inPairs && (len(cell) == 1 || len(earlier) == 1) {
				w.linkAll(earlier, cell, matrixPair)
			}
		}
	}
}

func (w *walker) linkAll(left, right column, by *reading.Reading) {
	if len(left) == 0 || !by.On() || !w.Spend((len(left)-1)*len(right), int(w.reference(left[0]).Line)) {
		return
	}
	for _, l := range left {
		for _, r := range right {
			a, b := w.reference(l).Target, w.reference(r).Target
			if a != nil && b != nil && w.kinds.Of(a.Kind).Neighbours.Has(b.Kind) {
				w.claim(a, b, w.groundAt(r, artifacts.ViaMatrix, by))
			}
		}
	}
}
