package trace_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/trace"
)

func idsOf(nodes graph.Nodes) (ids []int64) {
	for nodes.Next() {
		ids = append(ids, nodes.Node().ID())
	}
	return ids
}

func TestTheGonumGraphHasAnEdgeForEachLink(t *testing.T) {
	for seed := range uint64(50) {
		once, _ := randomGraph(seed)
		// A link that is stated twice is one edge.
		g, size := trace.New(once.Items(), slices.Concat(once.Links(), once.Links())), int64(len(once.Items()))
		linked := map[[2]int64]bool{}
		for _, link := range g.Links() {
			linked[[2]int64{int64(link.From.Index), int64(link.To.Index)}] = true
		}
		var all []int64
		for a := int64(-1); a <= size+1; a++ {
			var from, to []int64
			for b := int64(-1); b <= size+1; b++ {
				forth, back, edge := linked[[2]int64{a, b}], linked[[2]int64{b, a}], g.Edge(a, b)
				if g.HasEdgeFromTo(a, b) != forth || g.HasEdgeBetween(a, b) != (forth || back) || (edge != nil) != forth {
					t.Fatalf("seed %d: the edge from %d to %d is wrong", seed, a, b)
				}
				if forth {
					from = append(from, edge.To().ID())
				}
				if back {
					to = append(to, g.Edge(b, a).From().ID())
				}
			}
			if !slices.Equal(idsOf(g.From(a)), from) || !slices.Equal(idsOf(g.To(a)), to) {
				t.Fatalf("seed %d: the neighbours of %d are wrong", seed, a)
			}
			if g.Node(a) != nil {
				all = append(all, g.Node(a).ID())
			}
		}
		if len(all) != len(g.Items()) || !slices.Equal(idsOf(g.Nodes()), all) {
			t.Fatalf("seed %d: the nodes are %v, want %d from 0 up", seed, all, size)
		}
	}
}

// graphOf makes a graph of links such as "FR-1>BR-1". An item whose ID ends in ~ is parked.
func graphOf(links string) (g *trace.Graph, named map[string]*artifacts.Item) {
	var items []*artifacts.Item
	var all []artifacts.Link
	named = map[string]*artifacts.Item{}
	item := func(id string) *artifacts.Item {
		if named[id] == nil {
			kind, _, _ := strings.Cut(id, "-")
			named[id] = &artifacts.Item{Index: len(items), ID: id, Kind: artifacts.KindNamed(kind), Parked: strings.HasSuffix(id, "~")}
			items = append(items, named[id])
		}
		return named[id]
	}
	for link := range strings.FieldsSeq(links) {
		from, to, _ := strings.Cut(link, ">")
		all = append(all, artifacts.Link{From: item(from), To: item(to)})
	}
	return trace.New(items, all), named
}

func TestWalks(t *testing.T) {
	g, named := graphOf("FR-1>BR-1 FR-2~>BR-1 BR-1>BO-1 AC-1>FR-1 AC-2>FR-2~ Feature-1>FR-1 AC-3>Feature-1 TC-1>AC-1 " +
		"Feature-3>Feature-2 Feature-3>Feature-1 Feature-2>Feature-1 Feature-1>Feature-3")
	for _, c := range []struct {
		why   string
		steps []trace.Step
		want  string
	}{
		{"a walk stops at a Feature and at a parked item", g.Below(named["BR-1"]), "1:FR-1 2:AC-1 3:TC-1 2:Feature-1 1:FR-2~"},
		{"unless it starts there", g.Above(named["FR-2~"]), "1:BR-1 2:BO-1"},
		{"a neighbour of the start has depth 1", g.Above(named["Feature-3"]), "1:Feature-2 1:Feature-1"},
		{"a cycle ends", g.Above(named["Feature-2"]), "1:Feature-1 2:Feature-3"},
	} {
		var got []string
		for _, step := range c.steps {
			got = append(got, fmt.Sprintf("%d:%s", step.Depth, step.Item.ID))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.why, got, c.want)
		}
	}
}

func TestGonumFindsPathsUpstream(t *testing.T) {
	g, named := graphOf("FR-1>BR-1 BR-1>BO-1")
	fr, bo := g.Node(int64(named["FR-1"].Index)), g.Node(int64(named["BO-1"].Index))
	if !topo.PathExistsIn(g, fr, bo) || topo.PathExistsIn(g, bo, fr) {
		t.Error("want a path from the FR to the BO, and none back")
	}
}

func TestWhatIsOutsideTheGraphHasNoLinks(t *testing.T) {
	whole, named := graphOf("Feature-1>FR-1 FR-1>BR-1")
	part := trace.New(whole.Items()[:2], append(whole.Links(), artifacts.Link{}))
	if len(part.Links()) != 1 || len(whole.Links()) != 2 || whole.Links()[1].To != named["BR-1"] {
		t.Errorf("the part has %d links, want 1, and the whole must keep its 2", len(part.Links()))
	}
	for _, g := range []*trace.Graph{part, trace.New(nil, nil), {}, nil} {
		for _, item := range []*artifacts.Item{nil, named["BR-1"], {Index: -1}} {
			found := len(slices.Collect(g.Up(item, artifacts.NoKind))) + len(slices.Collect(g.Down(item, artifacts.NoKind))) +
				len(g.LinksFrom(item)) + len(g.Above(item)) + len(g.Below(item)) + len(g.Goals(item)) + len(g.GoalPaths(item)) +
				g.From(2).Len() + g.To(2).Len() + len(g.DependencyCycles())
			if found > 0 || len(g.Order()) != len(g.Live(artifacts.Feature)) {
				t.Errorf("%+v has %d neighbours", item, found)
			}
		}
	}
	if cycles := trace.Cycles([][]int{{7, 1}, {-1, 0}}); len(cycles) != 1 || !slices.Equal(cycles[0], []int{0, 1}) {
		t.Errorf("the cycles are %v, want that of 0 and 1", cycles)
	}
}
