package resolve

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// readChangelog reads each entry's version and Customer Sign-off Reference.
func (r *resolver) readChangelog() {
	var versions []artifacts.Version
	for n := int32(1); int(n) < len(r.Nodes); n++ {
		if !r.Place(n).Has(words.Changelog) {
			continue
		}
		name := r.versionOf(n)
		if name == "" && (!r.Meaning(n).Has(words.SignOff) || r.Nodes[n].Form == records.Cell) && r.Nodes[n].Form != records.Row {
			continue
		}
		version := artifacts.Version{Name: name, At: r.Position(n), SignOff: r.signOffIn(n)}
		// A sign-off line that stands by itself is about the document as it is.
		if name == "" && r.Nodes[n].Form != records.Row && len(versions) > 0 {
			version.Name = slices.MaxFunc(versions, compareVersions).Name
		}
		versions, n = append(versions, version), r.Nodes[n].End-1
	}
	slices.SortStableFunc(versions, compareVersions)
	for _, document := range r.Documents {
		document.Versions = versions
	}
}

// versionOf returns the version number or date that a row, heading or list item starts with.
func (r *resolver) versionOf(n int32) string {
	text := r.Line(n)
	switch r.Nodes[n].Form {
	case records.Row:
		for cell := range r.Children(n) {
			if cell == n+1 || r.Meaning(cell).Is(words.Version) {
				text = r.Value(cell)
			}
		}
	case records.Heading, records.Item, records.Paragraph:
		if r.Meaning(n).Has(words.Changelog) {
			return ""
		}
	default:
		return ""
	}
	text = words.Clean(text)
	start := strings.IndexAny(text, "0123456789")
	if start < 0 || words.Count(text[:start], 2) > 1 {
		return ""
	}
	return strings.TrimRight(text[start:len(text)-len(strings.TrimLeft(text[start:], "0123456789.-/"))], ".-")
}

var unsigned = words.Of(words.No, words.Unfilled, words.Parked, words.Draft)

func (r *resolver) signOffIn(entry int32) string {
	signOff := words.Of(words.SignOff, words.Filler)
	for n := entry; n < r.Nodes[entry].End; n++ {
		value := r.Content(n)
		if !r.Meaning(n).Has(words.SignOff) {
			// In a sentence it counts when a reference follows: "customer sign-off CS-14".
			match := r.First(value, words.Of(words.SignOff))
			if value = value[match.End:]; match.End == 0 || r.Nodes[n].Text.Empty() || !strings.ContainsAny(value, "0123456789") {
				continue
			}
			if next := r.Opening(value, signOff); next.Concepts != (words.Set{}) {
				value = value[next.End:]
			}
		}
		if r.State(value) == artifacts.Filled && r.Opens(value, unsigned) == (words.Set{}) && !strings.Contains(value, "XXX") && !strings.Contains(value, "NNN") {
			return strings.TrimLeft(words.Excerpt(value), " :")
		}
	}
	return ""
}

func compareVersions(a, b artifacts.Version) int {
	return slices.Compare(versionNumbers(a.Name), versionNumbers(b.Name))
}

func versionNumbers(name string) (numbers []int) {
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r < '0' || r > '9' }) {
		number, _ := strconv.Atoi(part) // One too long for an int sorts last, which is right.
		numbers = append(numbers, number)
	}
	// A date with its year last is compared from the end.
	if len(numbers) == 3 && numbers[2] > 1900 {
		slices.Reverse(numbers)
	}
	return numbers
}
