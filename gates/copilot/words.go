package copilot

import (
	"strings"
	"unicode"

	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

const mostListed = 8

func listOf(names []string) string { return phrase.List(names, mostListed) }

func wordCount(text string) int { return len(strings.Fields(text)) }

// squash keeps the letters and digits, in lower case.
func squash(name string) string { return strings.Join(nameWords(name), "") }

// nameWords splits at punctuation, at digits and where a capital starts a word: "getHRCase_2" is get, hr, case, 2.
func nameWords(name string) []string {
	var words []string
	for _, part := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) }) {
		runes, start := []rune(part), 0
		for n := 1; n <= len(runes); n++ {
			if n == len(runes) || startsWord(runes, n) {
				words, start = append(words, strings.ToLower(string(runes[start:n]))), n
			}
		}
	}
	return words
}

func startsWord(runes []rune, n int) bool {
	if unicode.IsUpper(runes[n]) {
		return !unicode.IsUpper(runes[n-1]) || n+1 < len(runes) && unicode.IsLower(runes[n+1])
	}
	return unicode.IsDigit(runes[n]) != unicode.IsDigit(runes[n-1])
}

// A name this long does not turn up inside another word by chance.
const distinctiveLength = 8

// spells is true when a squashed name is a run of the words, so that "hi" is not found in "shipping".
func spells(words []string, name string) bool {
	if len(name) >= distinctiveLength {
		return strings.Contains(strings.Join(words, ""), name)
	}
	for start := range words {
		rest := name
		for _, word := range words[start:] {
			var fits bool
			if rest, fits = strings.CutPrefix(rest, word); !fits {
				break
			} else if rest == "" {
				return true
			}
		}
	}
	return false
}
