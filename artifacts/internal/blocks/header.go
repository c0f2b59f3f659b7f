package blocks

import (
	"slices"
	"strings"
)

// raiseHeaders gives a table with an empty header its first row as one, where that row plainly is one. Word processors
// export a table so when its first row is only bold.
func (p *Page) raiseHeaders() {
	raised := false
	var last *Table
	for n := range len(p.Blocks) - 1 {
		first := &p.Blocks[n]
		if first.Table == nil || first.Table == last {
			continue
		}
		last = first.Table
		isUnnamed := !slices.ContainsFunc(last.Header, func(cell Span) bool { return !cell.Empty() })
		if isUnnamed && p.Blocks[n+1].Table == last && p.isHeader(first.Cells, p.Blocks[n+1].Cells) {
			last.Header, last.Rows = first.Cells, last.Rows-1
			first.Form, raised = 0, true
		}
	}
	if raised {
		p.Blocks = slices.DeleteFunc(p.Blocks, func(b Block) bool { return b.Form == 0 })
	}
}

// isHeader compares a row with the one below it. In a table of keys and values, the two look alike.
func (p *Page) isHeader(cells, below []Span) bool {
	if len(cells) < 2 || len(below) < 2 || slices.ContainsFunc(cells, p.startsWithID) {
		return false
	}
	bold, filled, hasNumber := 0, 0, false
	for _, cell := range cells {
		if p.isBold(cell) {
			bold++
		}
		if !cell.Empty() {
			filled++
		}
		hasNumber = hasNumber || hasDigit(p.Of(cell))
	}
	switch {
	case filled < 2:
		return false
	case bold == filled:
		return len(cells) > 2 || !p.isBold(below[0]) || !p.isBold(below[1])
	case bold > 0 || hasNumber:
		return false
	}
	return len(cells) > 2 && filled == len(cells) || p.startsWithID(below[0])
}

func (p *Page) startsWithID(cell Span) bool { return leadingID().MatchString(p.Of(cell)) }

func (p *Page) isBold(cell Span) bool {
	text := strings.TrimPrefix(p.Of(cell), "<p>")
	return slices.ContainsFunc([]string{"**", "__", "<b>", "<strong>"}, func(mark string) bool { return strings.HasPrefix(text, mark) })
}
