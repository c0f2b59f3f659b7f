package agents

import (
	"slices"

	"github.com/tas-audit/tas-audit/trace"
)

func collaboratorsOf(m *member) []link { return m.collaborators }
func loadsOf(m *member) []link         { return m.loads }

// targets are the members that the links resolve to, each once.
func targets(links []link) []*member {
	var found []*member
	for _, l := range links {
		if l.to != nil && !slices.Contains(found, l.to) {
			found = append(found, l.to)
		}
	}
	return found
}

func (s *system) setDepths() {
	queue := s.where(func(m *member) bool { return len(m.parents) == 0 })
	for _, root := range queue {
		root.depth = 0
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, child := range targets(slices.Concat(queue[0].collaborators, queue[0].skills)) {
			if child.depth < 0 {
				child.depth, queue = queue[0].depth+1, append(queue, child)
			}
		}
	}
}

func (s *system) cycles(linksOf func(*member) []link) [][]*member {
	successors := make([][]int, len(s.members))
	for n, m := range s.members {
		for _, next := range targets(linksOf(m)) {
			successors[n] = append(successors[n], next.index)
		}
	}
	var cycles [][]*member
	for _, indexes := range trace.Cycles(successors) {
		cycle := make([]*member, len(indexes))
		for n, index := range indexes {
			cycle[n] = s.members[index]
		}
		cycles = append(cycles, cycle)
	}
	return cycles
}

// reach returns the most hops below a member, not going round a cycle, and the hops below each member on the way.
func reach(from *member, linksOf func(*member) []link) (hops int, below map[*member]int) {
	below = map[*member]int{}
	var visit func(*member) int
	visit = func(m *member) int {
		if known, seen := below[m]; seen {
			return known
		}
		below[m] = -1
		most := 0
		for _, l := range linksOf(m) {
			if most = max(most, count(l.to == nil)); l.to != nil {
				most = max(most, 1+visit(l.to))
			}
		}
		below[m] = most
		return most
	}
	hops = visit(from)
	delete(below, from)
	return hops, below
}
