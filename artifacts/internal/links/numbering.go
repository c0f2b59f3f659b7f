package links

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file holds the links that a number states: a part of an ID, or the number of a section.

var (
	idInsideID    = reading.Stated("id-inside-id", "A criterion whose ID holds that of a requirement, as AC-FR-001-2 does, is a criterion of that requirement.")
	sectionNumber = reading.Stated("section-number", "In a matrix, a column that names the SAD may give a Component by the number of its heading.")
)

// linkByOwnID reads the ID of a criterion, and those that "AC-FR-001/002" adds to it.
func (w *walker) linkByOwnID(d *define.Definition) {
	if d.Token == nil || !idInsideID.On() {
		return
	}
	holder := d.Node
	if holder.Is(records.Row) {
		holder = holder.FindChild(func(cell outline.Node) bool { return cell.Lead() == d.Token })
	}
	for _, token := range holder.IDs() {
		if token.Start != d.Token.Start && (!token.Is(ids.Short) || token.Kind != d.Kind) {
			continue
		}
		if owner := w.itemInsideKey(token.Key); owner != nil {
			w.claim(&d.Item, owner, groundIn(d.Node, artifacts.ViaField, idInsideID))
		}
	}
}

// itemInsideKey finds FR-1 in AC-FR-1.2.
func (w *walker) itemInsideKey(key string) *artifacts.Item {
	_, inner, _ := strings.Cut(key, "-")
	for inner != "" && !words.IsDigit(inner[0]) {
		if item, _ := w.Index.Lookup(inner, artifacts.NoKind, nil); item != nil {
			return item
		}
		inner = inner[:max(strings.LastIndexAny(inner, ".-"), 0)]
	}
	return nil
}

// noteSectionNumbers notes the Components whose headings have the numbers in a cell.
func (w *walker) noteSectionNumbers(cell outline.Node) (ends column) {
	if !w.isInMatrix(cell) || !w.Language.Holds(cell.Label(), words.DocSAD) || !sectionNumber.On() {
		return nil
	}
	isOther := func(r rune) bool { return r != '.' && (r < '0' || r > '9') }
	for number := range strings.FieldsFuncSeq(cell.Value(), isOther) {
		if item := w.numberedSections()[strings.TrimRight(number, ".")]; item != nil && len(cell.IDs()) == 0 {
			ends = append(ends, w.noteName(cell, cell.ValueSpan().Start, cell.ValueSpan().End, w.kinds.Of(item.Kind), item))
		}
	}
	return ends
}

func (w *walker) numberedSections() map[string]*artifacts.Item {
	if w.bySection != nil {
		return w.bySection
	}
	w.bySection = map[string]*artifacts.Item{}
	for _, file := range w.Index.Files {
		for _, d := range file.Definitions {
			number, _, _ := strings.Cut(d.Node.Line(), " ")
			number = strings.TrimRight(number, ".")
			if isMember(w.kinds.Of(d.Kind)) && d.Node.Is(records.Heading) && number != "" {
				w.bySection[number] = &d.Item
			}
		}
	}
	return w.bySection
}

// isMember is true of a kind that has names and stands in groups, as a Component does.
func isMember(kind *kinds.Kind) bool { return kind.GroupedBy != nil && kind.Unnumbered() }
