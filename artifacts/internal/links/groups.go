package links

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	insideRecord = reading.Stated("inside-record", "An item that is defined inside the record of a related item, such as an FR under a BR or a Module, links to it.")
	underHeading = reading.Stated("under-heading", "A heading that names an item, or a link field right under a heading, speaks for every item below it.")
)

// group is an item that a heading or a section's source line names for the records below.
type group struct {
	item      *artifacts.Item
	reference referenceIndex
	outer     *group
}

// linkToRecordAround reports whether the record around an item is of a kind that groups others.
func (w *walker) linkToRecordAround(node outline.Node, item *artifacts.Item, outer scope) (groups bool) {
	groups = w.Index.KindOf(outer.subject).Has(schema.Groups) && insideRecord.On()
	if groups {
		w.claim(item, outer.subject, groundIn(node, artifacts.ViaGrouping, insideRecord))
	}
	return groups
}

// linkToGroups links a new item to what stands above it, and returns the groups for the records inside it.
func (w *walker) linkToGroups(d *define.Definition, outer scope) *group {
	inner := outer.group
	// taken holds the kinds of group that the item is in already. It is in one Module: the nearest.
	var taken kinds.Set
	if !outer.denied && w.linkToRecordAround(d.Node, &d.Item, outer) {
		if w.Index.KindOf(outer.subject).IsGroup() {
			taken.Add(outer.subject.Kind)
		}
		// Deeper records, such as the dotted children of an FR, stay in the outer one too.
		if d.Node.Is(records.Heading) {
			inner = &group{outer.subject, noReference, outer.group}
		}
	}
	for g := outer.group; g != nil && underHeading.On(); g = g.outer {
		kind := w.kinds.Of(g.item.Kind)
		if !kind.Neighbours.Has(d.Kind) || taken.Has(kind.ID) || !w.Spend(1, d.At.Line) {
			continue
		}
		if g.reference == noReference {
			w.claim(&d.Item, g.item, groundIn(d.Node, artifacts.ViaGrouping, underHeading))
		} else {
			w.claim(&d.Item, g.item, w.groundAt(g.reference, artifacts.ViaGrouping, underHeading))
		}
		if kind.IsGroup() {
			taken.Add(kind.ID)
		}
	}
	return inner
}

var criteriaUnderHeading = reading.Stated("criteria-under-heading", "In a Feature spec, a heading or a bullet that names one FR tags the criteria under it.")

// groupOfCriteria adds the FR that a record of a Feature spec names, if it names nothing else.
func (w *walker) groupOfCriteria(node outline.Node, first referenceIndex, s scope) *group {
	if w.nextReference() != first+1 || !s.defining || !w.Index.KindOf(s.subject).IsSpec() || !node.HasChildren() {
		return s.group
	}
	reference := w.reference(first)
	isPlain := reference.Why == artifacts.InProse || reference.Why == artifacts.NotAClaim
	heads := node.Is(records.Heading) && !node.IsTitle() || node.Lead() != nil && node.Is(records.Item)
	if !isPlain || !heads || !w.Index.KindOf(reference.Target).Asks(schema.Criterion) || !criteriaUnderHeading.On() {
		return s.group
	}
	return &group{reference.Target, first, s.group}
}

// isSourceLine is true of a field that stands under a heading, in no item but a Module, and so speaks for those below.
func (w *walker) isSourceLine(node outline.Node, s scope) bool {
	inItem := s.foreign || s.subject != nil && !w.Index.KindOf(s.subject).IsGroup()
	if inItem || !node.Parent().Is(records.Heading) || node.Parent().IsTitle() {
		return false
	}
	if node.IsKeyValueTable() {
		return true
	}
	label := node.Meaning()
	return node.HasLabel() && node.HasValue() && (label.Meets(words.Linking) || label.Empty() || node.HasChildren())
}

// groupsSince turns the references that stood where a link does, and had no item to link, into groups.
// A new source line replaces an earlier one's items of the same kind.
func (w *walker) groupsSince(first referenceIndex, outer *group) *group {
	var groups []*group
	var replaced kinds.Set
	for n := first; n < w.nextReference(); n++ {
		if reference := w.reference(n); reference.Target != nil && linksNoSubject(reference) {
			groups = append(groups, &group{item: reference.Target, reference: n})
			replaced.Add(reference.Kind)
		}
	}
	if len(groups) == 0 {
		return outer
	}
	for g := outer; g != nil; g = g.outer {
		if !replaced.Has(g.item.Kind) {
			groups = append(groups, &group{item: g.item, reference: g.reference})
		}
	}
	for n := range len(groups) - 1 {
		groups[n].outer = groups[n+1]
	}
	return groups[0]
}

func linksNoSubject(reference *artifacts.Reference) bool {
	return reference.Why == artifacts.OutsideItems || reference.Why == artifacts.Unrelated
}
