package resolve

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// readLead reads an ID that leads a record and does not define it. Inside an item's own record that is a list of links;
// elsewhere the record speaks for the item.
func (r *resolver) readLead(n int32, lead *ids.Token, s *scope) {
	node, place := &r.Nodes[n], r.Place(n)
	if lead.Kind == artifacts.NoKind {
		r.readForeignLead(n, lead, s)
		return
	}
	manner := r.mannerOf(n, *s)
	if manner == inProse && node.SetOff && (s.label == nil || !s.label.Meets(proseLabels)) {
		manner = inField
	}
	first := len(r.references)
	r.readTokens(n, node.Lead+1, *s, manner)
	isRecord := node.SetOff || place.Near.Has(words.Matrix) || place.Has(roles.Word(lead.Kind))
	inOwnRecord := s.defining && (s.subject.Kind == artifacts.Feature || node.Form != records.Heading && s.subject.Kind != artifacts.Module)
	if len(r.references) == first+1 && isRecord && !inOwnRecord {
		r.speakFor(n, int32(first), s)
	}
}

// readForeignLead reads an ID of no known prefix. Unless a Persona or the like has it, its record is none of ours.
func (r *resolver) readForeignLead(n int32, lead *ids.Token, s *scope) {
	if s.subject != nil && r.Nodes[n].Form != records.Heading {
		return
	}
	if item := r.namedByID(lead); item != nil {
		*s = r.enterRestatement(n, item, *s)
	} else if !lead.Is(ids.Loose) {
		*s = scope{feature: s.feature, foreign: true}
	}
}

func (r *resolver) speakFor(n, lead int32, s *scope) {
	reference := &r.references[lead]
	if reference.Why == artifacts.Undefined && s.subject == nil && !r.Place(n).Near.Has(words.Matrix) {
		reference.Why = artifacts.LeadsElsewhere
	}
	if reference.Target == nil || reference.Why == artifacts.StruckOut {
		*s = scope{feature: s.feature, foreign: true}
		return
	}
	if reference.Why == artifacts.OutsideItems || reference.Why == artifacts.Unrelated {
		reference.Why = artifacts.Restates
	}
	if *s = r.enterRestatement(n, reference.Target, *s); r.Nodes[n].Form == records.Heading {
		s.group = &group{item: reference.Target, reference: lead, outer: s.group}
	}
}

// namedByID returns the Persona, Module or the like that has an ID of no known prefix.
func (r *resolver) namedByID(token *ids.Token) *artifacts.Item {
	for kind := kindCount - 1; kind > artifacts.NoKind; kind-- {
		if !r.mayName(kind) {
			continue
		}
		if item := r.index.Names(kind).Get(r.Spelling(token)); item != nil && words.NameKey(item.ID) == words.NameKey(r.Spelling(token)) {
			return item
		}
	}
	return nil
}
