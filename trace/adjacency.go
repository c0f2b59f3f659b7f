package trace

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// end is what walks ask of the item at one end of a link. Reading it from the item itself would miss the processor's
// cache for every link that a walk only passes over.
type end struct {
	node   int32
	kind   artifacts.Kind
	parked bool
}

func endAt(item *artifacts.Item) end { return end{int32(item.Index), item.Kind, item.Parked} }

// isLive reports whether the item is of the kind and not parked. NoKind means every kind.
func (e end) isLive(kind artifacts.Kind) bool {
	return !e.parked && (kind == artifacts.NoKind || e.kind == kind)
}

// edge is a link as one of its ends sees it.
type edge struct {
	link int32
	far  end
}

// adjacency lists the edges at each node in two flat slices.
type adjacency struct {
	start []int32
	edges []edge
}

// newAdjacency takes the two ends of each link.
func newAdjacency(nodes int, near, far []end) adjacency {
	a := adjacency{start: make([]int32, nodes+2), edges: make([]edge, len(near))}
	for _, at := range near {
		a.start[at.node+2]++
	}
	for n := 2; n < len(a.start); n++ {
		a.start[n] += a.start[n-1]
	}
	for link, at := range near {
		next := &a.start[at.node+1]
		a.edges[*next] = edge{int32(link), far[link]}
		*next++
	}
	return a
}

// of returns the edges at a node. An unknown node has none.
func (a adjacency) of(node int) []edge {
	if node < 0 || node+1 >= len(a.start) {
		return nil
	}
	return a.edges[a.start[node]:a.start[node+1]]
}

// neighbours returns the nodes at the far ends of a node's edges, each once.
func (a adjacency) neighbours(node int) []int {
	nodes := make([]int, len(a.of(node)))
	for n, edge := range a.of(node) {
		nodes[n] = int(edge.far.node)
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}
