package ids

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

const (
	longestPrefix = 24
	mostSegments  = 5
)

// Scanner finds IDs. It is written by hand because a regexp costs several times the whole parse.
type Scanner struct {
	prefixes   map[string]prefix
	vocabulary *words.Vocabulary
}

// prefix is a known prefix. stem is how keys start: "FR-", and "FEATURE-" for every prefix of a Feature.
type prefix struct {
	kind artifacts.Kind
	stem string
}

// NewScanner knows the built-in prefixes and more, which may override them.
func NewScanner(more map[string]artifacts.Kind, vocabulary *words.Vocabulary) *Scanner {
	prefixes := map[string]prefix{}
	for _, kinds := range [...]map[string]artifacts.Kind{builtinPrefixes, more} {
		for text, kind := range kinds {
			text = strings.ToUpper(text)
			if prefixes[text] = (prefix{kind, text + "-"}); kind == artifacts.Feature {
				prefixes[text] = prefix{kind, "FEATURE-"}
			}
		}
	}
	return &Scanner{prefixes, vocabulary}
}

// Prefix returns the kind that a prefix in any letter case stands for, and the prefix as keys spell it.
func (s *Scanner) Prefix(text string) (artifacts.Kind, string) {
	known := s.prefixes[strings.ToUpper(text)]
	return known.kind, strings.TrimSuffix(known.stem, "-")
}

// Scan returns the tokens of a text in order.
func (s *Scanner) Scan(text string) []Token {
	// Nearly every ID has one hyphen before its number.
	tokens := make([]Token, 0, min(strings.Count(text, "-"), len(text)/24)+4)
	var struck Flag
	markupEnd := 0
	for at := 0; at < len(text); {
		c := text[at]
		if c == ' ' {
			at++
			continue
		}
		if !words.IsLetter(c) {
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
		if !mayStartID(text, at, end) {
			at = end
			continue
		}
		if token, ok := s.read(text, at); ok {
			token.Flags |= struck
			// A link to an ADR's file is how an index names it.
			if at < markupEnd && token.Kind != artifacts.ADR {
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

// mayStartID turns away most words at a glance: those that a space follows, unless they are an ID or a number comes next.
func mayStartID(text string, start, end int) bool {
	if words.IsDigit(text[end-1]) || end-start > 2 && words.IsDigit(text[end-2]) {
		return true
	}
	if end+1 >= len(text) || text[end] == ',' || text[end] == '\n' || text[end] == ':' {
		return false
	}
	return text[end] != ' ' || words.IsDigit(text[end+1]) && strings.IndexByte("AaFf", text[start]) >= 0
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

// read reads the ID that starts at a word, if there is one.
func (s *Scanner) read(text string, start int) (Token, bool) {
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
			if token.Kind != artifacts.Feature {
				token.Start, token.Key = int32(start), text[start:first+1]+token.Key
			}
			return token, true
		}
	}
	token, ok := readAfterPrefix(text, start, first, text[start:first]+"-", artifacts.NoKind)
	return token, ok && token.Single()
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
		if token, ok := readAfterPrefix(text, start, ends[count], known.stem, known.kind); ok {
			return token, true
		}
	}
	return Token{}, false
}

func separatorAt(text string, at int) int {
	for _, separator := range [...]string{"-", "_", "–", "—", `\-`, `\_`} {
		if strings.HasPrefix(text[at:], separator) {
			return len(separator)
		}
	}
	return 0
}

// readAfterPrefix reads the separator, the domain segments and the number.
func readAfterPrefix(text string, start, at int, stem string, kind artifacts.Kind) (Token, bool) {
	token := Token{Start: int32(start), Kind: kind}
	written := text[start:at]
	spelledOut := kind == artifacts.Feature && len(written) > 1
	separator := separatorAt(text, at)
	switch {
	case !isCapitals(written) && !spelledOut && kind != artifacts.AC && (len(written) == 1 || separator == 0 || digitsAt(text, at+separator) == 0):
		return token, false
	case separator > 0:
		return readSegments(text, at+separator, stem, token)
	case at == len(text):
		return token, false
	case text[at] == ' ' && (spelledOut || kind == artifacts.AC || kind == artifacts.ADR):
		token.Flags, at = Loose, at+1
	case text[at] == '.' && len(written) > 1 && kind != artifacts.NoKind:
		at++
	case len(written) == 1 || kind == artifacts.NoKind:
		token.Flags = Loose
	}
	number, end := readNumber(text, at)
	token.Key, token.End = stem+number, int32(end)
	return token, number != "" && (len(written) > 1 || words.IsDigit(text[end-1]))
}

func readSegments(text string, at int, stem string, token Token) (Token, bool) {
	for segments := 0; segments < mostSegments; segments++ {
		if number, end := readNumber(text, at); number != "" {
			token.Key, token.End = stem+number, int32(end)
			return token, true
		}
		if given, end, flag := readOpenNumber(text, at, segments > 0); flag != 0 {
			token.Key, token.End, token.Flags = stem+given, int32(end), flag
			return token, true
		}
		start, end := words.NextWord(text[:min(len(text), at+longestPrefix)], at)
		if start != at || start == end || !words.IsUpper(text[at]) || !isCapitals(strings.TrimRight(text[at:end], "abcdefgh")) {
			return token, false
		}
		goesOn := end+1 < len(text) && (text[end] == '-' || text[end] == '_') && (words.IsUpper(text[end+1]) || !words.IsLetter(text[end+1]))
		letters := at + lettersAt(text, at)
		if number, numberEnd := readNumber(text, letters); number != "" && (!goesOn || text[end] == '_') {
			token.Key, token.End = stem+text[at:letters]+"-"+number, int32(numberEnd)
			return token, true
		}
		if stem += text[at:end] + "-"; !goesOn {
			token.Key, token.End, token.Flags = stem, int32(end), Wildcard|Loose
			return token, isCapitals(text[at:end])
		}
		at = end + 1
	}
	return token, false
}

// readNumber reads 001, 1.2, 01-02 or 7.4a, and returns it as keys spell it.
func readNumber(text string, at int) (number string, end int) {
	for parts := 0; parts < 6; parts++ {
		digits := digitsAt(text, at)
		if digits == 0 || digits > 9 {
			return "", at
		}
		number, at = number+words.Unpadded(text[at:at+digits]), at+digits
		if at+1 >= len(text) || text[at] != '.' && text[at] != '-' || !words.IsDigit(text[at+1]) ||
			text[at] == '-' && lettersAt(text, at+1+digitsAt(text, at+1)) > 1 {
			break
		}
		number, at = number+".", at+1
	}
	if isOpenPart(text[at:]) || strings.HasSuffix(number, ".") {
		return "", at
	}
	if lettersAt(text, at) == 1 && text[at] != 'x' {
		number, at = number+strings.ToUpper(text[at:at+1]), at+1
	}
	if at < len(text) {
		if _, inWord := words.WordRune(text, at); inWord && text[at] < 0xe3 { // Scripts without spaces start at 0xe3.
			return "", at
		}
	}
	return number, at
}

// isOpenPart is true of the ".x" or ".*" of a wildcard, and false of a full stop before closing emphasis or a file's ".xml".
func isOpenPart(text string) bool {
	return strings.HasPrefix(text, ".x") && lettersAt(text, 1) == 1 || strings.HasPrefix(text, ".*") && !strings.HasPrefix(text, ".**")
}

// readOpenNumber reads what stands for many numbers (3xx, 3.x, *) or for one not yet chosen (NNN, ???, {n}).
func readOpenNumber(text string, at int, inDomain bool) (given string, end int, flag Flag) {
	rest := text[at:min(len(text), at+longestPrefix)]
	digits := digitsAt(rest, 0)
	start, wordEnd := words.NextWord(rest, 0)
	word := strings.ToUpper(rest[start:wordEnd])
	switch {
	case rest == "":
	case digits > 0 && isOpenPart(rest[digits:]):
		return words.Unpadded(rest[:digits]) + ".", at + digits + 2, Wildcard
	case digits > 0 && len(word) > digits && strings.Trim(word[digits:], "X") == "":
		return word, at + wordEnd, Wildcard
	case rest[0] == '*' && !strings.HasPrefix(rest, "**"), inDomain && start == 0 && len(word) > 1 && strings.Trim(rest[:wordEnd], "x") == "":
		return "", at + max(1, len(rest)-len(strings.TrimLeft(rest, "x"))), Wildcard | Loose
	case strings.IndexByte("#?{<[", rest[0]) >= 0:
		return "?", at + max(len(rest)-len(strings.TrimLeft(rest, "#?")), strings.IndexAny(rest, "}>]")+1, 1), Placeholder
	case start == 0 && word != "" && (strings.Trim(word, "N") == "" || strings.Trim(word, "X") == "" || word == "TBD") &&
		!strings.HasPrefix(rest[wordEnd:], "-"):
		return "?", at + wordEnd, Placeholder
	}
	return "", at, 0
}
