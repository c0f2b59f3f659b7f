package echo

import (
	"slices"
	"strings"
	"unicode"
)

// shortestPhrase is the fewest words that a run is unlikely to have in common with a skill by chance.
const shortestPhrase = 4

// eachWord visits a text's words in lower case, with where each starts and ends. Markup, spacing and case do not survive quoting.
func eachWord(text string, visit func(word string, span [2]int)) {
	start, escaped := -1, false
	end := func(at int) {
		if start >= 0 {
			visit(strings.ToLower(text[start:at]), [2]int{start, at})
			start = -1
		}
	}
	for at, c := range text {
		switch {
		case escaped && (c == 'n' || c == 't'), !unicode.IsLetter(c) && !unicode.IsDigit(c):
			end(at)
		case c > unicode.MaxLatin1 && unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
			// These scripts put no space between words.
			end(at)
			start = at
		case start < 0:
			start = at
		}
		escaped = c == '\\'
	}
	end(len(text))
}

func split(text string) (words []string, spans [][2]int) {
	eachWord(text, func(word string, span [2]int) { words, spans = append(words, word), append(spans, span) })
	return words, spans
}

// canonical is a text's words with a space on each side of each, so that containment respects word ends.
func canonical(text string) string {
	words, _ := split(text)
	return " " + strings.Join(words, " ") + " "
}

// phrases finds known runs of words in a text. It files each under its opening words.
type phrases map[[shortestPhrase]string][][]string

func (p phrases) add(text string) {
	if words, _ := split(text); len(words) >= shortestPhrase {
		opening := [shortestPhrase]string(words)
		if !slices.ContainsFunc(p[opening], func(known []string) bool { return slices.Equal(known, words) }) {
			p[opening] = append(p[opening], words)
		}
	}
}

// opensIn spares most texts, which quote nothing, from being held as a list of words.
func (p phrases) opensIn(text string) (opens bool) {
	var window [shortestPhrase]string
	eachWord(text, func(word string, _ [2]int) {
		copy(window[:], window[1:])
		window[shortestPhrase-1] = word
		opens = opens || p[window] != nil
	})
	return opens
}

// find returns where phrases lie in the text, in order and without overlap, and how many different ones there are.
func (p phrases) find(text string) (found [][2]int, distinct int) {
	if len(p) == 0 || !p.opensIn(text) {
		return nil, 0
	}
	words, spans := split(text)
	seen := map[string]bool{}
	for n := 0; n+shortestPhrase <= len(words); n++ {
		longest := 0
		for _, phrase := range p[[shortestPhrase]string(words[n:])] {
			if len(phrase) > longest && slices.Equal(phrase, words[n:min(n+len(phrase), len(words))]) {
				longest = len(phrase)
			}
		}
		if longest > 0 {
			found = append(found, [2]int{spans[n][0], spans[n+longest-1][1]})
			seen[strings.Join(words[n:n+longest], " ")] = true
			n += longest - 1
		}
	}
	return found, len(seen)
}

func (p phrases) remove(text string) string {
	found, _ := p.find(text)
	var kept strings.Builder
	from := 0
	for _, span := range found {
		kept.WriteString(text[from:span[0]])
		from = span[1]
	}
	return kept.String() + text[from:]
}
