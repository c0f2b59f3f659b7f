package define

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	tableHeadedByKind = reading.Stated("table-headed-by-kind", "With no section for a kind, a table whose first column has the kind's word lists its items.")
	headingWithKind   = reading.Stated("heading-with-kind", "With no section or table for a kind, “Module: Loans” and “Loans Module” are items wherever they stand.")
	valueOfField      = reading.Stated("value-of-field", "With no other list of a kind, the names in fields such as an FR's “Module: Loans” are its items.")
	headingOfTwin     = reading.Stated("heading-of-twin", "With no list of its own, the SAD has a Module wherever a heading has the name of a Module of the PRD.")
	headingWithPrefix = reading.Stated("heading-with-prefix", "With no other list of a kind, a heading whose ID shortens its name, as MOD-01 does for Module, is one of its items.")
	fieldOfAnswer     = reading.Stated("trigger-in-index", "A Trigger field or column of the ADR Index names a decision trigger.")
)

// fromOtherPlaces lets the next best list define a kind that has no section.
func (m *namer) fromOtherPlaces() {
	for _, place := range [...]struct {
		habit schema.Habit
		by    *reading.Reading
		visit func(*File, outline.Node) bool
	}{
		{schema.ListedAnywhere, tableHeadedByKind, m.fromAnyTable},
		{schema.ListedAnywhere, headingWithKind, m.fromHeadingWithKind},
		{schema.ListedInFields, valueOfField, m.fromField},
	} {
		if m.kind.Has(place.habit) && place.by.On() && !m.index.Has(m.kind.ID) {
			m.eachHomeNode(place.visit)
		}
	}
	if m.kind.Twin != nil && m.index.Names(m.kind.Twin.ID) != nil && !m.index.Has(m.kind.ID) && headingOfTwin.On() {
		m.fromHeadings(headingOfTwin, record.hasNameOfTwin)
	}
	if m.kind.Has(schema.ListedAnywhere) && !m.index.Has(m.kind.ID) && headingWithPrefix.On() {
		m.fromHeadings(headingWithPrefix, record.hasPrefixOfKind)
	}
	if m.kind.Has(schema.ListedBesideItsAnswer) && fieldOfAnswer.On() {
		m.eachHomeNode(m.fromFieldOfAnswer)
	}
}

func (m *namer) fromHeadings(by *reading.Reading, isItem func(record) bool) {
	for _, f := range m.index.Files {
		if !f.Is(m.kind.Home) || f.IsADR {
			continue
		}
		for node := range f.Root().Descendants() {
			if !node.Is(records.Heading) || node.Around().InRecord || node.Place().OnlyCites() {
				continue
			}
			r := record{namer: m, file: f, node: node}
			if isItem(r) {
				m.define(entry{f, node, r.ownID(), r.text(), by})
			}
		}
	}
}

func (r record) hasNameOfTwin() bool {
	twins, id := r.index.Names(r.kind.Twin.ID), r.ownID()
	return !r.file.Is(r.kind.Twin.Home) && (twins.Named(r.name()) != nil || id != nil && twins.Get(r.file.Spelling(id)) != nil)
}

// hasPrefixOfKind is true when the prefix is three or more letters of the kind's name, in order, from its first.
func (r record) hasPrefixOfKind() bool {
	id := r.ownID()
	if !id.Foreign() {
		return false
	}
	prefix, _, _ := strings.Cut(id.Key, "-")
	rest := strings.ToUpper(r.kind.Name[strings.LastIndexByte(r.kind.Name, ' ')+1:])
	isShortened := len(prefix) >= 3 && prefix[0] == rest[0]
	for _, letter := range prefix {
		_, after, found := strings.Cut(rest, string(letter))
		rest, isShortened = after, isShortened && found
	}
	return isShortened
}

// fromAnyTable looks at the first column, or at the one after the IDs.
func (m *namer) fromAnyTable(f *File, table outline.Node) (isTable bool) {
	const fewestNodes = 4 // The table, a row and two cells.
	if !table.Is(records.Table) || table.Size() < fewestNodes || table.Place().InRecord || table.Place().OnlyCites() {
		return false
	}
	cell := table.FirstChild().FirstChild()
	headedByKind := cell.Meaning().Is(m.kind.Word) || cell.Meaning().Is(words.ID) && cell.NextSibling().Meaning().Is(m.kind.Word)
	if headedByKind && m.listsItems(f, table, "") {
		m.fromTable(f, table, tableHeadedByKind)
	}
	return true
}

func (m *namer) fromHeadingWithKind(f *File, node outline.Node) bool {
	if !node.Is(records.Heading) || node.Place().InRecord || node.Meaning().Has(words.Diagram) {
		return false
	}
	hasName := node.Meaning().Rest > 0 || strings.Contains(node.Label(), ":")
	name := m.nameIn(f, node.Label())
	// In "Component Design Patterns" the last word says what the section is.
	isTopic := name.IsCompound && (strings.HasSuffix(name.Text, "s") || !hasFieldsOrIDs(node))
	if hasName && name.SaysKind && !isTopic {
		m.define(entry{f, node, nil, node.Label(), headingWithKind})
	}
	return false
}

func hasFieldsOrIDs(node outline.Node) bool { return len(node.AllIDs()) > 0 || node.HasFields() }

// isFieldOfKind is true of a field with the kind's word as its label, in a record that is not of that kind.
func (m *namer) isFieldOfKind(f *File, node outline.Node) bool {
	if !node.Meaning().Is(m.kind.Word) || node.Meaning().Has(words.Dependencies) || node.Is(records.Heading) || node.Is(records.Key) {
		return false
	}
	return f.DefinitionAt(node) == nil && !f.definesKind(node.Parent(), m.kind)
}

// fromField leaves the field a field of its record, which then links to these items by name.
func (m *namer) fromField(f *File, field outline.Node) bool {
	if !m.isFieldOfKind(f, field) {
		return false
	}
	for name := range strings.SplitSeq(field.Value(), ",") {
		m.findOrAdd(entry{f, field, nil, name, valueOfField})
	}
	if !field.HasValue() {
		m.fromList(f, field)
	}
	// A bullet over a list, right in a section, stands for its item and groups that list.
	groupsList := field.Is(records.Item) && field.FirstChild().Is(records.Item) && field.Parent().Meaning().Meets(words.Kinds)
	if item := m.names.Get(field.Value()); item != nil && groupsList {
		f.restate(field, item)
	}
	return false
}

func (m *namer) fromFieldOfAnswer(f *File, field outline.Node) bool {
	row := field.Parent()
	if m.isFieldOfKind(f, field) && field.Place().Near.Has(m.kind.Answer.Word) && f.Restated(row) == nil && !m.isRuledOut(row) {
		m.findOrAdd(entry{f, field, nil, strings.TrimSuffix(field.Value(), "."), fieldOfAnswer})
	}
	return false
}
