package testjoin

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// phrase is a name as words in lower case, so that test_pays_01, TestPays1 and "test pays 1" are the same.
// In a pattern, anyWords stands for a placeholder.
type phrase []string

const anyWords = "*"

// longestPhrase bounds the work that one name can cause.
const longestPhrase = 200

// eachWord calls visit with each word of a text and what stands between it and the word before.
func eachWord(text string, visit func(word, gap string)) {
	gapStart, count := 0, 0
	for at := 0; at < len(text) && count < longestPhrase; {
		end := words.WordEnd(text, at)
		if end == at {
			at++
			continue
		}
		run := text[at:end]
		for start, stop := range words.Parts(run) {
			visit(words.Unpadded(strings.ToLower(run[start:stop])), text[gapStart:at+start])
			gapStart, count = at+stop, count+1
		}
		at = end
	}
}

func phraseOf(text string) phrase {
	found := make(phrase, 0, 8)
	eachWord(text, func(word, _ string) { found = append(found, word) })
	return found
}

// placeholder matches %s, ${x}, #{x}, {0}, $x, <x> and \(x).
var placeholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%[-+.\d]*[a-zA-Z#$]|[$#]?\{[^{}]*\}|\$\w[\w.]*|<[^<>]+>|\\\([^()]*\)`)
})

// patternOf reads a title whose placeholders match anything.
func patternOf(title string) phrase {
	if !strings.ContainsAny(title, `%{$<\`) {
		return phraseOf(title)
	}
	var pattern phrase
	for n, text := range placeholder().Split(title, -1) {
		if n > 0 {
			pattern = append(pattern, anyWords)
		}
		pattern = append(pattern, phraseOf(text)...)
	}
	return slices.CompactFunc(pattern, func(a, b string) bool { return a == anyWords && b == anyWords })
}

// literals counts the words that are no placeholder.
func (p phrase) literals() (count int) {
	for _, word := range p {
		if word != anyWords {
			count++
		}
	}
	return count
}

// occursIn reports whether a text holds the pattern somewhere.
func (p phrase) occursIn(text phrase) bool {
	for len(p) > 0 {
		length := slices.Index(p, anyWords)
		if length < 0 {
			length = len(p)
		}
		for len(text) >= length && !slices.Equal(text[:length], p[:length]) {
			text = text[1:]
		}
		if len(text) < length {
			return false
		}
		text, p = text[length:], p[min(length+1, len(p)):]
	}
	return true
}

// seam is how a word of a result's name follows the word before it.
type seam uint8

const (
	glued     seam = iota // in the same identifier
	spaced                // in the same sentence
	separated             // after what runners put between a suite, a test and a subtest
	inRow                 // in brackets, or after "with data set"
)

// resultName is the name of a result, after any suites that hold it.
type resultName struct {
	words phrase
	seams []seam
	// own is the index of the first word of the name itself.
	own int
}

func nameOf(groups []string, name string) resultName {
	n := resultName{words: make(phrase, 0, 16), seams: make([]seam, 0, 16)}
	for _, group := range groups {
		n.add(group)
	}
	n.own = len(n.words)
	n.add(strings.Replace(name, " with data set ", " [", 1))
	return n
}

func (n *resultName) add(text string) {
	first, depth := true, 0
	eachWord(text, func(word, gap string) {
		join := glued
		for i := range len(gap) {
			switch gap[i] {
			case '(', '[', '{':
				depth++
			case ')', ']', '}':
				depth, join = max(depth-1, 0), separated
			}
		}
		switch {
		case depth > 0 && !first:
			join = inRow
		case first || join == separated || isSeparator(gap):
			join = separated
		case strings.Contains(gap, " "):
			join = spaced
		}
		n.words, n.seams, first = append(n.words, word), append(n.seams, join), false
	})
}

func isSeparator(gap string) bool {
	return gap == "." || strings.ContainsAny(gap, "/:#›>»|→") || strings.Contains(gap, " -")
}

// endsInRowNumber is true when only a number follows, as Cucumber-JVM puts it after the later rows of an outline.
func (n *resultName) endsInRowNumber(end int) bool {
	return end == len(n.words)-1 && words.IsDigit(n.words[end][0]) && !words.IsDigit(n.words[end-1][0])
}

// mayEndAt reports whether a title can end before a word: what follows is a data row, a subtest, or nothing.
func (n *resultName) mayEndAt(end int) bool { return end == len(n.words) || n.seams[end] >= separated }
