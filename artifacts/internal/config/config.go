// Package config reads tas-judgements.yaml, and project.name, workflow.ui_ux_stage and the audit key of tas.yaml.
// The rest of that file belongs to TAS.
package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/kit"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// Config is the settings, and what steers the reading.
type Config struct {
	artifacts.Settings
	// Documents has an entry for each artifact whose discovery is replaced.
	Documents map[artifacts.Artifact][]artifacts.Entry
	Prefixes  map[string]artifacts.Kind
	Words     map[words.Concept][]string
	// Kit is empty unless it was chosen. ShowsTAS is true when the file has a key that only a TAS project has.
	Kit      string
	ShowsTAS bool
	// NeedsMatrix is true when a setting means something only to TAS and to the generic kit.
	NeedsMatrix bool
	// OwnKit is the kit of data that was chosen, with what the other settings add to it. It may be nil.
	OwnKit *kit.Kit
	// Kinds are those of TAS, and the project's own.
	Kinds *kinds.Table

	declared schema.Schema
}

// Parse reads a configuration file. Its error is a Problem.
func Parse(file string, data []byte) (*Config, error) {
	c := &Config{
		Settings: artifacts.Settings{File: file}, Kinds: kinds.TAS(),
		Documents: map[artifacts.Artifact][]artifacts.Entry{}, Prefixes: map[string]artifacts.Kind{}, Words: map[words.Concept][]string{},
	}
	root, err := yamltree.Parse(file, []byte(decode.Text(data)))
	if err != nil {
		return nil, err
	}
	err = c.each(root, "the file", func(key, value *yaml.Node) error {
		switch key.Value {
		case "audit":
			return c.readAudit(value)
		case "project":
			c.Name = cmp.Or(yamltree.Get(value, "name"), value).Value
		case "workflow":
			return c.readUIStage(yamltree.Get(value, "ui_ux_stage"))
		}
		return nil
	})
	if err != nil {
		return c, err
	}
	return c, c.readKit(root)
}

func (c *Config) readAudit(audit *yaml.Node) error {
	if err := c.readOwnKit(audit); err != nil {
		return err
	}
	if c.OwnKit == nil {
		if err := c.readSchema(audit); err != nil {
			return err
		}
	}
	return c.each(audit, "audit", c.readSetting)
}

func (c *Config) at(node *yaml.Node) artifacts.Position {
	return artifacts.Position{File: c.File, Line: node.Line}
}

func (c *Config) problem(node *yaml.Node, observed, fix string) error {
	return &artifacts.Problem{At: c.at(node), Observed: observed, Fix: fix}
}

// each visits the entries of a mapping, which may be empty and may not repeat a key.
func (c *Config) each(mapping *yaml.Node, name string, visit func(key, value *yaml.Node) error) error {
	if !yamltree.IsNull(mapping) && mapping.Kind != yaml.MappingNode {
		return c.problem(mapping, name+" is not a list of key: value lines", "see docs/configuration.md for its form")
	}
	seen := map[string]bool{}
	for key, value := range yamltree.Pairs(mapping) {
		if seen[key.Value] && (name != "the file" || key.Value == "audit" || key.Value == "workflow") {
			return c.problem(key, fmt.Sprintf("%q is given twice", key.Value), "merge the two")
		}
		seen[key.Value] = true
		if err := visit(key, value); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) readSwitch(node *yaml.Node, name, values string) (on bool, err error) {
	switch strings.ToLower(strings.TrimSpace(node.Value)) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off":
		return false, nil
	}
	return false, c.problem(node, fmt.Sprintf("%s is %q", name, node.Value), "write "+values)
}

func (c *Config) readUIStage(node *yaml.Node) error {
	if yamltree.IsNull(node) {
		return nil
	}
	on, err := c.readSwitch(node, "workflow.ui_ux_stage", "true or false")
	c.UIStageOff = !on
	return err
}

func (c *Config) readSetting(key, value *yaml.Node) (err error) {
	name := "audit." + key.Value
	switch key.Value {
	case "kit", "kinds", "rules":
		return nil // They are read apart.
	case "documents":
		return c.each(value, name, c.readDocuments)
	case "exclude":
		c.Excluded, err = c.readPatterns(value, name)
		return err
	case "ids":
		if c.OwnKit != nil {
			return nil
		}
		return c.each(value, name, c.readPrefix)
	case "words":
		return c.each(value, name, c.readWords)
	case "checks":
		return c.each(value, name, c.readCheck)
	case "waivers":
		return c.readWaivers(value)
	}
	return c.problem(key, fmt.Sprintf("the setting %q is unknown", name), "use kit, documents, exclude, ids, words, kinds, rules, checks or waivers")
}

// readList takes a list, or a string with commas.
func (c *Config) readList(node *yaml.Node, name string) (entries []artifacts.Entry, err error) {
	if node.Kind == yaml.ScalarNode && !yamltree.IsNull(node) {
		values := []string{node.Value}
		if !strings.Contains(node.Value, "{") {
			values = strings.Split(node.Value, ",")
		}
		for _, value := range values {
			entries = append(entries, artifacts.Entry{Value: strings.TrimSpace(value), At: c.at(node)})
		}
	}
	for _, element := range node.Content {
		if element = yamltree.Resolve(element); node.Kind != yaml.SequenceNode || element.Kind != yaml.ScalarNode {
			return nil, c.problem(element, name+" is not a list of texts", "write it as [one, two]")
		}
		entries = append(entries, artifacts.Entry{Value: element.Value, At: c.at(element)})
	}
	return entries, nil
}

func (c *Config) readPatterns(node *yaml.Node, name string) ([]artifacts.Entry, error) {
	entries, err := c.readList(node, name)
	for n, entry := range entries {
		pattern := strings.Trim(strings.TrimPrefix(strings.ReplaceAll(entry.Value, `\`, "/"), "./"), "/")
		if entries[n].Value = pattern; pattern == "" || !doublestar.ValidatePattern(pattern) || strings.HasPrefix(pattern, "..") {
			return nil, &artifacts.Problem{At: entry.At, Observed: fmt.Sprintf("%q is no pattern of paths inside the project", entry.Value), Fix: "write it as docs/**/*.md"}
		}
	}
	return entries, err
}

func (c *Config) readDocuments(key, value *yaml.Node) (err error) {
	var keys []string
	for artifact := artifacts.BRD; artifact <= artifacts.Matrix; artifact++ {
		if keys = append(keys, artifact.Key()); strings.EqualFold(key.Value, artifact.Key()) {
			c.Documents[artifact], err = c.readPatterns(value, "audit.documents."+key.Value)
			var patterns []string
			for _, entry := range c.Documents[artifact] {
				patterns = append(patterns, entry.Value)
			}
			slices.Sort(patterns)
			c.noteReading(key, "documents."+artifact.Key(), strings.Join(patterns, ", "))
			return err
		}
	}
	return c.problem(key, fmt.Sprintf("the artifact %q is unknown", key.Value), "use one of "+strings.Join(keys, ", "))
}

func (c *Config) readPrefix(key, value *yaml.Node) error {
	kind := c.Kinds.Schema.Named(value.Value)
	if kind == artifacts.NoKind {
		var names []string
		for _, kind := range c.Kinds.Schema.Kinds() {
			names = append(names, c.Kinds.Schema.Name(kind))
		}
		return c.problem(value, fmt.Sprintf("the kind %q is unknown", value.Value), "use one of "+strings.Join(names, ", "))
	}
	prefix := strings.TrimRight(key.Value, "-_")
	if !isPrefix(prefix) {
		return c.problem(key, fmt.Sprintf("%q cannot be a prefix", key.Value), prefixForm)
	}
	c.Prefixes[prefix] = kind
	c.noteReading(key, "ids."+prefix, c.Kinds.Schema.Name(kind))
	return nil
}

func (c *Config) readWords(key, value *yaml.Node) error {
	concept, known := words.Named(key.Value)
	if !known {
		return c.problem(key, fmt.Sprintf("audit.words has no key %q", key.Value), "use one of those in docs/words.md")
	}
	entries, err := c.readList(value, "audit.words."+key.Value)
	for _, entry := range entries {
		c.Words[concept] = append(c.Words[concept], entry.Value)
		c.noteReading(key, "words."+key.Value, entry.Value)
	}
	return err
}

func (c *Config) noteReading(key *yaml.Node, name, value string) {
	c.Reading = append(c.Reading, artifacts.Entry{Value: "audit." + name + ": " + value, At: c.at(key)})
}

func (c *Config) readCheck(key, value *yaml.Node) error {
	on, err := c.readSwitch(value, "audit.checks."+key.Value, "off or on")
	if !on {
		c.ChecksOff = append(c.ChecksOff, artifacts.Entry{Value: key.Value, At: c.at(key)})
	}
	return err
}

func (c *Config) readWaivers(list *yaml.Node) error {
	if !yamltree.IsNull(list) && list.Kind != yaml.SequenceNode {
		return c.problem(list, "audit.waivers is not a list", "start each waiver with a dash")
	}
	for _, node := range list.Content {
		waiver := artifacts.Waiver{At: c.at(node)}
		fields := []field{
			{"check", &waiver.Check}, {"item", &waiver.Item}, {"reason", &waiver.Reason}, {"until", &waiver.Until}, {"by", &waiver.By}, {"digest", &waiver.Digest},
		}
		if err := c.readEntry(node, "a waiver", fields, 3); err != nil {
			return err
		}
		if waiver.Until != "" && !isDate(waiver.Until) {
			return c.problem(node, fmt.Sprintf("a waiver's until is %q", waiver.Until), "write the date as 2027-03-31")
		}
		if waiver.Digest != "" && !isDigest(waiver.Digest) {
			return c.problem(node, fmt.Sprintf("a waiver's digest is %q", waiver.Digest), "copy it from the finding in --format json")
		}
		c.Waivers = append(c.Waivers, waiver)
	}
	return nil
}
