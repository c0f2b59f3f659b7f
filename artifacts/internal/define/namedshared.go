package define

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file holds the sections in which the plain records do not tell the kind: one for two kinds, and one of prose.

var (
	initialOfKind    = reading.Stated("initial-of-kind", "In a section of two kinds, such as “Modules and Components”, a record with an ID like C-01 is of the kind with that initial.")
	listedInSentence = reading.Inferred("listed-in-sentence", "In a section with no list, a sentence such as “The modules are A, B and C” names the items.")
)

// isNumberedAs is true of C-01 and CMP-1 for a Component.
func (r record) isNumberedAs(kind *kinds.Kind) bool {
	return hasInitialOf(r.ownID(), kind) && initialOfKind.On()
}

func hasInitialOf(id *ids.Token, kind *kinds.Kind) bool {
	return id.Foreign() && id.Key[0] == kind.Name[0]
}

// isOfSecondKind is true of a Component, while the Modules of a shared section are looked for.
func (r record) isOfSecondKind() bool {
	second := r.kind.Member
	return second != nil && second.ListedAfter == r.kind && r.node.Around().Near.Has(second.Word) && r.isNumberedAs(second)
}

func (m *namer) fromSharedList(f *File, list outline.Node) {
	for node := range list.Children() {
		r := record{namer: m, file: f, node: node}
		if (node.Is(records.Item) || node.Is(records.Paragraph)) && r.isNumberedAs(m.kind) && !r.isTaken() {
			m.define(r.entryOfLine(initialOfKind))
		}
	}
}

// fromSentence reads the first sentence of a section that lists names after the word for the kind.
func (m *namer) fromSentence(f *File, section outline.Node) {
	paragraph := section.FindChild(func(node outline.Node) bool { return node.Is(records.Paragraph) && node.Lead() == nil })
	if !paragraph.Exists() || m.kind.Naming != schema.ByName || !listedInSentence.On() {
		return
	}
	text := paragraph.Line()
	for start, end := range prose.Sentences(text) {
		word := f.Language.First(text[start:end], words.Of(m.kind.Word))
		if word.End == 0 {
			continue
		}
		for _, name := range prose.NamesListed(text[start+word.End : end]) {
			m.findOrAdd(entry{f, paragraph, nil, strings.TrimSpace(name), listedInSentence})
		}
	}
}
