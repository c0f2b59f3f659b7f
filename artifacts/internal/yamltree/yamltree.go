// Package yamltree parses YAML into nodes that keep their lines, and refuses alias bombs.
package yamltree

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
)

const mostAliasedNodes = 100_000

// Parse returns the root node of the first document, which is empty when the text is. Its error is a Problem.
func Parse(file string, text []byte) (*yaml.Node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		return nil, syntaxProblem(file, err)
	}
	if len(document.Content) == 0 {
		return &yaml.Node{}, nil
	}
	if budget := mostAliasedNodes; !affordable(&document, 0, &budget) {
		return nil, &artifacts.Problem{
			At:       artifacts.Position{File: file, Line: 1},
			Observed: fmt.Sprintf("its YAML aliases expand past the limit of %d nodes", mostAliasedNodes), Fix: "write the values out",
		}
	}
	return document.Content[0], nil
}

func affordable(node *yaml.Node, aliasDepth int, budget *int) bool {
	if aliasDepth > 0 {
		*budget--
	}
	if *budget < 0 || aliasDepth > 100 {
		return false
	}
	if node.Alias != nil {
		return affordable(node.Alias, aliasDepth+1, budget)
	}
	for _, child := range node.Content {
		if !affordable(child, aliasDepth, budget) {
			return false
		}
	}
	return true
}

func syntaxProblem(file string, err error) error {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if rest, found := strings.CutPrefix(message, "line "); found {
		number, reason, _ := strings.Cut(rest, ": ")
		if n, err := strconv.Atoi(number); err == nil {
			message, line = reason, n
		}
	}
	return &artifacts.Problem{
		At: artifacts.Position{File: file, Line: line}, Observed: "is not valid YAML (" + message + ")",
		Fix: "mend the syntax there; a value that holds a colon needs quotes",
	}
}

// IsNull reports whether a node is missing, an empty document or null.
func IsNull(node *yaml.Node) bool { return node == nil || node.Kind == 0 || node.Tag == "!!null" }

// Resolve follows an alias.
func Resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Alias != nil {
		return node.Alias
	}
	return node
}

// Pairs yields the keys and values of a mapping in order, repeated keys included. Any other node, or nil, has none.
func Pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		if node = Resolve(node); node == nil || node.Kind != yaml.MappingNode {
			return
		}
		for n := 0; n+1 < len(node.Content); n += 2 {
			if !yield(node.Content[n], Resolve(node.Content[n+1])) {
				return
			}
		}
	}
}

// Get returns the value at a path of keys, or nil.
func Get(node *yaml.Node, path ...string) *yaml.Node {
	for _, name := range path {
		var found *yaml.Node
		for key, value := range Pairs(node) {
			if key.Value == name {
				found = value
			}
		}
		node = found
	}
	return node
}
