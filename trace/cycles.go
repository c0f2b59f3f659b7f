package trace

import (
	"slices"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
	"gonum.org/v1/gonum/graph/traverse"
)

// Cycles returns one shortest cycle for each strongly connected set of a graph whose node n points at successors[n].
// Each starts at the lowest node of its set, which is not repeated at the end. A self-loop is a cycle of one.
// A successor that is no node is ignored.
func Cycles(successors [][]int) [][]int {
	successors = withoutUnknown(successors)
	sets, setOf := connectedSets(successors)
	var cycles [][]int
	for _, set := range sets {
		if len(set) > 1 || slices.Contains(successors[set[0]], set[0]) {
			cycles = append(cycles, shortestCycle(set[0], successors, setOf))
		}
	}
	slices.SortFunc(cycles, func(a, b []int) int { return a[0] - b[0] })
	return cycles
}

func withoutUnknown(successors [][]int) [][]int {
	known := make([][]int, len(successors))
	for node, all := range successors {
		known[node] = slices.DeleteFunc(slices.Clone(all), func(next int) bool { return next < 0 || next >= len(successors) })
	}
	return known
}

// connectedSets returns the strongly connected sets, each sorted and after every set that it points at.
func connectedSets(successors [][]int) (sets [][]int, setOf []int) {
	setOf = make([]int, len(successors))
	for n, nodes := range topo.TarjanSCC(directed{size: len(successors), successors: func(node int) []int { return successors[node] }}) {
		set := make([]int, len(nodes))
		for i, node := range nodes {
			set[i] = int(node.ID())
			setOf[set[i]] = n
		}
		slices.Sort(set)
		sets = append(sets, set)
	}
	return sets, setOf
}

// shortestCycle searches breadth first, inside the set of the start, for the nearest node that points back at it.
// The set must have a cycle.
func shortestCycle(start int, successors [][]int, setOf []int) []int {
	inSet := func(node int) []int {
		return slices.DeleteFunc(slices.Clone(successors[node]), func(next int) bool { return setOf[next] != setOf[start] })
	}
	current, cameFrom := start, map[int]int{}
	search := traverse.BreadthFirst{Visit: func(found graph.Node) { cameFrom[int(found.ID())] = current }}
	search.Walk(directed{successors: inSet}, simple.Node(start), func(node graph.Node, _ int) bool {
		current = int(node.ID())
		return slices.Contains(successors[current], start)
	})
	cycle := []int{current}
	for current != start {
		current = cameFrom[current]
		cycle = append(cycle, current)
	}
	slices.Reverse(cycle)
	return cycle
}
