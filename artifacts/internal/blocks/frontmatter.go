package blocks

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/frontmatter"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Setting is a top-level key of the frontmatter. A list's values are joined with commas.
type Setting struct {
	Name, Value string
	At          artifacts.Position
}

// readFrontmatter makes a block of each key, which runs up to the next one.
func (s *source) readFrontmatter() (bodyStart int, err error) {
	front := frontmatter.Find(s.Text)
	keys, err := front.Keys(s.Path)
	if err != nil {
		return 0, err
	}
	s.Keys, s.Blocks = make([]Setting, 0, len(keys)), make([]Block, 0, len(keys))
	for _, key := range keys {
		s.addKey(key)
	}
	for n := range s.Blocks {
		block, end := &s.Blocks[n], int32(front.End)
		if n+1 < len(s.Blocks) {
			end = s.Blocks[n+1].Label.Start
		}
		block.Span = trimmed(s.Text, int(block.Start), int(max(end, block.Start)))
	}
	s.findYAMLComments(span(front.Start, front.End))
	return front.Body, nil
}

func (s *source) addKey(key frontmatter.Key) {
	// YAML counts some Unicode separators as line ends, so its line may lie past ours.
	lineNumber := min(key.Line, len(s.lines.starts))
	if key.Depth == 0 {
		s.Keys = append(s.Keys, Setting{key.Name, key.Value, artifacts.Position{File: s.Path, Line: lineNumber}})
	}
	start := int(s.lines.starts[lineNumber-1])
	line, _ := lineAt(s.Text, start)
	name, _, hasColon := strings.Cut(line, ":")
	sharesLine := len(s.Blocks) > 0 && int(s.Blocks[len(s.Blocks)-1].Start) > start
	if hasColon && strings.Contains(name, key.Name) && !sharesLine {
		s.Blocks = append(s.Blocks, Block{Form: Key, Level: key.Depth, Label: trimmed(s.Text, start, start+len(name)), Span: span(start+len(name)+1, start+len(line))})
	}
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
