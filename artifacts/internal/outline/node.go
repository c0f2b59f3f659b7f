package outline

import (
	"iter"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
)

// Node is a record or a field of a file. Nodes can be compared, and used as keys.
type Node struct {
	File  *File
	index int32
}

// None is no node. It has no text, meaning or children, so a chain such as n.FirstChild().Meaning() needs no guard.
var None = Node{File: &File{
	tree:  &records.Tree{Page: &blocks.Page{}, Nodes: []records.Node{{Form: records.Nothing, Parent: records.None, End: 1, Lead: records.None}}},
	roles: []role{{noMeaning, nowhere}}, title: records.None,
}}

func (n Node) raw() *records.Node { return &n.File.tree.Nodes[n.index] }

// at returns the node with an index, or None when that is not before the limit.
func (n Node) at(index, limit int32) Node {
	if index < 0 || index >= limit {
		return None
	}
	return Node{n.File, index}
}

// Exists is false of None.
func (n Node) Exists() bool { return n != None }

// Index is the node's place in the file, in document order.
func (n Node) Index() int { return int(n.index) }

// Form is the way in which the node was written.
func (n Node) Form() records.Form { return n.raw().Form }

// Is reports whether the node has the form.
func (n Node) Is(form records.Form) bool { return n.raw().Form == form }

// IsRoot is true of the node that stands for the whole file.
func (n Node) IsRoot() bool { return n.Is(records.Root) }

// IsTitle is true of the heading that names the document.
func (n Node) IsTitle() bool { return n.index == n.File.title }

// Level is a heading's level, or a list item's depth.
func (n Node) Level() int { return int(n.raw().Level) }

// Quoted is true inside a block quote.
func (n Node) Quoted() bool { return n.raw().Quoted }

// Parent is None for the root.
func (n Node) Parent() Node { return n.at(n.raw().Parent, n.index) }

// HasChildren reports whether anything stands under the node.
func (n Node) HasChildren() bool { return n.raw().End > n.index+1 }

// FirstChild may be None.
func (n Node) FirstChild() Node { return n.at(n.index+1, n.raw().End) }

// NextSibling may be None.
func (n Node) NextSibling() Node { return n.at(n.raw().End, n.Parent().raw().End) }

// PreviousSibling may be None.
func (n Node) PreviousSibling() Node {
	before := n.at(n.index-1, n.index)
	for before.Exists() && before.Parent() != n.Parent() {
		before = before.Parent()
	}
	return before
}

// Next is the node after this one in document order: its first child if it has one. It may be None.
func (n Node) Next() Node { return n.at(n.index+1, int32(n.File.Size())) }

// Last is the last node under this one, or else the node itself.
func (n Node) Last() Node { return Node{n.File, n.raw().End - 1} }

// Size counts the node and all that stand under it.
func (n Node) Size() int { return int(n.raw().End - n.index) }

// Holds reports whether the other node is this one or stands under it.
func (n Node) Holds(other Node) bool {
	return other.File == n.File && other.index >= n.index && other.index < n.raw().End
}

// Children yields the nodes right under this one.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		nodes := n.File.tree.Nodes
		for child := n.index + 1; child < nodes[n.index].End; child = nodes[child].End {
			if !yield(Node{n.File, child}) {
				return
			}
		}
	}
}

// Descendants yields all that stands under the node, in document order.
func (n Node) Descendants() iter.Seq[Node] { return n.File.run(n.index+1, n.raw().End) }

// Through yields the nodes from this one to the last, both included, in document order.
func (n Node) Through(last Node) iter.Seq[Node] { return n.File.run(n.index, last.index+1) }

func (f *File) run(first, end int32) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for index := first; index < end; index++ {
			if !yield(Node{f, index}) {
				return
			}
		}
	}
}

// Ancestors yields the nodes above this one, nearest first, without the root.
func (n Node) Ancestors() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for above := n.Parent(); above.index > 0; above = above.Parent() {
			if !yield(above) {
				return
			}
		}
	}
}

// Walk visits the descendants in document order. A visit that returns true has dealt with what stands under its node.
func (n Node) Walk(visit func(Node) (dealtWith bool)) {
	for index := n.index + 1; index < n.raw().End; index++ {
		if visit(Node{n.File, index}) {
			index = n.File.tree.Nodes[index].End - 1
		}
	}
}

// FindChild returns the first child that passes a test, or None.
func (n Node) FindChild(passes func(Node) bool) Node {
	for child := range n.Children() {
		if passes(child) {
			return child
		}
	}
	return None
}

// AnyChild reports whether some child passes a test.
func (n Node) AnyChild(passes func(Node) bool) bool { return n.FindChild(passes).Exists() }

// Position returns the line on which the node begins.
func (n Node) Position() artifacts.Position { return n.File.At(n.Start()) }

// Range returns where the node and all under it stand in the file as it was saved.
func (n Node) Range() artifacts.Range { return n.File.Range(n.Start(), n.End()) }
