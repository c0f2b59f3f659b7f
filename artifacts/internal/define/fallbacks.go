package define

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// fallbacks are the other places that can list a named kind, best first.
func (m *namer) fallbacks() []func(*File, int32) bool {
	switch m.kind {
	case artifacts.Persona:
		return []func(*File, int32) bool{m.fromAnyTable, m.fromPrefixedHeading}
	case artifacts.Module, artifacts.SADModule, artifacts.Component:
		return []func(*File, int32) bool{m.fromAnyTable, m.fromPrefixedHeading, m.fromField}
	case artifacts.Trigger:
		return []func(*File, int32) bool{m.fromField}
	}
	return nil
}

// fromAnyTable takes a table whose first column, or the one after its IDs, is headed by the word for the kind.
func (m *namer) fromAnyTable(f *File, n int32) bool {
	if f.Nodes[n].Form != records.Table || f.Nodes[n].End < n+4 || f.Place(n).InRecord || f.Place(n).Near.Meets(roles.Citing) {
		return false
	}
	if first := f.Meaning(n + 2); first.Is(m.word) || first.Is(words.ID) && f.Meaning(f.Nodes[n+2].End%int32(len(f.Nodes))).Is(m.word) {
		m.fromTable(f, n, new(string))
	}
	return true
}

// fromPrefixedHeading takes "Module: Handover" and "Handover Module" wherever they stand.
func (m *namer) fromPrefixedHeading(f *File, n int32) bool {
	if meaning := f.Meaning(n); f.Nodes[n].Form == records.Heading && meaning.Has(m.word) && !f.Place(n).InRecord && !meaning.Has(words.Diagram) &&
		(meaning.Rest > 0 || strings.Contains(f.Label(n), ":")) && NameIn(f.Language, f.Label(n), m.kind).Prefixed {
		m.define(f, n, records.None, f.Label(n))
	}
	return false
}

// fromField takes the values of fields such as an FR's "Module: Handover", or of an ADR Index's column of triggers.
func (m *namer) fromField(f *File, n int32) bool {
	form, meaning := f.Nodes[n].Form, f.Meaning(n)
	if !meaning.Is(m.word) || meaning.Has(words.Dependencies) || form == records.Heading || form == records.Key || f.at[n] != nil || f.at[f.Nodes[n].Parent] != nil && f.at[f.Nodes[n].Parent].Kind == m.kind {
		return false
	}
	if m.kind == artifacts.Trigger {
		if record := f.Nodes[n].Parent; f.Place(n).Near.Has(words.Decisions) && f.restated[record] == nil && !m.ruledOut(f, record) {
			m.define(f, n, records.None, strings.TrimSuffix(f.Value(n), "."))
			f.at[n] = nil
			delete(f.restated, n)
		}
		return false
	}
	for name := range strings.SplitSeq(f.Value(n), ",") {
		m.define(f, n, records.None, name)
	}
	if f.Nodes[n].Text.Empty() {
		m.fromList(f, n)
	}
	// The field stays a field of its record, which links to these by name.
	f.at[n] = nil
	delete(f.restated, n)
	// A bullet over a list, in no record, is a group.
	if item := m.names[m.kind].Get(f.Value(n)); item != nil && form == records.Item && f.HasChildren(n) && f.Nodes[n+1].Form == records.Item && f.Meaning(f.Nodes[n].Parent).Meets(roles.KindWords) {
		f.restate(n, item)
	}
	return false
}
