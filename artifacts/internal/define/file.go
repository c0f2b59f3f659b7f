package define

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
)

// File is a file as one project reads it: its outline, which other projects may share, and what its records define.
type File struct {
	*outline.File
	// Documents has one entry for each artifact that the file is, earliest first.
	Documents []*artifacts.Document
	// Spec is the Feature that the file specifies, or that a test document is about.
	Spec *artifacts.Item
	// Definitions are in document order.
	Definitions []*Definition

	gathered *Gathered
	// at holds the definition at each node.
	at []*Definition
	// restated holds the records that name an item defined elsewhere, where no leading ID says so.
	restated   map[outline.Node]*artifacts.Item
	duplicates map[outline.Node]bool
	// prompts holds the rows that were reported for a prompt in place of a name.
	prompts map[outline.Node]bool
}

// NewFile starts a project's reading of a file. What is wrong with it is recorded in the documents.
func NewFile(gathered *Gathered, documents []*artifacts.Document) *File {
	documents[0].Hidden = slices.Concat(gathered.Hidden, gathered.placeholders)
	return &File{
		File: gathered.File, Documents: documents, gathered: gathered,
		Definitions: make([]*Definition, 0, len(gathered.candidates)+1), at: make([]*Definition, gathered.Size()),
	}
}

// Definition is an item and the nodes that define it, from Node to Last.
type Definition struct {
	artifacts.Item
	Node, Last outline.Node
	// Token is the defining ID, or nil.
	Token *ids.Token
	// key is that of an ID with a known prefix, or empty.
	key string
}

func (d *Definition) place(node, last outline.Node, by *reading.Reading) {
	start, end := node.Start(), max(node.End(), last.End())
	d.Node, d.Last, d.At = node, last, node.Position()
	d.Text, d.Basis = node.File.Between(start, end), by.At(node.File.Range(start, end))
}

// Holds reports whether a node of the same file is part of the definition.
func (d *Definition) Holds(n outline.Node) bool {
	return d != nil && d.Node.Index() <= n.Index() && n.Index() <= d.Last.Index()
}

// DefinitionAt returns the definition that starts at a node, or nil.
func (f *File) DefinitionAt(n outline.Node) *Definition {
	if n.File != f.File {
		return nil
	}
	return f.at[n.Index()]
}

func (f *File) definesKind(n outline.Node, kind *kinds.Kind) bool {
	d := f.DefinitionAt(n)
	return d != nil && kind != nil && d.Kind == kind.ID
}

// Restated returns the item that a record names, when it is defined elsewhere, or nil.
func (f *File) Restated(n outline.Node) *artifacts.Item { return f.restated[n] }

// IsDuplicate reports whether the node is a second definition with other text.
func (f *File) IsDuplicate(n outline.Node) bool { return f.duplicates[n] }

// isDefinition is true of a first and of a second definition.
func (f *File) isDefinition(n outline.Node) bool { return f.DefinitionAt(n) != nil || f.IsDuplicate(n) }

func (f *File) restate(n outline.Node, item *artifacts.Item) {
	if f.restated == nil {
		f.restated = map[outline.Node]*artifacts.Item{}
	}
	f.restated[n] = item
}

func (f *File) markDuplicate(n outline.Node, of *artifacts.Item) {
	if f.duplicates == nil {
		f.duplicates = map[outline.Node]bool{}
	}
	f.duplicates[n] = true
	f.Documents[0].Duplicates = append(f.Documents[0].Duplicates, artifacts.Duplicate{Of: of, At: n.Position()})
}

func (f *File) hide(n outline.Node, observed, fix string) {
	f.Documents[0].Hidden = append(f.Documents[0].Hidden, artifacts.Problem{At: n.Position(), Observed: observed, Fix: fix})
}

// documentOf returns the document that an item of the kind belongs to, in a file that is several.
func (f *File) documentOf(kind *kinds.Kind) *artifacts.Document {
	return f.Documents[max(slices.Index(f.Artifacts, kind.Home), 0)]
}

// spell gives an ID as its item is to show it.
func spell(file *outline.File, token *ids.Token) string {
	return strings.ReplaceAll(file.FullSpelling(token), `\`, "")
}
