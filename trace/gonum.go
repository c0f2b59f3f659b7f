package trace

import "gonum.org/v1/gonum/graph"

var _ graph.Directed = (*Graph)(nil)

func (g *Graph) directed() directed {
	g = g.orEmpty()
	return directed{size: len(g.items), successors: g.up.neighbours, predecessors: g.down.neighbours}
}

// Node returns the node of the item with this Index, or nil.
func (g *Graph) Node(id int64) graph.Node { return g.directed().Node(id) }

// Nodes returns the node of every item.
func (g *Graph) Nodes() graph.Nodes { return g.directed().Nodes() }

// From returns the nodes that a node links to.
func (g *Graph) From(id int64) graph.Nodes { return g.directed().From(id) }

// To returns the nodes that link to a node.
func (g *Graph) To(id int64) graph.Nodes { return g.directed().To(id) }

// HasEdgeFromTo reports whether one node links to another.
func (g *Graph) HasEdgeFromTo(from, to int64) bool { return g.directed().HasEdgeFromTo(from, to) }

// HasEdgeBetween reports whether either node links to the other.
func (g *Graph) HasEdgeBetween(x, y int64) bool { return g.directed().HasEdgeBetween(x, y) }

// Edge returns the edge from one node to another, or nil.
func (g *Graph) Edge(from, to int64) graph.Edge { return g.directed().Edge(from, to) }
