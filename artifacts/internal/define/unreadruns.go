package define

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// shortestRun is the fewest IDs with one prefix that are a way of numbering.
const shortestRun = 2

// otherThings are the usual prefixes of assumptions, risks, questions, stories and the like, and those of standards.
const otherThings = "A AS ASM ASMP ASSUMP ASSUMPTION RSK RISK Q OQ ISS ISSUE DEP US UC STORY EPIC TASK KPI SC OOS NOTE TODO TBD ISO IEC RFC"

var requirementSections = words.Of(words.BusinessRequirements, words.Rules, words.Functional, words.NonFunctional)

// UnreadRuns returns each run of IDs with an unknown prefix that stands where requirements do, and was not read as items.
func (x *Index) UnreadRuns() (runs []artifacts.Omission) {
	for _, f := range x.Files {
		if f.Stage() <= artifacts.PRD {
			runs = append(runs, f.unreadRuns()...)
		}
	}
	return runs
}

func (f *File) unreadRuns() (runs []artifacts.Omission) {
	byPrefix, seen := map[string][]outline.Node{}, map[string]bool{}
	for node := range f.Root().Descendants() {
		if node.Lead().Foreign() && !seen[node.Lead().Key] && f.leadsRecordThatIsNoItem(node) && f.standsAsRequirement(node) {
			seen[node.Lead().Key] = true
			prefix, _, _ := strings.Cut(node.Lead().Key, "-")
			byPrefix[prefix] = append(byPrefix[prefix], node)
		}
	}
	for _, prefix := range slices.Sorted(maps.Keys(byPrefix)) {
		nodes := byPrefix[prefix]
		first, last := nodes[0].Lead(), nodes[len(nodes)-1].Lead()
		if len(nodes) < shortestRun || words.Among(prefix, otherThings) {
			continue
		}
		runs = append(runs, artifacts.Omission{
			Name: prefix, At: nodes[0].Position(), Artifacts: f.Artifacts, Likely: artifacts.KindNamed(f.likelyKind(nodes[0])),
			Observed: fmt.Sprintf("%d records among the requirements, from %s to %s, have this unknown prefix and were not read", len(nodes), spell(f.File, first), spell(f.File, last)),
			Fix:      fmt.Sprintf("if they are requirements, give their kind in tas.yaml, as in audit.ids: {%s: %s}; if not, move them under a heading such as Assumptions or Use cases", prefix, f.likelyKind(nodes[0])),
		})
	}
	return runs
}

// standsAsRequirement is true in a section of requirements, of a record that is no item of any sort, nor part of one.
func (f *File) standsAsRequirement(node outline.Node) bool {
	place := node.Place()
	if !isInSectionOfRequirements(node) || place.Meets(words.Of(words.Assumptions, words.OutOfScope, words.Deferred)) {
		return false
	}
	if node.Is(records.Cell) {
		node = node.Parent()
	}
	// A record over requirements only groups them.
	for below := range node.Descendants() {
		if d := f.DefinitionAt(below); d != nil && d.ID != "" {
			return false
		}
	}
	return f.DefinitionAt(node) == nil && f.Restated(node) == nil
}

// isInSectionOfRequirements is true too under a heading of no known kind, such as "Data requirements".
func isInSectionOfRequirements(node outline.Node) bool {
	near := node.Place().Near
	if near.Meets(words.Kinds) && !near.Meets(words.Of(words.Controls, words.Contracts, words.Modules)) {
		return near.Meets(requirementSections)
	}
	for above := range node.Ancestors() {
		label := strings.ToLower(above.Label())
		if above.Is(records.Heading) && !above.IsTitle() && (strings.Contains(label, "requirements") || strings.Contains(label, "yêu cầu")) {
			return true
		}
	}
	return false
}

// likelyKind is the kind that the advice gives as its example.
func (f *File) likelyKind(node outline.Node) string {
	switch near := node.Place().Near; {
	case near.Has(words.Rules):
		return "BRU"
	case near.Has(words.NonFunctional):
		return "NFR"
	case f.Stage() == artifacts.BRD && !near.Has(words.Functional):
		return "BR"
	}
	return "FR"
}
