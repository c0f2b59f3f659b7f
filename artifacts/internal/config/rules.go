package config

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

var (
	// gateNames has the first gate that reads each of the homes at the place that firstGateOf gives.
	gateNames   = []string{"brd", "prd", "ui", "sad", "plan", "coding", "testing", "release"}
	firstGateOf = map[string]int{"brd": 0, "prd": 1, "design": 2, "sad": 3, "feature": 4, "tests": 6}
	ruleKeys    = []string{"id", "gate", "every", "covered_by", "traces_to", "reaches", "has_field", "where", "exactly_one", "one_of", "title", "fix"}
)

func (c *Config) readRules(list *yaml.Node) error {
	if yamltree.IsNull(list) {
		return nil
	}
	if list.Kind != yaml.SequenceNode {
		return c.problem(list, "audit.rules is not a list", "start each rule with a dash")
	}
	for _, node := range list.Content {
		var rule schema.Rule
		err := c.each(yamltree.Resolve(node), "a rule", func(key, value *yaml.Node) error { return c.readRuleKey(&rule, key, value) })
		if err != nil {
			return err
		}
		if observed, fix := c.faultOf(&rule); observed != "" {
			return c.problem(node, observed, fix)
		}
		c.declared.Add(rule)
	}
	// A later rule may declare a link of the path.
	for n, rule := range c.declared.Rules {
		for _, to := range rule.Reaches {
			if !c.declared.Leads(rule.Every, to) {
				return c.problem(list.Content[n], fmt.Sprintf("no links lead up from %s to %s", rule.Every, to), "declare the missing link with a rule that has traces_to or covered_by")
			}
		}
	}
	return nil
}

func (c *Config) readRuleKey(rule *schema.Rule, key, value *yaml.Node) (err error) {
	name := "a rule's " + key.Value
	switch key.Value {
	case "id":
		rule.ID, err = c.readText(value, name)
	case "gate":
		rule.Gate, err = c.readChoice(value, "gate", gateNames)
	case "every":
		rule.Every, err = c.readChoice(value, "kind", c.declared.Names())
	case "covered_by":
		rule.CoveredBy, err = c.readKindNames(value, name)
	case "traces_to":
		rule.TracesTo, err = c.readKindNames(value, name)
	case "reaches":
		rule.Reaches, err = c.readKindNames(value, name)
	case "has_field":
		rule.HasField, err = c.readText(value, name)
	case "one_of":
		rule.OneOf, err = c.readTexts(value, name)
	case "exactly_one":
		rule.ExactlyOne, err = c.readSwitch(value, name, "true or false")
	case "title":
		rule.Title, err = c.readText(value, name)
	case "fix":
		rule.Fix, err = c.readText(value, name)
	case "where":
		err = c.each(value, name, func(label, wanted *yaml.Node) error {
			values, err := c.readTexts(wanted, name+"."+label.Value)
			rule.Where = append(rule.Where, schema.Condition{Label: label.Value, Values: values})
			return err
		})
	default:
		err = c.unknown(key, "key", ruleKeys)
	}
	return err
}

func (c *Config) readKindNames(node *yaml.Node, name string) ([]string, error) {
	names, err := c.readTexts(node, name)
	for n := 0; n < len(names) && err == nil; n++ {
		names[n], err = c.readChoice(&yaml.Node{Value: names[n], Line: node.Line}, "kind", c.declared.Names())
	}
	return names, err
}

// faultOf says what is wrong with a rule as a whole, or returns "".
func (c *Config) faultOf(rule *schema.Rule) (observed, fix string) {
	linked := slices.Concat(rule.CoveredBy, rule.TracesTo)
	demands := min(len(rule.CoveredBy), 1) + min(len(rule.TracesTo), 1) + min(len(rule.Reaches), 1) + min(len(rule.HasField), 1)
	switch {
	case rule.ID == "" || rule.Gate == "" || rule.Every == "":
		return "a rule needs id, gate and every", "write it as {id: risk-owner, gate: brd, every: Risk, has_field: Owner}"
	case strings.Trim(rule.ID, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "":
		return fmt.Sprintf("%q cannot be the id of a rule", rule.ID), "use small letters, digits and hyphens"
	case slices.ContainsFunc(c.declared.Rules, func(other schema.Rule) bool { return other.ID == rule.ID }):
		return fmt.Sprintf("two rules have the id %q", rule.ID), "rename one"
	case demands != 1:
		return "a rule needs exactly one of covered_by, traces_to, reaches and has_field", "write one rule for each"
	case rule.ExactlyOne && len(linked) == 0:
		return "exactly_one is only for covered_by and traces_to", "remove it"
	case len(rule.OneOf) > 0 && rule.HasField == "":
		return "one_of is only for has_field", "remove it, or use where to choose the items"
	}
	for _, name := range slices.Concat([]string{rule.Every}, linked, rule.Reaches) {
		home := c.declared.Named(name).Home
		if first := firstGateOf[home]; slices.Index(gateNames, rule.Gate) < first {
			return fmt.Sprintf("the gate %s comes before the artifact %s, which defines %s", rule.Gate, home, name), "use the gate " + gateNames[first] + " or a later one"
		}
	}
	return c.faultOfLinks(rule)
}

func (c *Config) faultOfLinks(rule *schema.Rule) (observed, fix string) {
	for from, to := range rule.Links() {
		switch {
		case from == to:
			return "a rule cannot link " + from + " to itself", "name another kind"
		case c.declared.Leads(to, from):
			return fmt.Sprintf("%s lies above %s, so this link would lead the wrong way", from, to), "swap covered_by and traces_to"
		}
	}
	return "", ""
}
