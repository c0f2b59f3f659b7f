// Package records is the fourth stage of reading: every heading, row, list item and labelled line becomes the same
// thing, a node with a label or a leading ID, some text, and children. A field is a child that has a label.
package records

import (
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
	Nothing  // of the node that stands for no node
)

// None is the index of no node and no token.
const None = -1

// Node is a record or a field. Nodes stand in document order, so its descendants are those after it, up to End.
type Node struct {
	// Label is a heading's text, a field's label, or the header of a cell's column.
	Label blocks.Span
	// Text is what follows the label or the leading ID.
	Text blocks.Span
	// Table is one more than the place in Tree.Tables of the table of a Table or Row node. With no pointer in it, the
	// garbage collector need not look at a node.
	Table int32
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

// Tree is the nodes of one file. Node 0 is the root. Later stages see it through outline.Node.
type Tree struct {
	*blocks.Page
	Tokens []ids.Token
	Nodes  []Node
	Tables []*blocks.Table
}

// LeadOf returns the token that leads the node, or nil.
func (t *Tree) LeadOf(n int32) *ids.Token {
	if t.Nodes[n].Lead == None {
		return nil
	}
	return &t.Tokens[t.Nodes[n].Lead]
}
