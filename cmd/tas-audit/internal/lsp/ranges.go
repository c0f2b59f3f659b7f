package lsp

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/tas-audit/tas-audit/artifacts"
)

// rangeOver finds a range that covers an item in the text of the files. The reader resolves none that stands in a code
// fence, a comment or a changelog, and a rename would leave such a range wrong.
func (s *snapshot) rangeOver(item *artifacts.Item, files []string) (found place, isThere bool) {
	id := ownID(item)
	number, err := strconv.Atoi(idNumber().FindString(id))
	if err != nil {
		return place{}, false
	}
	// After a space or a word, only a whole ID ends a range: "FR-1 – 5 seconds" is none.
	stem := regexp.QuoteMeta(stemOf(id))
	series := regexp.MustCompile(`\b` + stem + `(\d+)(?:(?:\.\.\.?|[…–~])(\d+)| ?(?:\.\.\.?|[…–~]|to|through|thru|đến) ?` + stem + `(\d+))\b`)
	isOfEachOwner := len(s.withID(id)) > 1
	for _, file := range files {
		if isOfEachOwner && file != item.At.File {
			continue // It may be a range of another Feature's criteria.
		}
		t := s.text(file)
		for _, match := range series.FindAllStringIndex(t.content, -1) {
			at := span{match[0], match[1]}
			ends := series.FindStringSubmatch(t.at(at))
			first, _ := strconv.Atoi(ends[1]) // A number that is too large gives the largest.
			last, _ := strconv.Atoi(ends[2] + ends[3])
			if first <= number && number <= last {
				return place{file, at}, true
			}
		}
	}
	return place{}, false
}

// isRange tells a range from a wildcard such as FR-1xx, which may cover the new ID as well as the old.
func isRange(written, id string) bool {
	return isSeries(written, id) && countNumbers(written) > countNumbers(id)
}

// filesToRename are the documents, the traced tests and the configuration.
func (s *snapshot) filesToRename() (files []string) {
	for _, document := range s.Documents {
		files = append(files, document.Path)
	}
	for file := range s.citationsByFile() {
		files = append(files, file)
	}
	if s.Settings.File != "" {
		files = append(files, s.Settings.File)
	}
	slices.Sort(files)
	return slices.Compact(files)
}
