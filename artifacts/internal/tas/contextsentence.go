package tas

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file takes apart Context Refs that are a sentence: "Read sections 3, 4 and 6 of the SAD."

var sectionSigns = strings.NewReplacer("–§", "–", "-§", "-", "§§", ",§", "§", ",§", ") and ", "),", ", and ", ",", " and section", ",section", " and Section", ",Section", " và mục", ",mục")

// partsOf cuts a text at each comma, and before each "§3" or "section 3" that does not end a range.
func (e *contextEntry) partsOf(text string) (parts []string) {
	for part := range strings.FieldsFuncSeq(sectionSigns.Replace(text), func(r rune) bool { return strings.ContainsRune(",;|", r) }) {
		if lead, numbers, _ := strings.Cut(part, ": "); startsWithDigit(numbers) && !e.isNumbered(lead) && !strings.Contains(lead, ".md") {
			parts, part = append(parts, lead), numbers
		}
		start := 0
		for match := range e.Language.Each(part, words.Of(words.Section)) {
			before := part[start:match.Start]
			if startsWithDigit(part[match.End:]) && words.HasWord(before) && !e.opensRange(before) {
				parts, start = append(parts, before), match.Start
			}
		}
		parts = append(parts, part[start:])
	}
	return parts
}

func startsWithDigit(text string) bool {
	start, end := words.NextWord(text, 0)
	return start < end && words.IsDigit(text[start])
}

// opensRange is true of "section 1 to" and of "§1 –".
func (e *contextEntry) opensRange(text string) bool {
	lastDigit := strings.LastIndexAny(text, "0123456789")
	after := strings.TrimSpace(text[lastDigit+1:])
	return lastDigit >= 0 && (strings.Trim(after, "-–—") == "" || words.Count(after, 2) == 1 && e.Language.Starts(after, words.Through))
}

func (e *contextEntry) isNumbered(part string) bool {
	number, _ := e.cutNumber(words.Clean(part))
	return number != ""
}

// takeDocumentAtEnd reads the "PRD" of "consult the PRD", which the section after it belongs to.
func (e *contextEntry) takeDocumentAtEnd(part string) {
	if e.isNumbered(part) && !strings.Contains(part, ". ") {
		return // It is the title of a section.
	}
	for match := range e.Language.Each(part, words.Documents) {
		if strings.TrimSpace(part[match.End:]) == "" && words.HasWord(part[:match.Start]) {
			e.inSAD, e.unknown = match.Concepts.Has(words.DocSAD), ""
		}
	}
}

// A list of sections is followed no further than this, which keeps a long one linear.
const longestList = 16

// takeDocumentAfterNumbers reads the "of the PRD" that closes the list of numbers with which the parts start.
func (e *contextEntry) takeDocumentAfterNumbers(parts []string) {
	for _, part := range parts[:min(len(parts), longestList)] {
		if !e.isNumbered(part) {
			return
		}
		sentence, _, ends := strings.Cut(part+" ", ". ")
		_, owner, _ := strings.Cut(sentence, " of ")
		if document := e.Language.Opens(strings.TrimPrefix(owner, "the "), words.Documents); !document.Empty() {
			e.inSAD, e.unknown = document.Has(words.DocSAD), ""
			return
		}
		if ends {
			return
		}
	}
}

func (e *contextEntry) hasNumberOfSection(part string) bool {
	return slices.ContainsFunc(strings.Fields(part), func(word string) bool {
		return startsWithDigit(word) && e.sections.byNumber[strings.Trim(word, ".:*_`")] != nil
	})
}
