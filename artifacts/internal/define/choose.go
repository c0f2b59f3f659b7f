package define

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

const mostItems = 1_000_000

// Choose picks one definition for each item. Its error is a Problem.
func Choose(files []*File) (*Index, error) {
	total, owned := 0, 0
	for _, f := range files {
		if f.Stage() >= artifacts.FeatureSpec {
			owned += len(f.candidates)
		}
		if total += len(f.candidates); total > mostItems {
			return nil, &artifacts.Problem{At: artifacts.Position{File: f.Path}, Observed: fmt.Sprintf("takes the project past the limit of %d items", mostItems), Fix: "audit it in parts"}
		}
	}
	x := &Index{
		Files: files, byKey: make(map[string]*artifacts.Item, total), owned: make(map[ownedKey]*artifacts.Item, owned), shared: map[string]bool{},
		Sections: map[artifacts.Kind]artifacts.Position{}, NotApplicable: map[artifacts.Kind]artifacts.Position{},
	}
	x.sorted = sync.OnceValue(x.sortKeys)
	x.defineWholeFiles()
	x.defineCandidates(total)
	for _, f := range files {
		x.defineUnnumberedCriteria(f)
	}
	x.defineNamed()
	x.number()
	x.findSections()
	x.findRivals()
	for _, f := range files {
		f.markDoubtful()
		f.findBrokenRows()
		f.hintAtPrefixes()
		f.candidates = nil
	}
	return x, nil
}

// standing is 2 in the kind's own document, 1 in an earlier one and 0 in a later one.
func (c *candidate) standing() int {
	switch home := c.kind.Home(); {
	case c.file.Is(home):
		return 2
	case c.file.Stage() < home:
		return 1
	}
	return 0
}

// beats never lets a record that is likely a citation win by the document that it stands in.
func (c *candidate) beats(other *candidate) bool {
	likely := func(c *candidate) rank {
		if c.embedded {
			return min(c.rank, nested)
		}
		return min(c.rank, outside)
	}
	if c.standing() == 0 || other.standing() == 0 {
		return cmp.Or(cmp.Compare(c.standing(), other.standing()), cmp.Compare(c.rank, other.rank)) > 0
	}
	return cmp.Or(cmp.Compare(likely(c), likely(other)), cmp.Compare(c.standing(), other.standing()), cmp.Compare(c.rank, other.rank)) > 0
}

type candidateKey struct{ owner, key string }

type list struct {
	file *File
	node int32
}

func (c *candidate) list() list { return list{c.file, c.file.Nodes[c.node].Parent} }

// contest is the choice among the candidates.
type contest struct {
	best map[candidateKey]*candidate
	// citingLists hold a record that restates an item defined elsewhere.
	citingLists map[list]bool
	// series gives the best standing of the definitions of each stem, and sectioned the kinds defined in their section.
	series    map[string]int
	sectioned [artifacts.TC + 1]bool
	atHome    [artifacts.TC + 1]bool
	ownedKeys map[string]bool
}

func (x *Index) defineCandidates(total int) {
	k := contest{best: make(map[candidateKey]*candidate, total), citingLists: map[list]bool{}, series: map[string]int{}, ownedKeys: map[string]bool{}}
	winners := make([]*candidate, 0, total)
	var losers []*candidate
	for _, f := range x.Files {
		for n := range f.candidates {
			c := &f.candidates[n]
			key := candidateKey{c.owner, c.key()}
			if best := k.best[key]; best == nil {
				k.best[key] = c
			} else if c.beats(best) {
				k.best[key], losers = c, append(losers, best)
			} else {
				losers = append(losers, c)
			}
		}
	}
	for _, c := range losers {
		c.lost = true
		if best := k.best[candidateKey{c.owner, c.key()}]; best.list() != c.list() {
			k.citingLists[c.list()] = true
		}
	}
	for _, f := range x.Files {
		for n := range f.candidates {
			if c := &f.candidates[n]; !c.lost {
				winners = append(winners, c)
				k.note(c)
			}
		}
	}
	for _, c := range winners {
		if k.accepts(c) {
			x.defineCandidate(c)
		}
	}
	for _, c := range losers {
		x.settleLoser(c, k.best[candidateKey{c.owner, c.key()}])
	}
}

func (k *contest) note(c *candidate) {
	if c.rank < outside {
		return
	}
	stem, _ := ids.Split(c.key())
	if standing := c.standing() + 1; standing > k.series[stem] {
		k.series[stem] = standing
	}
	k.sectioned[c.kind] = k.sectioned[c.kind] || (c.rank == inSection || c.rank == headed) && c.standing() == 2
	k.atHome[c.kind] = k.atHome[c.kind] || c.standing() == 2
	if c.kind == artifacts.TC && c.owner != "" {
		k.ownedKeys[c.key()] = true
	}
}

func (k *contest) accepts(c *candidate) bool {
	stem, _ := ids.Split(c.key())
	heading := c.file.Nodes[c.node].Form == records.Heading
	switch seriesElsewhere := k.series[stem] > c.standing()+1; {
	case c.kind == artifacts.TC && c.owner == "" && k.ownedKeys[c.key()]:
		return false
	case c.standing() == 0:
		return !seriesElsewhere && (c.rank == inSection || c.rank == headed || c.kind == artifacts.BRU && c.rank >= nested)
	case c.standing() == 1 && (c.rank < outside && c.kind != artifacts.AC || seriesElsewhere && c.rank != inSection && c.rank != headed):
		return false
	case c.rank == aside:
		return !k.atHome[c.kind] && k.series[stem] == 0
	case c.rank == nested:
		return k.series[stem] == 0
	case c.rank == outside && !heading && c.file.Nodes[c.node].Form != records.Scenario:
		return !k.citingLists[c.list()] && (!k.sectioned[c.kind] || c.readsAsItem())
	}
	return true
}

// readsAsItem tells whether a row or list item outside its kind's section still looks like a definition.
func (c *candidate) readsAsItem() bool {
	place := c.file.Place(c.node)
	return place.Has(roles.Word(c.kind)) || place.Has(words.Deferred) || c.file.hasText(c, 2) || c.file.hasTitleColumn(c.node)
}

func (x *Index) defineCandidate(c *candidate) {
	f, token := c.file, &c.file.Tokens[c.token]
	if x.byKey[token.Key] != nil && c.kind == artifacts.ADR {
		return // Its file defines it.
	}
	d := x.add(f, c.node, c.kind, c.title)
	d.Token, d.key, d.ID = c.token, token.Key, f.spell(c.token)
	if d.Parked = token.Is(ids.Struck); c.node == 0 {
		d.At = f.At(token.Start)
	}
	if c.kind == artifacts.AC && f.Is(artifacts.FeatureSpec) {
		d.Parent = f.Feature
	} else if c.owner != "" {
		d.Parent = x.byKey[c.owner]
	}
	x.register(d)
}

// spell gives shorthand its stem back.
func (f *File) spell(token int32) string {
	id := &f.Tokens[token]
	if id.Is(ids.Short) {
		stem, _ := ids.Split(id.Key)
		return stem + f.Spelling(id)
	}
	return strings.ReplaceAll(f.Spelling(id), `\`, "")
}

func (x *Index) add(f *File, n int32, kind artifacts.Kind, title string) *Definition {
	d := &Definition{Node: n, End: f.Nodes[n].End, Token: records.None}
	d.Item = artifacts.Item{Kind: kind, Title: title, Text: f.Whole(n, d.End), At: f.Position(n), Document: cmp.Or(f.As(kind.Home()), f.Documents[0])}
	f.Definitions, f.at[n] = append(f.Definitions, d), cmp.Or(f.at[n], d)
	x.count[kind]++
	return d
}

func (x *Index) register(d *Definition) {
	if d.Kind == artifacts.AC || d.Kind == artifacts.TC {
		x.owned[ownedKey{d.Parent, d.key}] = &d.Item
	}
	if x.byKey[d.key] == nil {
		x.byKey[d.key] = &d.Item
		return
	}
	x.shared[d.key], x.restarts[d.Kind] = true, true
}

// settleLoser tells a second definition from a summary or a restatement of the first.
func (x *Index) settleLoser(c, best *candidate) {
	first := best.file.at[best.node]
	if first == nil || c.file == best.file && c.node == best.node {
		return
	}
	f, a, b := c.file, &c.file.Nodes[c.node], &best.file.Nodes[best.node]
	alike := c.rank == best.rank && c.rank >= outside && c.standing() == best.standing() && a.Form == b.Form && !f.Tokens[c.token].Is(ids.Struck) &&
		f.placeAround(c.node).Near == best.file.placeAround(best.node).Near && f.columns(c.node) == best.file.columns(best.node) &&
		(c.rank > outside || c.list() == best.list() || a.Form == records.Heading && a.Level == b.Level)
	// A flow may be written with a row for each step.
	if !alike || c.kind == artifacts.Flow && a.Form == records.Row || words.Fold(f.Whole(c.node, a.End)) == words.Fold(first.Text) {
		if a.Lead != c.token && a.Form != records.Row && c.node != f.Title && c.node > 0 {
			f.restate(c.node, &first.Item)
		}
		return
	}
	f.markDuplicate(c.node, &first.Item)
}

func (f *File) markDuplicate(n int32, of *artifacts.Item) {
	if f.duplicates == nil {
		f.duplicates = map[int32]bool{}
	}
	f.duplicates[n] = true
	f.Documents[0].Duplicates = append(f.Documents[0].Duplicates, artifacts.Duplicate{Of: of, At: f.Position(n)})
}

// columns is equal for rows under the same header.
func (f *File) columns(n int32) string {
	if table := f.Nodes[n].Table; table != nil && len(table.Header) > 0 {
		return words.Fold(f.Text[table.Header[0].Start:table.Header[len(table.Header)-1].End])
	}
	return ""
}

// number puts the items in document order, and gives each its key and its dotted parent.
func (x *Index) number() {
	taken := map[string]bool{}
	for _, f := range x.Files {
		slices.SortStableFunc(f.Definitions, func(a, b *Definition) int { return int(a.Node - b.Node) })
		x.Items = slices.Grow(x.Items, len(f.Definitions))
		for _, d := range f.Definitions {
			if dot := strings.LastIndexByte(d.key, '.'); dot > 0 && d.Parent == nil && d.Kind != artifacts.AC && d.Kind != artifacts.TC {
				d.Parent = x.byKey[d.key[:dot]]
			}
			if d.Parent != nil && (d.Kind == artifacts.AC || d.Kind == artifacts.TC && x.shared[d.key]) {
				d.ID = d.Parent.Name() + "/" + d.ID
			}
			if d.Key = d.ID; d.key == "" {
				d.Key = cmp.Or(d.ID, d.Kind.String()+":"+d.Title)
				for base, n := d.Key, 2; taken[d.Key]; n++ {
					d.Key = fmt.Sprintf("%s (%d:%d)", base, d.At.Line, n)
				}
				taken[d.Key] = true
			}
			d.Index, x.Items = len(x.Items), append(x.Items, &d.Item)
		}
		if f.Feature == nil && f.featureKey != "" {
			f.Feature = x.byKey[f.featureKey]
		}
	}
}
