package matrix

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/report"
)

// Write writes the matrix of an audit as text, markdown, csv, json or xlsx. The last three need the audit's Record.
func Write(w io.Writer, format string, audit *gates.Audit) error {
	if schemaOf(audit).Kit() == "" {
		return write(w, format, audit, layout[row]{rowsOf(audit), tableOf, writeText})
	}
	return write(w, format, audit, layout[kitRow]{kitRowsOf(audit), kitTableOf, writeKitText})
}

// layout is the rows of a matrix, with the ways to show them.
type layout[Row any] struct {
	rows      []Row
	tableOf   func([]Row) gates.Table
	writeText func(io.Writer, []Row) error
}

func write[Row any](w io.Writer, format string, audit *gates.Audit, matrix layout[Row]) (err error) {
	rows, out := matrix.rows, bufio.NewWriter(w)
	switch format {
	case "json":
		err = report.EncodeJSON(out, struct {
			Schema int           `json:"schema"`
			Record *gates.Record `json:"record"`
			Inputs []gates.Input `json:"inputs"`
			Rows   []Row         `json:"rows"`
		}{1, audit.Record, audit.Record.Inputs, rows})
	case "xlsx":
		err = writeWorkbook(out, matrix.tableOf(rows), audit)
	case "markdown":
		err = report.WriteMarkdownTables(out, append([]gates.Table{matrix.tableOf(rows)}, report.RecordTables(audit)...)...)
	case "csv":
		err = writeCSV(out, matrix.tableOf(rows))
	default:
		err = matrix.writeText(out, rows)
	}
	return cmp.Or(err, out.Flush())
}

func tableOf(rows []row) gates.Table {
	table := gates.Table{Title: "Traceability matrix", Header: []string{
		"BO", "BO title", "BR or BRU", "BR or BRU title", "FR or NFR", "FR or NFR title", "Components", "Feature", "Feature title",
		"AC", "AC title", "Test", "Test title", "Result", "Gap", "Note",
	}}
	for _, r := range rows {
		table.Rows = append(table.Rows, []string{
			r.Objective.ID, r.Objective.Title, r.Requirement.ID, r.Requirement.Title, r.Product.ID, r.Product.Title, strings.Join(r.Components, ", "),
			r.Feature.ID, r.Feature.Title, r.Criterion.ID, r.Criterion.Title, r.Test.ID, r.Test.Title, r.Result, strings.Join(r.Gaps, "; "), r.Note,
		})
	}
	return table
}

// writeCSV puts an apostrophe before a cell that a spreadsheet would run as a formula.
func writeCSV(out io.Writer, table gates.Table) error {
	records := [][]string{table.Header}
	for _, cells := range table.Rows {
		for n, cell := range cells {
			cells[n] = strings.TrimSpace(report.Plain(cell))
			if strings.IndexAny(cells[n], "=+-@") == 0 {
				cells[n] = "'" + cells[n]
			}
		}
		records = append(records, cells)
	}
	return csv.NewWriter(out).WriteAll(records)
}

// writeText leaves the titles to a list of their own, so that a row fits a terminal.
func writeText(out io.Writer, rows []row) error {
	grid := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(grid, "BO\tBR or BRU\tFR or NFR\tComponents\tFeature\tAC\tTest\tResult\tGap or note")
	var titled []named
	seen, gaps := map[named]bool{}, 0
	for _, r := range rows {
		cells := []string{r.Objective.ID, r.Requirement.ID, r.Product.ID, strings.Join(r.Components, ", "), r.Feature.ID, r.Criterion.ID, r.Test.ID, r.Result}
		for _, cell := range cells {
			fmt.Fprint(grid, report.Plain(cmp.Or(cell, "—")), "\t")
		}
		fmt.Fprintln(grid, cmp.Or(strings.Join(r.Gaps, "; "), r.Note, "—"))
		gaps += min(len(r.Gaps), 1)
		for _, item := range []named{r.Objective, r.Requirement, r.Product, r.Feature, r.Criterion, r.Test} {
			if item.Title != "" && !seen[item] {
				seen[item], titled = true, append(titled, item)
			}
		}
	}
	fmt.Fprintf(grid, "\nRows: %d. With a gap: %d.\n\nTitles:\n", len(rows), gaps)
	for _, item := range titled {
		fmt.Fprintf(grid, "  %s\t%s\n", report.Plain(item.ID), report.Plain(item.Title))
	}
	return grid.Flush()
}
