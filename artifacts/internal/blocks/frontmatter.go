package blocks

import (
	"errors"
	"strings"
	"sync"

	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"go.abhg.dev/goldmark/frontmatter"
	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// Setting is a top-level key of the frontmatter. A list's values are joined with commas.
type Setting struct {
	Name, Value string
	At          artifacts.Position
}

// The extension's own YAML format uses an unmaintained parser that panics on some input.
var frontmatterParser = sync.OnceValue(func() parser.Parser {
	format := frontmatter.Format{Name: "YAML", Delim: '-', Unmarshal: func(data []byte, into any) (err error) {
		*into.(**yaml.Node), err = yamltree.Parse("", data)
		return err
	}}
	return parser.NewParser(parser.WithBlockParsers(util.Prioritized(&frontmatter.Parser{Formats: []frontmatter.Format{format}}, 0)))
})

// frontmatterBounds finds the delimiters itself, because the extension takes "..." or a rule under a title as reason to
// swallow the whole body. The body starts at 0 when there is no frontmatter, and is -1 when it is never closed.
func frontmatterBounds(source string) (yamlText Span, bodyStart int) {
	// Generators put a comment above it, which must not cost the document its status.
	top := strings.TrimLeft(source, "\n")
	for strings.HasPrefix(top, "<!--") && strings.Contains(top, "-->") {
		top = strings.TrimLeft(top[strings.Index(top, "-->")+3:], "\n")
	}
	opener := len(source) - len(top)
	line, start := lineAt(source, opener)
	if line != "---" {
		return Span{}, 0
	}
	first, _ := lineAt(strings.TrimLeft(source[start:], "\n"), 0)
	name, _, isKey := strings.Cut(first, ":")
	isKey = isKey && !strings.ContainsAny(name, "*#|>")
	// With no key below it, a first line of dashes is a rule. A YAML comment looks like a heading, but is not set apart.
	if !isKey && !strings.Contains(source[start:min(len(source), start+400)], "artifact-status") &&
		(source[start:min(len(source), start+1)] != "#" || strings.HasPrefix(source[min(len(source), start+len(first)):], "\n\n")) {
		return Span{}, 0
	}
	for at := start; at < len(source); {
		line, next := lineAt(source, at)
		if line == "..." || len(line) >= 3 && strings.Trim(line, "-") == "" {
			return span(start, at), next
		}
		at = next
	}
	return span(start, start), -1
}

func (s *source) readFrontmatter() (bodyStart int, err error) {
	bounds, bodyStart := frontmatterBounds(s.Text)
	if bodyStart < 0 {
		return 0, s.problem(int(bounds.Start)-1, "the frontmatter is never closed", "end it with a line of ---")
	}
	if bounds.Empty() {
		return bodyStart, nil
	}
	if s.readFlatKeys(bounds) {
		return bodyStart, nil
	}
	linesAbove := s.At(bounds.Start).Line - 1
	context := parser.NewContext()
	frontmatterParser().Parse(text.NewReader([]byte("---\n"+s.Of(bounds)+"---\n")), parser.WithContext(context))
	var root *yaml.Node
	if err := frontmatter.Get(context).Decode(&root); err != nil {
		if problem, ok := errors.AsType[*artifacts.Problem](err); ok {
			problem.At = artifacts.Position{File: s.Path, Line: problem.At.Line + linesAbove}
			problem.Observed = "the frontmatter " + problem.Observed
		}
		return 0, err
	}
	if root.Kind != yaml.MappingNode && root.Kind != 0 {
		return 0, s.problem(int(bounds.Start), "the frontmatter is not a list of key: value lines", "put a space after each colon")
	}
	s.addKeys(root, linesAbove, 0)
	for n := range s.Blocks {
		end := bounds.End
		if n+1 < len(s.Blocks) {
			end = s.Blocks[n+1].Label.Start
		}
		s.Blocks[n].Span = trimmed(s.Text, int(s.Blocks[n].Start), int(max(end, s.Blocks[n].Start)))
	}
	s.findYAMLComments(bounds)
	return bodyStart, nil
}

// readFlatKeys reads frontmatter that is only lines of "key: word" and "key: [word, word]", as that of thousands of
// Features is, without starting a YAML parser for each. It changes nothing unless all of it is that plain.
func (s *source) readFlatKeys(bounds Span) bool {
	keys, blocks := make([]Setting, 0, 6), make([]Block, 0, 6)
	for at := int(bounds.Start); at < int(bounds.End); {
		line, next := lineAt(s.Text, at)
		name, value, found := strings.Cut(line, ": ")
		plain := isPlainWord(value)
		if len(value) >= 2 && value[0] == '[' && value[len(value)-1] == ']' {
			value, plain = value[1:len(value)-1], true
			for element := range strings.SplitSeq(value, ", ") {
				plain = plain && (value == "" || isPlainWord(element))
			}
		}
		if !found || !isPlainWord(name) || !plain {
			return false
		}
		keys = append(keys, Setting{name, value, s.At(int32(at))})
		blocks = append(blocks, Block{Form: Key, Label: span(at, at+len(name)), Span: span(at+len(name)+2, at+len(line))})
		at = next
	}
	s.Keys, s.Blocks = keys, blocks
	return true
}

func isPlainWord(text string) bool {
	for n := range len(text) {
		if c := text[n]; !words.IsLetter(c) && !words.IsDigit(c) && (n == 0 || c != '-' && c != '_' && c != '.') {
			return false
		}
	}
	return text != "" && len(text) < 256
}

func (s *source) addKeys(mapping *yaml.Node, linesAbove int, depth uint8) {
	for key, value := range yamltree.Pairs(mapping) {
		// YAML counts some Unicode separators as line ends, so its line may lie past ours.
		lineNumber := min(key.Line+linesAbove, len(s.lineStarts))
		if depth == 0 {
			s.Keys = append(s.Keys, Setting{key.Value, joined(value), artifacts.Position{File: s.Path, Line: lineNumber}})
		}
		start := int(s.lineStarts[lineNumber-1])
		line, _ := lineAt(s.Text, start)
		colon := strings.IndexByte(line, ':')
		if colon < 0 || !strings.Contains(line[:colon], key.Value) || len(s.Blocks) > 0 && int(s.Blocks[len(s.Blocks)-1].Start) > start {
			continue
		}
		s.Blocks = append(s.Blocks, Block{Form: Key, Level: depth, Label: trimmed(s.Text, start, start+colon), Span: span(start+colon+1, start+len(line))})
		if value.Style != yaml.FlowStyle && value.Line > key.Line && depth < 8 {
			s.addKeys(value, linesAbove, depth+1)
		}
	}
}

func joined(value *yaml.Node) string {
	if value.Kind != yaml.SequenceNode {
		return value.Value
	}
	values := make([]string, len(value.Content))
	for n, element := range value.Content {
		values[n] = element.Value
	}
	return strings.Join(values, ", ")
}

func (s *source) findYAMLComments(bounds Span) {
	var quote byte
	for at := int(bounds.Start); at < int(bounds.End); at++ {
		switch c := s.Text[at]; {
		case c == '\n' || c == quote:
			quote = 0
		case quote != 0:
		case (c == '"' || c == '\'') && !words.IsLetter(s.Text[at-1]):
			quote = c
		case c == '#' && s.Text[at-1] <= ' ':
			comment, _ := lineAt(s.Text, at)
			s.comments = append(s.comments, span(at, at+len(comment)))
			at += len(comment)
		}
	}
}
