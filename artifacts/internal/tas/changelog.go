package tas

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// ReadChangelog gives the file's documents each entry's version and Customer Sign-off Reference.
func ReadChangelog(f *define.File) {
	var versions []artifacts.Version
	f.Root().Walk(func(node outline.Node) bool {
		if !node.Place().InChangelog() {
			return false
		}
		name := versionOf(node)
		isLoneSignOff := name == "" && node.Meaning().Has(words.SignOff)
		if name == "" && !isLoneSignOff && !node.Is(records.Row) {
			return false
		}
		// A sign-off line that stands by itself is about the document as it is.
		if isLoneSignOff && len(versions) > 0 {
			name = slices.MaxFunc(versions, compareVersions).Name
		}
		version := artifacts.Version{Name: name, At: node.Position(), Stated: signOffIn(node), Date: dateOf(node)}
		if version.Stated.State == artifacts.Filled && version.Stated.Basis.Doubt() == "" {
			version.SignOff = version.Stated.Value
		}
		versions = append(versions, version)
		return true
	})
	slices.SortStableFunc(versions, compareVersions)
	for _, document := range f.Documents {
		document.Versions = versions
	}
}

// versionOf returns the version number or date that a row, heading or list item starts with.
func versionOf(entry outline.Node) string {
	if !isRecord(entry) || entry.Meaning().Has(words.Changelog) || entry.Lead().Known() {
		return ""
	}
	text := entry.Line()
	if entry.Is(records.Row) {
		for cell := range entry.Children() {
			if cell == entry.FirstChild() && !cell.Lead().Known() || cell.Meaning().Is(words.Version) {
				text = cell.Value()
			}
		}
	}
	text = words.Clean(text)
	start := strings.IndexAny(text, "0123456789")
	if start < 0 || words.Count(text[:start], 2) > 1 {
		return ""
	}
	rest := strings.TrimLeft(text[start:], "0123456789.-/")
	return strings.TrimRight(text[start:len(text)-len(rest)], ".-")
}

var dateInEntry = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b\d{4}-\d\d-\d\d\b|\b\d\d?/\d\d?/\d{4}\b|\b\d\d? \p{Lu}\p{Ll}+ \d{4}\b`)
})

// dateOf returns an entry's latest date, which is that of its sign-off if it gives one. A day comes before its month.
func dateOf(entry outline.Node) (latest string) {
	for _, text := range dateInEntry().FindAllString(entry.Whole(), -1) {
		for _, layout := range [...]string{time.DateOnly, "2/1/2006", "2 January 2006", "2 Jan 2006"} {
			if date, err := time.Parse(layout, text); err == nil {
				latest = max(latest, date.Format(time.DateOnly))
			}
		}
	}
	return latest
}

func compareVersions(a, b artifacts.Version) int {
	return slices.Compare(versionNumbers(a.Name), versionNumbers(b.Name))
}

func versionNumbers(name string) (numbers []int) {
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsDigit(r) }) {
		number, _ := strconv.Atoi(part) // One too long for an int sorts last, which is right.
		numbers = append(numbers, number)
	}
	// A date with its year last is compared from the end.
	if len(numbers) == 3 && numbers[2] > 1900 {
		slices.Reverse(numbers)
	}
	return numbers
}
