package define

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var namedTable = reading.Stated("table-in-section", "A table of two columns with a row for the name, in the section of a kind that needs no ID, is one item of that kind.")

var namedRow = reading.Stated("row-in-section", "A row of a table in the section of a kind that needs no ID, such as Personas, is an item of that kind.")

// isSectionOf reports whether the node heads the section of a kind. "Ordering Module" is one Module, not their section.
func isSectionOf(node outline.Node, kind *kinds.Kind) bool {
	heading := node.Meaning()
	namesKind := heading.Is(kind.Word) || heading.Plural.Has(kind.Word)
	if !namesKind || heading.Meets(aboutWords) || node.Place().InRecord || headsDependencies(heading, kind) {
		return false
	}
	if node.Is(records.Heading) {
		return !strings.Contains(node.Label(), ":") || hasPluralBesideColon(node, kind)
	}
	return node.Is(records.Paragraph) && heading.Rest == 0 && !node.HasValue()
}

// hasPluralBesideColon is true of "Level 2: Components" and "Personas: who it is for".
func hasPluralBesideColon(heading outline.Node, kind *kinds.Kind) bool {
	before, after, hasColon := strings.Cut(heading.Label(), ":")
	isPlural := func(text string) bool {
		meaning := heading.File.Language.Mean(text, words.Of(kind.Word, words.Filler))
		return meaning.Rest == 0 && meaning.Plural.Has(kind.Word)
	}
	return hasColon && (isPlural(before) || isPlural(after))
}

// headsDependencies is true of "Module dependencies". In "Constraints and dependencies" the two are a pair.
func headsDependencies(heading *words.Meaning, kind *kinds.Kind) bool {
	return heading.Has(words.Dependencies) && heading.Both(words.Kinds) == words.Of(kind.Word) && !kind.Has(schema.SomeUnnumbered)
}

func (m *namer) fromSection(f *File, node outline.Node) (isSection bool) {
	if !isSectionOf(node, m.kind) || m.isInsideItem(f, node) {
		return false
	}
	m.collect(f, node)
	return true
}

// isInsideItem is true under another item's heading, where "Constraints" or "Personas" is only a field.
func (m *namer) isInsideItem(f *File, node outline.Node) bool {
	for above := node.Parent(); above.Exists(); above = above.Parent() {
		if f.DefinitionAt(above) != nil && !f.definesKind(above, m.kind.GroupedBy) {
			return true
		}
	}
	return false
}

// section is a section of the kind while it is read.
type section struct {
	// header is that of its first table of items.
	header string
	// listed is true when a table lists its items. shared is true when its plain records are those of another kind.
	listed, shared bool
}

// collect takes a section's table rows and headings, or else its list items.
func (m *namer) collect(f *File, heading outline.Node) {
	before := m.index.count[m.kind.ID]
	s := section{shared: m.isSharedSection(heading.Meaning())}
	for child := range heading.Children() {
		if child.Is(records.Paragraph) && !child.HasValue() {
			child = child.FirstChild() // A label may stand over the table.
		}
		if m.listsItems(f, child, s.header) {
			s.header = child.Header()
			m.fromTable(f, child, namedRow)
		} else if child.IsKeyValueTable() && !f.isDefinition(child) {
			m.fromKeyValueTable(f, child)
		}
	}
	s.listed = m.index.count[m.kind.ID] > before || s.header != ""
	for child := range heading.Children() {
		if child.Is(records.Heading) {
			m.fromHeading(f, child, s)
		}
	}
	foundSome := s.listed || m.index.count[m.kind.ID] > before
	switch {
	case s.shared:
		m.fromGroupBullets(f, heading)
		m.fromSharedList(f, heading)
	case !foundSome || m.kind.Has(schema.SomeUnnumbered):
		m.fromList(f, heading)
	}
	if m.index.count[m.kind.ID] == before && !foundSome && !m.numbered {
		m.fromSentence(f, heading)
	}
}

// isSharedSection is true of "Modules and Components" for the second of the two.
func (m *namer) isSharedSection(heading *words.Meaning) bool {
	return m.kind.ListedAfter != nil && heading.Has(m.kind.Word) && heading.Has(m.kind.ListedAfter.Word)
}

// listsItems tells a table of the kind's items from a matrix, or from a further table about them.
func (m *namer) listsItems(f *File, table outline.Node, sectionHeader string) bool {
	row := table.FirstChild()
	if !table.Is(records.Table) || !row.Is(records.Row) || !row.HasChildren() {
		return false
	}
	first := m.kindsHeading(m.cellOfKind(row))
	namesKind := row.AnyChild(func(cell outline.Node) bool { return m.kindsHeading(cell).Has(m.kind.Word) })
	groupComesFirst := namesKind && m.kind.GroupedBy != nil && first.Has(m.kind.GroupedBy.Word)
	listsOtherKind := first.Meets(words.Kinds) && !first.Has(m.kind.Word) && !groupComesFirst
	isFurtherTable := sectionHeader != "" && sectionHeader != table.Header() && !namesKind
	return !listsOtherKind && !isFurtherTable && m.mayList(f, table)
}

// cellOfKind returns the cell whose header says what the row is. After an ID that is the column with the ID's initial, as
// Component is for CMP-01, or else the next one.
func (m *namer) cellOfKind(row outline.Node) outline.Node {
	first := row.FirstChild()
	if !first.IsBareID() || !first.Lead().Foreign() || !m.kindsHeading(first).Empty() {
		return first
	}
	byInitial := row.FindChild(func(cell outline.Node) bool {
		return !m.kindsHeading(cell).Empty() && cell.Meaning().Rest == 0 && strings.HasPrefix(words.Clean(cell.Label()), first.Lead().Key[:1])
	})
	if byInitial.Exists() {
		return byInitial
	}
	return first.NextSibling()
}

// kindsHeading returns the words for kinds in a cell's header. "SAD Module" says Module too.
func (m *namer) kindsHeading(cell outline.Node) words.Set {
	header := cell.Meaning()
	found := header.Both(words.Kinds)
	for _, kind := range m.index.Kinds.ByName {
		if header.Meets(kind.OwnWord) {
			found = found.With(words.Of(kind.Word))
		}
	}
	return found
}

// needsNumberedNeighbours is true when the kind has IDs, so that a record with none counts only among those with one.
func (m *namer) needsNumberedNeighbours() bool {
	return m.numbered && !m.kind.Has(schema.SomeUnnumbered)
}

// mayList reports whether the children of a node can be items with no ID.
func (m *namer) mayList(f *File, list outline.Node) bool {
	return !m.needsNumberedNeighbours() || m.holdsNumbered(f, list)
}

// holdsNumbered reports whether a list has an item of the kind with an ID. Each of its records asks, so it remembers.
func (m *namer) holdsNumbered(f *File, list outline.Node) bool {
	holds, known := m.numberedLists[list]
	if !known {
		holds = list.AnyChild(func(child outline.Node) bool { return f.definesKind(child, m.kind) })
		m.numberedLists[list] = holds
	}
	return holds
}

func (m *namer) fromTable(f *File, table outline.Node, by *reading.Reading) {
	if !by.On() || m.numbered && m.kind.Has(schema.AllOrNoneNumbered) {
		return
	}
	for row := range table.Children() {
		name, id := m.nameCell(row), idCell(row).Lead()
		if name.Exists() && !f.isDefinition(row) && !id.Known() && !isGroupRow(row) && !m.isRuledOut(row) {
			m.define(entry{f, row, id, name.Value(), by})
		}
	}
}

// fromKeyValueTable needs a row that gives the name, since the table may also describe the section as a whole.
func (m *namer) fromKeyValueTable(f *File, table outline.Node) {
	name := table.FindChild(func(pair outline.Node) bool { return pair.Meaning().Is(words.Name) || pair.Meaning().Is(m.kind.Word) })
	id := table.FindChild(func(pair outline.Node) bool { return pair.Meaning().Is(words.ID) && pair.IsBareID() })
	if !name.Exists() || m.needsNumberedNeighbours() || !namedTable.On() {
		return
	}
	e := entry{f, table, nil, name.Value(), namedTable}
	if id.Exists() && id.IDs()[0].Foreign() {
		e.id = &id.IDs()[0]
	}
	m.define(e)
}

// isRuledOut is true of a row of a checklist, such as one of decision triggers, that is answered with a bare "No".
func (m *namer) isRuledOut(row outline.Node) bool {
	return m.kind.Has(schema.ListedBesideItsAnswer) && row.AnyChild(func(cell outline.Node) bool {
		isBareNo := cell.File.Language.Starts(cell.Value(), words.No) && words.Count(cell.Value(), 2) == 1
		return isBareNo && !cell.Meaning().Has(m.kind.Answer.Word)
	})
}

// nameCell returns the cell that names the row's item, or None.
func (m *namer) nameCell(row outline.Node) outline.Node {
	best, bestColumn := outline.None, notATitle
	for cell := range row.Children() {
		if column := m.nameColumnOf(cell); column > bestColumn {
			best, bestColumn = cell, column
		}
	}
	return best
}

var notNames = words.Of(words.ID, words.Type)

func (m *namer) nameColumnOf(cell outline.Node) titleColumn {
	header := cell.Meaning()
	switch {
	case header.Meets(notNames), cell.IsBareID(), outline.IsOrdinal(cell.Value()):
		return notATitle
	case header.Meets(m.kind.OwnWord), m.headsOnlyTheKind(header):
		return properNameColumn
	case header.Has(words.Name):
		return nameColumn
	case header.Has(words.Statement) && m.kind.Naming == schema.BySentence:
		return statementColumn
	}
	return otherField
}

// headsOnlyTheKind is true of "Component", and false of "Component owner", "Module purpose" and "PRD Module".
func (m *namer) headsOnlyTheKind(header *words.Meaning) bool {
	return header.Both(words.Kinds) == words.Of(m.kind.Word) && !header.Meets(qualifiers)
}

var qualifiers = words.Of(words.PRDModule, words.Statement, words.Meta)
