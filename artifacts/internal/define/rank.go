package define

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// rank is how much a record looks like the definition of its ID. The best one of an ID is chosen.
type rank uint8

const (
	citing    rank = iota // never defines
	aside                 // in a tracker, a use case or the like: only when the kind has no other definition
	nested                // inside another item, or quoted: only when its series has no other definition
	outside               // outside the kind's section: unless its neighbours show that it is a list of citations
	inSection             // in the kind's own section
	detailed              // a heading, or a paragraph with fields
	headed                // a heading in the kind's own section
)

var holders = words.Of(words.Modules, words.Features, words.Criteria)

// setting is how the section around a candidate bears on it.
type setting struct {
	*roles.Place
	// own is true in the section of the candidate's kind, and neutral in one that is about no other kind.
	own, neutral bool
}

func settingOf(kind artifacts.Kind, place *roles.Place) setting {
	near := place.Near
	// A Module, a Feature or "Security requirements" may hold FRs and NFRs, and acceptance criteria may hold tests.
	holds := near.Meets(holders) && !near.Meets(roles.Citing) && (!near.Has(words.Criteria) || kind == artifacts.TC)
	return setting{
		Place: place, own: near.Has(roles.Word(kind)) && !near.Has(words.Matrix) && !near.Has(words.OutOfScope),
		neutral: !near.Meets(roles.KindWords.With(roles.Citing)) || near.Has(words.Controls) || holds,
	}
}

func (f *File) rankOf(c *candidate, place *roles.Place) rank {
	form, in := f.Nodes[c.node].Form, settingOf(c.kind, place)
	switch {
	case form == records.Root:
		return headed
	case f.Tokens[c.token].Is(ids.Loose) && !in.Has(roles.Word(c.kind)) && (form != records.Row || !in.neutral):
		return citing
	case in.Has(words.Deferred), in.Near.Has(words.OutOfScope) && form == records.Heading:
		return outside
	case !in.own && in.Near.Meets(roles.Citing):
		return f.rankAmongCitations(c, place)
	case form != records.Heading:
		return f.rankOfLine(c, in)
	case in.own:
		return headed
	case in.neutral:
		return detailed
	}
	return outside
}

// rankOfLine ranks a row, list item or paragraph.
func (f *File) rankOfLine(c *candidate, in setting) rank {
	node, setOff, isNested := &f.Nodes[c.node], f.isSetOff(c.node, c.token), in.InRecord && f.isNested(c)
	switch {
	case !f.hasText(c, 1), !setOff && isNested:
		return citing
	case !setOff && !in.own && in.neutral && node.Form == records.Item:
		return aside
	case !setOff && !in.own:
		return citing
	case node.Quoted || isNested:
		return nested
	case f.refinesItsParent(c) && !in.own:
		return detailed
	case in.own && node.Form == records.Paragraph && f.HasChildren(c.node) && !f.Nodes[c.node+1].Label.Empty():
		return detailed
	case in.own && setOff:
		return inSection
	case in.Near.Has(words.Flows) && !in.Has(roles.Word(c.kind)):
		return aside
	}
	return outside
}

// refinesItsParent is true of FR-3.1 right under FR-3.
func (f *File) refinesItsParent(c *candidate) bool {
	above := f.LeadOf(f.Nodes[c.node].Parent)
	return above != nil && strings.HasPrefix(c.key(), above.Key+".")
}

// rankAmongCitations lets a group that happens to be called "Risks" or "Audit coverage" define, inside the kind's section.
func (f *File) rankAmongCitations(c *candidate, place *roles.Place) rank {
	heading := f.Nodes[c.node].Form == records.Heading
	switch word := roles.Word(c.kind); {
	case !f.isSetOff(c.node, c.token) || !heading && !f.hasText(c, 3) && !f.hasTitleColumn(c.node) || place.Near.Has(words.OutOfScope) || place.Near.Has(words.Disposition):
		return citing
	case place.Has(word) && !place.Near.Has(word) && (heading || !place.InRecord):
		return outside
	case !place.InRecord && f.looksDefined(c, place):
		return outside
	case place.Near.Has(words.Matrix):
		return citing
	}
	return aside
}

// looksDefined tells a group of requirements that is called "Reports and KPIs" from a tracker or a list of risks.
func (f *File) looksDefined(c *candidate, place *roles.Place) bool {
	switch form := f.Nodes[c.node].Form; {
	case !f.Is(c.kind.Home()) || place.Near.Has(words.Matrix) && !place.Mixed:
		return false
	case form == records.Heading:
		return f.hasFields(c.node) || place.Mixed
	case form == records.Row && f.hasTitleColumn(c.node):
		return place.Mixed || place.Near.Meets(holders)
	}
	return place.Near.Meets(holders) || place.Mixed && !place.Near.Has(words.Aside) && !place.Near.Has(words.Matrix)
}

// hasText reports whether some part of the record has that many words besides its IDs.
func (f *File) hasText(c *candidate, least int) bool {
	for n := c.node; n < f.Nodes[c.node].End; n++ {
		count, at := 0, f.Nodes[n].Text.Start
		for _, token := range f.TokensOf(n) {
			if token.Start >= at && token.Kind != artifacts.NoKind {
				count, at = count+words.Count(f.Text[at:token.Start], least), token.End
			}
		}
		if at < f.Nodes[n].Text.End {
			count += words.Count(f.Text[at:f.Nodes[n].Text.End], least)
		}
		if count >= least || least == 1 && n > c.node && f.Nodes[n].Lead != c.token && len(f.TokensOf(n)) > 0 {
			return true
		}
	}
	return false
}

// isNested is true inside another item's record, unless that one is its dotted parent or a group within the kind's section.
func (f *File) isNested(c *candidate) bool {
	for n := f.Nodes[c.node].Parent; n > 0; n = f.Nodes[n].Parent {
		lead := f.LeadOf(n)
		if lead == nil || !lead.Single() || n == f.Title {
			continue
		}
		if lead.Kind == f.Tokens[c.token].Kind {
			return !strings.HasPrefix(c.key(), lead.Key) && f.Nodes[c.node].Parent != n || f.Nodes[n].Form == records.Heading && !strings.HasPrefix(c.key(), lead.Key)
		}
		return c.kind != artifacts.AC && c.kind != artifacts.TC && !f.Place(n).Has(roles.Word(c.kind))
	}
	return false
}
