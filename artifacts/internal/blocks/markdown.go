package blocks

import (
	"bytes"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Blocks only: inline parsing is quadratic on some input and tells us nothing. HTML blocks are left out because they
// swallow the Markdown after <details>, and underlined headings because they swallow a table above a rule.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	), parser.WithParagraphTransformers(util.Prioritized(keepRaw{}, 0)))
})

// rawText stands in for a paragraph. goldmark walks the text of every block that is not raw, even with no inline parser.
type rawText struct{ ast.BaseBlock }

func (*rawText) Kind() ast.NodeKind { return ast.KindParagraph }
func (*rawText) IsRaw() bool        { return true }
func (*rawText) Dump([]byte, int)   {}

type keepRaw struct{}

func (keepRaw) Transform(paragraph *ast.Paragraph, _ text.Reader, _ parser.Context) {
	raw := &rawText{}
	raw.SetLines(paragraph.Lines())
	paragraph.Parent().ReplaceChild(paragraph.Parent(), paragraph, raw)
}

// joinBlankLines makes a run of blank lines one. goldmark keeps a record for each line and each open list.
func (s *source) joinBlankLines() {
	wasBlank := false
	for n := 1; n < len(s.lineStarts); n++ {
		start, end := s.lineStarts[n-1], s.lineStarts[n]-1
		isBlank := start == end || s.markdown[start] == ' ' && len(bytes.TrimLeft(s.markdown[start:end], " ")) == 0
		if isBlank && wasBlank {
			s.markdown[start-1] = ' '
		}
		wasBlank = isBlank
	}
}

// walker turns goldmark's tree of one piece into blocks.
type walker struct {
	*source
	offset int
	// table is the last table under the current heading, which stranded rows may still join.
	table *Table
	// level is that of the last heading written as one.
	level int
	lines []Span
}

type nesting struct {
	lists, all int
	quoted     bool
}

func (s *source) parseBody(start int) error {
	w := &walker{source: s}
	s.joinBlankLines()
	s.Blocks = append(make([]Block, 0, len(s.Blocks)+min(len(s.lineStarts)*3/4, len(s.Text)/16)), s.Blocks...)
	for _, end := range append(s.cuts, len(s.Text)) {
		w.offset = start
		if err := w.children(blockParser().Parse(text.NewReader(s.markdown[start:end])), nesting{}); err != nil {
			return err
		}
		start = end
	}
	return nil
}

func (w *walker) children(parent ast.Node, in nesting) error {
	if in.all > deepestNesting {
		return w.tooDeep(w.lastOffset())
	}
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		var err error
		switch node := node.(type) {
		case *ast.Heading:
			if w.readLines(node); len(w.lines) > 0 {
				w.heading(w.lines[0], node.Level)
				w.level = node.Level
			}
		case *ast.List:
			err = w.children(node, in)
		case *ast.ListItem:
			err = w.children(node, nesting{in.lists + 1, in.all + 1, in.quoted})
		case *ast.Blockquote:
			err = w.children(node, nesting{in.lists, in.all + 1, true})
		case *ast.ThematicBreak:
			w.Blocks = append(w.Blocks, Block{Form: Rule, Span: span(w.lastOffset(), w.lastOffset()), Level: uint8(in.lists)})
		default:
			w.readLines(node)
			opensItem, indented := parent.Kind() == ast.KindListItem && node.PreviousSibling() == nil, node.Kind() == ast.KindCodeBlock
			if indented && !opensItem && w.isCode() {
				w.code(in)
			} else {
				w.paragraph(in, opensItem, indented)
			}
		}
		if err != nil {
			return err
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
	w.table = nil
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
		case content[0] == '<' && !words.HasWord(content), strings.Trim(content, "=") == "":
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
