package markup

import (
	"slices"
	"strings"
)

func isGridBorder(content string) bool {
	return len(content) > 3 && content[0] == '+' && content[len(content)-1] == '+' && strings.Trim(content, "+-=:") == ""
}

// gridTable reads the table under a border, and returns the last line that it looked at.
func (p *page) gridTable(lines []span, top int) (found *table, last int) {
	t := &table{first: top, indent: indentOf(p.of(lines[top]))}
	// A cell may span columns, so the border with the most corners gives them.
	var corners []int
	for last = top; last < len(lines); last++ {
		content := p.of(p.trimmed(lines[last]))
		if !strings.HasPrefix(content, "|") && !strings.HasPrefix(content, "+-") && !isGridBorder(content) {
			break
		}
		if isGridBorder(content) {
			t.last = last
			if strings.Count(content, "+") > len(corners) {
				corners = indexesOf(p.of(lines[last]), '+')
			}
		}
	}
	if len(corners) > mostColumns {
		return nil, last - 1
	}
	startsRow := true
	for n := top + 1; n < t.last; n++ {
		content := p.of(p.trimmed(lines[n]))
		if isGridBorder(content) {
			t.hasHeader = t.hasHeader || len(t.rows) == 1 && strings.Contains(content, "=")
			startsRow = true
			continue
		}
		parts, endsRow := p.gridCells(lines[n], corners)
		t.add(n, parts, startsRow)
		startsRow = endsRow
	}
	return t, last - 1
}

// indexesOf leaves out the marks that a backslash escapes.
func indexesOf(line string, mark byte) []int {
	var indexes []int
	for at := range len(line) {
		if line[at] == mark && byteAt(line, at-1) != '\\' {
			indexes = append(indexes, at)
		}
	}
	return indexes
}

// gridCells splits a line. It ends its row when it is a border for some columns, beside a cell that spans rows.
func (p *page) gridCells(line span, corners []int) (parts []span, endsRow bool) {
	walls := indexesOf(p.of(line), '|')
	for n := range walls {
		walls[n] += line.start
	}
	if len(walls) != len(corners) {
		walls = p.offsetsOf(line, corners)
	}
	isWall := func(at int) bool { return byteAt(p.Text, at) == '|' || byteAt(p.Text, at) == '+' }
	for n, wall := range walls[:len(walls)-1] {
		part := span{wall, wall}
		if wall < line.end && (n == 0 || isWall(wall)) {
			part = span{wall + 1, line.end}
			if next := slices.IndexFunc(walls[n+1:], isWall); next >= 0 {
				part.end = max(walls[n+1+next], part.start)
			}
		}
		if text := p.of(part); len(text) > 2 && strings.Trim(text, "-=:") == "" {
			part.end, endsRow = part.start, true
		}
		parts = append(parts, p.trimmed(part))
	}
	return parts, endsRow
}
