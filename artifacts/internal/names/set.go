// Package names takes the names of records apart, and finds items by name.
package names

import (
	"iter"
	"maps"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Set finds the items of one kind by name, without regard to case, spacing or emphasis.
type Set struct {
	items  map[string]*artifacts.Item
	sorted func() []string
	// initials marks the first byte of each key, which turns most words away without a search.
	initials [256]bool
}

// NewSet makes an empty set of names. None can be added after the first Find.
func NewSet() *Set {
	names := &Set{items: map[string]*artifacts.Item{}}
	names.sorted = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(names.items)) })
	return names
}

// Add gives the item a name, unless another has it already.
func (s *Set) Add(name string, item *artifacts.Item) {
	if key := words.NameKey(name); key != "" && s.items[key] == nil {
		s.items[key], s.initials[key[0]] = item, true
	}
}

// Get returns the item with exactly that name, or nil.
func (s *Set) Get(name string) *artifacts.Item {
	if s == nil || name == "" {
		return nil
	}
	return s.items[string(words.AppendNameKey(make([]byte, 0, 48), name))]
}

// Found is a name in a text.
type Found struct {
	Start, End int
	Item       *artifacts.Item
}

const mostNameParts = 24

// Find yields the longest name, or its plural, at each word of the text.
func (s *Set) Find(text string) iter.Seq[Found] {
	return func(yield func(Found) bool) {
		if s == nil {
			return
		}
		start, end := words.NextWord(text, 0)
		if item := s.whole(text); item != nil {
			yield(Found{start, len(strings.TrimRight(text, " .")), item})
			return
		}
		for ; start < end; start, end = words.NextWord(text, end) {
			item, length := s.longestAt(text[start:])
			if item == nil {
				continue
			}
			end = start + length
			if !yield(Found{start, end, item}) {
				return
			}
		}
	}
}

// whole is a quick way for most fields, which are one name.
func (s *Set) whole(text string) *artifacts.Item {
	if len(text) >= 64 || strings.ContainsAny(text, ",(~*`<") {
		return nil
	}
	return s.Get(text)
}

func (s *Set) longestAt(text string) (item *artifacts.Item, length int) {
	key, parts := make([]byte, 0, 64), 0
	for start, end := range words.Parts(text) {
		if parts == mostNameParts || parts > 0 && !s.hasStart(key) {
			break
		}
		key, parts = words.AppendPart(key, text[start:end]), parts+1
		if !s.initials[key[0]] {
			break
		}
		endsWord := words.WordEnd(text[:min(len(text), end+4)], end) == end
		if found := s.singularOrPlural(key); found != nil && endsWord {
			item, length = found, end
		}
	}
	return item, length
}

// hasStart reports whether some name's key starts with this one.
func (s *Set) hasStart(key []byte) bool {
	sorted := s.sorted()
	next := sort.Search(len(sorted), func(n int) bool { return sorted[n] >= string(key) })
	return next < len(sorted) && strings.HasPrefix(sorted[next], string(key))
}

func (s *Set) singularOrPlural(key []byte) *artifacts.Item {
	item := s.items[string(key)]
	if item == nil && key[len(key)-1] == 's' {
		return s.items[string(key[:len(key)-1])]
	}
	return item
}

// Empty reports whether no item has a name.
func (s *Set) Empty() bool { return len(s.items) == 0 }

// Named returns the item that the text of a heading or cell names, or nil.
func (s *Set) Named(name Name) *artifacts.Item {
	item := s.Get(name.Text)
	for n := 0; item == nil && n < len(name.Aliases); n++ {
		item = s.Get(name.Aliases[n])
	}
	return item
}
