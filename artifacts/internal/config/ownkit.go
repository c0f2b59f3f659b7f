package config

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts/internal/kit"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// readOwnKit reads an audit.kit that names a kit of data or spells one out, with the settings that add to it.
func (c *Config) readOwnKit(audit *yaml.Node) (err error) {
	node := yamltree.Get(audit, "kit")
	if yamltree.IsNull(node) {
		return nil
	}
	switch name := strings.ToLower(strings.TrimSpace(node.Value)); {
	case node.Kind == yaml.MappingNode:
		if c.OwnKit, err = kit.Parse(node); err != nil {
			return c.faultOfKit(node, err)
		}
		c.noteReading(node, "kit", fmt.Sprintf("%s, as spelled out (%.4x)", c.OwnKit.Name, sha256.Sum256([]byte(valuesOf(node)))))
	case slices.Contains(kit.Names(), name):
		c.OwnKit = kit.BuiltIn(name)
		c.noteReading(node, "kit", name)
	default:
		return nil
	}
	c.Kit, c.declared = c.OwnKit.Name, c.OwnKit.Declared()
	if phrases := yamltree.Get(audit, "words"); phrases != nil && len(phrases.Content) > 0 {
		return c.problem(phrases, "audit.words cannot be used with the kit "+c.Kit, "remove it; docs/own-kit.md says how to teach a kit other words")
	}
	if err := c.each(yamltree.Get(audit, "kinds"), "audit.kinds", c.readKind); err != nil {
		return err
	}
	if err := cmp.Or(c.each(yamltree.Get(audit, "ids"), "audit.ids", c.readPrefixOfKit), c.readRules(yamltree.Get(audit, "rules"))); err != nil {
		return err
	}
	return c.faultOfKit(node, c.OwnKit.Finish(c.declared.Rules))
}

// valuesOf is all that a node says, without its comments and layout.
func valuesOf(node *yaml.Node) string {
	text := node.Value + "\x00"
	for _, child := range node.Content {
		text += valuesOf(child)
	}
	return text
}

func (c *Config) readPrefixOfKit(key, value *yaml.Node) error {
	prefix := strings.TrimRight(key.Value, "-_")
	if !isPrefix(prefix) {
		return c.problem(key, fmt.Sprintf("%q cannot be a prefix", key.Value), prefixForm)
	}
	if !c.OwnKit.AddPrefix(prefix, value.Value) {
		return c.unknown(value, "kind", c.OwnKit.KindNames())
	}
	c.noteReading(key, "ids."+prefix, value.Value)
	return nil
}

// faultOfKit gives the error of a kit its place in the file.
func (c *Config) faultOfKit(node *yaml.Node, err error) error {
	fault, isFault := errors.AsType[*kit.Fault](err)
	if !isFault {
		return err
	}
	place := &yaml.Node{Value: fault.Observed, Line: cmp.Or(fault.Line, node.Line)}
	if fault.Valid != nil {
		return c.unknown(place, "key", fault.Valid)
	}
	return c.problem(place, fault.Observed, fault.Fix)
}
