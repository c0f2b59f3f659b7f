package copilot

import (
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// Copilot Studio writes the keys of XML and OData records (@type, #text) without the quotes that YAML needs.
var (
	atKeys   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^( *(?:- +)?)(@[^\s"\\]*):([ \t]|$)`) })
	hashKeys = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^( *(?:- +)?)(#[a-z][\w-]*):([ \t]|$)`) })
)

const quotedKey = `$1"$2":$3`

// parseExported quotes keys only when the text does not parse as it is, since "#text:" could be a comment.
func parseExported(name, text string) (root *yaml.Node, parsed string, err error) {
	if root, err = yamltree.Parse(name, []byte(text)); err == nil {
		return root, text, nil
	}
	text = atKeys().ReplaceAllString(text, quotedKey)
	if root, err = yamltree.Parse(name, []byte(text)); err == nil {
		return root, text, nil
	}
	text = hashKeys().ReplaceAllString(text, quotedKey)
	if root, lastErr := yamltree.Parse(name, []byte(text)); lastErr == nil {
		return root, text, nil
	}
	return nil, "", err
}

// parse returns the root mapping, or records why there is none.
func (f *File) parse(role role) *yaml.Node {
	root, parsed, err := parseExported(f.Path, f.Text)
	problem, failed := errors.AsType[*artifacts.Problem](err)
	switch {
	case failed && strings.HasPrefix(strings.TrimSpace(f.Text), "```"):
		f.fault(1, "is not valid YAML (it starts with a Markdown code fence)", "delete the opening and closing fence lines")
	case failed:
		f.Faults = append(f.Faults, *problem)
	case hasSecondDocument(parsed):
		f.fault(0, "holds more than one YAML document", "keep one component in each file")
	case root.Kind == yaml.MappingNode, yamltree.IsNull(root) && role == uploadRole:
		f.Parsed = true
		return root
	case yamltree.IsNull(root):
		f.fault(0, "is empty", "restore the file or delete it")
	default:
		f.fault(root.Line, "is not a YAML mapping", "write the component as keys and values")
	}
	return nil
}

func hasSecondDocument(text string) bool {
	if !strings.Contains(text, "\n---") && !strings.Contains(text, "\n...") {
		return false
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for n := 0; ; n++ {
		var document yaml.Node
		if err := decoder.Decode(&document); err != nil {
			return !errors.Is(err, io.EOF)
		}
		if n > 0 && len(document.Content) > 0 && !yamltree.IsNull(document.Content[0]) {
			return true
		}
	}
}

// field is the trimmed text at a path of keys. Anything but a scalar has none.
func field(node *yaml.Node, keys ...string) Field {
	node = yamltree.Get(node, keys...)
	switch {
	case node == nil:
		return Field{}
	case node.Kind != yaml.ScalarNode || yamltree.IsNull(node):
		return Field{Line: node.Line}
	}
	return Field{strings.TrimSpace(node.Value), node.Line}
}

// elements is the list at a path of keys.
func elements(node *yaml.Node, keys ...string) []*yaml.Node {
	node = yamltree.Get(node, keys...)
	if node == nil || node.Kind != yaml.SequenceNode {
		return nil
	}
	list := make([]*yaml.Node, len(node.Content))
	for n, element := range node.Content {
		list[n] = yamltree.Resolve(element)
	}
	return list
}

// steps yields a dialog's trigger and the nodes and branches under it, each with the key that holds it.
// It stays out of cards and record types, where "id" and "kind" are the maker's own data.
func steps(root *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		var visit func(key string, node *yaml.Node) bool
		visit = func(key string, node *yaml.Node) bool {
			if !yield(key, node) {
				return false
			}
			for _, key := range []string{"conditions", "actions", "elseActions"} {
				for _, child := range elements(node, key) {
					if !visit(key, child) {
						return false
					}
				}
			}
			return true
		}
		if trigger := yamltree.Get(root, "beginDialog"); trigger != nil {
			visit("beginDialog", trigger)
		}
	}
}
