package trace

import (
	"cmp"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// dependencies numbers the live Features and lists what each depends on.
func (g *Graph) dependencies() (features []*artifacts.Item, successors [][]int) {
	features = g.Live(artifacts.Feature)
	number := make(map[*artifacts.Item]int, len(features))
	for n, feature := range features {
		number[feature] = n
	}
	successors = make([][]int, len(features))
	for n, feature := range features {
		for dependency := range g.Up(feature, artifacts.Feature) {
			successors[n] = append(successors[n], number[dependency])
		}
	}
	return features, successors
}

// DependencyCycles returns one whole cycle for each set of Features that depend on each other.
func (g *Graph) DependencyCycles() (cycles [][]*artifacts.Item) {
	features, successors := g.dependencies()
	for _, numbers := range Cycles(successors) {
		cycle := make([]*artifacts.Item, len(numbers))
		for n, number := range numbers {
			cycle[n] = features[number]
		}
		cycles = append(cycles, cycle)
	}
	return cycles
}

// Goals returns the Product Goals that a Feature serves, in document order.
func (g *Graph) Goals(feature *artifacts.Item) (goals []*artifacts.Item) {
	for _, path := range g.GoalPaths(feature) {
		if path.Goal != nil {
			goals = append(goals, path.Goal)
		}
	}
	slices.SortFunc(goals, func(a, b *artifacts.Item) int { return a.Index - b.Index })
	return slices.Compact(goals)
}

// Order returns the live Features, each after all that it depends on, and otherwise by their first Product Goal.
// Within a cycle no order is right.
func (g *Graph) Order() []*artifacts.Item {
	features, successors := g.dependencies()
	firstGoal, byGoal := make([]int, len(features)), make([]int, len(features))
	for n, feature := range features {
		firstGoal[n], byGoal[n] = len(g.items), n
		if goals := g.Goals(feature); len(goals) > 0 {
			firstGoal[n] = goals[0].Index
		}
	}
	slices.SortStableFunc(byGoal, func(a, b int) int { return cmp.Compare(firstGoal[a], firstGoal[b]) })
	order := make([]*artifacts.Item, 0, len(features))
	for _, n := range successorsFirst(successors, byGoal) {
		order = append(order, features[n])
	}
	return order
}

// successorsFirst lists the nodes in the order of the roots, with the successors of each moved before it.
//
// topo.Sort would leave out the nodes of a cycle. So this is a depth-first walk, in which each node gets one more
// successor, its end marker. The walk reaches that only after all the others.
func successorsFirst(successors [][]int, roots []int) (order []int) {
	firstMarker := len(successors)
	withMarker := func(node int) []int {
		if node >= firstMarker {
			return nil
		}
		return append(slices.Clone(successors[node]), firstMarker+node)
	}
	for _, node := range depthFirst(withMarker, roots...) {
		if node >= firstMarker {
			order = append(order, node-firstMarker)
		}
	}
	return order
}
