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
	numbered bool
	defined  map[*artifacts.Item]*Definition
	aliases  []alias
}

type alias struct {
	name string
	item *artifacts.Item
}

func (x *Index) defineNamed() {
	for _, kind := range namedKinds {
		m := &namer{Index: x, kind: kind, word: roles.Word(kind), numbered: x.Has(kind), defined: map[*artifacts.Item]*Definition{}}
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

// IsSectionOf reports whether the node heads the section of a kind. "Ordering Module" is one Module, not their section.
func (f *File) IsSectionOf(n int32, word words.Concept) bool {
	meaning := f.Meaning(n)
	if !meaning.Has(word) || meaning.Rest > 0 && !meaning.Plural.Has(word) || meaning.Has(words.Matrix) || meaning.Has(words.Diagram) ||
		meaning.Has(words.Dependencies) && meaning.Both(roles.KindWords) == words.Of(word) && word != words.Constraints || f.Place(n).InRecord {
		return false
	}
	node := &f.Nodes[n]
	return node.Form == records.Heading && !strings.Contains(f.Label(n), ":") || node.Form == records.Paragraph && node.Text.Empty() && meaning.Rest == 0 && f.HasChildren(n)
}

func (m *namer) fromSection(f *File, n int32) bool {
	if !f.IsSectionOf(n, m.word) || m.insideItem(f, n) {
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

// collect takes a section's table rows and headings, or else its list items.
func (m *namer) collect(f *File, section int32) {
	before, columns := m.count[m.kind], ""
	for child := range f.Children(section) {
		if form := f.Nodes[child].Form; form == records.Table {
			m.fromTable(f, child, &columns)
		} else if form == records.Paragraph && f.Nodes[child].Text.Empty() && f.HasChildren(child) && f.Nodes[child+1].Form == records.Table && f.Nodes[child+2].Form == records.Row {
			m.fromTable(f, child+1, &columns)
		}
	}
	listed := m.count[m.kind] > before || columns != ""
	// A heading such as "Modules and Components" lists the first of the two, and the other only in tables and subsections.
	heading := f.Meaning(section)
	second := heading.Has(m.word) && (m.kind == artifacts.Component && heading.Has(words.Modules) || m.kind == artifacts.Stakeholder && heading.Has(words.Actors))
	for child := range f.Children(section) {
		if f.Nodes[child].Form == records.Heading {
			m.fromHeading(f, child, listed, second)
		}
	}
	if !second && (m.count[m.kind] == before && !listed || m.kind == artifacts.Constraint) {
		m.fromList(f, section)
	}
}

func (m *namer) fromTable(f *File, table int32, columns *string) {
	if !f.HasChildren(table) || f.Nodes[table+1].Form != records.Row || !f.HasChildren(table+1) {
		return
	}
	first, namesKind := f.Meaning(table+2), false
	for cell := range f.Children(table + 1) {
		namesKind = namesKind || f.Meaning(cell).Has(m.word)
	}
	otherKind := first.Meets(roles.KindWords) && !first.Has(m.word) && (!namesKind || !first.Has(words.Modules) || m.kind != artifacts.Component)
	if otherKind || *columns != "" && *columns != f.columns(table+1) && !namesKind || m.numbered && m.kind != artifacts.Constraint && !m.holdsNumbered(f, table) {
		return
	}
	*columns = f.columns(table + 1)
	for row := range f.Children(table) {
		cell := m.nameCell(f, row)
		if f.at[row] != nil || f.duplicates[row] || cell == records.None || f.isGroupRow(row) || m.numbered && m.kind == artifacts.Actor || m.ruledOut(f, row) {
			continue
		}
		idCell := f.idCell(row)
		if idCell != records.None && f.LeadOf(idCell).Kind != artifacts.NoKind {
			continue
		}
		m.define(f, row, idCell, f.Value(cell))
	}
}

// ruledOut is true of a trigger whose row says that it does not apply.
func (m *namer) ruledOut(f *File, row int32) bool {
	for cell := range f.Children(row) {
		if m.kind == artifacts.Trigger && !f.Meaning(cell).Has(words.Decisions) && f.Opens(f.Value(cell), words.Of(words.No)).Has(words.No) && words.Count(f.Value(cell), 2) == 1 {
			return true
		}
	}
	return false
}

func (m *namer) holdsNumbered(f *File, list int32) bool {
	for child := range f.Children(list) {
		if d := f.at[child]; d != nil && d.Kind == m.kind && d.key != "" {
			return true
		}
	}
	return false
}

func (m *namer) nameCell(f *File, row int32) int32 {
	best, bestScore := int32(records.None), 0
	for cell := range f.Children(row) {
		meaning, score := f.Meaning(cell), 1
		switch {
		case isOrdinal(f.Value(cell)) || f.isBare(cell) || meaning.Has(words.ID) || meaning.Has(words.Type):
			continue
		case meaning.Has(m.word) && !meaning.Has(words.PRDModule) && meaning.Both(roles.KindWords) == words.Of(m.word) && !meaning.Has(words.Statement) && !meaning.Has(words.Meta),
			m.kind == artifacts.SADModule && meaning.Has(words.SADModule), m.kind == artifacts.Module && meaning.Has(words.PRDModule):
			score = 4
		case meaning.Has(words.Name):
			score = 3
		case meaning.Has(words.Statement) && isStatement(m.kind):
			score = 2
		}
		if score > bestScore {
			best, bestScore = cell, score
		}
	}
	return best
}

func (m *namer) fromHeading(f *File, n int32, listed, onlyGroups bool) {
	meaning, lead := f.Meaning(n), f.LeadOf(n)
	name := NameIn(f.Language, cmp.Or(f.Label(n), f.Value(n)), m.kind)
	switch {
	case f.IsSectionOf(n, m.word) || m.isGroup(f, n, name):
		m.collect(f, n)
	case f.at[n] != nil || f.duplicates[n] || lead != nil && lead.Kind != artifacts.NoKind || onlyGroups:
	case !name.Prefixed && (meaning.Has(words.Diagram) || meaning.Has(words.Matrix) || meaning.Has(words.Assumptions) || meaning.Rest == 0 && meaning.Set != words.Set{} && !m.hasLinks(f, n)):
	case name.Prefixed && (meaning.Has(words.Dependencies) || meaning.Has(words.Diagram) || meaning.Has(words.Matrix)) && meaning.Rest == 0:
	case m.numbered && m.kind != artifacts.Constraint && (!m.holdsNumbered(f, f.Nodes[n].Parent) || !f.hasFields(n)):
	case listed && m.names[m.kind].Named(name) == nil && !name.Prefixed && !m.hasLinks(f, n):
	default:
		m.define(f, n, n, cmp.Or(f.Label(n), f.Value(n)))
	}
}

// isGroup is true of a heading over several records of the kind: "Performance" among the NFRs, a Module among Components.
func (m *namer) isGroup(f *File, heading int32, name Name) bool {
	if d := f.at[heading]; d != nil && d.Kind == m.kind || f.Meaning(heading).Has(words.Assumptions) || f.Meaning(heading).Meets(roles.Citing) && f.Meaning(heading).Rest == 0 {
		return false
	}
	module := m.kind == artifacts.Component && (m.names[artifacts.SADModule].Named(name) != nil || NameIn(f.Language, f.Label(heading), artifacts.SADModule).Prefixed)
	if f.Meaning(heading).Meets(roles.KindWords) && !f.Meaning(heading).Has(m.word) && !module && f.Meaning(heading).Rest == 0 {
		return false
	}
	for child := range f.Children(heading) {
		switch node := &f.Nodes[child]; {
		case f.at[child] != nil && f.at[child].Kind == m.kind, node.Form == records.Heading && f.IsSectionOf(child, m.word):
			return true
		case node.Form == records.Table && f.HasChildren(child) && f.Nodes[child+1].Form == records.Row:
			if isStatement(m.kind) || f.HasChildren(child+1) && f.Meaning(child+2).Has(m.word) || module {
				return true
			}
		case f.isField(child):
			return false
		case node.Form == records.Item && (isStatement(m.kind) || module), node.Form == records.Heading && m.kind == artifacts.Component && f.Meaning(child).Rest > 0 && (module || m.hasLinks(f, child)):
			return true
		}
	}
	return false
}

var fieldWords = words.Between(words.ID, words.Then).With(roles.KindWords)

// isField is true of a line whose label is a known one, and of a key/value table.
func (f *File) isField(n int32) bool {
	if f.Nodes[n].Form == records.Table {
		return f.HasChildren(n) && f.Nodes[n+1].Form == records.Pair
	}
	return f.Meaning(n).Rest == 0 && f.Meaning(n).Meets(fieldWords) && f.Nodes[n].Form != records.Heading
}

func (f *File) hasFields(n int32) bool {
	for child := range f.Children(n) {
		if f.isField(child) {
			return true
		}
	}
	return false
}

// hasLinks is true of a record with a labelled field that cites an ID.
func (m *namer) hasLinks(f *File, n int32) bool {
	for child := n + 1; child < f.Nodes[n].End && f.Nodes[child].Form != records.Heading; child++ {
		if f.Nodes[child].Form != records.Cell && !f.Nodes[child].Label.Empty() && (len(f.TokensOf(child)) > 0 || f.Meaning(child).Has(words.Link)) {
			return true
		}
	}
	return false
}

func (m *namer) fromList(f *File, section int32) {
	if m.numbered && m.kind != artifacts.Constraint && !m.holdsNumbered(f, section) {
		return
	}
	for n := range f.Children(section) {
		node, lead := &f.Nodes[n], f.LeadOf(n)
		boldLed := node.Form == records.Paragraph && (lead != nil || !node.Label.Empty() && strings.HasPrefix(f.Line(n), "**")) && !m.numbered
		switch {
		case f.at[n] != nil || f.duplicates[n] || lead != nil && lead.Kind != artifacts.NoKind || f.Meaning(n).Has(words.Assumptions) || f.Meaning(n).Is(words.Note):
		case node.Text.Empty() && !node.Label.Empty() && f.HasChildren(n) && (f.IsSectionOf(n, m.word) || m.isGroup(f, n, NameIn(f.Language, f.Label(n), m.kind)) || !boldLed && node.Form == records.Paragraph):
			m.fromList(f, n)
		case node.Form != records.Item && !boldLed || m.numbered && m.kind != artifacts.Constraint && !m.likeNumbered(f, n):
		case lead != nil:
			title, _, _ := strings.Cut(f.Value(n), "**")
			m.define(f, n, n, cmp.Or(title, f.Value(n)))
		case f.Meaning(n).Is(m.word) || f.Meaning(n).Is(words.Name) || m.kind == artifacts.Constraint && f.Meaning(n).Rest == 0:
			m.define(f, n, n, f.Value(n))
		case !node.Label.Empty() && NameIn(f.Language, f.Label(n), m.kind).Prefixed && words.Count(f.Label(n), 3) == 2:
			m.define(f, n, n, f.Line(n))
		default:
			m.define(f, n, n, cmp.Or(f.Label(n), f.Value(n)))
		}
	}
}

// likeNumbered is true of a list item that stands in a list of items with IDs.
func (m *namer) likeNumbered(f *File, n int32) bool {
	for _, neighbour := range [...]int32{f.Nodes[n].End, n - 1} {
		for neighbour < n && f.Nodes[neighbour].Parent > f.Nodes[n].Parent {
			neighbour = f.Nodes[neighbour].Parent
		}
		if int(neighbour) < len(f.Nodes) && f.Nodes[neighbour].Form == records.Item && f.at[neighbour] != nil && f.at[neighbour].Kind == m.kind {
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
