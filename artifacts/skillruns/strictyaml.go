package skillruns

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// strictYAML reads nodes of an expected shape and keeps the first failure, so that its callers need not stop at each.
type strictYAML struct {
	file    File
	failure *artifacts.Problem
}

func (s *strictYAML) fail(node *yaml.Node, observed, fix string) {
	if s.failure == nil {
		s.failure = s.file.problem(node.Line, observed, fix)
	}
}

func (s *strictYAML) mapping(node *yaml.Node, what string, keys ...string) map[string]*yaml.Node {
	known := "the keys of " + what + " are " + strings.Join(keys, ", ")
	if yamltree.Resolve(node).Kind != yaml.MappingNode {
		s.fail(node, what+" must be a mapping", known)
	}
	fields := map[string]*yaml.Node{}
	for key, value := range yamltree.Pairs(node) {
		if !slices.Contains(keys, key.Value) {
			s.fail(key, fmt.Sprintf("has the unknown key %q", key.Value), known)
		} else if fields[key.Value] != nil {
			s.fail(key, fmt.Sprintf("repeats the key %q", key.Value), "keep one")
		}
		fields[key.Value] = value
	}
	return fields
}

// list takes an absent key as an empty list.
func (s *strictYAML) list(node *yaml.Node, key string) []*yaml.Node {
	if node == nil {
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		s.fail(node, key+" must be a list", `start each entry with "- ", or remove the key`)
		return nil
	}
	return node.Content
}

func (s *strictYAML) text(node *yaml.Node, key string) string {
	if node.Kind != yaml.ScalarNode || node.Tag == "!!null" || strings.TrimSpace(node.Value) == "" {
		s.fail(node, key+" must be text", "write it in single quotes")
	}
	return node.Value
}

func (s *strictYAML) boolean(node *yaml.Node, key string) bool {
	if node.Tag != "!!bool" {
		s.fail(node, key+" must be true or false", "write one of them, without quotes")
	}
	return strings.EqualFold(node.Value, "true")
}
