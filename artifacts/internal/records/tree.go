// Package records is the fourth stage of reading: every heading, row, list item and labelled line becomes the same
// thing, a node with a label or a leading ID, some text, and children. A field is a child that has a label.
package records

import (
	"iter"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
)

// Form is the way in which a node was written.
type Form uint8

// The forms of node.
const (
	Root Form = iota
	Heading
	Paragraph
	Item
	Inline // a further field on a line
	Table
	Row
	Cell
	Pair // a row of a key/value table
	Key  // of the frontmatter
	Fence
	Scenario // in a Gherkin fence
)

// None is the index of no node and no token.
const None = -1

// Node is a record or a field. Nodes stand in document order, so its descendants are those after it, up to End.
type Node struct {
	// Label is a heading's text, a field's label, or the header of a cell's column.
	Label blocks.Span
	// Text is what follows the label or the leading ID.
	Text  blocks.Span
	Table *blocks.Table
	// Start is the offset at which the node begins.
	Start       int32
	Parent, End int32
	// The node's own tokens are those from FirstToken up to EndToken. Lead is the one that leads it, or None.
	FirstToken, EndToken, Lead int32
	Form                       Form
	// Level is a heading's level, or a list item's depth.
	Level uint8
	// SetOff is true when punctuation or emphasis parts the leading ID from the text, as it does in a definition.
	SetOff bool
	Quoted bool
}

// Tree is the nodes of one file. Node 0 is the root.
type Tree struct {
	*blocks.Page
	Tokens []ids.Token
	Nodes  []Node
}

// Children yields the indexes of a node's children.
func (t *Tree) Children(n int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for child := n + 1; child < t.Nodes[n].End; child = t.Nodes[child].End {
			if !yield(child) {
				return
			}
		}
	}
}

// HasChildren reports whether anything stands under the node.
func (t *Tree) HasChildren(n int32) bool { return t.Nodes[n].End > n+1 }

// TokensOf returns the node's own tokens.
func (t *Tree) TokensOf(n int32) []ids.Token {
	return t.Tokens[t.Nodes[n].FirstToken:t.Nodes[n].EndToken]
}

// LeadOf returns the token that leads the node, or nil.
func (t *Tree) LeadOf(n int32) *ids.Token {
	if t.Nodes[n].Lead == None {
		return nil
	}
	return &t.Tokens[t.Nodes[n].Lead]
}

// Label returns the node's label as written.
func (t *Tree) Label(n int32) string { return t.Of(t.Nodes[n].Label) }

// Value returns the node's own text as written.
func (t *Tree) Value(n int32) string { return t.Of(t.Nodes[n].Text) }

// Line returns the node's own label or ID and text, as written.
func (t *Tree) Line(n int32) string {
	return t.Of(blocks.Span{Start: t.Nodes[n].Start, End: t.Nodes[n].Text.End})
}

// Whole returns the nodes from n up to end as written.
func (t *Tree) Whole(n, end int32) string {
	return t.Of(blocks.Span{Start: t.Nodes[n].Start, End: max(t.Nodes[n].Text.End, t.Nodes[end-1].Text.End)})
}

// Content returns a field's value, or else everything under it.
func (t *Tree) Content(n int32) string {
	if node := &t.Nodes[n]; node.Text.Empty() && t.HasChildren(n) && t.Nodes[n+1].Form != Inline {
		return t.Whole(n+1, node.End)
	}
	return t.Value(n)
}

// Position returns where the node begins.
func (t *Tree) Position(n int32) artifacts.Position { return t.At(t.Nodes[n].Start) }

// Spelling returns a token as written.
func (t *Tree) Spelling(token *ids.Token) string { return t.Text[token.Start:token.End] }
