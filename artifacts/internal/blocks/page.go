// Package blocks is the second stage of reading: decoded text becomes a flat list of headings, lines, rows and fences.
package blocks

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// Span is a range of byte offsets in a page's text.
type Span struct{ Start, End int32 }

func span(start, end int) Span { return Span{int32(start), int32(end)} }

// Empty reports whether the span holds nothing.
func (s Span) Empty() bool { return s.End <= s.Start }

// Form is the sort of a block.
type Form uint8

// The forms of block.
const (
	Heading   Form = iota + 1
	Paragraph      // the first line of a paragraph
	Item           // the first line of a list item
	More           // a further line of either
	Row
	Fence
	Key // of the frontmatter
	Rule
)

// Block is one line of text with what was plainly wrapped from it, one table row, or one whole fence.
type Block struct {
	Span
	// Label is a key's name, or a fence's language.
	Label Span
	Cells []Span
	Table *Table
	Form  Form
	// Level is a heading's level. For the others it is the depth in lists, or in the frontmatter.
	Level  uint8
	Quoted bool
}

// Table is what the rows of one table share. Header is empty when the table has none.
type Table struct {
	Header []Span
	Rows   int
}

// Page is a parsed file.
type Page struct {
	Path string
	// Text is the file with its comments blanked. Offsets and lines are those of the original.
	Text   string
	Blocks []Block
	// Keys are the top-level scalars and lists of the frontmatter.
	Keys []Setting
	// Hidden lists text that hides items.
	Hidden []artifacts.Problem
	lines  lines
}

// Parse reads decoded text. Its error is a Problem.
func Parse(path, text string) (*Page, error) {
	page := &Page{Path: path, Text: text, lines: linesOf(text)}
	source := newSource(page)
	bodyStart, err := source.readFrontmatter()
	if err != nil {
		return nil, err
	}
	if err := source.mask(bodyStart); err != nil {
		return nil, err
	}
	if err := source.parseBody(bodyStart); err != nil {
		return nil, err
	}
	if len(source.masked) > 0 {
		page.Blocks = append(page.Blocks, source.masked...)
		slices.SortStableFunc(page.Blocks, func(a, b Block) int { return int(a.Start - b.Start) })
	}
	page.raiseHeaders()
	return page, nil
}

// Of returns the text of a span.
func (p *Page) Of(s Span) string {
	if s.Empty() {
		return ""
	}
	return p.Text[s.Start:s.End]
}

// At returns the position of an offset.
func (p *Page) At(offset int32) artifacts.Position {
	return artifacts.Position{File: p.Path, Line: p.lines.numberAt(offset)}
}

func (p *Page) problem(offset int, observed, fix string) *artifacts.Problem {
	return &artifacts.Problem{At: p.At(int32(offset)), Observed: observed, Fix: fix}
}

// lineAt returns the line that starts at the offset, and the offset of the next one.
func lineAt(text string, at int) (line string, next int) {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return text[at : at+n], at + n + 1
	}
	return text[at:], len(text)
}

func trimmed(text string, start, end int) Span {
	for start < end && (text[start] == ' ' || text[start] == '\t' || text[start] == '\n') {
		start++
	}
	for end > start && (text[end-1] == ' ' || text[end-1] == '\t' || text[end-1] == '\n') {
		end--
	}
	return span(start, end)
}
