package trace

import "github.com/tas-audit/tas-audit/artifacts"

// Step is an item that a walk reached, and the link that led to it.
type Step struct {
	Item *artifacts.Item
	Link *artifacts.Link
	// Depth is 1 for a neighbour of the start.
	Depth int
}

// Above returns everything upstream of an item, each once, depth first.
func (g *Graph) Above(start *artifacts.Item) []Step {
	return g.walk(start, g.orEmpty().up, upstreamEnd)
}

// Below returns everything downstream of an item, each once, depth first.
func (g *Graph) Below(start *artifacts.Item) []Step {
	return g.walk(start, g.orEmpty().down, downstreamEnd)
}

// walk lists each item under the first visited item that it is a neighbour of, so that all the neighbours of the start
// have depth 1.
func (g *Graph) walk(start *artifacts.Item, edges adjacency, far func(*artifacts.Link) *artifacts.Item) (steps []Step) {
	if start == nil {
		return nil
	}
	reached := map[int]Step{start.Index: {Item: start}}
	newNeighbours := func(node int) (nodes []int) {
		from := reached[node]
		for _, edge := range edges.of(node) {
			link := &g.links[edge.link]
			to := far(link)
			_, known := reached[to.Index]
			if !known && passes(start, from.Item, to) {
				reached[to.Index] = Step{to, link, from.Depth + 1}
				nodes = append(nodes, to.Index)
			}
		}
		return nodes
	}
	for _, node := range depthFirst(newNeighbours, start.Index)[1:] {
		steps = append(steps, reached[node])
	}
	return steps
}

// passes reports whether a walk goes on through an item to its neighbour. It does not pass through a Feature that it merely
// meets: the other ACs of an FR's Feature do not verify that FR, nor do the Features that depend on it.
func passes(start, through, to *artifacts.Item) bool {
	switch {
	case through == start:
		return true
	case through.Parked:
		return false
	case through.Kind == artifacts.Feature:
		return start.Kind == artifacts.Feature && to.Kind == artifacts.Feature
	}
	return true
}

// GoalPath is one way from a Feature towards a Product Goal. It ends early where Goal, or BR too, is nil.
type GoalPath struct {
	FR, BR, Goal *artifacts.Item
}

// GoalPaths returns every path from a Feature through its FRs and their BRs to the goals that serve those.
func (g *Graph) GoalPaths(feature *artifacts.Item) (paths []GoalPath) {
	for fr := range g.Up(feature, artifacts.FR) {
		before := len(paths)
		// A dotted ID has the links of the item that it refines.
		for refined := fr; refined != nil && len(paths) == before; refined = refined.Parent {
			for br := range g.Up(refined, artifacts.BR) {
				paths = g.appendGoals(paths, fr, br)
			}
		}
		if len(paths) == before {
			paths = append(paths, GoalPath{FR: fr})
		}
	}
	return paths
}

func (g *Graph) appendGoals(paths []GoalPath, fr, br *artifacts.Item) []GoalPath {
	before := len(paths)
	for refined := br; refined != nil && len(paths) == before; refined = refined.Parent {
		for goal := range g.Down(refined, artifacts.PG) {
			paths = append(paths, GoalPath{fr, br, goal})
		}
	}
	if len(paths) == before {
		paths = append(paths, GoalPath{FR: fr, BR: br})
	}
	return paths
}
