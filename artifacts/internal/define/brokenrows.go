package define

import (
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// findBrokenRows reports the rows of a table of definitions that define nothing, because their ID is blank or malformed.
func (f *File) findBrokenRows() {
	lastTable := outline.None
	for _, d := range f.Definitions {
		table := d.Node.Parent()
		if !d.Node.Is(records.Row) || !d.Token.Known() || table == lastTable {
			continue
		}
		lastTable = table
		column := columnOf(d.Node, d.Token)
		stem, _ := ids.Split(d.key)
		for row := range table.Children() {
			if !f.isDefinition(row) && f.Restated(row) == nil && !isGroupRow(row) {
				f.checkIDCell(cellAt(row, column), stem)
			}
		}
	}
}

func columnOf(row outline.Node, token *ids.Token) (column int) {
	for cell := range row.Children() {
		if token.Start < cell.End() {
			break
		}
		column++
	}
	return column
}

func cellAt(row outline.Node, column int) outline.Node {
	cell := row.FirstChild()
	for range column {
		cell = cell.NextSibling()
	}
	return cell
}

func (f *File) checkIDCell(cell outline.Node, stem string) {
	text, lead := words.Excerpt(cell.Value()), cell.Lead()
	switch {
	case !cell.Exists():
	case !words.HasWord(text):
		f.hide(cell.Parent(), "a row of a table of definitions has no ID", "give it one, or move it out of the table")
	case lead == nil, lead.Is(ids.Wildcard), lead.Foreign() && isTypoOf(lead.Key, stem):
		f.hide(cell.Parent(), fmt.Sprintf("a row of a table of definitions has the malformed ID %q", text), "write it as the other rows do")
	}
}

// hideIfStarted reports a row whose name is still the template's prompt, unless nothing else in it is filled in either.
func (f *File) hideIfStarted(row outline.Node, prompt string) {
	citesItem := func(cell outline.Node) bool { return cell.Lead().Known() && cell.Lead().Single() }
	// A table that gives no item is read again, by each reading that looks for the kind elsewhere.
	if row.Is(records.Row) && row.AnyChild(citesItem) && !f.prompts[row] {
		if f.prompts == nil {
			f.prompts = map[outline.Node]bool{}
		}
		f.prompts[row] = true
		f.hide(row, fmt.Sprintf("the prompt %s stands where an item's name does", words.Excerpt(prompt)), "name the item, or remove the row")
	}
}

func isTypoOf(key, stem string) bool {
	own, _ := ids.Split(key)
	return words.WithinEdits(own, stem, 1)
}

// isGroupRow is true of a row that is empty, or only names a group or a total.
func isGroupRow(row outline.Node) bool {
	filled, lastFilled := 0, outline.None
	for cell := range row.Children() {
		if words.HasWord(cell.Value()) {
			filled, lastFilled = filled+1, cell
		}
	}
	first := row.FirstChild()
	switch filled {
	case 0:
		return true
	case 1:
		return row.Columns() > 1 && (strings.HasPrefix(lastFilled.Value(), "*") || lastFilled == first && spansItsRow(first))
	}
	total := row.File.Language.Mean(first.Value(), words.Of(words.Filler))
	return total.Is(words.Filler) && strings.HasPrefix(first.Value(), "**")
}

// spansItsRow is true of words that stand where an ID should, or in a row's only cell.
func spansItsRow(first outline.Node) bool {
	return first.Lead() == nil && (first.Meaning().Has(words.ID) || !first.NextSibling().Exists())
}
