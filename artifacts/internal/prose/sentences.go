package prose

import (
	"iter"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Sentences yields the bounds of each sentence of a text. A line break in a cell ends one too.
func Sentences(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start := 0
		for at := range len(text) {
			if !endsSentence(text, at) {
				continue
			}
			if !yield(start, at+1) {
				return
			}
			start = at + 1
		}
		if start < len(text) {
			yield(start, len(text))
		}
	}
}

func endsSentence(text string, at int) bool {
	switch text[at] {
	case '.', '!', '?':
		rest := strings.TrimLeft(text[at+1:], "*_”\")")
		isAbbreviation := at >= 2 && text[at-2] == '.' && !words.IsDigit(text[at-1]) // e.g.
		return !isAbbreviation && (strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, "\n"))
	case '>':
		return strings.HasSuffix(text[:at], "<br") || strings.HasSuffix(text[:at], "<br/") || strings.HasSuffix(text[:at], "<br /")
	}
	return false
}

// A sentence is looked for no further than this from a place in it, which keeps a line of many IDs linear.
const longestSentence = 240

// SentenceAround returns the sentence that holds an offset, up to a semicolon on either side.
func SentenceAround(text string, offset int) string {
	start, end := offset, offset
	for start > max(0, offset-longestSentence) && text[start-1] != ';' && !endsSentence(text, start-1) {
		start--
	}
	for end < min(len(text), offset+longestSentence) && text[end] != ';' && !endsSentence(text, end) {
		end++
	}
	return text[start:end]
}
