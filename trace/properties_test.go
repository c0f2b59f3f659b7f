package trace_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/trace"
)

const seeds = 500

// randomGraph links items of four kinds at random, some of them parked, and gives the links between live ones as a matrix.
func randomGraph(seed uint64) (graph *trace.Graph, linked [][]bool) {
	random := rand.New(rand.NewPCG(seed, 1))
	kinds := []artifacts.Kind{artifacts.BR, artifacts.PG, artifacts.FR, artifacts.Feature, artifacts.Feature}
	items := make([]*artifacts.Item, 1+random.IntN(24))
	for n := range items {
		items[n] = &artifacts.Item{Index: n, Kind: kinds[random.IntN(len(kinds))], Parked: random.IntN(8) == 0}
		linked = append(linked, make([]bool, len(items)))
	}
	var links []artifacts.Link
	density := random.Float64() / 2
	for _, from := range items {
		for _, to := range items {
			if artifacts.Relation(from.Kind, to.Kind) != "" && random.Float64() < density {
				links = append(links, artifacts.Link{From: from, To: to})
				linked[from.Index][to.Index] = !from.Parked && !to.Parked
			}
		}
	}
	return trace.New(items, links), linked
}

// distances is Floyd and Warshall's. A node's distance to itself is its shortest cycle, and 0 means no path.
func distances(linked [][]bool) [][]int {
	d := make([][]int, len(linked))
	for a := range d {
		d[a] = make([]int, len(linked))
		for b := range d {
			if linked[a][b] {
				d[a][b] = 1
			}
		}
	}
	for via := range d {
		for a := range d {
			for b := range d {
				if d[a][via] > 0 && d[via][b] > 0 && (d[a][b] == 0 || d[a][via]+d[via][b] < d[a][b]) {
					d[a][b] = d[a][via] + d[via][b]
				}
			}
		}
	}
	return d
}

func naivePaths(graph *trace.Graph, linked [][]bool, feature *artifacts.Item) (paths []trace.GoalPath) {
	for _, fr := range graph.Items() {
		if fr.Kind != artifacts.FR || !linked[feature.Index][fr.Index] {
			continue
		}
		if !slices.Contains(linked[fr.Index], true) {
			paths = append(paths, trace.GoalPath{FR: fr})
		}
		for _, br := range graph.Items() {
			served := false
			for _, goal := range graph.Items() {
				if goal.Kind == artifacts.PG && linked[fr.Index][br.Index] && linked[goal.Index][br.Index] {
					served, paths = true, append(paths, trace.GoalPath{FR: fr, BR: br, Goal: goal})
				}
			}
			if !served && linked[fr.Index][br.Index] {
				paths = append(paths, trace.GoalPath{FR: fr, BR: br})
			}
		}
	}
	return paths
}

func TestGoalsAgreeWithTryingEveryPath(t *testing.T) {
	for seed := range uint64(seeds) {
		graph, linked := randomGraph(seed)
		for _, feature := range graph.Live(artifacts.Feature) {
			paths := naivePaths(graph, linked, feature)
			goals := slices.DeleteFunc(slices.Clone(graph.Items()), func(item *artifacts.Item) bool {
				return !slices.ContainsFunc(paths, func(path trace.GoalPath) bool { return path.Goal == item })
			})
			if !slices.Equal(graph.GoalPaths(feature), paths) || !slices.Equal(graph.Goals(feature), goals) {
				t.Fatalf("seed %d: the paths or goals of item %d differ", seed, feature.Index)
			}
		}
	}
}

func TestEachStronglyConnectedSetHasOneShortestCycle(t *testing.T) {
	for seed := range uint64(seeds) {
		graph, linked := randomGraph(seed)
		d, successors := distances(linked), make([][]int, len(linked))
		var firsts []int
		for a := range linked {
			isFirst := d[a][a] > 0
			for b := range linked {
				if isFirst = isFirst && (b >= a || d[a][b] == 0 || d[b][a] == 0); linked[a][b] {
					successors[a] = append(successors[a], b)
				}
			}
			if isFirst {
				firsts = append(firsts, a)
			}
		}
		cycles, ofFeatures := trace.Cycles(successors), graph.DependencyCycles()
		if len(cycles) != len(firsts) || len(ofFeatures) != len(firsts) {
			t.Fatalf("seed %d: %d and %d cycles, want %d", seed, len(cycles), len(ofFeatures), len(firsts))
		}
		for n, cycle := range cycles {
			sound := cycle[0] == firsts[n] && len(cycle) == d[cycle[0]][cycle[0]] && len(ofFeatures[n]) == len(cycle)
			for step, node := range cycle {
				sound = sound && linked[node][cycle[(step+1)%len(cycle)]] && ofFeatures[n][step].Index == node
			}
			if !sound {
				t.Fatalf("seed %d: %v is no shortest cycle from %d", seed, cycle, firsts[n])
			}
		}
	}
}

func TestOrderPutsEveryDependencyOutsideACycleFirst(t *testing.T) {
	for seed := range uint64(seeds) {
		graph, linked := randomGraph(seed)
		d, order, features := distances(linked), graph.Order(), graph.Live(artifacts.Feature)
		for _, feature := range features {
			place := slices.Index(order, feature)
			if place < 0 || len(order) != len(features) {
				t.Fatalf("seed %d: the order does not hold each Feature once", seed)
			}
			for _, later := range order[place+1:] {
				if linked[feature.Index][later.Index] && d[later.Index][feature.Index] == 0 {
					t.Fatalf("seed %d: %d comes before its dependency %d", seed, feature.Index, later.Index)
				}
			}
		}
	}
}
