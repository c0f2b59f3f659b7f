package trace

import (
	"slices"

	"gonum.org/v1/gonum/graph/topo"
)

// Cycles returns one shortest cycle for each strongly connected set of a graph whose node n points at successors[n].
// Each starts at the lowest node of its set, which is not repeated at the end. A self-loop is a cycle of one.
func Cycles(successors [][]int) [][]int {
	sets, setOf := connectedSets(successors)
	var cycles [][]int
	for _, set := range sets {
		if cycle := shortestCycle(set[0], successors, setOf); cycle != nil {
			cycles = append(cycles, cycle)
		}
	}
	slices.SortFunc(cycles, func(a, b []int) int { return a[0] - b[0] })
	return cycles
}

// connectedSets returns the strongly connected sets, each sorted and after every set that it points at.
func connectedSets(successors [][]int) (sets [][]int, setOf []int) {
	setOf = make([]int, len(successors))
	for n, nodes := range topo.TarjanSCC(directed{len(successors), func(node int) []int { return successors[node] }}) {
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

func shortestCycle(start int, successors [][]int, setOf []int) []int {
	cameFrom := map[int]int{}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		for _, next := range successors[node] {
			if next == start {
				cycle := []int{node}
				for node != start {
					node = cameFrom[node]
					cycle = append(cycle, node)
				}
				slices.Reverse(cycle)
				return cycle
			}
			if _, seen := cameFrom[next]; !seen && setOf[next] == setOf[start] {
				cameFrom[next] = node
				queue = append(queue, next)
			}
		}
	}
	return nil
}
