package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// This file finds the items that a citation means.

// seriesFor returns the series in which a claim's citations of a kind are looked up, the likeliest first.
func (r *reader) seriesFor(c claim, k *kind) []*series {
	if k.Scope == inProject && k.Series == "" || k.Scope == inFolder {
		return r.seriesAt(r.scopeOf(c.file, k), k)
	}
	scope, isKnown := c.file.scopes[k.Series]
	if k.Scope == inFile {
		scope, isKnown = r.scopeOf(c.file, k), true
	}
	// A story's own file is about the same things as the file that has its epic.
	for item := c.subject; item != nil && !isKnown && r.definitions[item] != nil; item = item.Parent {
		scope, isKnown = r.definitions[item].file.scopes[k.Series]
	}
	own := r.seriesAt(scope, k)
	if k.Scope == inFile && (own != nil || len(r.bySpelling[k.ID]) > 1) {
		return own
	}
	return append(own, r.bySpelling[k.ID]...)
}

func (r *reader) seriesAt(scope string, k *kind) []*series {
	if one := r.series[seriesKey{scope, k.ID}]; one != nil {
		return []*series{one}
	}
	return nil
}

// cited is what one citation means.
type cited struct {
	items []*artifacts.Item
	// ends are the IDs that are written out, with the item of each, which may be nil.
	ends []end
}

type end struct {
	id     string
	target *artifacts.Item
}

// citedIn returns what a text cites of a kind. Where the scope defines no such item at all, a number means something else.
func (r *reader) citedIn(c claim, k *kind, text string) (all []cited) {
	candidates := r.seriesFor(c, k)
	if len(candidates) == 0 || text == "" {
		return nil
	}
	citations := k.citation.citations(text)
	if word := candidates[0].word; word != "" {
		citations = append(citations, k.syntaxWith(word).citations(text)...)
	}
	for _, one := range citations {
		all = append(all, resolve(candidates, k, one))
	}
	return all
}

func resolve(candidates []*series, k *kind, one citation) (meant cited) {
	has := func(written string) int {
		return slices.IndexFunc(candidates, func(s *series) bool { return len(s.meaning(written)) > 0 })
	}
	// FR1-4 is a range, unless an item has that very number.
	if cut := strings.LastIndexByte(one.first, '-'); cut > 0 && one.last == "" && strings.Contains(decimal, one.first[cut-1:cut]) && has(one.first) < 0 {
		first, last := one.first[:cut], withStemOf(one.first[:cut], one.first[cut+1:])
		if has(first) >= 0 && numberOf(last) > numberOf(first) {
			one.first, one.last = first, last
		}
	}
	in := candidates[max(has(one.first), 0)]
	for _, written := range slices.Compact([]string{one.first, cmp.Or(one.last, one.first)}) {
		items := in.meaning(written)
		meant.items = append(meant.items, items...)
		if len(items) > 0 {
			meant.ends = append(meant.ends, end{items[0].ID, items[0]})
		} else if !one.isBare {
			meant.ends = append(meant.ends, end{id: in.spell(k, written)})
		}
	}
	if one.last != "" {
		meant.items = append(meant.items, in.between(numberOf(one.first), numberOf(one.last))...)
	}
	return meant
}

// between returns the items from one number up to another, which is left out.
func (s *series) between(first, limit number) (items []*artifacts.Item) {
	n, _ := slices.BinarySearchFunc(s.entries, first, func(entry numbered, wanted number) int { return cmp.Compare(entry.number, wanted) })
	for ; n < len(s.entries) && s.entries[n].number < limit; n++ {
		items = append(items, s.entries[n].item)
	}
	return items
}

// exactly returns the item with a number, or nil.
func (s *series) exactly(written string) *artifacts.Item {
	if items := s.between(numberOf(written), numberOf(written)+" "); len(items) > 0 {
		return items[0]
	}
	return nil
}

// meaning returns the item with a number. With none, 7 stands for 7.1 or 7a, and 7a for a clause of 7.
func (s *series) meaning(written string) []*artifacts.Item {
	if item := s.exactly(written); item != nil {
		return []*artifacts.Item{item}
	}
	wanted := numberOf(written)
	if parts := slices.Concat(s.between(wanted+".", wanted+"/"), s.between(wanted+"a", wanted+"{")); len(parts) > 0 {
		return parts
	}
	if item := s.exactly(strings.TrimRight(written, "abcdefgh")); item != nil {
		return []*artifacts.Item{item}
	}
	return nil
}
