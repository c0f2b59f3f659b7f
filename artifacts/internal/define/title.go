package define

import (
	"cmp"
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// titleOf returns what a record with an ID is called.
func titleOf(record outline.Node, id *ids.Token) string {
	var title string
	switch {
	case record.IsRoot():
		title = fileTitle(record.File)
	case record.Is(records.Row), record.Is(records.Table):
		title = titleInCells(record, id)
	case record.Lead() == id:
		title = titleAfterLead(record)
	case record.HasOwn(id):
		title = aroundID(record, record.Start(), id)
	default:
		title = record.Line()
	}
	if !words.HasWord(title) {
		title = cmp.Or(record.FirstChild().Line(), title)
	}
	return strings.Trim(words.Excerpt(title), " :,")
}

func fileTitle(file *outline.File) string {
	heading := file.Root().FindChild(func(n outline.Node) bool { return n.Is(records.Heading) })
	if !heading.Exists() {
		return path.Base(file.Path)
	}
	return words.Excerpt(cmp.Or(heading.Label(), heading.Value()))
}

// titleAfterLead ends the title of "**FR-1: Title** more" where the bold does.
func titleAfterLead(record outline.Node) string {
	boldIsOpen := strings.Count(record.File.Between(record.Start(), record.ValueSpan().Start), "**") == 1
	if !boldIsOpen {
		return record.Value()
	}
	title, _, _ := strings.Cut(record.Value(), "**")
	return title
}

// aroundID takes the words after "Screen SCR-001:", and otherwise those before the ID.
func aroundID(node outline.Node, start int32, id *ids.Token) string {
	before, after := node.File.Between(min(start, id.Start), id.Start), node.File.Between(id.End, node.ValueSpan().End)
	if words.Count(before, 3) < 3 && words.HasWord(after) && !strings.ContainsAny(before, "([") {
		return strings.TrimLeft(after, " *:—–-")
	}
	return strings.TrimRight(before, " *`([—–-")
}

// titleColumn is how well a cell serves as the title of its row.
type titleColumn uint8

const (
	notATitle titleColumn = iota
	otherField
	unknownColumn
	statementColumn
	kindColumn
	nameColumn
	properNameColumn
	besideTheID
)

func titleInCells(row outline.Node, id *ids.Token) (title string) {
	best := notATitle
	for cell := range row.Children() {
		text, column := cell.Value(), titleColumnOf(cell, id)
		if column == besideTheID {
			text = aroundID(cell, cell.ValueSpan().Start, id)
		}
		saysMore := column == unknownColumn && best == unknownColumn && len(text) > len(title)
		if (column > best || saysMore) && words.HasWord(text) {
			title, best = text, column
		}
	}
	return title
}

var knownColumns = words.Fields.With(words.Kinds)

func titleColumnOf(cell outline.Node, id *ids.Token) titleColumn {
	header, kind := cell.Meaning(), cell.File.Language.Kinds.Of(id.Kind)
	cites := cell.Lead().Known() && !cell.SetOff() || cell.IsBareID()
	switch {
	case cell.HasOwn(id):
		return besideTheID
	case cites, header.Has(words.Type), outline.IsOrdinal(cell.Value()):
		return notATitle
	case kind.Has(schema.ProperName) && header.Is(kind.Word) && !header.Has(words.Statement):
		return properNameColumn
	case header.Has(words.Name):
		return nameColumn
	case header.Has(kind.Word):
		return kindColumn
	case header.Has(words.Statement):
		return statementColumn
	case !header.Meets(knownColumns):
		return unknownColumn
	}
	return otherField
}
