package define

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// findSections notes where each kind's section is, and whether it says only N/A.
func (x *Index) findSections() {
	for _, f := range x.Files {
		for n := int32(1); int(n) < len(f.Nodes); n++ {
			if f.Nodes[n].Form != records.Heading || f.Meaning(n).Set == (words.Set{}) || f.Place(n).InRecord || f.Meaning(n).Has(words.Matrix) || f.Documents[0].IsADR {
				continue
			}
			for kind := artifacts.BO; kind <= artifacts.NFRStrategies; kind++ {
				if f.Is(kind.Home()) && kind.Home() != artifacts.FeatureSpec && (f.isSectionOf(n, roles.Word(kind)) || kind > artifacts.TC && f.Meaning(n).Has(roles.Word(kind))) {
					x.noteSection(f, n, kind)
				}
			}
		}
	}
}

func (x *Index) noteSection(f *File, n int32, kind artifacts.Kind) {
	_, seen := x.Sections[kind]
	if !seen {
		x.Sections[kind] = f.Position(n)
	}
	content := f.Content(n)
	switch notApplicable := f.State(content) == artifacts.NotApplicable && f.Nodes[n].End <= n+4; {
	case notApplicable && !seen && (kind > artifacts.TC || !x.Has(kind)):
		x.NotApplicable[kind] = f.Position(n)
	case !notApplicable && (kind != artifacts.NFRStrategies || f.Meaning(n).Is(words.Strategy)):
		delete(x.NotApplicable, kind)
	}
}

// findBrokenRows reports the rows of a table of definitions that define nothing, because their ID is blank or malformed.
func (f *File) findBrokenRows() {
	lastTable := int32(records.None)
	for _, d := range f.Definitions {
		table := f.Nodes[d.Node].Parent
		if f.Nodes[d.Node].Form != records.Row || d.key == "" || d.Token == records.None || table == lastTable {
			continue
		}
		lastTable = table
		column := f.columnOf(d.Node, d.Token)
		stem, _ := ids.Split(d.key)
		for row := range f.Children(table) {
			if f.at[row] == nil && !f.duplicates[row] && f.restated[row] == nil && !f.isGroupRow(row) {
				f.checkIDCell(row, column, stem)
			}
		}
	}
}

func (f *File) columnOf(row, token int32) int {
	column := 0
	for cell := range f.Children(row) {
		if token < f.Nodes[f.Nodes[cell].End-1].EndToken {
			break
		}
		column++
	}
	return column
}

func (f *File) checkIDCell(row int32, column int, stem string) {
	for cell := range f.Children(row) {
		if column--; column >= 0 {
			continue
		}
		text, lead := words.Excerpt(f.Value(cell)), f.LeadOf(cell)
		switch {
		case !words.HasWord(text):
			f.hide(row, "a row of a table of definitions has no ID", "give it one, or move it out of the table")
		case lead == nil, lead.Is(ids.Wildcard), lead.Kind == artifacts.NoKind && isSlipFor(lead.Key, stem):
			f.hide(row, fmt.Sprintf("a row of a table of definitions has the malformed ID %q", text), "write it as the other rows do")
		}
		return
	}
}

func isSlipFor(key, stem string) bool {
	own, _ := ids.Split(key)
	return words.WithinEdits(own, stem, 1)
}

// isGroupRow is true of a row that only names a group or a total, or is empty.
func (f *File) isGroupRow(row int32) bool {
	filled, last := 0, row
	for cell := range f.Children(row) {
		if words.HasWord(f.Value(cell)) {
			filled, last = filled+1, cell
		}
	}
	if filled == 0 {
		return true
	}
	if first := f.Mean(f.Value(row+1), words.Of(words.Filler)); first.Is(words.Filler) && filled > 1 && strings.HasPrefix(f.Value(row+1), "**") {
		return true
	}
	return filled == 1 && len(f.Nodes[row].Table.Header) > 1 &&
		(strings.HasPrefix(f.Value(last), "*") || last == row+1 && (f.Meaning(last).Has(words.ID) || f.Nodes[row].End == row+2) && f.Nodes[last].Lead == records.None)
}

const fewestForHint = 5

// hintAtPrefixes points out an unknown prefix that leads many records where items are expected.
func (f *File) hintAtPrefixes() {
	if f.Stage() == artifacts.ScanReport {
		return
	}
	counts := map[string]int{}
	for n := int32(1); int(n) < len(f.Nodes); n++ {
		record := n
		if f.Nodes[n].Form == records.Cell {
			record = f.Nodes[n].Parent
		}
		lead, place := f.LeadOf(n), f.Place(n)
		if lead == nil || lead.Kind != artifacts.NoKind || n > record+1 || place.InRecord && place == f.Place(f.Nodes[record].Parent) ||
			place.Near.Meets(roles.Citing) || place.Has(words.Changelog) || f.at[record] != nil && f.at[record].ID != "" {
			continue
		}
		if len(f.Definitions) == 0 || place.Near.Meets(roles.KindWords) && !place.Near.Has(words.Constraints) && !place.Near.Has(words.Decisions) {
			prefix, _, _ := strings.Cut(lead.Key, "-")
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

// findRivals fails a discovered file that is another version of one of the same name: they define the same IDs.
func (x *Index) findRivals() {
	firsts := map[string]*File{}
	for _, f := range x.Files {
		document := f.Documents[0]
		if document.FoundBy == "configuration" || document.IsADR || document.Artifact > artifacts.SAD {
			continue
		}
		family := document.Artifact.Key() + "/" + versionless(f.Path)
		first := firsts[family]
		if first == nil {
			firsts[family] = f
			continue
		}
		if shared := sharedKeys(first, f); shared != "" && document.Failure == nil {
			document.Failure = &artifacts.Problem{
				Observed: fmt.Sprintf("%s and %s are rival copies of the %s: both define %s", first.Path, f.Path, document.Artifact, shared),
				Fix:      fmt.Sprintf("pick one in tas.yaml with audit.documents, as in documents: {%s: [%s]}", document.Artifact.Key(), f.Path),
			}
		}
	}
}

const versionWords = " v final old new copy draft backup bak latest updated rev revised orig original "

func versionless(file string) string {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	var kept []string
	for start, end := range words.Parts(name) {
		if part := strings.ToLower(name[start:end]); !words.IsDigit(part[0]) && !strings.Contains(versionWords, " "+part+" ") {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " ")
}

// sharedKeys returns one of the IDs, when both files could define at least half of those of the smaller.
func sharedKeys(a, b *File) string {
	keys, example := map[string]bool{}, ""
	for n := range a.candidates {
		if c := &a.candidates[n]; c.rank >= outside && c.standing() == 2 {
			keys[c.key()] = true
		}
	}
	own, shared := 0, 0
	for n := range b.candidates {
		if c := &b.candidates[n]; c.rank >= outside && c.standing() == 2 {
			if own++; keys[c.key()] {
				if shared++; example == "" {
					example = b.spell(c.token)
				}
			}
		}
	}
	if 2*shared < min(own, len(keys)) {
		return ""
	}
	return example
}
