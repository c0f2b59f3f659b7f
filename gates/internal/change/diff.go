// Package change compares a project with its base revision: which items differ, and what the checks no longer examine.
package change

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/trace"
)

// Diff pairs the items of a base revision with those of today.
type Diff struct {
	Base, Head *artifacts.Project
	// Added and Reworded hold items of today, and Removed items of the base.
	Added, Reworded, Removed []*artifacts.Item
	Amended                  []Amendment
	// edited marks the files of today that the base lacks, or has with other bytes.
	edited map[string]bool
	// before and after are indexed by Item.Index.
	before, after []*artifacts.Item
	headDocuments map[string]*artifacts.Document
}

// Compare needs both projects to have their Wording.
func Compare(base, head *artifacts.Project) *Diff {
	d := &Diff{Base: base, Head: head, before: make([]*artifacts.Item, len(head.Items)), after: make([]*artifacts.Item, len(base.Items))}
	d.headDocuments = byPath(head)
	old, now := d.pairEnds()
	old, now = d.pairBy(old, now, func(item *artifacts.Item) string { return item.Key })
	old, now = d.pairBy(old, now, func(item *artifacts.Item) string { return trace.Canonical(item.Key) })
	d.Removed, d.Added = d.pairAlike(old, now)
	for _, item := range head.Items {
		if was := d.Before(item); was != nil && was.Wording != item.Wording {
			d.Reworded = append(d.Reworded, item)
		}
	}
	d.edited = editedFiles(base, d.headDocuments)
	d.Amended = d.amendments()
	return d
}

func byPath(project *artifacts.Project) map[string]*artifacts.Document {
	documents := make(map[string]*artifacts.Document, len(project.Documents))
	for _, document := range project.Documents {
		documents[document.Path] = document
	}
	return documents
}

// Before returns an item of today as it was, or nil.
func (d *Diff) Before(item *artifacts.Item) *artifacts.Item { return d.before[item.Index] }

// After returns an item of the base as it is today, or nil.
func (d *Diff) After(item *artifacts.Item) *artifacts.Item { return d.after[item.Index] }

func (d *Diff) pair(old, now *artifacts.Item) { d.after[old.Index], d.before[now.Index] = now, old }

// pairEnds pairs the items before the first difference and after the last, which are most, and returns the others.
func (d *Diff) pairEnds() (old, now []*artifacts.Item) {
	old, now = d.Base.Items, d.Head.Items
	for len(old) > 0 && len(now) > 0 && old[0].Key == now[0].Key {
		d.pair(old[0], now[0])
		old, now = old[1:], now[1:]
	}
	for len(old) > 0 && len(now) > 0 && old[len(old)-1].Key == now[len(now)-1].Key {
		d.pair(old[len(old)-1], now[len(now)-1])
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	return old, now
}

func (d *Diff) pairBy(old, now []*artifacts.Item, keyOf func(*artifacts.Item) string) (removed, added []*artifacts.Item) {
	byKey := make(map[string]*artifacts.Item, len(old))
	for _, item := range old {
		byKey[keyOf(item)] = item
	}
	for _, item := range now {
		if was := byKey[keyOf(item)]; was != nil && d.After(was) == nil {
			d.pair(was, item)
		}
	}
	return d.unpaired(old, now)
}

func (d *Diff) unpaired(old, now []*artifacts.Item) (removed, added []*artifacts.Item) {
	return slices.DeleteFunc(slices.Clone(old), func(item *artifacts.Item) bool { return d.After(item) != nil }),
		slices.DeleteFunc(slices.Clone(now), func(item *artifacts.Item) bool { return d.Before(item) != nil })
}

// mostCompared bounds the search for reworded names, which tries every pair.
const mostCompared = 10_000

// pairAlike is for items with no ID. Their key is their words, so rewording one would look like removing it.
func (d *Diff) pairAlike(old, now []*artifacts.Item) (removed, added []*artifacts.Item) {
	if len(old)*len(now) > mostCompared {
		return old, now
	}
	for _, was := range old {
		n := slices.IndexFunc(now, func(item *artifacts.Item) bool {
			return was.ID == "" && item.ID == "" && item.Kind == was.Kind && d.Before(item) == nil && sharesMostWords(was.Text, item.Text)
		})
		if n >= 0 {
			d.pair(was, now[n])
		}
	}
	return d.unpaired(old, now)
}

func sharesMostWords(a, b string) bool {
	wordsOf := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \n\t|*#:.,-", r) })
	}
	first, second, shared := wordsOf(a), wordsOf(b), 0
	for _, word := range first {
		if slices.Contains(second, word) {
			shared++
		}
	}
	return 2*shared > max(len(first), len(second))
}
