// Package define is the sixth stage of reading: of all the records that could define an item, across the project,
// one is chosen.
package define

import (
	"slices"
	"sort"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
)

// File is a file with the records that define items.
type File struct {
	*roles.File
	// Feature is the Feature that the file specifies, or that a test document is about.
	Feature *artifacts.Item
	// Definitions are in document order.
	Definitions []*Definition
	// at holds the definition at each node.
	at []*Definition
	// restated holds the records that name an item defined elsewhere, where no leading ID says so.
	restated   map[int32]*artifacts.Item
	duplicates map[int32]bool
	featureKey string
	candidates []candidate
}

// Definition is an item and the nodes that define it.
type Definition struct {
	artifacts.Item
	Node, End int32
	// Token is the defining ID, or None.
	Token int32
	key   string
}

// DefinitionAt returns the definition that starts at a node, or nil.
func (f *File) DefinitionAt(n int32) *Definition { return f.at[n] }

// Restated returns the item that a record names, when it is defined elsewhere, or nil.
func (f *File) Restated(n int32) *artifacts.Item { return f.restated[n] }

// IsDuplicate reports whether the node is a second definition with other text.
func (f *File) IsDuplicate(n int32) bool { return f.duplicates[n] }

func (f *File) restate(n int32, item *artifacts.Item) {
	if f.restated == nil {
		f.restated = map[int32]*artifacts.Item{}
	}
	f.restated[n] = item
}

// Index finds items by ID and by name. It is safe for concurrent use once Choose has returned it.
type Index struct {
	Files []*File
	Items []*artifacts.Item
	// Sections and NotApplicable are those of the Project.
	Sections, NotApplicable map[artifacts.Kind]artifacts.Position

	byKey map[string]*artifacts.Item
	// owned holds the ACs and TCs, whose numbers may restart under each owner.
	owned map[ownedKey]*artifacts.Item
	// shared holds the keys that several owners use. restarts says which kinds have any.
	shared   map[string]bool
	restarts [artifacts.TC + 1]bool
	count    [artifacts.TC + 1]int
	names    [artifacts.TC + 1]*Names
	sorted   func() []string
}

type ownedKey struct {
	owner *artifacts.Item
	key   string
}

// Has reports whether any item of the kind is defined.
func (x *Index) Has(kind artifacts.Kind) bool { return x.count[kind] > 0 }

// Names returns the names of a kind's items, or nil when they go by ID only.
func (x *Index) Names(kind artifacts.Kind) *Names { return x.names[kind] }

// Lookup finds the item of a key. An AC or TC is looked for under the owner first, which may be nil.
func (x *Index) Lookup(key string, kind artifacts.Kind, owner *artifacts.Item) (item *artifacts.Item, ambiguous bool) {
	if kind == artifacts.AC || kind == artifacts.TC {
		if item := x.owned[ownedKey{owner, key}]; item != nil {
			return item, false
		}
		if item = x.byKey[key]; owner != nil && x.restarts[kind] && item != nil && item.Parent != nil && item.Parent.Kind == artifacts.Feature {
			return nil, false
		}
		if x.shared[key] {
			return nil, true
		}
	}
	if item = x.byKey[key]; item == nil {
		// The ID may carry the code of its document: SRS-FR-1 for FR-1.
		if _, bare, _ := strings.Cut(key, "-"); x.byKey[bare] != nil && x.byKey[bare].Kind == kind {
			return x.byKey[bare], false
		}
	}
	return item, false
}

// Between returns the defined keys from first to last that have as many dots as one of those two.
func (x *Index) Between(first, last string) []string {
	sorted := x.sorted()
	var keys []string
	for n := sort.Search(len(sorted), func(n int) bool { return ids.Compare(sorted[n], first) >= 0 }); n < len(sorted) && ids.Compare(sorted[n], last) <= 0; n++ {
		if dots := strings.Count(sorted[n], "."); dots == strings.Count(first, ".") || dots == strings.Count(last, ".") {
			keys = append(keys, sorted[n])
		}
	}
	return keys
}

// Matching returns the defined keys that a wildcard stands for: "FR-3XX", "FR-3." or "FR-LN-".
func (x *Index) Matching(wildcard string) []string {
	stem, number := ids.Split(wildcard)
	switch {
	case number == "":
		if strings.Count(stem, "-") < 2 {
			return nil
		}
		return x.Between(stem+"0", stem+"999999999")
	case strings.HasSuffix(number, "."):
		return x.Between(wildcard+"0", wildcard+"999999999")
	}
	bound := func(digit string) string {
		return stem + strings.TrimLeft(strings.ReplaceAll(number, "X", digit), "0")
	}
	return x.Between(bound("0"), bound("9"))
}

func (x *Index) sortKeys() []string {
	keys := make([]string, 0, len(x.byKey))
	for key := range x.byKey {
		keys = append(keys, key)
	}
	slices.SortFunc(keys, ids.Compare)
	return keys
}
