package passage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// file is a document by its lines, which count from 0 here.
type file struct {
	document *artifacts.Document
	items    []*artifacts.Item
	lines    []string
	// headers has, for each row of a table, the text of its header row.
	headers []string
	// owners has, for each line, the innermost item that holds it.
	owners []*artifacts.Item
}

func (f *file) index() {
	if f.lines != nil {
		return
	}
	f.lines = strings.Split(f.document.Text, "\n")
	f.headers, f.owners = make([]string, len(f.lines)), make([]*artifacts.Item, len(f.lines))
	for n := 1; n < len(f.lines); n++ {
		switch line := strings.TrimLeft(f.lines[n], "> "); {
		case !strings.Contains(line, "|"):
		case isRule(line) && f.headers[n-1] == "":
			f.headers[n] = f.lines[n-1]
		default:
			f.headers[n] = f.headers[n-1]
		}
	}
	size := func(item *artifacts.Item) int {
		first, end := f.span(item)
		return end - first
	}
	slices.SortStableFunc(f.items, func(a, b *artifacts.Item) int { return cmp.Compare(size(b), size(a)) })
	for _, item := range f.items {
		first, end := f.span(item)
		for n := first; n < end; n++ {
			// An item keeps its first line, even if a part of it starts there too.
			if owner := f.owners[n]; owner == nil || owner.At.Line != n+1 {
				f.owners[n] = item
			}
		}
	}
}

func (f *file) span(item *artifacts.Item) (first, end int) {
	isWholeFile := item.Kind == artifacts.Feature || item.Kind == artifacts.ADR && f.document.IsADR
	if isWholeFile {
		return 0, len(f.lines)
	}
	first = min(max(item.At.Line, 1), len(f.lines)) - 1
	return first, min(first+1+strings.Count(strings.TrimRight(item.Text, " \r\n"), "\n"), len(f.lines))
}

func (f *file) ofItem(item *artifacts.Item) Passage {
	f.index()
	return f.passage(f.span(item))
}

func (f *file) passage(first, end int) Passage {
	text := strings.TrimRight(strings.Join(f.lines[first:end], "\n"), " \r\n")
	return Passage{File: f.document.Path, Line: first + 1, Text: text, Header: f.headers[first]}
}

// at returns the item that holds a line, else its section, row or paragraph. The top of a file stands for all of it.
func (f *file) at(line int) Passage {
	f.index()
	n := min(line, len(f.lines)) - 1
	switch {
	case n >= 0 && f.owners[n] != nil:
		return f.ofItem(f.owners[n])
	case n <= 0 || line == f.document.StatusAt.Line:
		return f.passage(0, len(f.lines))
	case headingLevel(f.lines[n]) > 0:
		return f.passage(n, f.endOfSection(n))
	case f.headers[n] != "":
		return f.passage(n, n+1)
	}
	first, end := n, n+1
	for first > 0 && f.continues(first) {
		first--
	}
	for end < len(f.lines) && f.continues(end) {
		end++
	}
	return f.passage(first, end)
}

// continues reports whether a line is of one paragraph with the line before it.
func (f *file) continues(n int) bool {
	isProse := func(line string) bool { return strings.TrimSpace(line) != "" && headingLevel(line) == 0 }
	startsBullet := strings.HasPrefix(withoutLayout(strings.TrimSpace(f.lines[n])), "•")
	return isProse(f.lines[n-1]) && isProse(f.lines[n]) && !startsBullet
}

func (f *file) endOfSection(heading int) int {
	level, inFence := headingLevel(f.lines[heading]), false
	for n := heading + 1; n < len(f.lines); n++ {
		if strings.HasPrefix(f.lines[n], "```") || strings.HasPrefix(f.lines[n], "~~~") {
			inFence = !inFence
		}
		if other := headingLevel(f.lines[n]); other > 0 && other <= level && !inFence {
			return n
		}
	}
	return len(f.lines)
}

// headingLevel is 0 for a line that is no heading.
func headingLevel(line string) int {
	title := strings.TrimLeft(line, "#")
	if !strings.HasPrefix(title, " ") {
		return 0
	}
	return len(line) - len(title)
}
