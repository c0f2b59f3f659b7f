package matrix

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/report"
)

const (
	// textFormat is the number format "@", under which a cell stays text when it is edited.
	textFormat    = 49
	widestColumn  = 48
	columnPadding = 4
)

type workbook struct {
	*excelize.File
	headerStyle, cellStyle int
}

func writeWorkbook(out io.Writer, matrix gates.Table, audit *gates.Audit) (err error) {
	book := workbook{File: excelize.NewFile()}
	defer func() { err = errors.Join(err, book.Close()) }()
	if err := book.addStyles(); err != nil {
		return err
	}
	record := report.RecordTables(audit)
	matrix.Title = "Matrix"
	if err := book.SetSheetName(book.GetSheetName(0), matrix.Title); err != nil {
		return err
	}
	for _, table := range append([]gates.Table{matrix, findingsOf(audit)}, record...) {
		if err := book.addSheet(table); err != nil {
			return fmt.Errorf("the sheet %s cannot be written (%w); use --format csv", table.Title, err)
		}
	}
	return book.Write(out)
}

func (b *workbook) addStyles() error {
	var headerErr, cellErr error
	b.headerStyle, headerErr = b.NewStyle(&excelize.Style{
		NumFmt: textFormat, Font: &excelize.Font{Bold: true}, Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"D9DDE3"}},
	})
	b.cellStyle, cellErr = b.NewStyle(&excelize.Style{NumFmt: textFormat, Alignment: &excelize.Alignment{Vertical: "top", WrapText: true}})
	return errors.Join(headerErr, cellErr)
}

// addSheet keeps the sheet in memory, since excelize's stream writer puts a large one in a temporary file.
func (b *workbook) addSheet(table gates.Table) error {
	sheet := table.Title
	if _, err := b.NewSheet(sheet); err != nil {
		return err
	}
	corner, err := excelize.CoordinatesToCellName(len(table.Header), len(table.Rows)+1)
	if err != nil {
		return err
	}
	widths := make([]int, len(table.Header))
	for y, cells := range append([][]string{table.Header}, table.Rows...) {
		for x, cell := range cells {
			name, _ := excelize.CoordinatesToCellName(x+1, y+1) // It lies within the corner.
			widths[x] = max(widths[x], utf8.RuneCountInString(cell))
			if cell != "" {
				err = errors.Join(err, b.SetCellStr(sheet, name, report.Plain(cell)))
			}
		}
	}
	for x, width := range widths {
		column, _ := excelize.ColumnNumberToName(x + 1) // So does this.
		err = errors.Join(err, b.SetColWidth(sheet, column, column, float64(min(width+columnPadding, widestColumn))))
	}
	return errors.Join(err,
		b.SetCellStyle(sheet, "A1", corner, b.cellStyle),
		b.SetRowStyle(sheet, 1, 1, b.headerStyle),
		b.SetPanes(sheet, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
		b.AutoFilter(sheet, "A1:"+corner, nil),
	)
}

// findingsOf has a row too for a gate that did not run, since an empty sheet would look clean.
func findingsOf(audit *gates.Audit) gates.Table {
	table := gates.Table{Title: "Findings", Header: []string{"Gate", "Check", "Severity", "Item", "Where", "Observed", "Next step, waiver or judgement", "Owner"}}
	for _, gate := range audit.Gates {
		if gate.Status == gates.Error || gate.Status == gates.Skip {
			table.Rows = append(table.Rows, []string{gate.Title, "", "NOT AUDITED", "", "", gate.Reason, "", ""})
		}
		for _, check := range gate.Checks {
			for _, f := range check.Findings {
				at := artifacts.Position{File: f.File, Line: f.Line}.String()
				table.Rows = append(table.Rows, []string{gate.Title, check.ID, strings.ToUpper(string(f.Severity)), f.Item, at, f.Observed, cmp.Or(f.Waiver, f.Fix), f.Owner})
			}
		}
	}
	return table
}
