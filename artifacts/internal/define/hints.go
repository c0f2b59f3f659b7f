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

const fewestForHint = 5

// hintAtPrefixes points out an unknown prefix that leads many records where items are expected.
func (f *File) hintAtPrefixes() {
	// A free-form project numbers many things, in files that only lie in an artifact's folder.
	if f.Stage() == artifacts.ScanReport || f.Language.Kinds.Schema.IsFreeForm() && f.Documents[0].FoundBy == "folder" {
		return
	}
	counts := map[string]int{}
	for node := range f.Root().Descendants() {
		if node.Lead().Foreign() && f.leadsUnreadRecord(node) {
			prefix, _, _ := strings.Cut(node.Lead().Key, "-")
			counts[prefix]++
		}
	}
	for _, prefix := range slices.Sorted(maps.Keys(counts)) {
		if counts[prefix] >= fewestForHint {
			f.Documents[0].Hints = append(f.Documents[0].Hints, fmt.Sprintf(
				"%d records of %s start with the unknown prefix %s; if they are items, map it to their kind under audit.ids in tas.yaml", counts[prefix], f.Path, prefix))
		}
	}
}

// sectionsWithOwnIDs often number their records in a way of their own, which means nothing.
var sectionsWithOwnIDs = words.Of(words.Constraints, words.Decisions)

// leadsUnreadRecord is true of the start of a record that stands where items do, and is none.
func (f *File) leadsUnreadRecord(node outline.Node) bool {
	place := node.Place()
	return f.leadsRecordThatIsNoItem(node) && (len(f.Definitions) == 0 || place.Near.Meets(words.Kinds) && !place.Near.Meets(sectionsWithOwnIDs))
}

func (f *File) leadsRecordThatIsNoItem(node outline.Node) bool {
	record, place := node, node.Place()
	if node.Is(records.Cell) {
		record = node.Parent()
	}
	isFirst := node == record || node == record.FirstChild()
	isRead := f.DefinitionAt(record) != nil && f.DefinitionAt(record).ID != ""
	return isFirst && !isRead && !record.Around().InRecord && !place.OnlyCites() && !place.InChangelog()
}
