package ids

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

const (
	longestPrefix = 24
	mostSegments  = 5
)

// Scanner finds IDs. It is written by hand because a regexp costs several times the whole parse.
type Scanner struct {
	prefixes   map[string]prefix
	kinds      *kinds.Table
	vocabulary *words.Vocabulary
	// spaced holds the first letters, in lower case, of the prefixes that a space may follow.
	spaced [256]bool
	told   Told
}

// prefix is a known prefix. stem is how keys start: "FR-", and "FEATURE-" for every prefix of a Feature.
type prefix struct {
	kind artifacts.Kind
	stem string
}

// NewScanner knows the prefixes of the kinds and more, which may override them.
func NewScanner(table *kinds.Table, more map[string]artifacts.Kind, vocabulary *words.Vocabulary) *Scanner {
	s := &Scanner{prefixes: map[string]prefix{}, kinds: table, vocabulary: vocabulary}
	for _, kind := range table.All {
		for _, text := range kind.Prefixes {
			s.addPrefix(text, kind)
			if kind.Has(schema.SpacedID | schema.WordID) {
				s.spaced[text[0]|0x20] = true
			}
		}
	}
	for text, kind := range more {
		s.addPrefix(text, table.Of(kind))
	}
	return s
}

func (s *Scanner) addPrefix(text string, kind *kinds.Kind) {
	stem := text
	if kind.Has(schema.WordID) {
		stem = kind.Prefixes[0]
	}
	s.prefixes[strings.ToUpper(text)] = prefix{kind.ID, strings.ToUpper(stem) + "-"}
}

// Prefix returns the kind that a prefix in any letter case stands for, and the prefix as keys spell it.
func (s *Scanner) Prefix(text string) (artifacts.Kind, string) {
	if kind, stem := s.toldPrefix(text); kind != artifacts.NoKind {
		return kind, stem
	}
	known := s.prefixes[strings.ToUpper(text)]
	return known.kind, strings.TrimSuffix(known.stem, "-")
}

// Scan returns the tokens of a text in order.
func (s *Scanner) Scan(text string) []Token {
	tokens := make([]Token, 0, expectedTokens(text))
	var struck Flag
	markupEnd := 0
	for at := afterPlainWords(text, 0); at < len(text); at = afterPlainWords(text, at) {
		if !words.IsLetter(text[at]) {
			size, inWord := words.WordRune(text, at)
			if inWord {
				at = words.WordEnd(text, at)
			} else {
				struck, markupEnd = noteMarkup(text, at, struck, markupEnd)
				at += size
			}
			continue
		}
		end := words.WordEnd(text, at)
		if !s.mayStartID(text, at, end) {
			at = end
			continue
		}
		if token, ok := s.read(text, at); ok {
			token.Flags |= struck
			// A link to an ADR's file is how an index names it.
			if at < markupEnd && !s.kinds.Of(token.Kind).Has(schema.AlsoInLists) {
				token.Flags |= InMarkup
			}
			tokens = s.appendSeries(tokens, text, token)
			at = int(tokens[len(tokens)-1].End)
			continue
		}
		at = end
	}
	return tokens
}

// expectedTokens counts the hyphens before a digit, of which nearly every ID has one, and adds a little for the others.
func expectedTokens(text string) (count int) {
	for {
		_, after, found := strings.Cut(text, "-")
		if !found {
			return count + count/32 + 1
		}
		if digitsAt(after, 0) > 0 {
			count++
		}
		text = after
	}
}

// inPlainWords marks ASCII letters, and the spaces and marks that part them from each other.
var inPlainWords = func() (table [256]bool) {
	for c := range table {
		table[c] = words.IsLetter(byte(c)) || c == ' ' || c == ',' || c == ':'
	}
	return table
}()

// afterPlainWords passes over a run of such words, which is most of any text. Only the last of them could start an ID.
func afterPlainWords(text string, start int) int {
	end := start
	for end < len(text) && inPlainWords[text[end]] {
		end++
	}
	lastWord := end
	if lastWord > start && text[lastWord-1] == ' ' {
		lastWord-- // As in "Feature 3".
	}
	if lastWord == start || !words.IsLetter(text[lastWord-1]) {
		return end
	}
	for lastWord > start && words.IsLetter(text[lastWord-1]) {
		lastWord--
	}
	return lastWord
}

// mayStartID turns away most words at a glance: those that a space follows, unless they are an ID or a number comes next.
func (s *Scanner) mayStartID(text string, start, end int) bool {
	if words.IsDigit(text[end-1]) || end-start > 2 && words.IsDigit(text[end-2]) {
		return true
	}
	if end+1 >= len(text) || text[end] == ',' || text[end] == '\n' || text[end] == ':' {
		return false
	}
	return text[end] != ' ' || words.IsDigit(text[end+1]) && s.spaced[text[start]|0x20] || isPadded(text, end+1)
}

func noteMarkup(text string, at int, struck Flag, markupEnd int) (Flag, int) {
	switch text[at] {
	case '\n', '|':
		return 0, markupEnd
	case '~':
		if strings.HasPrefix(text[at:], "~~") {
			struck ^= Struck
		}
	case '<', ']':
		if tag := words.TagName(text[at:]); tag == "s" || tag == "del" || tag == "strike" {
			struck ^= Struck
		}
		markupEnd = max(markupEnd, at+words.Markup(text[at:]))
	case '{':
		if strings.HasPrefix(text[at:], "{#") {
			markupEnd = at + 3
		}
	}
	return struck, markupEnd
}

func lettersAt(text string, at int) int {
	end := at
	for end < len(text) && end-at <= longestPrefix && words.IsLetter(text[end]) {
		end++
	}
	return end - at
}

func isCapitals(text string) bool {
	for n := range len(text) {
		if words.IsLetter(text[n]) && !words.IsUpper(text[n]) {
			return false
		}
	}
	return true
}

// readByPrefix gives a token even when that is no ID by its shape, since a heading may yet make it one.
func (s *Scanner) readByPrefix(text string, start int) (Token, bool) {
	first := start + lettersAt(text, start)
	if first == start || first+1 > len(text) || text[first] == ' ' && (first+1 == len(text) || !words.IsDigit(text[first+1])) {
		return Token{}, false
	}
	if token, ok := s.readKnown(text, start); ok {
		return token, true
	}
	if !isCapitals(text[start:first]) || first-start > 8 {
		return Token{}, false
	}
	// A project or document code may stand before the prefix: SN-Feature-001, SRS-FR-001.
	if text[first] == '-' && lettersAt(text, first+1) > 1 {
		if token, ok := s.readKnown(text, first+1); ok && token.Single() {
			if s.kinds.Of(token.Kind).Has(schema.WordID) {
				token.Flags |= AfterCode
			} else {
				token.Start, token.Key = int32(start), text[start:first+1]+token.Key
			}
			return token, true
		}
	}
	first = s.afterDigitsOfPrefix(text, first)
	token, ok := readAfterPrefix(text, start, first, text[start:first]+"-", s.kinds.Of(artifacts.NoKind))
	if !ok {
		return Token{}, false
	}
	return token, token.Single()
}

// readKnown tries the longest prefix first, since a configured one may have several segments (REQ-FUN).
func (s *Scanner) readKnown(text string, start int) (Token, bool) {
	var ends [3]int
	count := 0
	for end := start; count < len(ends) && lettersAt(text, end) > 0; end++ {
		end += lettersAt(text, end)
		ends[count], count = end, count+1
		if end == len(text) || text[end] != '-' {
			break
		}
	}
	for count--; count >= 0; count-- {
		var buffer [3 * (longestPrefix + 2)]byte
		upper := append(buffer[:0], text[start:ends[count]]...)
		for n, c := range upper {
			if words.IsLetter(c) {
				upper[n] = c &^ 0x20
			}
		}
		known := s.prefixes[string(upper)]
		if known.kind == artifacts.NoKind {
			continue
		}
		if token, ok := readAfterPrefix(text, start, ends[count], known.stem, s.kinds.Of(known.kind)); ok {
			return token, true
		}
	}
	return Token{}, false
}
