package define

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/names"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
)

const mostItems = 1_000_000

// Choose picks one definition for each item. Its error is a Problem.
func Choose(table *kinds.Table, files []*File) (*Index, error) {
	total, owned := 0, 0
	for _, f := range files {
		total += len(f.gathered.candidates)
		if f.gathered.own.key != "" {
			owned += len(f.gathered.candidates)
		}
		if total > mostItems {
			return nil, &artifacts.Problem{At: artifacts.Position{File: f.Path}, Observed: fmt.Sprintf("takes the project past the limit of %d items", mostItems), Fix: "audit it in parts"}
		}
	}
	x := &Index{
		Kinds: table, Files: files, Sections: map[artifacts.Kind]artifacts.Position{}, NotApplicable: map[artifacts.Kind]artifacts.Position{},
		owned: make(map[ownedKey]*artifacts.Item, owned), shared: map[string]bool{},
		count: make([]int, table.Count()), names: make([]*names.Set, table.Count()),
	}
	x.sorted = sync.OnceValue(x.sortKeys)
	x.defineWholeFiles()
	x.defineByID(total)
	x.defineByPosition()
	x.defineByName()
	x.number()
	x.findSections()
	x.findRivals()
	parallel.Each(len(files), func(_, n int) {
		files[n].doubtBareHeadings()
		files[n].findBrokenRows()
		files[n].findBrokenHeadings()
		files[n].hintAtPrefixes()
	})
	return x, nil
}

// number puts the items in document order, and gives each its key and its dotted parent.
func (x *Index) number() {
	taken, total := map[string]bool{}, 0
	for _, count := range x.count {
		total += count
	}
	x.Items = slices.Grow(x.Items, total)
	for _, f := range x.Files {
		slices.SortStableFunc(f.Definitions, func(a, b *Definition) int { return a.Node.Index() - b.Node.Index() })
		for _, d := range f.Definitions {
			x.relateToParent(d)
			d.Key = d.ID
			if d.key == "" {
				d.Key = uniqueKey(d, taken)
			}
			d.Index, x.Items = len(x.Items), append(x.Items, &d.Item)
		}
		if f.Spec == nil && !f.IsADR {
			f.Spec = x.byKey.Get(f.gathered.own.key)
		}
	}
}

// relateToParent finds the item that a dotted ID refines, or puts an owner's name before an ID that needs it.
func (x *Index) relateToParent(d *Definition) {
	kind, dot := x.Kinds.Of(d.Kind), strings.LastIndexByte(d.key, '.')
	switch {
	case !kind.Owned() && dot > 0:
		d.Parent = x.byKey.Get(d.key[:dot])
	case d.Parent != nil && (kind.PartOfOwner() || x.shared[d.key]):
		d.ID = d.Parent.Name() + "/" + strings.TrimPrefix(d.ID, d.Node.File.ScopeOf(d.Kind))
	}
}

func uniqueKey(d *Definition, taken map[string]bool) string {
	base := cmp.Or(d.ID, d.KindName()+":"+d.Title)
	key := base
	for n := 2; taken[key]; n++ {
		key = fmt.Sprintf("%s (%d:%d)", base, d.At.Line, n)
	}
	taken[key] = true
	return key
}
