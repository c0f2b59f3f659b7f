// Package coverage lays an audit's findings over its graph. It decides nothing itself: a gap is a finding,
// never a missing link, so what it shows cannot disagree with the verdict.
package coverage

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/trace"
)

// Index finds items by the name that findings use.
type Index struct {
	named map[string][]*artifacts.Item
}

// NewIndex indexes the live items of a graph, which may be nil.
func NewIndex(graph *trace.Graph) Index {
	index := Index{map[string][]*artifacts.Item{}}
	if graph != nil {
		for _, item := range graph.Items() {
			if !item.Parked {
				index.named[item.Name()] = append(index.named[item.Name()], item)
			}
		}
	}
	return index
}

// Subjects returns the items that a finding is about: one, all those folded into it, or none if it names an undefined ID.
func (x Index) Subjects(finding gates.Finding) []*artifacts.Item {
	at := artifacts.Position{File: finding.File, Line: finding.Line}
	if item := x.find(finding.Item, finding.Kind, at); item != nil {
		return []*artifacts.Item{item}
	}
	// A fold is named for its cause, and each of its related places has just an item's name as its note.
	var folded []*artifacts.Item
	for _, related := range finding.Related {
		if item := x.find(related.Note, "", artifacts.Position{File: related.File, Line: related.Line}); item != nil {
			folded = append(folded, item)
		}
	}
	return folded
}

// find picks among items of one name by kind and place. It does not guess between two.
func (x Index) find(name, kind string, at artifacts.Position) *artifacts.Item {
	var candidate *artifacts.Item
	candidates := 0
	for _, item := range x.named[name] {
		if kind != "" && item.KindName() != kind {
			continue
		}
		if item.At == at {
			return item
		}
		candidate, candidates = item, candidates+1
	}
	if candidates != 1 {
		return nil
	}
	return candidate
}

// marks returns the gravest severity that a check gives to each item, and counts the findings whose items are not all known.
func (x Index) marks(check gates.CheckResult) (marks map[*artifacts.Item]gates.Severity, unplaced int) {
	gravity := map[gates.Severity]int{gates.Waived: 1, gates.ToJudge: 2, gates.Warns: 3, gates.Blocks: 4}
	marks = map[*artifacts.Item]gates.Severity{}
	for _, finding := range check.Findings {
		subjects := x.Subjects(finding)
		if len(subjects) == 0 || subjects[0].Name() != finding.Item && len(subjects) < len(finding.Related) {
			unplaced++
		}
		for _, item := range subjects {
			if gravity[finding.Severity] > gravity[marks[item]] {
				marks[item] = finding.Severity
			}
		}
	}
	return marks, unplaced
}

// Share divides the items that a check examined.
type Share struct {
	Hold   int
	Marked map[gates.Severity]int
}

// Share is false unless the check asks one link of each item and all its findings can be tied to items.
// For any other check, taking the findings from the count would give a made-up figure.
func (x Index) Share(check gates.CheckResult) (Share, bool) {
	if !decided(check) || !countsItems(check.ID) {
		return Share{}, false
	}
	marks, unplaced := x.marks(check)
	share := Share{Hold: check.Examined - len(marks), Marked: map[gates.Severity]int{}}
	for _, severity := range marks {
		share.Marked[severity]++
	}
	return share, unplaced == 0 && share.Hold >= 0 && check.Examined > 0
}

func decided(check gates.CheckResult) bool {
	return check.Status != gates.Skip && check.Status != gates.Error
}
