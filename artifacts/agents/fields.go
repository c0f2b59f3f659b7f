package agents

import (
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// scalar is the text of a node, or "" when it is missing, null or a collection.
func scalar(node *yaml.Node) string {
	if node == nil || node.Kind != yaml.ScalarNode || node.Tag == "!!null" {
		return ""
	}
	return node.Value
}

func scalarAt(node *yaml.Node, path ...string) string { return scalar(yamltree.Get(node, path...)) }

// define starts a definition from the keys that all kinds share.
func (r *reader) define(kind Kind, file string, root *yaml.Node) *Definition {
	definition := &Definition{
		Kind: kind, File: file,
		Name: strings.TrimSpace(scalarAt(root, "name")), Description: strings.TrimSpace(scalarAt(root, "description")),
	}
	seen := map[string]bool{}
	for key, value := range yamltree.Pairs(root) {
		if seen[key.Value] {
			r.flaw(file, key.Line, "repeats the key "+key.Value+", and only the last was read", "keep one")
		}
		seen[key.Value] = true
		definition.Fields = append(definition.Fields, Field{key.Value, scalar(value), key.Line})
	}
	return definition
}

// names reads a list of names, or a string of them. An entry may be a mapping with a name. Repeats are dropped.
func (r *reader) names(file string, root *yaml.Node, key string) []Reference {
	var names []Reference
	seen := map[string]bool{}
	add := func(name string, line int) {
		if name = strings.TrimSpace(name); name != "" && !seen[name] {
			seen[name] = true
			names = append(names, Reference{name, line})
		}
	}
	switch node := yamltree.Get(root, key); {
	case yamltree.IsNull(node):
	case node.Kind == yaml.ScalarNode:
		for _, name := range splitNames(node.Value) {
			add(name, node.Line)
		}
	case node.Kind == yaml.SequenceNode:
		for _, entry := range node.Content {
			name := scalar(yamltree.Resolve(entry)) + scalarAt(entry, "name")
			if name == "" {
				r.flaw(file, entry.Line, "an entry of "+key+" is not a name, so it was not read", "write one name for each entry")
			}
			add(name, entry.Line)
		}
	default:
		r.flaw(file, node.Line, key+" is not a list, so it was not read", "write one name for each entry")
	}
	return names
}

// splitNames splits at commas and spaces, but not inside a pattern such as Bash(git add:*).
func splitNames(text string) []string {
	var names []string
	depth, start := 0, 0
	for n, r := range text {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth = max(depth-1, 0)
		case depth == 0 && (r == ',' || r <= unicode.MaxASCII && unicode.IsSpace(r)):
			names, start = append(names, text[start:n]), n+1
		}
	}
	return append(names, text[start:])
}
