package frontmatter

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	extension "go.abhg.dev/goldmark/frontmatter"
	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// The extension's own YAML format uses an unmaintained parser that panics on some input.
var yamlParser = sync.OnceValue(func() parser.Parser {
	format := extension.Format{Name: "YAML", Delim: '-', Unmarshal: func(data []byte, into any) (err error) {
		*into.(**yaml.Node), err = yamltree.Parse("", data)
		return err
	}}
	return parser.NewParser(parser.WithBlockParsers(util.Prioritized(&extension.Parser{Formats: []extension.Format{format}}, 0)))
})

// Parse returns the mapping, which may be empty, with the lines of the file. Its error is a Problem.
func (b Block) Parse(file string) (*yaml.Node, error) {
	above := b.linesAbove()
	if b.Unclosed {
		return nil, &artifacts.Problem{At: artifacts.Position{File: file, Line: max(above, 1)}, Observed: "the frontmatter is never closed", Fix: "end it with a line of ---"}
	}
	context := parser.NewContext()
	yamlParser().Parse(text.NewReader([]byte("---\n"+b.yaml()+"---\n")), parser.WithContext(context))
	root := &yaml.Node{}
	err := extension.Get(context).Decode(&root)
	if problem, ok := errors.AsType[*artifacts.Problem](err); ok {
		problem.At = artifacts.Position{File: file, Line: problem.At.Line + above}
		problem.Observed = "the frontmatter " + problem.Observed
	}
	if err != nil {
		return nil, err
	}
	if root.Kind != yaml.MappingNode && !yamltree.IsNull(root) {
		return nil, &artifacts.Problem{At: artifacts.Position{File: file, Line: above + 1}, Observed: "the frontmatter is not a list of key: value lines", Fix: "put a space after each colon"}
	}
	shiftLines(root, above)
	return root, nil
}

var looseKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([A-Za-z_][\w-]*):(?:[ \t]+(.*))?$`) })

// Loose reads what Parse refuses, each key on its own: as YAML where that part is valid, and else as plain text.
func (b Block) Loose() *yaml.Node {
	root := &yaml.Node{Kind: yaml.MappingNode}
	lines, above := strings.Split(strings.TrimSuffix(b.yaml(), "\n"), "\n"), b.linesAbove()
	for start, line := range lines {
		match := looseKey().FindStringSubmatch(line)
		if match == nil {
			continue
		}
		end := start + 1
		for end < len(lines) && !looseKey().MatchString(lines[end]) {
			end++
		}
		value := &yaml.Node{Kind: yaml.ScalarNode, Line: 1, Value: strings.Join(append([]string{match[2]}, lines[start+1:end]...), "\n")}
		part, err := yamltree.Parse("", []byte(strings.Join(lines[start:end], "\n")))
		if err == nil && len(part.Content) >= 2 {
			value = part.Content[1]
		}
		shiftLines(value, above+start)
		root.Content = append(root.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: match[1], Line: above + start + 1}, value)
	}
	return root
}

func shiftLines(node *yaml.Node, by int) {
	node.Line += by
	for _, child := range node.Content {
		shiftLines(child, by)
	}
}
