package kit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
)

// This file adds to a kit what audit.ids, audit.kinds and audit.rules say.

// Declared returns a copy of the kit's schema with no rules, against which those of a team are checked.
func (k *Kit) Declared() schema.Schema {
	declared := k.declared
	declared.Kinds, declared.Rules = nil, nil
	for _, own := range k.Kinds {
		known := k.declared.Named(own.Name)
		declared.Kinds = append(declared.Kinds, schema.Kind{Name: known.Name, Home: known.Home, Links: slices.Clone(known.Links)})
	}
	return declared
}

// AddKind adds a kind whose ID leads a heading, a list entry or a row. An empty scope is that of the kit.
func (k *Kit) AddKind(declared schema.Kind, scope string) {
	own := &kind{
		Name: declared.Name, In: []string{declared.Home}, ID: declared.Prefixes[0] + "-#", Scope: scope, Unique: true,
		Prefix: "(?:" + strings.Join(declared.Prefixes, "|") + ")-?", Number: "{plain_number}",
		Defines: []*form{{Line: &pattern{source: "{lead}{id}{ends_id}"}, section: section{NotUnder: &pattern{source: "{restating}"}}}},
	}
	k.Kinds = append(k.Kinds, own)
}

// AddPrefix lets the IDs of a kind start with another prefix too. It reports whether the kit has such a kind.
func (k *Kit) AddPrefix(prefix, kindName string) bool {
	n := slices.IndexFunc(k.Kinds, func(own *kind) bool { return own.ID != "" && strings.EqualFold(own.Name, kindName) })
	if n >= 0 {
		k.Kinds[n].Prefix = regexp.QuoteMeta(prefix) + "[- ]?|" + k.Kinds[n].Prefix
	}
	return n >= 0
}

// Finish adds a team's rules, and makes the kit ready to read. Its error is a *Fault.
func (k *Kit) Finish(rules []schema.Rule) error {
	if err := k.declare(); err != nil {
		return err
	}
	for _, check := range rules {
		for from, to := range check.Links() {
			// Where the kit has no place for the link, any citation in the item's text states it.
			if k.Schema.Relation(k.kind(from).id, k.kind(to).id) == "" {
				k.Links = append(k.Links, &link{From: from, To: []string{to}, Text: &pattern{source: ".+"}, Unless: &pattern{source: "{denial}"}})
			}
		}
	}
	if err := k.declare(); err != nil {
		return err
	}
	for _, check := range rules {
		if err := oneOf("the gate of the rule "+check.ID, Gates, check.Gate); err != nil {
			return err
		}
		check.ID = "house." + check.ID
		k.addRule(check)
	}
	k.Schema = artifacts.NewSchema(k.declared)
	return k.compiled()
}
