package trace

import (
	"slices"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/traverse"
)

// directed is a gonum graph over the nodes 0 to size-1, whose neighbours are asked for when needed. gonum's own
// simple.DirectedGraph keeps maps for each node, costs 0.7 s at 100,000 nodes, and panics on a self-loop.
type directed struct {
	size int
	// predecessors may be nil for an algorithm that only goes forwards.
	successors, predecessors neighbours
}

// neighbours gives the nodes next to a node, in one direction.
type neighbours func(node int) []int

func (n neighbours) of(id int64) []int {
	if n == nil {
		return nil
	}
	return n(int(id))
}

// Node returns the node with this ID, or nil.
func (d directed) Node(id int64) graph.Node {
	if id < 0 || id >= int64(d.size) {
		return nil
	}
	return simple.Node(id)
}

// Nodes returns every node.
func (d directed) Nodes() graph.Nodes {
	return iterator.NewImplicitNodes(0, d.size, func(id int) graph.Node { return simple.Node(id) })
}

// From returns the nodes that a node points at.
func (d directed) From(id int64) graph.Nodes { return nodesOf(d.successors.of(id)) }

// To returns the nodes that point at a node.
func (d directed) To(id int64) graph.Nodes { return nodesOf(d.predecessors.of(id)) }

// HasEdgeFromTo reports whether one node points at another.
func (d directed) HasEdgeFromTo(from, to int64) bool {
	return slices.Contains(d.successors.of(from), int(to))
}

// HasEdgeBetween reports whether either node points at the other.
func (d directed) HasEdgeBetween(x, y int64) bool {
	return d.HasEdgeFromTo(x, y) || d.HasEdgeFromTo(y, x)
}

// Edge returns the edge from one node to another, or nil.
func (d directed) Edge(from, to int64) graph.Edge {
	if !d.HasEdgeFromTo(from, to) {
		return nil
	}
	return simple.Edge{F: simple.Node(from), T: simple.Node(to)}
}

func nodesOf(ids []int) graph.Nodes {
	nodes := make([]graph.Node, len(ids))
	for n, id := range ids {
		nodes[n] = simple.Node(id)
	}
	return iterator.NewOrderedNodes(nodes)
}

// depthFirst lists the nodes that the roots lead to, each once. It asks once for the successors of a node, and follows them
// in their order.
func depthFirst(successors neighbours, roots ...int) (visited []int) {
	// gonum puts them on a stack, and so takes the last one first.
	reversed := func(node int) []int {
		nodes := slices.Clone(successors(node))
		slices.Reverse(nodes)
		return nodes
	}
	search := traverse.DepthFirst{Visit: func(node graph.Node) { visited = append(visited, int(node.ID())) }}
	for _, root := range roots {
		search.Walk(directed{successors: reversed}, simple.Node(root), nil)
	}
	return visited
}
