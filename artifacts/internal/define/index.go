// Package define is the sixth stage of reading: of all the records that could define an item, across the project,
// one is chosen. Gather ranks the records of one file, and Choose decides among those of all files.
package define

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/names"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
)

// Index finds items by ID and by name. It is safe for concurrent use once Choose has returned it.
type Index struct {
	Kinds *kinds.Table
	Files []*File
	Items []*artifacts.Item
	// Sections and NotApplicable are those of the Project.
	Sections, NotApplicable map[artifacts.Kind]artifacts.Position

	byKey ids.Map[*artifacts.Item]
	// owned holds the items whose numbers may restart under each owner.
	owned map[ownedKey]*artifacts.Item
	// shared holds the keys that several owners use. restarts says which kinds have any.
	shared   map[string]bool
	restarts kinds.Set
	// count and names are indexed by kind.
	count  []int
	names  []*names.Set
	sorted func() []string
}

type ownedKey struct {
	owner *artifacts.Item
	key   string
}

// KindOf returns what an item's kind is like. For no item it is a kind with no habits.
func (x *Index) KindOf(item *artifacts.Item) *kinds.Kind {
	if item == nil {
		return x.Kinds.Of(artifacts.NoKind)
	}
	return x.Kinds.Of(item.Kind)
}

// Has reports whether any item of the kind is defined.
func (x *Index) Has(kind artifacts.Kind) bool { return x.count[kind] > 0 }

// Names returns the names of a kind's items, or nil when they go by ID only.
func (x *Index) Names(kind artifacts.Kind) *names.Set { return x.names[kind] }

// Find returns the item of a single ID that needs no owner, or nil.
func (x *Index) Find(token *ids.Token) *artifacts.Item {
	item, _ := x.Lookup(token.Key, token.Kind, nil)
	return item
}

// Lookup finds the item of a key. One of an owned kind is looked for under the owner first, which may be nil.
func (x *Index) Lookup(key string, kind artifacts.Kind, owner *artifacts.Item) (item *artifacts.Item, ambiguous bool) {
	if x.Kinds.Of(kind).Owned() {
		item = x.owned[ownedKey{owner, key}]
		switch {
		case item != nil:
			return item, false
		case owner != nil && x.restarts.Has(kind) && x.belongsToSpec(x.byKey.Get(key)):
			return nil, false // It is another owner's.
		case x.shared[key]:
			return nil, true
		}
	}
	item = x.byKey.Get(key)
	if item != nil {
		return item, false
	}
	// The ID may carry the code of its document: SRS-FR-1 for FR-1.
	_, bare, _ := strings.Cut(key, "-")
	item = x.byKey.Get(bare)
	if item == nil || item.Kind != kind {
		return nil, false
	}
	return item, false
}

func (x *Index) belongsToSpec(item *artifacts.Item) bool {
	return item != nil && x.KindOf(item.Parent).IsSpec()
}

// Between returns the defined keys from first to last that have as many dots as one of those two.
func (x *Index) Between(first, last string) (keys []string) {
	sorted := x.sorted()
	start, _ := slices.BinarySearchFunc(sorted, first, ids.Compare)
	for _, key := range sorted[start:] {
		if ids.Compare(key, last) > 0 {
			break
		}
		dots := strings.Count(key, ".")
		if dots == strings.Count(first, ".") || dots == strings.Count(last, ".") {
			keys = append(keys, key)
		}
	}
	return keys
}

// Matching returns the defined keys that a wildcard stands for: "FR-3XX", "FR-3." or "FR-LN-".
func (x *Index) Matching(wildcard string) []string {
	stem, number := ids.Split(wildcard)
	switch {
	case number == "" && strings.Count(stem, "-") < 2:
		return nil // "FR-*" is a way to say "the FRs", and cites none.
	case number == "", strings.HasSuffix(number, "."):
		return x.Between(wildcard+"0", wildcard+"999999999")
	}
	bound := func(digit string) string {
		return stem + strings.TrimLeft(strings.ReplaceAll(number, "X", digit), "0")
	}
	return x.Between(bound("0"), bound("9"))
}

func (x *Index) sortKeys() []string { return slices.SortedFunc(x.byKey.Keys(), ids.Compare) }

// add makes a record the definition of a new item.
func (x *Index) add(f *File, node outline.Node, kind *kinds.Kind, title string, by *reading.Reading) *Definition {
	d := f.newDefinition(node, kind, title, by)
	x.take(f, d)
	return d
}

func (f *File) newDefinition(node outline.Node, kind *kinds.Kind, title string, by *reading.Reading) *Definition {
	d := &Definition{Item: artifacts.Item{Kind: kind.ID, Title: title, Document: f.documentOf(kind)}}
	d.place(node, node.Last(), by)
	return d
}

func (x *Index) take(f *File, d *Definition) {
	f.Definitions = append(f.Definitions, d)
	x.count[d.Kind]++
}

// addAt is add for a record that is the item's and nothing else's.
func (x *Index) addAt(f *File, node outline.Node, kind *kinds.Kind, title string, by *reading.Reading) *Definition {
	d := x.add(f, node, kind, title, by)
	f.claimNode(d)
	return d
}

func (f *File) claimNode(d *Definition) {
	if f.DefinitionAt(d.Node) == nil {
		f.at[d.Node.Index()] = d
	}
}

// register lets Lookup find a definition that has a key.
func (x *Index) register(d *Definition) {
	if x.Kinds.Of(d.Kind).Owned() {
		x.owned[ownedKey{d.Parent, d.key}] = &d.Item
	}
	if x.byKey.Get(d.key) == nil {
		x.byKey.Set(d.key, &d.Item)
		return
	}
	x.shared[d.key] = true
	x.restarts.Add(d.Kind)
}
