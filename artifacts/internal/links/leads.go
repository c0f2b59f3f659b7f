package links

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
)

var leadingID = reading.Stated("leading-id", "An ID that leads a line inside an item's record, set off as in “BR-001: Renewals”, is one of the item's links.")

// readLead reads an ID that leads a record and does not define it. Inside an item's own record that is a list of links;
// elsewhere the record speaks for the item. It returns the scope for the rest, and how many tokens it has read.
func (w *walker) readLead(node outline.Node, s scope) (inner scope, read int) {
	lead := node.Lead()
	if lead.Foreign() {
		return w.enterForeign(node, s), 0
	}
	how := w.mannerOf(node, s)
	underTextLabel := s.label != nil && s.label.Meets(textLabels)
	if !how.isField && node.SetOff() && !underTextLabel && leadingID.On() {
		how = manner{true, leadingID}
	}
	read = 1 + slices.IndexFunc(node.IDs(), func(token ids.Token) bool { return token.Start == lead.Start })
	first := w.nextReference()
	w.readIDs(node, 0, read, s, how)
	isRecord := node.SetOff() || node.Place().InMatrix() || node.Place().Has(w.kinds.Of(lead.Kind).Word)
	citesOneItem := w.nextReference() == first+1
	if citesOneItem && isRecord && !w.listsLinksOfSubject(node, s) {
		s = w.speakFor(node, first, s)
	}
	return s, read
}

// listsLinksOfSubject is false of a heading, and inside a Module of the PRD, whose records are those of its FRs.
func (w *walker) listsLinksOfSubject(node outline.Node, s scope) bool {
	subject, lead := w.Index.KindOf(s.subject), w.kinds.Of(node.Lead().Kind)
	if subject.IsSpec() && lead.PartOfOwner() && node.Place().Near.Has(lead.Word) {
		return false // It is the summary or the detail of one of the Feature's criteria.
	}
	holdsRecordsWithIDs := subject.IsGroup() && !subject.Member.Unnumbered()
	return s.defining && (subject.IsSpec() || !node.Is(records.Heading) && !holdsRecordsWithIDs)
}

// enterForeign reads an ID of no known prefix. Unless a Persona or the like has it, its record is none of ours.
func (w *walker) enterForeign(node outline.Node, s scope) scope {
	if s.subject != nil && !node.Is(records.Heading) {
		return s
	}
	if item := w.WithForeignID(node.Lead()); item != nil {
		return w.enterRestatement(node, item, s)
	}
	if node.Lead().Is(ids.Loose) {
		return s
	}
	return s.toForeign()
}

func (w *walker) speakFor(node outline.Node, lead referenceIndex, s scope) scope {
	reference := w.reference(lead)
	if reference.Why == artifacts.Undefined && s.subject == nil && !node.Place().InMatrix() {
		reference.Why = artifacts.LeadsElsewhere
	}
	if reference.Target == nil || reference.Why == artifacts.StruckOut {
		return s.toForeign()
	}
	if linksNoSubject(reference) {
		reference.Why = artifacts.Restates
	}
	s = w.enterRestatement(node, reference.Target, s)
	if node.Is(records.Heading) {
		s.group = &group{s.subject, lead, s.group}
	}
	return s
}
