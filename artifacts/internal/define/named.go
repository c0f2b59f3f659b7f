package define

import (
	"cmp"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// namedKinds can be defined with no ID. A Module comes before the Components that may be grouped under it.
var namedKinds = [...]artifacts.Kind{
	artifacts.Actor, artifacts.Stakeholder, artifacts.Constraint, artifacts.BRU, artifacts.Entity, artifacts.Persona, artifacts.Module,
	artifacts.NFR, artifacts.SADModule, artifacts.Component, artifacts.Trigger,
}

// isStatement is true of the kinds whose records are sentences, not names.
func isStatement(kind artifacts.Kind) bool {
	return kind == artifacts.Constraint || kind == artifacts.BRU || kind == artifacts.NFR || kind == artifacts.Trigger
}

// namer defines the items of one kind that have no ID, or one with an unknown prefix.
type namer struct {
	*Index
	kind artifacts.Kind
	word words.Concept
	// numbered is true when some items of the kind have IDs.
	numbered      bool
	numberedLists map[list]bool
	defined       map[*artifacts.Item]*Definition
	aliases       []alias
}

type alias struct {
	name string
	item *artifacts.Item
}

func (x *Index) defineNamed() {
	for _, kind := range namedKinds {
		m := &namer{Index: x, kind: kind, word: roles.Word(kind), numbered: x.Has(kind), numberedLists: map[list]bool{}, defined: map[*artifacts.Item]*Definition{}}
		x.names[kind] = NewNames()
		m.nameNumbered()
		if kind != artifacts.Entity {
			m.eachHomeNode(m.fromSection)
			// With no section that lists them, the next best list defines them.
			for _, fallback := range m.fallbacks() {
				if !x.Has(kind) || kind == artifacts.Trigger {
					m.eachHomeNode(fallback)
				}
			}
		}
		for _, alias := range m.aliases {
			x.names[kind].Add(alias.name, alias.item)
		}
		if len(x.names[kind].items) == 0 {
			x.names[kind] = nil
		}
	}
}

func (m *namer) nameNumbered() {
	if !m.numbered || m.kind == artifacts.BRU || m.kind == artifacts.NFR {
		return
	}
	for _, f := range m.Files {
		for _, d := range f.Definitions {
			if d.Kind == m.kind {
				m.name(&d.Item, NameIn(f.Language, d.Title, m.kind))
			}
		}
	}
}

func (m *namer) name(item *artifacts.Item, name Name) {
	m.names[m.kind].Add(name.Text, item)
	for _, text := range name.Aliases {
		// What follows an actor's name is its type or description, which many share.
		if m.kind != artifacts.Actor && m.kind != artifacts.Entity || strings.Contains(name.Text, text) {
			m.aliases = append(m.aliases, alias{text, item})
		}
	}
}

// eachHomeNode visits the tables of the kind's own documents, and the nodes whose label names the kind.
// A visit that returns true has dealt with the descendants.
func (m *namer) eachHomeNode(visit func(f *File, n int32) bool) {
	for _, f := range m.Files {
		if !f.Is(m.kind.Home()) || f.Documents[0].IsADR {
			continue
		}
		for n := int32(1); int(n) < len(f.Nodes); n++ {
			if f.Nodes[n].Form != records.Table && !f.Meaning(n).Has(m.word) {
				continue
			}
			if place := f.Place(n); !place.Has(words.Changelog) && !place.Near.Has(words.Matrix) && !place.Near.Has(words.Disposition) && visit(f, n) {
				n = f.Nodes[n].End - 1
			}
		}
	}
}

// isSectionOf reports whether the node heads the section of a kind. "Ordering Module" is one Module, not their section.
func (f *File) isSectionOf(n int32, word words.Concept) bool {
	meaning := f.Meaning(n)
	if !meaning.Has(word) || meaning.Rest > 0 && !meaning.Plural.Has(word) || meaning.Has(words.Matrix) || meaning.Has(words.Diagram) ||
		meaning.Has(words.Dependencies) && meaning.Both(roles.KindWords) == words.Of(word) && word != words.Constraints || f.Place(n).InRecord {
		return false
	}
	node := &f.Nodes[n]
	return node.Form == records.Heading && !strings.Contains(f.Label(n), ":") || node.Form == records.Paragraph && node.Text.Empty() && meaning.Rest == 0 && f.HasChildren(n)
}

func (m *namer) fromSection(f *File, n int32) bool {
	if !f.isSectionOf(n, m.word) || m.insideItem(f, n) {
		return false
	}
	m.collect(f, n)
	return true
}

// insideItem is true under another item's heading, where "Constraints" or "Personas" is only a field.
func (m *namer) insideItem(f *File, n int32) bool {
	for above := f.Nodes[n].Parent; above >= 0; above = f.Nodes[above].Parent {
		if d := f.at[above]; d != nil && (m.kind != artifacts.Component || d.Kind != artifacts.SADModule) {
			return true
		}
	}
	return false
}

// define adds the record as an item, or as a restatement of the one that has its name. idNode may be led by its ID.
func (m *namer) define(f *File, n, idNode int32, text string) {
	id := ""
	if idNode != records.None && f.LeadOf(idNode) != nil {
		id = f.spell(f.Nodes[idNode].Lead)
		text = strings.TrimLeft(strings.TrimPrefix(words.Clean(text), id), " :—–-")
	}
	name := NameIn(f.Language, text, m.kind)
	if isStatement(m.kind) {
		name = Name{Text: words.Excerpt(text)}
	}
	if f.State(cmp.Or(name.Text, id)) != artifacts.Filled {
		return
	}
	if first := cmp.Or(m.names[m.kind].Get(id), m.names[m.kind].Get(name.Text)); first != nil && (id == "" || first.ID == "" || m.names[m.kind].Get(id) == first) {
		f.restate(n, first)
		m.moveToHeading(f, n, first)
		return
	}
	d := m.add(f, n, m.kind, name.Text)
	d.Parked = strings.HasPrefix(strings.TrimLeft(text, "* "), "~~")
	// An NFR needs an NFR ID, so any other is only part of its name.
	if m.kind == artifacts.NFR {
		d.Title = strings.TrimSpace(id + " " + d.Title)
	} else if d.ID = id; id != "" {
		d.Token = f.Nodes[idNode].Lead
	}
	m.defined[&d.Item] = d
	m.names[m.kind].Add(id, &d.Item)
	m.name(&d.Item, name)
}

// moveToHeading makes a summary row and a detail heading one item, at the heading. A Module stays in its list.
func (m *namer) moveToHeading(f *File, n int32, item *artifacts.Item) {
	d := m.defined[item]
	if d == nil || m.word == words.Modules || f.Nodes[n].Form != records.Heading || d.At.File != f.Path || f.Nodes[d.Node].Form == records.Heading {
		return
	}
	f.restate(d.Node, item)
	delete(f.restated, n)
	f.at[d.Node], f.at[n] = nil, d
	d.Token = f.Nodes[n].Lead
	d.Node, d.End, d.At, d.Text = n, f.Nodes[n].End, f.Position(n), f.Whole(n, f.Nodes[n].End)
}
