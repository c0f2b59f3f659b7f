package coverage

import (
	"cmp"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/trace"
)

// mostInCell is how many items, and how many gaps, a cell names.
const mostInCell = 6

// Matrix has a row for each live item of one kind. Items are given by their index in the graph.
type Matrix struct {
	Kind    string   `json:"kind"`
	Columns []Column `json:"columns"`
	Rows    []Row    `json:"rows"`
}

// Column is a kind of item that the rows lead to.
type Column struct {
	Kind string `json:"kind"`
	// Check is "" when no check asks for this link. Audited says that it ran.
	Check   string `json:"check"`
	Audited bool   `json:"audited"`
}

// Row has a cell for each column.
type Row struct {
	Item  int    `json:"item"`
	Cells []Cell `json:"cells"`
}

// Cell names the first of the items reached and of the gaps on the way, and counts the others.
type Cell struct {
	Items     []int `json:"items,omitempty"`
	MoreItems int   `json:"moreItems,omitempty"`
	// Rest holds the items that are only counted, so that a search finds them.
	Rest []int `json:"rest,omitempty"`
	// LeftOut is true when the column's gate did not examine the Feature of some item on the way.
	LeftOut  bool  `json:"leftOut,omitempty"`
	Gaps     []Gap `json:"gaps,omitempty"`
	MoreGaps int   `json:"moreGaps,omitempty"`
}

// Gap is an item for which the column's check has a finding.
type Gap struct {
	Item     int            `json:"item"`
	Severity gates.Severity `json:"severity"`
}

// Matrices returns a matrix for each kind of row that the audit's graph has.
func Matrices(audit *gates.Audit, index Index) []Matrix {
	checks, leftOut := map[string]gates.CheckResult{}, map[string]map[*artifacts.Item]bool{}
	for _, gate := range audit.Gates {
		outside := outsideOf(audit.Graph, gate.LeftOut)
		for _, check := range gate.Checks {
			checks[check.ID], leftOut[check.ID] = check, outside
		}
	}
	matrices, schema := []Matrix{}, schemaOf(audit.Graph)
	for _, view := range viewsOf(schema) {
		items := audit.Graph.Live(view.rows)
		matrix := Matrix{Kind: schema.Name(view.rows), Rows: make([]Row, len(items))}
		for _, route := range view.routes {
			id, kind := view.checkOf(route), route[len(route)-1].kind
			check, asked := checks[id]
			// A free-form project is not asked for a kind that it never uses.
			if (!asked || schema.IsFreeForm()) && len(audit.Graph.Live(kind)) == 0 {
				continue
			}
			matrix.Columns = append(matrix.Columns, Column{schema.Name(kind), id, asked && decided(check)})
			marks, _ := index.marks(check)
			for n, item := range items {
				matrix.Rows[n].Item = item.Index
				matrix.Rows[n].Cells = append(matrix.Rows[n].Cells, follow(audit.Graph, item, route, marks, leftOut[id]))
			}
		}
		if len(items) > 0 && len(matrix.Columns) > 0 {
			matrices = append(matrices, matrix)
		}
	}
	return matrices
}

// outsideOf marks some Features, their parts, and what only they claim.
func outsideOf(graph *trace.Graph, features []*artifacts.Item) map[*artifacts.Item]bool {
	outside := map[*artifacts.Item]bool{}
	for _, feature := range features {
		outside[feature] = true
	}
	isInside := func(feature *artifacts.Item) bool { return !outside[feature] }
	for _, feature := range features {
		for ac := range graph.Down(feature, artifacts.AC) {
			outside[ac] = true
		}
		for claimed := range graph.Up(feature, artifacts.NoKind) {
			if _, known := outside[claimed]; !known && claimed.Kind != artifacts.Feature {
				outside[claimed] = !slices.ContainsFunc(slices.Collect(graph.Down(claimed, artifacts.Feature)), isInside)
			}
		}
	}
	return outside
}

func follow(graph *trace.Graph, start *artifacts.Item, hops []hop, marks map[*artifacts.Item]gates.Severity, outside map[*artifacts.Item]bool) Cell {
	var asked []*artifacts.Item
	reached := []*artifacts.Item{start}
	for _, hop := range hops {
		asked, reached = reached, hop.from(graph, reached)
	}
	cell := Cell{MoreItems: max(len(reached)-mostInCell, 0)}
	for _, item := range reached[:len(reached)-cell.MoreItems] {
		cell.Items = append(cell.Items, item.Index)
	}
	for _, item := range reached[len(cell.Items):] {
		cell.Rest = append(cell.Rest, item.Index)
	}
	cell.LeftOut = outside[start] || slices.ContainsFunc(asked, func(item *artifacts.Item) bool { return outside[item] })
	for _, severity := range []gates.Severity{gates.Blocks, gates.Warns, gates.ToJudge, gates.Waived} {
		for _, item := range asked {
			switch {
			case marks[item] != severity:
			case len(cell.Gaps) < mostInCell:
				cell.Gaps = append(cell.Gaps, Gap{item.Index, severity})
			default:
				cell.MoreGaps++
			}
		}
	}
	return cell
}

func (h hop) from(graph *trace.Graph, items []*artifacts.Item) []*artifacts.Item {
	neighbours := graph.Down
	if h.up {
		neighbours = graph.Up
	}
	var reached []*artifacts.Item
	for _, item := range items {
		reached = slices.AppendSeq(reached, neighbours(item, h.kind))
	}
	slices.SortFunc(reached, func(a, b *artifacts.Item) int { return cmp.Compare(a.Index, b.Index) })
	return slices.Compact(reached)
}
