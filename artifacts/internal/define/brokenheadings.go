package define

import (
	"fmt"

	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// findBrokenHeadings reports the headings that have the fields of the items beside them, and no ID that defines one.
func (f *File) findBrokenHeadings() {
	seen := map[outline.Node]bool{}
	for _, d := range f.Definitions {
		if !d.Node.Is(records.Heading) || !d.Token.Known() || seen[d.Node.Parent()] {
			continue
		}
		seen[d.Node.Parent()] = true
		for heading := range d.Node.Parent().Children() {
			if f.lacksItsID(heading, d) && sharesFields(heading, d.Node) {
				f.hide(heading, fmt.Sprintf("the heading %q has the fields of %s, and no ID like it", words.Excerpt(heading.Label()), d.ID), "write its ID as the other headings do")
			}
		}
	}
}

// lacksItsID is false of a heading that is something else: an item, a group of items, a use case or a section of ours.
func (f *File) lacksItsID(heading outline.Node, sibling *Definition) bool {
	if !heading.Is(records.Heading) || f.isDefinition(heading) || f.Restated(heading) != nil || heading.Level() != sibling.Node.Level() {
		return false
	}
	stem, _ := ids.Split(sibling.key)
	if lead := heading.Lead(); lead != nil && !lead.Is(ids.Wildcard) && (lead.Known() || !isTypoOf(lead.Key, stem)) {
		return false
	}
	for part := range heading.Descendants() {
		if f.isDefinition(part) && !f.isPartOfOwner(part) {
			return false
		}
	}
	title := heading.Meaning()
	return !heading.Place().OnlyCites() && (title.Rest > 0 || !title.Known())
}

func (f *File) isPartOfOwner(node outline.Node) bool {
	d := f.DefinitionAt(node)
	return d != nil && f.Language.Kinds.Of(d.Kind).PartOfOwner()
}

// sharesFields is true when two labels are the same, or the only one of a record that links by it.
func sharesFields(heading, sibling outline.Node) bool {
	own, theirs := labelsIn(heading), labelsIn(sibling)
	shared, links := 0, false
	for label, hasIDs := range own {
		if _, found := theirs[label]; found {
			shared, links = shared+1, links || hasIDs
		}
	}
	return shared >= 2 && 2*shared >= len(theirs) || shared == len(theirs) && links
}

// labelsIn returns the labels of a record's own fields, each with whether it has an ID under it.
func labelsIn(record outline.Node) map[string]bool {
	labels := map[string]bool{}
	record.Walk(func(part outline.Node) bool {
		if part.HasLabel() && !part.Is(records.Cell) && !part.Is(records.Heading) {
			labels[words.Fold(part.Label())] = len(part.AllIDs()) > 0
		}
		return part.Is(records.Heading)
	})
	return labels
}
