package markup

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

// table is one that is drawn with dashes and spaces, or as a grid. Its numbers are indexes of lines.
type table struct {
	first, last int
	indent      int
	hasHeader   bool
	rows        []row
}

// row holds, for each column, the parts of the cell: one for each line.
type row struct {
	line  int
	cells [][]span
}

func (t *table) add(line int, parts []span, startsRow bool) {
	if startsRow {
		t.rows = append(t.rows, row{line, make([][]span, len(parts))})
	}
	cells := t.rows[len(t.rows)-1].cells
	for n, part := range parts {
		cells[n] = append(cells[n], part)
	}
}

// mostColumns keeps the work on a line in proportion to its length.
const mostColumns = 64

// pipeTables writes each row of a drawn table as a pipe row on the row's first line.
func pipeTables(p *page) decode.Mapped {
	out := p.Rewrite()
	for _, run := range p.prose {
		lines := p.lines(run)
		for n := 0; n < len(lines); n++ {
			var found *table
			switch content := p.of(p.trimmed(lines[n])); {
			case isRuler(content):
				found = p.ruledTable(lines, n)
			case isGridBorder(content):
				found, n = p.gridTable(lines, n)
			}
			if found != nil && len(found.rows) > 0 {
				p.write(out, found, lines)
				lines, n = lines[found.last+1:], -1
			}
		}
	}
	return out.Done()
}

// write puts the delimiter row under the header, or in place of the top border of a table that has no header.
func (p *page) write(out *decode.Rewriter, t *table, lines []span) {
	// Pandoc indents a table by two spaces, which would put it inside a list above it.
	margin := strings.Repeat(" ", max(t.indent-2, 0))
	delimiter, rows := t.first, t.rows
	if t.hasHeader {
		delimiter = rows[0].line + 1
	}
	var pieces []decode.Piece
	for n := t.first; n <= t.last; n++ {
		at := lines[n].start
		if n > t.first {
			pieces = append(pieces, decode.Piece{Before: "\n", Start: at, End: at})
		}
		switch {
		case n == delimiter:
			pieces = append(pieces, decode.Piece{Before: margin + blocks.Delimiter, Start: at, End: at})
		case len(rows) > 0 && rows[0].line == n:
			pieces = append(pieces, decode.Piece{Before: margin + "|", Start: at, End: at})
			for _, cell := range rows[0].cells {
				pieces = p.appendCell(pieces, cell)
			}
			// A row ends where its last line does, so that its range holds all of its cells.
			lastCell := rows[0].cells[len(rows[0].cells)-1]
			end := lineEnd(p.Text, lastCell[len(lastCell)-1].end)
			pieces[len(pieces)-1].Start, pieces[len(pieces)-1].End = end, end
			rows = rows[1:]
		}
	}
	out.Rearrange(lines[t.first].start, lines[t.last].end, pieces)
}

// appendCell joins wrapped lines with a space, and paragraphs, list items and broken lines with <br>.
func (p *page) appendCell(pieces []decode.Piece, parts []span) []decode.Piece {
	joint, isFirst, end := " ", true, parts[0].end
	for _, part := range parts {
		text := p.of(part)
		if !isFirst && (text == "" || strings.HasPrefix(text, "- ")) {
			joint = "<br>"
		}
		if text == "" {
			continue
		}
		endsInBreak := strings.HasSuffix(text, `\`)
		if endsInBreak {
			part.end--
		}
		pieces = p.appendEscaped(pieces, joint, part)
		joint, isFirst, end = " ", false, part.end
		if endsInBreak {
			joint = "<br>"
		}
	}
	return append(pieces, decode.Piece{Before: " |", Start: end, End: end})
}

// appendEscaped keeps a pipe in a cell's text from ending the cell.
func (p *page) appendEscaped(pieces []decode.Piece, before string, part span) []decode.Piece {
	for at := part.start; at < part.end; at++ {
		if p.Text[at] == '|' && byteAt(p.Text, at-1) != '\\' {
			pieces = append(pieces, decode.Piece{Before: before, Start: part.start, End: at})
			before, part.start = `\`, at
		}
	}
	return append(pieces, decode.Piece{Before: before, Start: part.start, End: part.end})
}

// offsetsOf finds where a line reaches each of the columns, as a terminal shows it.
func (p *page) offsetsOf(line span, columns []int) []int {
	offsets, column := make([]int, 0, len(columns)), 0
	for at, r := range p.of(line) {
		for len(offsets) < len(columns) && column >= columns[len(offsets)] {
			offsets = append(offsets, line.start+at)
		}
		column += widthOf(r)
	}
	for len(offsets) < len(columns) {
		offsets = append(offsets, line.end)
	}
	return offsets
}

func widthOf(r rune) int {
	if r < unicode.MaxASCII {
		return 1
	}
	if unicode.Is(unicode.Mn, r) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}
