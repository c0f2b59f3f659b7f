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
	return g.walk(start, g.up, func(link *artifacts.Link) *artifacts.Item { return link.To })
}

// Below returns everything downstream of an item, each once, depth first.
func (g *Graph) Below(start *artifacts.Item) []Step {
	return g.walk(start, g.down, func(link *artifacts.Link) *artifacts.Item { return link.From })
}

// walk does not pass through a Feature that it merely meets: the other ACs of an FR's Feature do not verify that FR,
// nor do the Features that depend on it.
func (g *Graph) walk(start *artifacts.Item, edges adjacency, far func(*artifacts.Link) *artifacts.Item) (steps []Step) {
	seen := map[*artifacts.Item]bool{start: true}
	var visit func(item *artifacts.Item, depth int)
	visit = func(item *artifacts.Item, depth int) {
		var next []*artifacts.Link
		for _, n := range edges.of(item.Index) {
			link := &g.links[n]
			onlyDependencies := item.Kind == artifacts.Feature && item != start
			if to := far(link); !seen[to] && (!onlyDependencies || start.Kind == artifacts.Feature && to.Kind == artifacts.Feature) {
				seen[to], next = true, append(next, link)
			}
		}
		for _, link := range next {
			if steps = append(steps, Step{far(link), link, depth}); !far(link).Parked {
				visit(far(link), depth+1)
			}
		}
	}
	visit(start, 1)
	return steps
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
