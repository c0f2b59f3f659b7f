package blocks

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// joinBlankLines makes a run of blank lines one. goldmark keeps a record for each line and each open list.
func (s *source) joinBlankLines() {
	wasBlank := false
	for n := 1; n < len(s.lines.starts); n++ {
		start, end := s.lines.starts[n-1], s.lines.starts[n]-1
		isBlank := start == end || s.markdown[start] == ' ' && len(bytes.TrimLeft(s.markdown[start:end], " ")) == 0
		if isBlank && wasBlank {
			s.markdown[start-1] = ' '
		}
		wasBlank = isBlank
	}
}

// walker turns goldmark's nodes into blocks.
type walker struct {
	*source
	// offset is where the body starts.
	offset int
	// table is the last table under the current heading, which stranded rows may still join.
	table *Table
	// level is that of the last heading written as one.
	level int
	// headingNumber is that of the last heading, or "".
	headingNumber string
	lines         []Span
}

type nesting struct {
	lists, all int
	quoted     bool
}

func (s *source) parseBody(start int) (err error) {
	w := &walker{source: s, offset: start}
	s.joinBlankLines()
	s.Blocks = append(make([]Block, 0, len(s.Blocks)+min(len(s.lines.starts)*3/4, len(s.Text)/16)), s.Blocks...)
	eachTopBlock(s.markdown[start:], func(node ast.Node) {
		if err == nil {
			err = w.visit(node, nesting{})
		}
	})
	return err
}

func (w *walker) visitChildren(parent ast.Node, in nesting) error {
	if in.all > deepestNesting {
		return w.tooDeep(w.lastOffset())
	}
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if err := w.visit(node, in); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) visit(node ast.Node, in nesting) error {
	switch node := node.(type) {
	case *ast.Heading:
		if w.readLines(node); len(w.lines) > 0 {
			w.heading(w.lines[0], node.Level)
			w.level = node.Level
		}
	case *ast.List:
		return w.visitChildren(node, in)
	case *ast.ListItem:
		return w.visitChildren(node, nesting{in.lists + 1, in.all + 1, in.quoted})
	case *ast.Blockquote:
		return w.visitChildren(node, nesting{in.lists, in.all + 1, true})
	case *ast.ThematicBreak:
		w.Blocks = append(w.Blocks, Block{Form: Rule, Span: span(w.lastOffset(), w.lastOffset()), Level: uint8(in.lists)})
	default:
		w.readLines(node)
		opensItem, indented := node.Parent().Kind() == ast.KindListItem && node.PreviousSibling() == nil, node.Kind() == ast.KindCodeBlock
		if indented && !opensItem && w.isCode() {
			w.code(in)
		} else {
			w.paragraph(in, opensItem, indented)
		}
	}
	return nil
}

func (w *walker) lastOffset() int {
	if len(w.Blocks) == 0 {
		return 0
	}
	return int(w.Blocks[len(w.Blocks)-1].End)
}

func (w *walker) readLines(node ast.Node) {
	w.lines = w.lines[:0]
	for n := range node.Lines().Len() {
		segment := node.Lines().At(n)
		if line := trimmed(w.Text, w.offset+segment.Start, w.offset+segment.Stop); !line.Empty() {
			w.lines = append(w.lines, line)
		}
	}
}

func (w *walker) heading(line Span, level int) {
	w.Blocks = append(w.Blocks, Block{Form: Heading, Span: line, Level: uint8(level)})
	w.table, w.headingNumber = nil, numberOfHeading(w.Of(line))
}

// paragraph sorts w.lines into headings, rows and text.
func (w *walker) paragraph(in nesting, opensItem, indented bool) {
	form, inTable := Paragraph, false
	if opensItem {
		form = Item
	}
	for n := 0; n < len(w.lines); n++ {
		line := w.lines[n]
		content := w.Of(line)
		block := Block{Form: form, Span: line, Level: uint8(in.lists), Quoted: in.quoted || indented && in.lists == 0}
		switch level := w.headingLevel(line, form); {
		case content[0] == '<' && !words.HasWord(content), strings.TrimLeft(content, "=") == "":
			continue
		case level > 0:
			w.heading(line, level)
			form, inTable = Paragraph, false
			continue
		case n == 0 && content == Delimiter:
			w.table, inTable = &Table{}, true
			continue
		case n+1 < len(w.lines) && strings.Contains(content, "|") && isDelimiter(w.Of(w.lines[n+1])):
			w.table, inTable = &Table{Header: splitRow(w.Text, line, 0)}, true
			n++
			continue
		case content[0] == '|' || inTable && strings.Contains(content, "|"):
			w.row(block, inTable)
			form, inTable = Paragraph, true
			continue
		case w.asClause(&block):
		case form == More && !indented && w.isWrapped(w.lines[n-1], line):
			w.Blocks[len(w.Blocks)-1].End = line.End
			continue
		case indented:
			if margin, depth := Containers(content); depth > 0 && margin < len(content) {
				block.Form, block.Start, block.Level = Item, line.Start+int32(margin), block.Level+1
			}
		}
		w.Blocks = append(w.Blocks, block)
		form, inTable = More, false
	}
}

// headingLevel recognises <h2>, <summary> and underlined headings. Dashes under a labelled line or a sentence are only a rule.
func (w *walker) headingLevel(line Span, form Form) int {
	content := w.Of(line)
	if tag := words.TagName(content); len(tag) == 2 && tag[0] == 'h' {
		return int(tag[1] - '0')
	}
	if content[0] == '<' && strings.Contains(content, "<summary") {
		return min(max(w.level, 2)+1, 7)
	}
	below := int(line.End) + 1
	if form != Paragraph || below >= len(w.markdown) || w.markdown[below] != '=' && w.markdown[below] != '-' {
		return 0
	}
	underline, _ := lineAt(w.Text, below)
	switch {
	case len(underline) < 3 || strings.Trim(underline, underline[:1]) != "" || strings.Contains(content, "|"):
		return 0
	case underline[0] == '=':
		return 1
	case strings.HasSuffix(content, ".") || strings.Contains(content, ":") && !strings.Contains(content[:strings.IndexByte(content, ':')], "-"):
		return 0
	}
	return 2
}
