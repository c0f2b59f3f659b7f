package resolve

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// group is an item that a heading or a section's source line names for the records below.
type group struct {
	item      *artifacts.Item
	reference int32
	outer     *group
}

// isSourceLine is true of a field that stands in no item, under a heading, and so speaks for the items below it.
func (r *resolver) isSourceLine(n int32, s scope) bool {
	node, meaning := &r.Nodes[n], r.Meaning(n)
	if s.foreign || s.subject != nil && s.subject.Kind != artifacts.Module && s.subject.Kind != artifacts.SADModule || r.DefinitionAt(n) != nil || n == 0 {
		return false
	}
	if parent := node.Parent; parent == r.Title || parent == 0 || r.Nodes[parent].Form != records.Heading {
		return false
	}
	if node.Form == records.Table {
		return r.HasChildren(n) && r.Nodes[n+1].Form == records.Pair
	}
	return node.Form != records.Heading && !node.Text.Empty() && !node.Label.Empty() && (meaning.Meets(linkLabels) || r.HasChildren(n) || meaning.Set == words.Set{})
}

// groupsOf turns the references since first, which stood where a link does and had no item to link, into groups.
// A new source line replaces an earlier one's items of the same kind.
func (r *resolver) groupsOf(first int, outer *group) *group {
	var added []*group
	var replaced kindSet
	for n := first; n < len(r.references); n++ {
		if reference := &r.references[n]; reference.Target != nil && (reference.Why == artifacts.OutsideItems || reference.Why == artifacts.Unrelated) {
			added, replaced = append(added, &group{item: reference.Target, reference: int32(n)}), replaced|kinds(reference.Kind)
		}
	}
	if len(added) == 0 {
		return outer
	}
	for g := outer; g != nil; g = g.outer {
		if !replaced.has(g.item.Kind) {
			added = append(added, &group{item: g.item, reference: g.reference})
		}
	}
	for n := range len(added) - 1 {
		added[n].outer = added[n+1]
	}
	return added[0]
}
