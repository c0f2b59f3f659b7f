package matrix

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/report"
)

// kitRow is an item of a kit that others may cover. Such a kit has no chain from objectives to tests to make paths of.
type kitRow struct {
	Kind string `json:"kind"`
	Item named  `json:"item"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Above and Below hold the IDs that it links to, and those that link to it.
	Above []string `json:"above,omitempty"`
	Below []string `json:"below,omitempty"`
	Gaps  []string `json:"gaps,omitempty"`
	Note  string   `json:"note,omitempty"`
}

// schemaOf is nil, which stands for TAS, when there is no item.
func schemaOf(audit *gates.Audit) *artifacts.Schema {
	if items := audit.Graph.Items(); len(items) > 0 && items[0].Document != nil {
		return items[0].Document.Schema
	}
	return nil
}

func kitRowsOf(audit *gates.Audit) []kitRow {
	schema, gaps := schemaOf(audit), gapsOf(audit)
	above, below := map[*artifacts.Item][]string{}, map[*artifacts.Item][]string{}
	for _, item := range audit.Graph.Items() {
		for _, link := range audit.Graph.LinksFrom(item) {
			// The finding about a link in doubt says what the doubt is.
			if link.Basis.Doubt() == "" && !item.Parked {
				above[item], below[link.To] = append(above[item], link.To.Name()), append(below[link.To], item.Name())
			}
		}
	}
	rows := []kitRow{}
	for _, item := range audit.Graph.Items() {
		if item.Parked || item.ID == "" || !isCoverable(schema, item.Kind) && len(below[item]) == 0 {
			continue
		}
		r := kitRow{Kind: item.KindName(), Item: named{item.ID, item.Title}, File: item.At.File, Line: item.At.Line, Above: above[item], Below: below[item], Gaps: gaps[item.At]}
		switch {
		case len(r.Below)+len(r.Gaps) > 0:
		case item.Field(artifacts.PutOff) != nil:
			r.Note = "put off"
		default:
			r.Note = "nothing links to it, and no check found a gap"
		}
		rows = append(rows, r)
	}
	return rows
}

// isCoverable is true of a kind for which a check asks for coverage, and of one in the document of requirements.
func isCoverable(schema *artifacts.Schema, kind artifacts.Kind) bool {
	return schema.Home(kind) <= artifacts.PRD || slices.ContainsFunc(schema.Demands(), func(demand artifacts.Demand) bool {
		return len(demand.CoveredBy) > 0 && schema.Named(demand.Every) == kind
	})
}

// gapsOf holds what the checks of coverage say, by the place that they say it of.
func gapsOf(audit *gates.Audit) map[artifacts.Position][]string {
	gaps := map[artifacts.Position][]string{}
	for _, gate := range audit.Gates {
		for _, check := range gate.Checks {
			if check.Section != gates.Missing || strings.HasPrefix(check.ID, "chain.") {
				continue
			}
			for _, finding := range check.Findings {
				for _, f := range append([]gates.Finding{finding}, finding.Folded...) {
					at := artifacts.Position{File: f.File, Line: f.Line}
					gaps[at] = append(gaps[at], fmt.Sprintf("%s (%s)", f.Observed, finding.Severity))
				}
			}
		}
	}
	return gaps
}

func kitTableOf(rows []kitRow) gates.Table {
	table := gates.Table{Title: "Traceability matrix", Header: []string{"Kind", "ID", "Title", "Where", "Above", "Below", "Gap", "Note"}}
	for _, r := range rows {
		table.Rows = append(table.Rows, []string{
			r.Kind, r.Item.ID, r.Item.Title, artifacts.Position{File: r.File, Line: r.Line}.String(),
			strings.Join(r.Above, ", "), strings.Join(r.Below, ", "), strings.Join(r.Gaps, "; "), r.Note,
		})
	}
	return table
}

// writeKitText leaves the row's own folder out of the IDs below it, so that a row fits a terminal.
func writeKitText(out io.Writer, rows []kitRow) error {
	grid, gaps := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0), 0
	fmt.Fprintln(grid, "Kind\tID\tBelow, then gap or note")
	for _, r := range rows {
		folder := r.Item.ID[:strings.LastIndexByte(r.Item.ID, '/')+1]
		below := strings.ReplaceAll(" "+strings.Join(r.Below, ", "), " "+folder, " ")
		remark := cmp.Or(strings.Join(r.Gaps, "; "), r.Note)
		fmt.Fprintf(grid, "%s\t%s\t%s\n", r.Kind, report.Plain(r.Item.ID), report.Plain(strings.Trim(below+" — "+remark, " —")))
		gaps += min(len(r.Gaps), 1)
	}
	fmt.Fprintf(grid, "\nRows: %d. With a gap: %d.\n", len(rows), gaps)
	return grid.Flush()
}
