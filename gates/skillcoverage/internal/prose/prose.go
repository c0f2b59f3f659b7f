// Package prose cuts a skill's Markdown into sentences and code spans.
package prose

import (
	"regexp"
	"strings"
	"sync"
)

// Sentence is a span of a passage, with its line breaks.
type Sentence struct {
	Text string
	// Lines counts the line breaks of the passage before it.
	Lines int
}

var (
	codeSpan    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("``(?:[^`]|`[^`])+``|`[^`]+`") })
	sentenceEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[.!?][*_)"”]*\s+|[。！？]\s*`) })
	shortForms  = strings.NewReplacer("e.g.", "e.g,", "i.e.", "i.e,", "etc.", "etc,", "vs.", "vs,")
)

// CodeSpans gives the start and end of each code span, backticks included.
func CodeSpans(text string) [][]int { return codeSpan().FindAllStringIndex(text, -1) }

// WithoutCode puts backticks in place of all that is in a code span, so that offsets still hold.
func WithoutCode(text string) string {
	return codeSpan().ReplaceAllStringFunc(text, func(span string) string { return strings.Repeat("`", len(span)) })
}

// Sentences cuts a passage at the ends of its sentences or, if it is a table, of its cells too.
func Sentences(passage string) []Sentence {
	masked := shortForms.Replace(WithoutCode(passage))
	cut := make([]bool, len(passage)+1)
	cut[len(passage)] = true
	for _, end := range sentenceEnd().FindAllStringIndex(masked, -1) {
		cut[end[1]] = true
	}
	if strings.HasPrefix(passage, "|") {
		for n := range len(masked) {
			cut[n] = cut[n] || masked[n] == '|'
		}
	}
	var sentences []Sentence
	start, lines := 0, 0
	for end := 1; end < len(cut); end++ {
		if !cut[end] {
			continue
		}
		piece := passage[start:end]
		if text := strings.Trim(piece, "|> \t\n"); text != "" {
			before, _, _ := strings.Cut(piece, text)
			sentences = append(sentences, Sentence{text, lines + strings.Count(before, "\n")})
		}
		start, lines = end, lines+strings.Count(piece, "\n")
	}
	return sentences
}

// Flatten joins lines and drops their block-quote marks, so that a quote outlives a change of wrapping.
func Flatten(text string) string {
	var words []string
	for line := range strings.Lines(text) {
		words = append(words, strings.Fields(strings.TrimLeft(line, "> \t"))...)
	}
	return strings.Join(words, " ")
}
