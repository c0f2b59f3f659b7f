package define

import (
	"strings"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// findIDsOf considers the node under the ID that is its own, wherever that stands.
func (g *Gathered) findIDsOf(node outline.Node) {
	switch node.Form() {
	case records.Heading, records.Item, records.Paragraph:
		if g.mayDefine(node.Lead()) {
			g.consider(node, node.Lead(), false)
		} else {
			g.consider(node, embeddedID(node), true)
		}
	case records.Row:
		g.considerRow(node)
	case records.Scenario:
		for _, kind := range g.Language.Kinds.All {
			if kind.PartOfOwner() {
				g.consider(node, soleID(node, kind.ID), true)
			}
		}
	}
	if node.Meaning().Is(words.ID) && !node.Is(records.Cell) && node.IsBareID() {
		g.considerIDField(node)
	}
}

func (g *Gathered) considerRow(row outline.Node) {
	cell := idCell(row)
	if !cell.Exists() {
		g.consider(row, embeddedID(row.FirstChild()), true)
		return
	}
	lead, tokens := cell.Lead(), cell.IDs()
	if lead.Is(ids.Struck) {
		// One row may retire several IDs.
		for n := range tokens {
			if tokens[n].Is(ids.Struck) {
				g.consider(row, &tokens[n], false)
			}
		}
		return
	}
	last := &tokens[len(tokens)-1]
	isListOfIDs := !cell.SetOff() && last != lead && !last.Is(ids.InMarkup)
	if !isListOfIDs {
		g.consider(row, lead, false)
	}
}

// idColumn is how surely a cell that an ID leads holds the row's own ID.
type idColumn uint8

const (
	notTheID idColumn = iota
	firstColumn
	headedByKindAndID
	ofTheSectionsKind
	headedByID
)

// idCell returns the cell whose ID is the row's own, or None.
func idCell(row outline.Node) outline.Node {
	best, bestColumn, first := outline.None, notTheID, true
	for cell := range row.Children() {
		isNumbering := outline.IsOrdinal(cell.Value())
		if cell.Lead() == nil && isIDHeader(cell.Meaning()) && !isNumbering {
			return outline.None // A blank ID cell makes a row with no ID, whatever its other cells cite.
		}
		if column := idColumnOf(cell, first); column > bestColumn {
			best, bestColumn = cell, column
		}
		first = cell == row.FirstChild() && isNumbering
	}
	return best
}

func isIDHeader(header *words.Meaning) bool {
	return header.Is(words.ID) && !header.Meets(words.Kinds) && !header.Has(words.Link)
}

var citingHeaders = words.Of(words.Dependencies, words.Link, words.Note)

// idColumnOf takes the cell after a row number as the first.
func idColumnOf(cell outline.Node, first bool) idColumn {
	switch {
	case cell.Lead() == nil:
		return notTheID
	case isIDHeader(cell.Meaning()):
		return headedByID
	case cell.Lead().Foreign():
		return foreignIDColumn(cell, first)
	}
	header, kind := cell.Meaning(), cell.File.Language.Kinds.Of(cell.Lead().Kind)
	standsAlone := !header.Meets(citingHeaders) && cell.IsBareID()
	switch {
	case cell.Place().Near.Has(kind.Word) && (first || standsAlone):
		return ofTheSectionsKind
	case header.Has(words.ID) && header.Has(kind.Word) && cell.File.Is(kind.Home):
		return headedByKindAndID
	case first:
		return firstColumn
	}
	return notTheID
}

// foreignIDColumn is for an unknown prefix, such as that of a Component. An FR's ID is never one.
func foreignIDColumn(cell outline.Node, first bool) idColumn {
	header, section := cell.Meaning(), cell.Place().Near
	namesOtherKind := header.Meets(words.Kinds) && !header.Meets(section)
	mayHaveAnyID := section.Meets(words.Kinds) && !section.Has(words.Functional)
	switch {
	case header.Has(words.ID) && !namesOtherKind && mayHaveAnyID:
		return headedByKindAndID
	case first && (!namesOtherKind || section.Empty()):
		return firstColumn
	}
	return notTheID
}

// considerIDField reads "ID: FR-001" as the ID of the file, heading, list item or key/value table that it stands in.
func (g *Gathered) considerIDField(field outline.Node) {
	id, record := &field.IDs()[0], field.Parent()
	if field.Is(records.Key) {
		if record.IsRoot() && g.Is(g.Language.Kinds.Of(id.Kind).Home) && !g.Is(artifacts.FeatureSpec) {
			g.consider(record, id, false)
		}
		return
	}
	if isOnlyTableOfHeading(record) {
		record = record.Parent()
	}
	hasID := record.Lead() != nil || len(g.candidates) > 0 && g.candidates[len(g.candidates)-1].node == record
	if !hasID && !record.IsRoot() {
		g.consider(record, id, false)
	}
}

func isOnlyTableOfHeading(table outline.Node) bool {
	heading := table.Parent()
	// "Story: Return a ticket" heads one item, and "Stories" a section.
	headsSection := heading.Meaning().Meets(words.Kinds) && !strings.Contains(heading.Label(), ": ")
	if !table.Is(records.Table) || !heading.Is(records.Heading) || headsSection {
		return false
	}
	return !heading.AnyChild(func(other outline.Node) bool { return other.Is(records.Table) && other != table })
}

// embeddedID finds an ID that does not lead: "Courier (AT-001)", "Pages load in 1 s - NFR-001", "Screen SCR-001: Scan".
func embeddedID(node outline.Node) *ids.Token {
	tokens := node.IDs()
	for n := range tokens {
		id := &tokens[n]
		if !isExpectedAt(node, id) {
			continue
		}
		if soleID(node, id.Kind) == id && isAttached(node, id) {
			return id
		}
		break
	}
	return nil
}

// isExpectedAt is true of an ID in the section of its kind, or in a heading of its kind's document.
func isExpectedAt(node outline.Node, id *ids.Token) bool {
	if id.Foreign() || id.Is(ids.InMarkup|ids.Loose) || node.IsTitle() || isLineOfItsKind(node, id) {
		return false
	}
	kind := node.File.Language.Kinds.Of(id.Kind)
	return node.Around().Has(kind.Word) || node.Is(records.Heading) && node.File.Is(kind.Home)
}

// isLineOfItsKind is true of a bullet inside an FR, where "(FR-2)" cites a neighbour.
func isLineOfItsKind(node outline.Node, id *ids.Token) bool {
	if !node.Around().InRecord || node.Is(records.Heading) {
		return false
	}
	for above := range node.Ancestors() {
		if lead := above.Lead(); lead.Known() {
			return lead.Kind == id.Kind && !strings.HasPrefix(id.Key, lead.Key+".")
		}
	}
	return false
}

var introductions = words.Kinds.With(words.Of(words.Statement))

// isAttached is true of an ID in brackets, after a closing dash, or after only the word for its kind.
func isAttached(node outline.Node, id *ids.Token) bool {
	before := strings.TrimRight(node.File.Between(node.Start(), id.Start), " *_`")
	after := strings.TrimLeft(node.File.Between(id.End, node.ValueSpan().End), " *_`")
	inLabel := id.End <= node.LabelSpan().End
	if node.Is(records.Paragraph) && !inLabel {
		return false
	}
	mark, _ := utf8.DecodeLastRuneInString(before)
	switch {
	case mark == '(' && strings.HasPrefix(after, ")"),
		mark == '[' && strings.HasPrefix(after, "]") && !strings.HasPrefix(after, "]("),
		strings.ContainsRune("-—–", mark) && !words.HasWord(after):
		return true
	}
	return inLabel && node.File.Language.Mean(before, introductions).Rest == 0
}

// soleID returns the node's ID of a kind when it has only one, however often that is repeated.
func soleID(node outline.Node, kind artifacts.Kind) (found *ids.Token) {
	tokens := node.IDs()
	for n := range tokens {
		id := &tokens[n]
		switch {
		case id.Kind != kind || id.Is(ids.InMarkup):
		case found == nil && id.Single():
			found = id
		case found == nil || id.Key != found.Key:
			return nil
		}
	}
	return found
}
