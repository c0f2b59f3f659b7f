// Package wording holds what is counted in, or guessed from, the English of a prompt.
package wording

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts/agents"
)

// Sentence is a sentence, a list item without a full stop, or a line of code.
type Sentence struct {
	Text string
	Line int
	// Heading is the nearest one above.
	Heading string
	Fenced  bool
}

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	heading     = pattern(`^\s*#{1,6}(?:\s+(.*))?$`)
	blockStart  = pattern(`^(?:[-*+•]\s+|\d+[.)]\s+|[|>])`)
	sentenceEnd = pattern(`[.!?]["”)*]*\s+`)
)

// Heading returns the text of a line that is a Markdown heading.
func Heading(line agents.Line) (string, bool) {
	if !line.Fenced && strings.Contains(line.Text, "#") {
		if match := heading().FindStringSubmatch(line.Text); match != nil {
			return match[1], true
		}
	}
	return "", false
}

// Sentences joins wrapped lines and splits them at full stops.
func Sentences(lines []agents.Line) []Sentence {
	var sentences []Sentence
	var open Sentence
	var text strings.Builder
	end := func() {
		if open.Text = strings.TrimSpace(text.String()); strings.ContainsFunc(open.Text, unicode.IsLetter) {
			sentences = append(sentences, open)
		}
		text.Reset()
	}
	for _, line := range lines {
		if title, ok := Heading(line); ok {
			end()
			open.Heading = title
			continue
		}
		rest := strings.TrimSpace(line.Text)
		marker := blockStart().FindString(rest)
		if rest == "" || marker != "" || line.Fenced || open.Fenced {
			end()
		}
		for rest = rest[len(marker):] + " "; strings.TrimSpace(rest) != ""; {
			if text.Len() == 0 {
				open.Line, open.Fenced = line.Number, line.Fenced
			}
			stop := sentenceEnd().FindStringIndex(rest)
			if stop == nil {
				text.WriteString(rest)
				break
			}
			text.WriteString(rest[:stop[1]])
			if before := rest[:stop[0]]; !strings.HasSuffix(before, "e.g") && !strings.HasSuffix(before, "i.e") {
				end()
			}
			rest = rest[stop[1]:]
		}
	}
	end()
	return sentences
}

// Index returns where the text holds the name as a whole word, or -1. Both must be in the same letter case.
func Index(text, name string) int {
	inName := func(r rune) bool { return r == '_' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for from := 0; name != ""; {
		n := strings.Index(text[from:], name)
		if n < 0 {
			break
		}
		n += from
		before, _ := utf8.DecodeLastRuneInString(text[:n])
		after, _ := utf8.DecodeRuneInString(text[n+len(name):])
		if !inName(before) && !inName(after) {
			return n
		}
		from = n + 1
	}
	return -1
}

// Quote returns the start of a text on one line, in quotation marks.
func Quote(text string) string {
	const longest = 90
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > longest {
		runes = append(runes[:longest-1], '…')
	}
	return "“" + string(runes) + "”"
}
