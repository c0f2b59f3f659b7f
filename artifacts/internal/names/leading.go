package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// MarkedAtStart returns the link, bold text or code that a line starts with, or "".
func MarkedAtStart(line string) string {
	for _, marks := range [...][2]string{{"**", "**"}, {"__", "__"}, {"[", "]("}, {"`", "`"}} {
		rest, opens := strings.CutPrefix(line, marks[0])
		marked, _, closes := strings.Cut(rest, marks[1])
		if opens && closes {
			return marked
		}
	}
	return ""
}

// A name has fewer words than this, unless each has a capital.
const fewestSentenceWords = 5

// SubjectOf returns the words that a sentence most likely is about: "Door Controller" in "Door Controller opens a
// door.", and "The courier" in "The courier wants short stops.". It returns "" for a text that is no sentence.
func SubjectOf(text string) string {
	all := strings.Fields(text)
	if len(all) < fewestSentenceWords {
		return ""
	}
	count := 1
	if words.Among(strings.ToLower(all[0]), "the a an each every") {
		count++
	}
	for count < len(all) && (hasCapital(all[count]) || joinsCapitals(all[count:])) {
		count++
	}
	if len(all)-count < 3 {
		return ""
	}
	return strings.TrimRight(strings.Join(all[:count], " "), ",")
}

func hasCapital(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// joinsCapitals is true at the "of" of "Head of Operations".
func joinsCapitals(rest []string) bool {
	return len(rest) > 1 && words.Among(rest[0], "of and & the") && hasCapital(rest[1])
}
