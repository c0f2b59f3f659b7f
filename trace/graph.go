// Package trace is the directed graph of items and links: neighbours, reachability, cycles and order.
package trace

import (
	"iter"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// Graph joins items by their links. Edges point upstream, from an FR to its BR.
// Parked items are in it, but no walk passes through them.
//
// It is a gonum graph.Directed, in which the ID of a node is the Index of its item. An item that is nil has no links,
// and a Graph that is nil is empty.
type Graph struct {
	items    []*artifacts.Item
	links    []artifacts.Link
	up, down adjacency
	live     map[artifacts.Kind][]*artifacts.Item
}

// New makes the graph. Each item's Index must be its place in items. A link with an end outside them is left out.
func New(items []*artifacts.Item, links []artifacts.Link) *Graph {
	isOutside := func(item *artifacts.Item) bool { return item == nil || item.Index < 0 || item.Index >= len(items) }
	from, to := make([]end, len(links)), make([]end, len(links))
	for n := range links {
		if isOutside(links[n].From) || isOutside(links[n].To) {
			return New(items, slices.DeleteFunc(slices.Clone(links), func(link artifacts.Link) bool { return isOutside(link.From) || isOutside(link.To) }))
		}
		from[n], to[n] = endAt(links[n].From), endAt(links[n].To)
	}
	g := &Graph{items: items, links: links, live: map[artifacts.Kind][]*artifacts.Item{}}
	for _, item := range items {
		if !item.Parked {
			g.live[item.Kind] = append(g.live[item.Kind], item)
		}
	}
	g.up, g.down = newAdjacency(len(items), from, to), newAdjacency(len(items), to, from)
	return g
}

var empty = &Graph{}

func (g *Graph) orEmpty() *Graph {
	if g == nil {
		return empty
	}
	return g
}

func upstreamEnd(link *artifacts.Link) *artifacts.Item   { return link.To }
func downstreamEnd(link *artifacts.Link) *artifacts.Item { return link.From }

// nodeOf gives no item, as Item.Parent or Change.Before may, a number that no node has.
func nodeOf(item *artifacts.Item) int {
	if item == nil {
		return -1
	}
	return item.Index
}

// Items returns every item, parked ones included.
func (g *Graph) Items() []*artifacts.Item { return g.orEmpty().items }

// Links returns every link, those of parked items included.
func (g *Graph) Links() []artifacts.Link { return g.orEmpty().links }

// Live returns the items of a kind that are not parked, in document order.
func (g *Graph) Live(kind artifacts.Kind) []*artifacts.Item { return g.orEmpty().live[kind] }

// Up yields the live items of a kind that the item links to. NoKind means every kind.
func (g *Graph) Up(item *artifacts.Item, kind artifacts.Kind) iter.Seq[*artifacts.Item] {
	return func(yield func(*artifacts.Item) bool) {
		for _, edge := range g.orEmpty().up.of(nodeOf(item)) {
			if edge.far.isLive(kind) && !yield(g.items[edge.far.node]) {
				return
			}
		}
	}
}

// Down yields the live items of a kind that link to the item. NoKind means every kind.
func (g *Graph) Down(item *artifacts.Item, kind artifacts.Kind) iter.Seq[*artifacts.Item] {
	return func(yield func(*artifacts.Item) bool) {
		for _, edge := range g.orEmpty().down.of(nodeOf(item)) {
			if edge.far.isLive(kind) && !yield(g.items[edge.far.node]) {
				return
			}
		}
	}
}

// LinksWith yields the links, in either direction, between an item and the live items of a kind.
func (g *Graph) LinksWith(item *artifacts.Item, kind artifacts.Kind) iter.Seq[*artifacts.Link] {
	return func(yield func(*artifacts.Link) bool) {
		for _, edge := range g.orEmpty().up.of(nodeOf(item)) {
			if edge.far.isLive(kind) && !yield(&g.links[edge.link]) {
				return
			}
		}
		for _, edge := range g.orEmpty().down.of(nodeOf(item)) {
			if edge.far.isLive(kind) && !yield(&g.links[edge.link]) {
				return
			}
		}
	}
}

// LinksUp yields the links from an item to the live items above it.
func (g *Graph) LinksUp(item *artifacts.Item) iter.Seq[*artifacts.Link] {
	return func(yield func(*artifacts.Link) bool) {
		for _, edge := range g.orEmpty().up.of(nodeOf(item)) {
			if !edge.far.parked && !yield(&g.links[edge.link]) {
				return
			}
		}
	}
}

// LinksFrom returns the links that an item states, those to parked items included.
func (g *Graph) LinksFrom(item *artifacts.Item) []*artifacts.Link {
	var links []*artifacts.Link
	for _, edge := range g.orEmpty().up.of(nodeOf(item)) {
		links = append(links, &g.links[edge.link])
	}
	return links
}
