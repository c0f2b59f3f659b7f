package define

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// candidate is a record with an ID of its own, which it may define. Its methods are the words of the readings.
type candidate struct {
	node outline.Node
	id   *ids.Token
	kind *kinds.Kind
	// place is that of the section around the record.
	place *outline.Place
	// embedded is true when the ID does not lead the record, and inSentence when it is not even attached to it.
	embedded, inSentence bool

	rank    rank
	reading *reading.Reading
	// owner is the key of the item that it is numbered under.
	owner, title string
}

func newCandidate(node outline.Node, id *ids.Token, embedded bool) candidate {
	c := candidate{node: node, id: id, kind: node.File.Language.Kinds.Of(id.Kind), place: node.Around(), embedded: embedded}
	// Teams that have no BRU prefix write BR for a business rule, and only the heading says so.
	if c.kind.Borrower != nil && c.place.Near.Has(c.kind.Borrower.Word) && !c.place.Near.Has(c.kind.Word) {
		c.kind = c.kind.Borrower
	}
	return c
}

func (c *candidate) isHeading() bool { return c.node.Is(records.Heading) }

// idSetOff is false of a sentence that merely starts with the ID.
func (c *candidate) idSetOff() bool { return c.node.SetOff() || c.node.Lead() != c.id }

func (c *candidate) idIsBold() bool { return c.node.File.BoldAround(c.id) != "" }

func (c *candidate) atHome() bool { return c.node.File.Is(c.kind.Home) }

// underOwnHeading is true when any section around the record is that of its kind.
func (c *candidate) underOwnHeading() bool { return c.place.Has(c.kind.Word) }

// inOwnSection is true when the nearest section is that of its kind.
func (c *candidate) inOwnSection() bool {
	return c.place.Near.Has(c.kind.Word) && !c.place.InMatrix() && !c.place.Near.Has(words.OutOfScope)
}

var (
	// holders are the sections that group requirements.
	holders       = words.Of(words.Modules, words.Features, words.Criteria)
	otherSubjects = words.Kinds.With(words.Citing)
)

// inNeutralSection is true in a section that is about no other kind, or that may hold this one: a Module or "Security
// requirements" may hold FRs and NFRs, and acceptance criteria may hold tests.
func (c *candidate) inNeutralSection() bool {
	near := c.place.Near
	if !near.Meets(otherSubjects) || near.Has(words.Controls) {
		return true
	}
	return near.Meets(holders) && !c.place.OnlyCites() && (!near.Has(words.Criteria) || c.kind.Has(schema.IsTest))
}

func (c *candidate) inCitingSection() bool { return c.place.OnlyCites() && !c.inOwnSection() }

func (c *candidate) standsWhereDefinitionsDo() bool {
	amongItsKind := c.isHeading() || c.underOwnHeading() && !c.place.InRecord
	return amongItsKind && c.atHome() && c.idSetOff() && !c.place.OnlyCites()
}

// hasWords reports whether some part of the record has that many words besides its IDs.
func (c *candidate) hasWords(least int) bool {
	for part := range c.node.Through(c.node.Last()) {
		count, at := 0, part.ValueSpan().Start
		for _, token := range part.IDs() {
			if token.Start >= at && token.Known() {
				count += words.Count(part.File.Between(at, token.Start), least)
				at = token.End
			}
		}
		if count+words.Count(part.File.Between(at, part.ValueSpan().End), least) >= least {
			return true
		}
	}
	return false
}

// isOnlyItsID is true of a record that has no word, and no other ID under it.
func (c *candidate) isOnlyItsID() bool {
	if c.hasWords(1) {
		return false
	}
	for part := range c.node.Descendants() {
		if len(part.IDs()) > 0 && part.Lead() != c.id {
			return false
		}
	}
	return true
}

func (c *candidate) hasTitleColumn() bool {
	return c.node.AnyChild(func(cell outline.Node) bool {
		return cell.Meaning().Is(words.Name) || cell.Meaning().Is(words.Statement)
	})
}

// saysWhatItIs tells a statement from the word or two that a tracker puts beside an ID.
func (c *candidate) saysWhatItIs() bool {
	return c.idSetOff() && (c.isHeading() || c.hasWords(3) || c.hasTitleColumn())
}

// refinesItsParent is true of FR-3.1 right under FR-3.
func (c *candidate) refinesItsParent() bool {
	above := c.node.Parent().Lead()
	return above != nil && strings.HasPrefix(c.id.Key, above.Key+".")
}

// isParagraphWithFields is true of an ID's line with labelled lines right below it.
func (c *candidate) isParagraphWithFields() bool {
	return c.node.Is(records.Paragraph) && c.node.FirstChild().HasLabel()
}

// insideAnotherItem is false under its dotted parent, under its owner, and under a group within its kind's section.
func (c *candidate) insideAnotherItem() bool {
	if !c.place.InRecord {
		return false
	}
	for above := range c.node.Ancestors() {
		lead := above.Lead()
		switch {
		case lead == nil || !lead.Single() || above.IsTitle():
			continue
		case c.node.File.Language.Kinds.Of(lead.Kind).Has(schema.HoldsOthers) && lead.Kind != c.id.Kind:
			continue
		case lead.Kind != c.id.Kind:
			return !c.kind.Owned() && !above.Place().Has(c.kind.Word)
		case strings.HasPrefix(c.id.Key, lead.Key):
			return false
		}
		// A list item right under one of its own kind is only indented.
		return above.Is(records.Heading) || c.node.Parent() != above
	}
	return false
}

// groupOnlySoundsCiting tells a group of requirements that is called "Reports and KPIs" from a tracker.
func (c *candidate) groupOnlySoundsCiting() bool {
	place := c.place
	if c.underOwnHeading() && !place.Near.Has(c.kind.Word) && (c.isHeading() || !place.InRecord) {
		return true
	}
	switch {
	case place.InRecord || !c.atHome() || place.InMatrix() && !place.Mixed:
		return false
	case c.isHeading():
		return place.Mixed || c.node.HasFields()
	case place.Near.Meets(holders):
		return true
	}
	hasStatement := c.node.Is(records.Row) && c.hasTitleColumn()
	return place.Mixed && (hasStatement || !place.InAside() && !place.InMatrix())
}

// stage is how the record's document stands to the home of its kind. A better stage has a greater value.
type stage uint8

const (
	noStage stage = iota
	laterDocument
	earlierDocument
	ownDocument
)

func (c *candidate) stage() stage {
	switch {
	case c.atHome():
		return ownDocument
	case c.node.File.Stage() < c.kind.Home:
		return earlierDocument
	}
	return laterDocument
}

// isSectioned is true of a record that ranks as one of its kind's own section.
func (c *candidate) isSectioned() bool { return c.rank == inSection || c.rank == headingInSection }

// series is what the IDs of one numbering have in common: "FR-AUTH-".
func (c *candidate) series() string {
	stem, _ := ids.Split(c.id.Key)
	return stem
}
