package links

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/names"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// scope is what the records around a node make of the IDs in it.
type scope struct {
	// subject is the item of the nearest record.
	subject *artifacts.Item
	record  outline.Node
	// spec is the Feature that a bare AC-1 belongs to.
	spec *artifacts.Item
	// label is that of the nearest field inside the subject's record, or nil.
	label *words.Meaning
	// group is what the sections above say for every item in them.
	group *group
	// defining is false in a record that only restates its subject.
	defining bool
	denied   bool
	// foreign is true inside the record of something that we do not audit, such as a use case.
	foreign bool
	// claiming is true in a Feature's list of what it builds.
	claiming bool
	// claimsInSentences is true where that list is written in sentences.
	claimsInSentences bool
}

func (s *scope) labelHas(concept words.Concept) bool { return s.label != nil && s.label.Has(concept) }

// toForeign is the scope of a record that is about nothing of ours.
func (s *scope) toForeign() scope { return scope{record: outline.None, spec: s.spec, foreign: true} }

// silence is why the IDs of a node are not read.
type silence struct {
	why artifacts.Why
	by  *reading.Reading
}

// inMarkup is for the tokens that stand in no node, as in a table's header.
var inMarkup = silence{why: artifacts.InMarkup}

var silences = reading.Table[*text, artifacts.Why]{
	{
		Reading: reading.Stated("second-definition", "A second definition of an ID links nothing."),
		When:    func(t *text) bool { return t.IsDuplicate(t.node) },
		Gives:   artifacts.InDuplicate,
	},
	{
		Reading: reading.Stated("changelog", "A changelog, and a History field, are about earlier versions."),
		When: func(t *text) bool {
			isHistoryField := t.node.Meaning().Is(words.Changelog) && !t.node.Is(records.Heading) && t.DefinitionAt(t.node) == nil
			return isHistoryField || t.node.Place().InChangelog()
		},
		Gives: artifacts.InChangelog,
	},
	{
		Reading: reading.Stated("code", "A code fence says nothing. A Gherkin scenario speaks only for a criterion or a test."),
		When: func(t *text) bool {
			isLooseScenario := t.node.Is(records.Scenario) && t.DefinitionAt(t.node) == nil && !t.subjectKind().Has(schema.Verifies)
			return isLooseScenario || t.node.IsCode()
		},
		Gives: artifacts.InFence,
	},
}

// walk accounts for the IDs of a node and of everything under it. It returns the groups for the node's later siblings.
func (w *walker) walk(node outline.Node, outer scope) *group {
	w.passOver(node.Start(), inMarkup)
	if why, by := silences.First(w.textOf(node, outer)); by != nil {
		w.passOver(node.End(), silence{why, by})
		return outer.group
	}
	first, definition := w.nextReference(), w.DefinitionAt(node)
	var s scope
	switch {
	case definition != nil:
		s = w.enterDefinition(definition, outer)
	case node.Is(records.Row):
		w.readRow(node, outer)
		return outer.group
	default:
		s = w.enterField(node, outer)
	}
	s = w.readOwn(node, s)
	if node.Is(records.Heading) && definition == nil && !node.IsTitle() {
		s.group = w.groupsSince(first, s.group)
	}
	if definition == nil {
		s.group = w.groupOfCriteria(node, first, s)
	}
	w.walkChildren(node, s)
	if definition == nil && w.isSourceLine(node, outer) {
		return w.groupsSince(first, outer.group)
	}
	return outer.group
}

func (w *walker) walkChildren(node outline.Node, s scope) {
	for child := range node.Children() {
		s.group = w.walk(child, s)
	}
}

// passOver accounts for the unread tokens before an offset.
func (w *walker) passOver(offset int32, reason silence) {
	for len(w.unread) > 0 && w.unread[0].Start < offset {
		if token := &w.unread[0]; token.Known() {
			w.note(token, nil, nil, reason.why, reason.by)
		}
		w.unread = w.unread[1:]
	}
}

var partOfOwner = reading.Stated("part-of-owner", "A criterion belongs to the Feature or the FR that it is numbered under.")

func (w *walker) enterDefinition(d *define.Definition, outer scope) scope {
	item, kind := &d.Item, w.kinds.Of(d.Kind)
	s := scope{subject: item, record: d.Node, spec: outer.spec, defining: true}
	if kind.PartOfOwner() && item.Parent != nil && partOfOwner.On() {
		w.claims = append(w.claims, claim{item, item.Parent, groundIn(d.Node, artifacts.ViaField, partOfOwner)})
	}
	if kind.PartOfOwner() {
		w.linkByOwnID(d)
	}
	s.group = w.linkToGroups(d, outer)
	if kind.Has(schema.IsTest) {
		s.spec = w.specNamedIn(d.Node.AllIDs(), s.spec)
	}
	return s
}

// enterField takes a node's label into the scope, or makes a heading that names an item its record.
func (w *walker) enterField(node outline.Node, s scope) scope {
	mayNameSpec := node.Is(records.Heading) || node.Lead() != nil && !node.Is(records.Cell)
	if mayNameSpec && !w.Is(w.kinds.Spec.Home) {
		s.spec = w.specNamedIn(node.IDs(), s.spec)
	}
	if item := w.itemNamedBy(node); item != nil {
		return w.enterRestatement(node, item, s)
	}
	if node.Is(records.Inline) && !node.IsInsideCell() && !node.Parent().Is(records.Pair) {
		// A further field on a line is not under the label before it.
		s.denied = node.Place().Has(words.OutOfScope)
	}
	if !node.HasLabel() || node.Is(records.Fence) || node.IsTitle() {
		return s
	}
	if takesOver(node.Meaning(), s.label) {
		s.label = node.Meaning()
	}
	s.denied = s.denied || denies(node.Meaning())
	s.claiming = w.claimsUnder(node, s)
	return s
}

// takesOver is false of a label that only divides the value of a link field or a note.
func takesOver(inner, outer *words.Meaning) bool {
	if outer == nil || inner.Meets(words.Linking) || inner.Rest == 0 && inner.Meets(textLabels) {
		return true
	}
	return !outer.Meets(words.Linking) && !outer.Is(words.Note)
}

// denies is true of "Out of scope" and "See also", and false of "Not user facing".
func denies(label *words.Meaning) bool {
	return label.Has(words.OutOfScope) || label.Mostly(words.SeeAlso) && !label.Has(words.UI)
}

// itemNamedBy returns the item, defined elsewhere, that a record stands for with no leading ID to say so.
func (w *walker) itemNamedBy(node outline.Node) *artifacts.Item {
	if item := w.Restated(node); item != nil {
		return item
	}
	if !node.Is(records.Heading) || !node.HasLabel() || node.IsTitle() && !w.isPartOfArtifact() {
		return nil
	}
	for _, kind := range w.kinds.ByName {
		if !w.mayHead(node, kind) {
			continue
		}
		if item := w.Index.Names(kind.ID).Named(names.Of(w.Language.Vocabulary, node.Label(), kind)); item != nil {
			return item
		}
	}
	return nil
}

// isPartOfArtifact is true of one file of a split document, whose title would be a heading of the whole one.
func (w *walker) isPartOfArtifact() bool {
	return slices.ContainsFunc(w.Index.Files, func(other *define.File) bool { return other.File != w.File.File.File && other.Is(w.Stage()) })
}

// mayHead reports whether a heading anywhere in the kind's document may stand for a group or one of its members.
func (w *walker) mayHead(heading outline.Node, kind *kinds.Kind) bool {
	if !kind.IsGroup() && kind.GroupedBy == nil || w.Index.Names(kind.ID) == nil || !w.Is(kind.Home) {
		return false
	}
	// Inside a member that has an ID, such as an FR, a heading is one of its fields.
	return !heading.Place().InRecord || kind.Member == nil || kind.Member.Unnumbered()
}

// enterRestatement makes a record that names an item defined elsewhere speak for that item.
func (w *walker) enterRestatement(node outline.Node, item *artifacts.Item, outer scope) scope {
	if w.Restated(node) != nil && outer.subject != item {
		w.linkToRecordAround(node, item, outer)
	}
	w.Restatements = append(w.Restatements, Restatement{node, item})
	return scope{subject: item, record: node, spec: outer.spec, group: outer.group, denied: outer.denied || node.Place().InAside()}
}

// readOwn accounts for the node's own IDs and names. A leading ID that is defined elsewhere may become the subject.
func (w *walker) readOwn(node outline.Node, s scope) scope {
	if node.Is(records.Fence) {
		w.readIDs(node, 0, len(node.IDs()), s, manner{})
		return s
	}
	if s.claiming && !node.Is(records.Heading) {
		s.claiming = w.listsOrClaims(node, s)
		s.claimsInSentences = s.claiming && isSentences(node)
		speaksOfPart := s.claimsInSentences && strings.Contains(node.Value(), ". ")
		s.denied = s.denied || !speaksOfPart && w.Language.Holds(node.Value(), words.OutOfScope)
	}
	if !s.claiming && w.opensWithClaim(node, s) {
		s.claiming, s.label = true, &claimLabel
	}
	read, first := 0, w.nextReference()
	if node.Lead() != nil && !node.Is(records.Cell) && !node.IsTitle() && w.DefinitionAt(node) == nil {
		s, read = w.readLead(node, s)
	}
	var how manner
	if s.label != nil || len(node.IDs()) > read {
		how = w.mannerOf(node, s)
		w.readIDs(node, read, len(node.IDs()), s, how)
	}
	w.readNames(node, s, how)
	if w.isProseAmongClaims(node, s) {
		w.mentionNamesAmongClaims(node, s, first)
	}
	w.noteLinkField(node, s)
	return s
}
