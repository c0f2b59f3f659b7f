package define

import (
	"cmp"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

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
		return
	}
	for child := range f.Children(section) {
		if second && m.isModuleBullet(f, child) {
			m.fromList(f, child)
		}
	}
}

// fromTable takes the rows of a table. columns is the header of the section's first list, and is set by it.
func (m *namer) fromTable(f *File, table int32, columns *string) {
	if !m.isList(f, table, *columns) {
		return
	}
	*columns = f.columns(table + 1)
	// Beside numbered actors, a row with no ID is a fault for chain.readable.
	if m.numbered && m.kind == artifacts.Actor {
		return
	}
	for row := range f.Children(table) {
		cell, idCell := m.nameCell(f, row), f.idCell(row)
		if !f.isTaken(row, idCell) && cell != records.None && !f.isGroupRow(row) && !m.ruledOut(f, row) {
			m.define(f, row, idCell, f.Value(cell))
		}
	}
}

// isTaken is true of a record that defines something already, or that an ID of a known kind leads.
func (f *File) isTaken(n, idNode int32) bool {
	return f.at[n] != nil || f.duplicates[n] || idNode != records.None && f.LeadOf(idNode) != nil && f.LeadOf(idNode).Kind != artifacts.NoKind
}

// isList tells a table of the kind's items from a matrix, or from a further table about them.
func (m *namer) isList(f *File, table int32, columns string) bool {
	if !f.HasChildren(table) || f.Nodes[table+1].Form != records.Row || !f.HasChildren(table+1) {
		return false
	}
	first, namesKind := f.Meaning(table+2), false
	for cell := range f.Children(table + 1) {
		namesKind = namesKind || f.Meaning(cell).Has(m.word)
	}
	byModule := namesKind && first.Has(words.Modules) && m.kind == artifacts.Component
	if first.Meets(roles.KindWords) && !first.Has(m.word) && !byModule || columns != "" && columns != f.columns(table+1) && !namesKind {
		return false
	}
	return !m.onlyBesideNumbered() || m.holdsNumbered(f, table)
}

// onlyBesideNumbered is true when the kind has IDs, so that a record with none counts only among those that have one.
// Constraints may lack them anywhere.
func (m *namer) onlyBesideNumbered() bool { return m.numbered && m.kind != artifacts.Constraint }

// ruledOut is true of a trigger whose row says that it does not apply.
func (m *namer) ruledOut(f *File, row int32) bool {
	for cell := range f.Children(row) {
		if m.kind == artifacts.Trigger && !f.Meaning(cell).Has(words.Decisions) && f.Opens(f.Value(cell), words.Of(words.No)).Has(words.No) && words.Count(f.Value(cell), 2) == 1 {
			return true
		}
	}
	return false
}

// holdsNumbered reports whether a list has an item of the kind with an ID. Each of its records asks, so it remembers.
func (m *namer) holdsNumbered(f *File, node int32) bool {
	holds, known := m.numberedLists[list{f, node}]
	if known {
		return holds
	}
	for child := range f.Children(node) {
		d := f.at[child]
		holds = holds || d != nil && d.Kind == m.kind && d.key != ""
	}
	m.numberedLists[list{f, node}] = holds
	return holds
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
	text := cmp.Or(f.Label(n), f.Value(n))
	switch name := NameIn(f.Language, text, m.kind); {
	case f.isSectionOf(n, m.word) || m.isGroup(f, n, name):
		m.collect(f, n)
	case onlyGroups || f.isTaken(n, n) || m.isAboutTheKind(f, n, name):
	case m.onlyBesideNumbered() && (!m.holdsNumbered(f, f.Nodes[n].Parent) || !f.hasFields(n)):
	case listed && m.names[m.kind].Named(name) == nil && !name.Prefixed && !m.hasLinks(f, n):
	default:
		m.define(f, n, n, text)
	}
}

var aboutWords = words.Of(words.Diagram, words.Matrix)

// isAboutTheKind is true of "Overview" and "Component Diagram", which name no item.
func (m *namer) isAboutTheKind(f *File, n int32, name Name) bool {
	meaning := f.Meaning(n)
	if name.Prefixed {
		return meaning.Rest == 0 && (meaning.Meets(aboutWords) || meaning.Has(words.Dependencies))
	}
	return meaning.Meets(aboutWords) || meaning.Has(words.Assumptions) || meaning.Rest == 0 && meaning.Set != words.Set{} && !m.hasLinks(f, n)
}

// isGroup is true of a heading over several records of the kind: "Performance" among the NFRs, a Module among Components.
func (m *namer) isGroup(f *File, heading int32, name Name) bool {
	meaning := f.Meaning(heading)
	if d := f.at[heading]; d != nil && d.Kind == m.kind || meaning.Has(words.Assumptions) || meaning.Meets(roles.Citing) && meaning.Rest == 0 {
		return false
	}
	module := m.kind == artifacts.Component && (m.names[artifacts.SADModule].Named(name) != nil || NameIn(f.Language, f.Label(heading), artifacts.SADModule).Prefixed)
	if meaning.Meets(roles.KindWords) && !meaning.Has(m.word) && !module && meaning.Rest == 0 {
		return false
	}
	for child := range f.Children(heading) {
		if m.isMember(f, child, module) {
			return true
		} else if f.isField(child) {
			return false
		}
	}
	return false
}

// isMember reports whether something under a heading is a record of the kind, or a table or section of them.
func (m *namer) isMember(f *File, n int32, underModule bool) bool {
	if d := f.at[n]; d != nil && d.Kind == m.kind {
		return true
	}
	anyRecord := isStatement(m.kind) || underModule
	switch f.Nodes[n].Form {
	case records.Table:
		return f.HasChildren(n) && f.Nodes[n+1].Form == records.Row && (anyRecord || f.HasChildren(n+1) && f.Meaning(n+2).Has(m.word))
	case records.Item:
		return anyRecord && !f.isField(n)
	case records.Heading:
		return f.isSectionOf(n, m.word) || m.kind == artifacts.Component && f.Meaning(n).Rest > 0 && (underModule || m.hasLinks(f, n))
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
	if m.onlyBesideNumbered() && !m.holdsNumbered(f, section) {
		return
	}
	for n := range f.Children(section) {
		node := &f.Nodes[n]
		boldLed := node.Form == records.Paragraph && !m.numbered && (node.Lead != records.None || !node.Label.Empty() && strings.HasPrefix(f.Line(n), "**"))
		switch {
		case m.isModuleBullet(f, n) || m.isGroupBullet(f, n):
			m.fromList(f, n)
		case f.isTaken(n, n) || f.Meaning(n).Has(words.Assumptions) || f.HasChildren(n) && f.Opens(f.Value(n), assumptions) == assumptions || f.Meaning(n).Is(words.Note):
		case m.kind == artifacts.Component && f.isField(n) && !f.Meaning(n).Is(m.word) && !f.Meaning(n).Is(words.Name):
		case m.isSublist(f, n, boldLed):
			m.fromList(f, n)
		case (node.Form == records.Item || boldLed) && (!m.onlyBesideNumbered() || m.likeNumbered(f, n)):
			m.define(f, n, n, m.nameOfLine(f, n))
		}
	}
}

var assumptions = words.Of(words.Assumptions)

// isModuleBullet is true of "- Module: Loans" over a list of its Components.
func (m *namer) isModuleBullet(f *File, n int32) bool {
	d := f.at[n]
	return m.kind == artifacts.Component && f.Nodes[n].Form == records.Item && f.HasChildren(n) && (f.Meaning(n).Is(words.Modules) || d != nil && d.Kind == artifacts.SADModule)
}

// isGroupBullet is true of "- Security" over a list of constraints.
func (m *namer) isGroupBullet(f *File, n int32) bool {
	node := &f.Nodes[n]
	if node.Form != records.Item || !node.Label.Empty() || node.Lead != records.None || !f.HasChildren(n) || f.Opens(f.Value(n), assumptions) == assumptions {
		return false
	}
	return m.holdsNumbered(f, n) || isStatement(m.kind) && words.Count(f.Value(n), 4) < 4 && !f.hasFields(n)
}

// isSublist is true of a label with no value over more records.
func (m *namer) isSublist(f *File, n int32, boldLed bool) bool {
	if node := &f.Nodes[n]; !node.Text.Empty() || node.Label.Empty() || !f.HasChildren(n) {
		return false
	}
	return f.isSectionOf(n, m.word) || m.isGroup(f, n, NameIn(f.Language, f.Label(n), m.kind)) || !boldLed && f.Nodes[n].Form == records.Paragraph
}

// nameOfLine returns the part of a list item or paragraph that names it.
func (m *namer) nameOfLine(f *File, n int32) string {
	switch label := f.Meaning(n); {
	case f.Nodes[n].Lead != records.None:
		title, _, _ := strings.Cut(f.Value(n), "**")
		return cmp.Or(title, f.Value(n))
	case label.Is(m.word) || label.Is(words.Name) || m.kind == artifacts.Constraint && label.Rest == 0:
		return f.Value(n)
	case NameIn(f.Language, f.Label(n), m.kind).Prefixed && words.Count(f.Label(n), 3) == 2:
		return f.Line(n) // Persona 1: Name
	}
	return cmp.Or(f.Label(n), f.Value(n))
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
