package outline

import (
	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Start is the offset at which the node begins.
func (n Node) Start() int32 { return n.raw().Start }

// End is the offset at which the node and all under it end.
func (n Node) End() int32 { return max(n.raw().Text.End, n.Last().raw().Text.End) }

// LabelSpan is where Label stands.
func (n Node) LabelSpan() blocks.Span { return n.raw().Label }

// ValueSpan is where Value stands.
func (n Node) ValueSpan() blocks.Span { return n.raw().Text }

// Label is a heading's text, a field's label, or the header of a cell's column.
func (n Node) Label() string { return n.File.tree.Of(n.raw().Label) }

// HasLabel is false of a record that an ID leads.
func (n Node) HasLabel() bool { return !n.raw().Label.Empty() }

// Value is what follows the label or the leading ID.
func (n Node) Value() string { return n.File.tree.Of(n.raw().Text) }

// HasValue is false of a heading, a row, and a label that stands alone.
func (n Node) HasValue() bool { return !n.raw().Text.Empty() }

// Line is the node's own label or ID and its value, as written.
func (n Node) Line() string { return n.File.Between(n.Start(), n.raw().Text.End) }

// Whole is the node and all under it, as written.
func (n Node) Whole() string { return n.File.Between(n.Start(), n.End()) }

// Body is all that stands under the node, as written.
func (n Node) Body() string {
	if !n.HasChildren() {
		return ""
	}
	return n.File.Between(n.FirstChild().Start(), max(n.FirstChild().raw().Text.End, n.Last().raw().Text.End))
}

// Content is a field's value, or else all that stands under it.
func (n Node) Content() string {
	if n.HasValue() || n.FirstChild().Is(records.Inline) {
		return n.Value()
	}
	return n.Body()
}

// Lead returns the ID that leads the node, or nil.
func (n Node) Lead() *ids.Token { return n.File.tree.LeadOf(n.index) }

// SetOff is true when punctuation or emphasis parts the leading ID from the text, as it does in a definition.
func (n Node) SetOff() bool { return n.raw().SetOff }

// IDs returns the node's own tokens.
func (n Node) IDs() []ids.Token { return n.File.tree.Tokens[n.raw().FirstToken:n.raw().EndToken] }

// AllIDs returns the tokens of the node and of all under it.
func (n Node) AllIDs() []ids.Token {
	return n.File.tree.Tokens[n.raw().FirstToken:n.Last().raw().EndToken]
}

// HasOwn reports whether the token is one of the node's own.
func (n Node) HasOwn(token *ids.Token) bool {
	own := n.IDs()
	return len(own) > 0 && token.Start >= own[0].Start && token.Start <= own[len(own)-1].Start
}

// IsBareID reports whether the node's value is one ID and nothing else.
func (n Node) IsBareID() bool {
	value := n.ValueSpan()
	for _, token := range n.IDs() {
		if !token.Is(ids.InMarkup) {
			return token.Start >= value.Start && !words.HasWord(n.File.Between(value.Start, token.Start)) && !words.HasWord(n.File.Between(token.End, value.End))
		}
	}
	return false
}

// Columns counts the columns of the header of a table or row. It is 0 when there is no header.
func (n Node) Columns() int { return len(n.table().Header) }

var noTable = &blocks.Table{}

func (n Node) table() *blocks.Table {
	if n.raw().Table == 0 {
		return noTable
	}
	return n.File.tree.Tables[n.raw().Table-1]
}

// Header is equal for the rows under the same header, in whichever table.
func (n Node) Header() string {
	if n.Columns() == 0 {
		return ""
	}
	header := n.table().Header
	return words.Fold(n.File.Between(header[0].Start, header[len(header)-1].End))
}

// IsKeyValueTable is true of a table that holds one record's fields.
func (n Node) IsKeyValueTable() bool { return n.Is(records.Table) && n.FirstChild().Is(records.Pair) }

// IsInsideCell is true of a labelled value inside a cell, whose text the cell's value holds too.
func (n Node) IsInsideCell() bool { return n.Is(records.Inline) && n.Parent().Is(records.Cell) }

var fieldWords = words.Fields.With(words.Kinds)

// IsField is true of a line whose label is a known one, and of a key/value table.
func (n Node) IsField() bool {
	return n.IsKeyValueTable() || n.Meaning().Rest == 0 && n.Meaning().Meets(fieldWords) && !n.Is(records.Heading)
}

// HasFields reports whether a field stands right under the node.
func (n Node) HasFields() bool { return n.AnyChild(Node.IsField) }
