package blocks

import (
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Delimiter is the shortest delimiter row. With no header above it, it opens a table that has none.
const Delimiter = "|-|"

func isDelimiter(line string) bool {
	return strings.TrimLeft(line, "|:-–— \t") == "" && strings.ContainsAny(line, "-–—") && strings.Contains(line, "|")
}

// row adds a row to its table. One that a blank line, comment or paragraph cut off joins the table above when it fits.
func (w *walker) row(block Block, adjacent bool) {
	if isDelimiter(w.Of(block.Span)) {
		return
	}
	width := 0
	if w.table != nil {
		width = len(w.table.Header)
	}
	block.Form, block.Cells = Row, splitRow(w.Text, block.Span, width)
	follows := len(w.Blocks) > 0 && w.Blocks[len(w.Blocks)-1].Form == Row
	if w.table == nil || !adjacent && !follows && width > 0 && width != len(block.Cells) {
		w.table = &Table{}
		// A first row with no digit in it is a header whose delimiter row was forgotten.
		if !hasDigit(w.Of(block.Span)) && len(block.Cells) > 2 {
			w.table.Header = block.Cells
			return
		}
	}
	block.Table = w.table
	w.table.Rows++
	w.Blocks = append(w.Blocks, block)
}

// splitRow keeps every cell, where goldmark would drop those beyond the header. A pipe in a code span splits only when
// the row would otherwise be narrower than its header.
func splitRow(text string, line Span, width int) []Span {
	content := text[line.Start:line.End]
	if strings.Count(content, "`")%2 == 0 {
		if cells := splitCells(text, line, true, width); len(cells) >= width {
			return cells
		}
	}
	return splitCells(text, line, false, width)
}

func splitCells(text string, line Span, keepCode bool, width int) []Span {
	cells := make([]Span, 0, min(width, int(line.End-line.Start)))
	start, end, inCode := int(line.Start), int(line.End), false
	if text[start] == '|' {
		start++
	}
	for at := start; at < end; at++ {
		switch text[at] {
		case '\\':
			at++
		case '`':
			inCode = keepCode && !inCode
		case '|':
			if !inCode {
				cells, start = append(cells, trimmed(text, start, at)), at+1
			}
		}
	}
	if start < end {
		cells = append(cells, trimmed(text, start, end))
	}
	return cells
}

// htmlTable reads the rows of a <table>. The first is its header when it is all <th>, or holds no digit.
func (s *source) htmlTable(bounds Span) {
	table := &Table{}
	var cells []Span
	cellStart, allHeads := -1, true
	// spanned counts, for each column, the further rows that a cell above still covers.
	spanned := map[int]int{}
	endRow := func() {
		if len(cells) == 0 {
			return
		}
		row := Span{cells[0].Start, cells[len(cells)-1].End}
		if table.Rows == 0 && table.Header == nil && (allHeads || len(cells) > 2 && !hasDigit(words.Clean(s.Of(row)))) {
			table.Header = cells
		} else {
			table.Rows++
			s.masked = append(s.masked, Block{Form: Row, Span: row, Cells: cells, Table: table})
		}
		cells, allHeads = nil, true
	}
	for at := int(bounds.Start); at < int(bounds.End); at++ {
		tag := words.TagName(s.Text[at:bounds.End])
		if tag != "td" && tag != "th" && tag != "tr" && tag != "table" {
			continue
		}
		if cellStart >= 0 {
			cells, cellStart = append(cells, trimmed(s.Text, cellStart, at)), -1
		}
		length := strings.IndexByte(s.Text[at:bounds.End], '>')
		if length < 0 {
			break
		}
		if tag == "tr" || tag == "table" {
			endRow()
		} else if s.Text[at+1] != '/' {
			cellStart, allHeads = at+length+1, allHeads && tag == "th"
			for ; spanned[len(cells)] > 0; cells = append(cells, span(cellStart, cellStart)) {
				spanned[len(cells)]--
			}
			if _, rows, found := strings.Cut(s.Text[at:cellStart], "rowspan="); found {
				count, _ := strconv.Atoi(strings.Trim(rows[:min(len(rows), 4)], `"'> `)) // No number spans nothing.
				spanned[len(cells)] = count - 1
			}
		}
		at += length
	}
	endRow()
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
