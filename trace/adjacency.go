package trace

import (
	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/simple"
)

// adjacency lists the edges at each node in two flat slices. gonum's simple.DirectedGraph keeps maps for each node,
// costs 0.7 s at 100,000 nodes, and panics on a self-loop.
type adjacency struct {
	start []int32
	edges []int32
}

func newAdjacency(nodes, edges int, nodeOf func(edge int) int) adjacency {
	a := adjacency{start: make([]int32, nodes+2), edges: make([]int32, edges)}
	for edge := range edges {
		a.start[nodeOf(edge)+2]++
	}
	for n := 2; n < len(a.start); n++ {
		a.start[n] += a.start[n-1]
	}
	for edge := range edges {
		next := &a.start[nodeOf(edge)+1]
		a.edges[*next] = int32(edge)
		*next++
	}
	return a
}

func (a adjacency) of(node int) []int32 { return a.edges[a.start[node]:a.start[node+1]] }

// directed is a gonum graph over the nodes 0 to size-1, whose neighbours are asked for when needed.
type directed struct {
	size       int
	successors func(node int) []int
}

var _ graph.Directed = directed{}

func (d directed) Node(id int64) graph.Node {
	if id < 0 || id >= int64(d.size) {
		return nil
	}
	return simple.Node(id)
}

func (d directed) Nodes() graph.Nodes {
	return iterator.NewImplicitNodes(0, d.size, func(id int) graph.Node { return simple.Node(id) })
}

func (d directed) From(id int64) graph.Nodes {
	successors := d.successors(int(id))
	nodes := make([]graph.Node, len(successors))
	for n, successor := range successors {
		nodes[n] = simple.Node(successor)
	}
	return iterator.NewOrderedNodes(nodes)
}

// To is linear in the graph. None of the algorithms used here calls it.
func (d directed) To(id int64) graph.Nodes {
	var nodes []graph.Node
	for from := range int64(d.size) {
		if d.HasEdgeFromTo(from, id) {
			nodes = append(nodes, simple.Node(from))
		}
	}
	return iterator.NewOrderedNodes(nodes)
}

func (d directed) HasEdgeFromTo(from, to int64) bool {
	for _, successor := range d.successors(int(from)) {
		if int64(successor) == to {
			return true
		}
	}
	return false
}

func (d directed) HasEdgeBetween(x, y int64) bool {
	return d.HasEdgeFromTo(x, y) || d.HasEdgeFromTo(y, x)
}

func (d directed) Edge(from, to int64) graph.Edge {
	if !d.HasEdgeFromTo(from, to) {
		return nil
	}
	return simple.Edge{F: simple.Node(from), T: simple.Node(to)}
}
