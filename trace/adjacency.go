package trace

// adjacency lists the edges at each node in two flat slices.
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

// of returns the edges at a node. An unknown node has none.
func (a adjacency) of(node int) []int32 {
	if node < 0 || node+1 >= len(a.start) {
		return nil
	}
	return a.edges[a.start[node]:a.start[node+1]]
}
