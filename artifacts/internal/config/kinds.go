package config

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// homes are the artifacts that may define a team's own kind.
var homes = []string{"brd", "prd", "design", "sad", "feature", "tests"}

// scopes are in the order of schema.Scope.
var scopes = []string{"project", "folder", "file"}

// readSchema reads audit.kinds and audit.rules. They come before the other settings, which may name their kinds.
func (c *Config) readSchema(audit *yaml.Node) error {
	ownKinds, ownRules := yamltree.Get(audit, "kinds"), yamltree.Get(audit, "rules")
	if yamltree.IsNull(ownKinds) && yamltree.IsNull(ownRules) {
		return nil
	}
	c.declared = schema.TAS()
	if err := c.each(ownKinds, "audit.kinds", c.readKind); err != nil {
		return err
	}
	if err := c.readRules(ownRules); err != nil {
		return err
	}
	table, err := kinds.Compile(c.declared)
	if err != nil {
		return c.problem(audit, err.Error(), "declare fewer kinds")
	}
	c.Kinds = table
	return nil
}

func (c *Config) readKind(key, value *yaml.Node) error {
	kind := schema.Kind{Name: strings.TrimSpace(key.Value)}
	if !words.HasWord(kind.Name) || strings.ContainsAny(kind.Name, ",:") {
		return c.problem(key, fmt.Sprintf("%q cannot be the name of a kind", key.Value), "use a word such as Risk")
	}
	if slices.ContainsFunc(c.declared.Kinds, func(other schema.Kind) bool { return strings.EqualFold(other.Name, kind.Name) }) {
		return c.problem(key, fmt.Sprintf("there is a kind %q already", kind.Name), "choose another name, or give that kind more prefixes under audit.ids")
	}
	name, scope := "audit.kinds."+kind.Name, ""
	err := c.each(value, name, func(key, value *yaml.Node) (err error) {
		switch key.Value {
		case "in":
			kind.Home, err = c.readChoice(value, "artifact", homes)
		case "prefixes":
			kind.Prefixes, err = c.readOwnPrefixes(value, name+".prefixes")
		case "headings":
			kind.Headings, err = c.readTexts(value, name+".headings")
		case "scope":
			scope, err = c.readChoice(value, "scope", scopes)
			kind.Scope = schema.Scope(max(slices.Index(scopes, scope), 0))
		default:
			err = c.unknown(key, "key", []string{"prefixes", "in", "headings", "scope"})
		}
		return err
	})
	if err != nil {
		return err
	}
	if kind.Home == "" || len(kind.Prefixes) == 0 {
		return c.problem(key, name+" needs both prefixes and in", "write it as {prefixes: [RSK], in: brd}")
	}
	c.declared.Kinds = append(c.declared.Kinds, kind)
	if c.OwnKit != nil {
		c.OwnKit.AddKind(kind, scope)
	}
	c.noteReading(key, "kinds."+kind.Name, strings.TrimSpace(strings.Join(slices.Concat(kind.Prefixes, kind.Headings), ", ")+" in "+kind.Home+" "+scope))
	return nil
}

func (c *Config) readOwnPrefixes(node *yaml.Node, name string) ([]string, error) {
	prefixes, err := c.readTexts(node, name)
	for n, text := range prefixes {
		prefixes[n] = strings.ToUpper(strings.TrimRight(text, "-_"))
		if !isPrefix(prefixes[n]) {
			return nil, c.problem(node, fmt.Sprintf("%q cannot be a prefix", text), prefixForm)
		}
		for _, other := range c.declared.Kinds {
			if slices.Contains(other.Prefixes, prefixes[n]) {
				return nil, c.problem(node, fmt.Sprintf("%s is a prefix of %s already", prefixes[n], other.Name), "choose another, and give this one to your kind under audit.ids")
			}
		}
	}
	return prefixes, err
}

const prefixForm = "use the letters A to Z, in at most three parts joined by hyphens"

func isPrefix(text string) bool {
	isForeign := func(r rune) bool { return r != '-' && (r > 'z' || !words.IsLetter(byte(r))) }
	return text != "" && strings.Count(text, "-") <= 2 && !strings.ContainsFunc(text, isForeign)
}

// readTexts reads a list that has at least one text, and no empty one.
func (c *Config) readTexts(node *yaml.Node, name string) ([]string, error) {
	entries, err := c.readList(node, name)
	if err != nil {
		return nil, err
	}
	var texts []string
	for _, entry := range entries {
		texts = append(texts, strings.TrimSpace(entry.Value))
	}
	if len(texts) == 0 || slices.Contains(texts, "") {
		return nil, c.problem(node, name+" is empty, or has an empty entry", "fill it in, or remove it")
	}
	return texts, nil
}

func (c *Config) readText(node *yaml.Node, name string) (string, error) {
	if node.Kind != yaml.ScalarNode || yamltree.IsNull(node) || strings.TrimSpace(node.Value) == "" {
		return "", c.problem(node, name+" is not one text", "write one value")
	}
	return strings.TrimSpace(node.Value), nil
}

// readChoice returns one of the valid names, which may be written in any letter case.
func (c *Config) readChoice(node *yaml.Node, what string, valid []string) (string, error) {
	n := slices.IndexFunc(valid, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(node.Value)) })
	if n < 0 {
		return "", c.unknown(node, what, valid)
	}
	return valid[n], nil
}

// unknown is the problem of a name that is not valid. It offers the nearest one that is.
func (c *Config) unknown(node *yaml.Node, what string, valid []string) *artifacts.Problem {
	problem := &artifacts.Problem{At: c.at(node), Observed: fmt.Sprintf("the %s %q is unknown", what, node.Value), Fix: "use one of " + strings.Join(valid, ", ")}
	for edits := 1; edits <= min(2, len(node.Value)/2); edits++ {
		for _, name := range valid {
			if words.WithinEdits(strings.ToLower(node.Value), strings.ToLower(name), edits) {
				problem.Fix = fmt.Sprintf("did you mean %q? If not, %s", name, problem.Fix)
				return problem
			}
		}
	}
	return problem
}
