package markup

import (
	"slices"
	"strings"
)

// isRuler is true of the runs of dashes that mark the columns of Pandoc's simple and multiline tables.
func isRuler(content string) bool {
	return isDashes(content) && strings.Contains(content, " ") && len(strings.Fields(content)) <= mostColumns
}

func isDashes(content string) bool {
	return strings.HasPrefix(content, "--") && strings.Trim(content, "- ") == ""
}

// ruledTable reads the table around a ruler.
func (p *page) ruledTable(lines []span, ruler int) *table {
	text := func(n int) string { return p.of(p.trimmed(lines[n])) }
	top := ruler
	for top > 0 && text(top-1) != "" && !isDashes(text(top-1)) && !isHeading(p.of(lines[top-1])) {
		top--
	}
	t := &table{first: top, hasHeader: top < ruler, indent: indentOf(p.of(lines[ruler]))}
	hasTopBorder := t.hasHeader && top > 0 && isDashes(text(top-1))
	end, isClosed := p.bodyEnd(lines, ruler, hasTopBorder || !t.hasHeader)
	switch {
	case end == ruler+1, !t.hasHeader && !isClosed:
		return nil
	case hasTopBorder:
		t.first--
	case t.hasHeader:
		t.first, top = ruler-1, ruler-1
	}
	t.last = end - 1
	if isClosed {
		t.last = end
	}
	columns := columnStarts(p.of(lines[ruler]))
	for n := top; n < ruler; n++ {
		t.add(n, p.cutAt(lines[n], columns), n == top)
	}
	isMultiline := slices.ContainsFunc(lines[ruler+1:end], func(line span) bool { return line.start == line.end })
	for n := ruler + 1; n < end; n++ {
		if text(n) == "" {
			continue
		}
		parts := p.cutAt(lines[n], columns)
		goesOn := isMultiline || hasTopBorder && p.of(parts[0]) == ""
		t.add(n, parts, n == ruler+1 || text(n-1) == "" || !goesOn)
	}
	return t
}

// isHeading does not take a column named "#" for one.
func isHeading(line string) bool {
	return strings.HasPrefix(line, "#") && !strings.Contains(line, "  ")
}

// bodyEnd finds the line after the last row. Only a table with a bottom border may hold blank lines.
func (p *page) bodyEnd(lines []span, ruler int, mayHoldBlanks bool) (end int, isClosed bool) {
	firstBlank := len(lines)
	for n := ruler + 1; n < len(lines); n++ {
		switch line := p.of(lines[n]); {
		case line == "" && (!mayHoldBlanks || n == ruler+1), isHeading(line):
			return min(n, firstBlank), false
		case line == "":
			firstBlank = min(n, firstBlank)
		case isDashes(line[indentOf(line):]):
			isAsWide := 2*len(line) > len(p.of(lines[ruler]))
			if isAsWide && (n+1 == len(lines) || p.of(lines[n+1]) == "") {
				return n, true
			}
			return min(n, firstBlank), false
		}
	}
	return firstBlank, false
}

// columnStarts leaves out the first column, which starts where the line does.
func columnStarts(ruler string) []int {
	var starts []int
	for at := indentOf(ruler) + 1; at < len(ruler); at++ {
		if ruler[at] == '-' && ruler[at-1] == ' ' {
			starts = append(starts, at)
		}
	}
	return starts
}

// cutAt splits a line at the columns. It never cuts a word: one that crosses a border goes where most of it is.
func (p *page) cutAt(line span, columns []int) []span {
	parts, start := make([]span, 0, len(columns)+1), line.start
	for _, cut := range p.offsetsOf(line, columns) {
		cut = max(cut, start)
		left, right := cut, cut
		for left > start && p.Text[left-1] != ' ' {
			left--
		}
		for right < line.end && p.Text[right] != ' ' {
			right++
		}
		if cut-left < right-cut {
			cut = left
		} else {
			cut = right
		}
		parts, start = append(parts, p.trimmed(span{start, cut})), cut
	}
	return append(parts, p.trimmed(span{start, line.end}))
}
