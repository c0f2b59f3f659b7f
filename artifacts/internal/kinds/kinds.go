// Package kinds is a schema in the form that the reader asks. The reader asks what a kind is like, never which it is.
package kinds

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Kind is a schema.Kind with its names looked up. A relative that it does not have is nil.
type Kind struct {
	ID           artifacts.Kind
	Name         string
	Home, AlsoIn artifacts.Artifact
	Prefixes     []string
	Word         words.Concept
	// OwnWord is empty, or tells the kind from its Twin, which has the same Word.
	OwnWord words.Set
	Twin    *Kind
	Naming  schema.Naming
	Scope   schema.Scope
	Facts   []schema.Fact
	Labels  []string

	Owners []*Kind
	// Member is the kind that is GroupedBy this one.
	GroupedBy, Member *Kind
	ListedAfter       *Kind
	// Borrower is the kind whose section gives this kind's prefix another meaning.
	Borrower *Kind
	// Answer is the first kind that links to this one.
	Answer *Kind

	habits schema.Habit
	// Upstream holds the kinds that it links to, and Neighbours those that link to it as well.
	Upstream, Neighbours Set
	// AtMostOne holds the upstream kinds of which it may link only one item.
	AtMostOne Set
	// under is indexed by the upstream kind. It is nil but for a spec.
	under []words.Concept
}

// Has reports whether the kind has any of the habits.
func (k *Kind) Has(habits schema.Habit) bool { return k.habits&habits != 0 }

// Unnumbered reports whether a record of its section can be an item with no ID.
func (k *Kind) Unnumbered() bool { return k.Naming == schema.ByName || k.Naming == schema.BySentence }

// HasNames reports whether its items can be found by name.
func (k *Kind) HasNames() bool { return k.Unnumbered() || k.Has(schema.ProperName) }

// Owned reports whether its numbers may restart under each owner.
func (k *Kind) Owned() bool { return len(k.Owners) > 0 }

// PartOfOwner reports whether an item is nothing without its owner, as an AC is.
func (k *Kind) PartOfOwner() bool { return k.Naming == schema.ByPosition }

// IsGroup reports whether each item of some other kind belongs to one item of this kind, as to a Module.
func (k *Kind) IsGroup() bool { return k.Member != nil }

// IsSpec reports whether each item is a whole document, which links only under certain labels, as a Feature does.
func (k *Kind) IsSpec() bool { return len(k.under) > 0 }

// LinksUnder returns the word for the label under which a spec links to a kind.
func (k *Kind) LinksUnder(to artifacts.Kind) (word words.Concept, links bool) {
	if !k.IsSpec() || !k.Upstream.Has(to) {
		return noWord, false
	}
	return k.under[to], true
}

// Asks reports whether the fact is read for its items.
func (k *Kind) Asks(fact schema.Fact) bool { return slices.Contains(k.Facts, fact) }

// Set is a set of kinds.
type Set uint64

// mostKinds is what a Set can hold beside NoKind.
const mostKinds = 63

// Has reports whether the kind is in the set.
func (s Set) Has(kind artifacts.Kind) bool { return s&(1<<kind) != 0 }

// All yields the kinds of the set in order.
func (s Set) All() iter.Seq[artifacts.Kind] {
	return func(yield func(artifacts.Kind) bool) {
		for rest := uint64(s); rest != 0; rest &= rest - 1 {
			if !yield(artifacts.Kind(bits.TrailingZeros64(rest))) {
				return
			}
		}
	}
}

// Add puts a kind in the set.
func (s *Set) Add(kind artifacts.Kind) { *s |= 1 << kind }

// Remove takes a kind out of the set.
func (s *Set) Remove(kind artifacts.Kind) { *s &^= 1 << kind }

// Table is the kinds of one project.
type Table struct {
	Schema *artifacts.Schema
	// All has every kind in the schema's order, and ByName those that a field may cite in words.
	All, ByName []*Kind
	// WordsOfNamed holds the word of each kind that HasNames.
	WordsOfNamed words.Set
	// Spec is the kind of which each file of its home is one item, and Record that of which a decision record is.
	Spec, Record *Kind
	// Headings are the phrases of the kinds that the table of words has no row for.
	Headings map[words.Concept][]string
	byID     []*Kind
}

// Of returns a kind. For NoKind it is one with no habits and no links.
func (t *Table) Of(kind artifacts.Kind) *Kind { return t.byID[kind] }

// Named returns the kind with this name. Where there is none, it is that of NoKind.
func (t *Table) Named(name string) *Kind { return t.Of(t.Schema.Named(name)) }

// Count is one more than the greatest kind, so that a slice of that length can be indexed by kind.
func (t *Table) Count() int { return len(t.byID) }
