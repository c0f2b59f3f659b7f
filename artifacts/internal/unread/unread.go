// Package unread lists the labels, columns and sections of a file that no reading understood. When no item has what a
// check asks for, that may be where it is, so the check asks a person and does not block.
package unread

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/links"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/tas"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// The first few values of a label show what it names.
const mostSampled = 20

type key struct {
	label *words.Meaning
	of    artifacts.Kind
}

type finder struct {
	*links.File
	// restated is made when the first unknown label needs it.
	restated map[outline.Node]*artifacts.Item
	found    []artifacts.Unread
	seen     map[key]*sample
}

type sample struct{ index, count int }

// In returns them in the order of the file, each label once for each kind.
func In(file *links.File) []artifacts.Unread {
	if file.IsADR {
		return nil
	}
	f := &finder{File: file}
	for node := range file.Root().Descendants() {
		if isUnknown(node) && f.itemAt(node) == nil {
			f.add(node)
		} else if kind := f.kindNotFoundIn(node); kind != artifacts.NoKind {
			f.found = append(f.found, artifacts.Unread{At: node.Position(), LastLine: f.At(node.End()).Line, Label: words.Excerpt(node.Label()), Value: words.Excerpt(node.Content()), For: kind})
		}
	}
	return f.found
}

var saysNothing = words.Of(words.Filler, words.Diagram, words.ContextAlone)

// isUnknown is true of a heading with an ID of no known kind, and of a label that has no word of ours,
// or more words of its own than a field may have.
func isUnknown(node outline.Node) bool {
	if node.Is(records.Heading) && node.Lead().Foreign() {
		return !node.IsTitle() && !node.Place().InAside()
	}
	if !node.HasLabel() || node.IsTitle() || node.Is(records.Fence) {
		return false
	}
	if node.Is(records.Cell) && node == node.Parent().FirstChild() && (outline.IsOrdinal(node.Value()) || node.IsBareID()) {
		return false // It only numbers its row.
	}
	label := node.Meaning()
	isSection := node.Is(records.Heading) && !node.Around().InRecord
	return !node.Place().InAside() && (label.Without(saysNothing).Empty() || label.Rest > 1 && !isSection)
}

// kindNotFoundIn returns the kind whose section a heading is, when that says something and the kind has no item.
func (f *finder) kindNotFoundIn(node outline.Node) artifacts.Kind {
	if !node.Is(records.Heading) || !node.Meaning().Meets(words.Kinds) {
		return artifacts.NoKind
	}
	// A shorter text only says that there is nothing yet.
	const fewestWords = 8
	for _, kind := range f.Index.Kinds.ByName {
		isItsSection := kind.Unnumbered() && !f.Index.Has(kind.ID) && f.Is(kind.Home) && node.Meaning().Has(kind.Word) && !node.Around().InRecord
		if isItsSection && f.Language.Filled(node.Content()) && words.Count(node.Content(), fewestWords) == fewestWords {
			return kind.ID
		}
	}
	return artifacts.NoKind
}

// itemAt returns the item that a node defines or speaks for, or nil.
func (f *finder) itemAt(node outline.Node) *artifacts.Item {
	if d := f.DefinitionAt(node); d != nil {
		return &d.Item
	}
	if f.restated == nil {
		f.restated = make(map[outline.Node]*artifacts.Item, len(f.Restatements))
		for _, restatement := range f.Restatements {
			f.restated[restatement.Node] = restatement.Item
		}
	}
	return f.restated[node]
}

func (f *finder) kindAround(node outline.Node) artifacts.Kind {
	for above := node.Parent(); above.Exists(); above = above.Parent() {
		if item := f.itemAt(above); item != nil {
			return item.Kind
		}
	}
	return artifacts.NoKind
}

func (f *finder) add(node outline.Node) {
	id := key{node.Meaning(), f.kindAround(node)}
	if f.seen[id] == nil {
		if f.seen == nil {
			f.seen = map[key]*sample{}
		}
		f.seen[id] = &sample{index: len(f.found)}
		f.found = append(f.found, artifacts.Unread{At: node.Position(), LastLine: f.At(node.End()).Line, Label: words.Excerpt(cmp.Or(node.Label(), node.Line())), Value: words.Excerpt(node.Content()), Of: id.of})
	}
	seen := f.seen[id]
	seen.count++
	if seen.count > mostSampled {
		return
	}
	unread := &f.found[seen.index]
	unread.IsList = unread.IsList || node.Is(records.Cell)
	unread.InVersions = unread.InVersions || node.Place().InChangelog() && node.Is(records.Cell) && !saysWhatChanged(node) && tas.MayBeSignOff(node)
	f.noteNames(unread, node)
	f.noteShape(unread, node, seen.count == 1)
	// A section further down is listed by itself, unless it may be one entry of this list.
	node.Walk(func(part outline.Node) bool {
		unread.IsList = unread.IsList || isPartOfList(part) || isBoldLed(part)
		unread.InVersions = unread.InVersions || part.Meaning().Has(words.SignOff)
		f.noteNames(unread, part)
		return part.Is(records.Heading) && !f.mayBeEntry(node, part)
	})
}

// saysWhatChanged is true of the column that every changelog has, and that holds no sign-off.
func saysWhatChanged(cell outline.Node) bool {
	label := strings.ToLower(cell.Label())
	return !strings.Contains(label, " by") && (strings.Contains(label, "change") || strings.Contains(label, "thay đổi"))
}

func isPartOfList(node outline.Node) bool {
	return node.Is(records.Row) || node.Is(records.Pair) || node.Is(records.Item) || node.Is(records.Heading)
}

// mayBeEntry is true of a heading right under the section that has fields, and is no item or section that we know.
func (f *finder) mayBeEntry(section, heading outline.Node) bool {
	return heading.Parent() == section && heading.HasFields() && f.itemAt(heading) == nil && !heading.Meaning().Meets(words.Sections)
}

func isBoldLed(node outline.Node) bool {
	return node.Is(records.Paragraph) && (strings.HasPrefix(node.Line(), "**") || node.Lead() != nil)
}

func (f *finder) noteNames(unread *artifacts.Unread, node outline.Node) {
	note := func(kind artifacts.Kind) {
		if !slices.Contains(unread.Names, kind) {
			unread.Names = append(unread.Names, kind)
		}
	}
	for _, token := range node.IDs() {
		note(token.Kind)
	}
	for _, kind := range f.Index.Kinds.ByName {
		for range f.Index.Names(kind.ID).Find(node.Line()) {
			note(kind.ID)
			break
		}
	}
}
