package words

import (
	"html"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsDigit reports whether the byte is an ASCII digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

// IsUpper reports whether the byte is an ASCII capital.
func IsUpper(c byte) bool { return c-'A' < 26 }

// IsLetter reports whether the byte is an ASCII letter.
func IsLetter(c byte) bool { return c|0x20-'a' < 26 }

// IsASCII reports whether the text has no other character.
func IsASCII(text string) bool {
	var all byte
	for ; len(text) >= 4; text = text[4:] {
		all |= text[0] | text[1] | text[2] | text[3]
	}
	for n := range len(text) {
		all |= text[n]
	}
	return all < utf8.RuneSelf
}

// asciiWord marks the letters and digits of ASCII. Finding the ends of words is the reader's hottest loop.
var asciiWord = func() (table [256]bool) {
	for c := range table {
		table[c] = IsLetter(byte(c)) || IsDigit(byte(c))
	}
	return table
}()

// WordRune returns the size of the character at the offset, and whether it is a letter or digit of any script.
func WordRune(text string, at int) (size int, inWord bool) {
	if c := text[at]; c < utf8.RuneSelf {
		return 1, IsLetter(c) || IsDigit(c)
	}
	r, size := utf8.DecodeRuneInString(text[at:])
	return size, unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Mc, r)
}

// NextWord returns the bounds of the first word at or after the offset. They are equal when there is none.
// HTML tags and link destinations hold no words.
func NextWord(text string, at int) (start, end int) {
	for at < len(text) {
		size := 1
		switch c := text[at]; {
		case asciiWord[c]:
			end = asciiWordEnd(text, at+1)
			if end < len(text) && text[end] >= utf8.RuneSelf {
				end = WordEnd(text, end)
			}
			return at, end
		case c == '<' || c == ']':
			size = max(Markup(text[at:]), 1)
		case c >= utf8.RuneSelf:
			var inWord bool
			if size, inWord = WordRune(text, at); inWord {
				return at, WordEnd(text, at+size)
			}
		}
		at += size
	}
	return at, at
}

func asciiWordEnd(text string, at int) int {
	for at < len(text) && asciiWord[text[at]] {
		at++
	}
	return at
}

// WordEnd returns the end of the word that goes on at the offset.
func WordEnd(text string, at int) int {
	for at = asciiWordEnd(text, at); at < len(text) && text[at] >= utf8.RuneSelf; {
		size, inWord := WordRune(text, at)
		if !inWord {
			break
		}
		at = asciiWordEnd(text, at+size)
	}
	return at
}

// HasWord reports whether the text holds a letter or digit.
func HasWord(text string) bool {
	start, end := NextWord(text, 0)
	return start < end
}

// Count returns the number of words, counting no further than most.
func Count(text string, most int) int {
	n := 0
	for start, end := NextWord(text, 0); start < end && n < most; start, end = NextWord(text, end) {
		n++
	}
	return n
}

const htmlTags = " a b br code dd del details div dl dt em font h1 h2 h3 h4 h5 h6 i img ins kbd li mark ol p s small span strike strong sub summary sup table tbody td th thead tr u ul "

// Markup returns the length of the HTML tag or the "](destination)" that the text starts with, or 0.
// It stops at the next opener, which keeps a run of unclosed ones linear.
func Markup(text string) int {
	if strings.HasPrefix(text, "](") {
		if end := strings.IndexAny(text[2:], ")]\n"); end >= 0 && text[2+end] == ')' {
			return end + 3
		}
		return 0
	}
	if TagName(text) == "" {
		return 0
	}
	if end := strings.IndexAny(text[1:], "<>\n"); end >= 0 && text[1+end] == '>' {
		return end + 2
	}
	return 0
}

// TagName returns the name of the opening or closing HTML tag that the text starts with, in lower case, or "".
// Other words in angle brackets are placeholders, not tags.
func TagName(text string) string {
	if len(text) < 3 || text[0] != '<' {
		return ""
	}
	text = strings.TrimPrefix(text[1:], "/")
	end := strings.IndexAny(text[:min(len(text), 9)], " />\n")
	if end <= 0 {
		return ""
	}
	name := strings.ToLower(text[:end])
	if !strings.Contains(htmlTags, " "+name+" ") {
		return ""
	}
	return name
}

func appendLower(buffer []byte, word string) []byte {
	for _, r := range word {
		switch {
		case r >= utf8.RuneSelf:
			buffer = utf8.AppendRune(buffer, unicode.ToLower(r))
		case IsUpper(byte(r)):
			buffer = append(buffer, byte(r)|0x20)
		default:
			buffer = append(buffer, byte(r))
		}
	}
	return buffer
}

// Among reports whether a word is one of a list whose words are separated by spaces.
func Among(word, list string) bool {
	for known := range strings.FieldsSeq(list) {
		if known == word {
			return true
		}
	}
	return false
}

// HasAnyOf reports whether some word of the text, in lower case, is Among the list.
func HasAnyOf(text, list string) bool {
	return slices.ContainsFunc(strings.Fields(Fold(text)), func(word string) bool { return Among(word, list) })
}

// Fold returns the words of the text in lower case, with one space between them.
func Fold(text string) string {
	var folded []byte
	for start, end := NextWord(text, 0); start < end; start, end = NextWord(text, end) {
		if len(folded) > 0 {
			folded = append(folded, ' ')
		}
		folded = appendLower(folded, text[start:end])
	}
	return string(folded)
}

// Parts yields the bounds of the words of the text, split again where camel case or a number starts a new one.
func Parts(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start, end := NextWord(text, 0); start < end; start, end = NextWord(text, end) {
			for at := start + 1; at < end; at++ {
				if startsPart(text[:end], at) {
					if !yield(start, at) {
						return
					}
					start = at
				}
			}
			if !yield(start, end) {
				return
			}
		}
	}
}

func startsPart(word string, at int) bool {
	before, c := word[at-1], word[at]
	if IsDigit(before) != IsDigit(c) {
		return true
	}
	return IsUpper(c) && IsLetter(before) && (!IsUpper(before) || at+1 < len(word) && IsLetter(word[at+1]) && !IsUpper(word[at+1]))
}

// AppendPart adds one of Parts to a name's key: in lower case, and a number without its zero padding.
func AppendPart(key []byte, part string) []byte {
	if !IsDigit(part[0]) {
		return appendLower(key, part)
	}
	if len(key) > 0 && IsDigit(key[len(key)-1]) {
		key = append(key, '.')
	}
	return append(key, Unpadded(part)...)
}

// Unpadded drops the leading zeros of a number.
func Unpadded(digits string) string {
	for len(digits) > 1 && digits[0] == '0' {
		digits = digits[1:]
	}
	return digits
}

// NameKey is equal for names that differ only in case, spacing, punctuation, emphasis or zero padding.
func NameKey(name string) string { return string(AppendNameKey(make([]byte, 0, 48), name)) }

// AppendNameKey is NameKey for a look into a map, which needs no string of its own.
func AppendNameKey(key []byte, name string) []byte {
	for start, end := range Parts(name) {
		key = AppendPart(key, name[start:end])
	}
	return key
}

// Clean returns Markdown as one line of plain text, with no emphasis, tags or link destinations.
func Clean(text string) string {
	if isClean(text) {
		return strings.TrimSpace(text)
	}
	plain := make([]byte, 0, len(text))
	linkOpen := -1
	for at := 0; at < len(text); at++ {
		c := text[at]
		switch {
		case (c == '<' || c == ']') && Markup(text[at:]) > 0:
			at += Markup(text[at:]) - 1
			if c == '<' {
				plain = append(plain, ' ')
			} else if linkOpen >= 0 {
				plain, linkOpen = append(plain[:linkOpen], plain[linkOpen+1:]...), -1
			}
		case c == '[':
			linkOpen, plain = len(plain), append(plain, c)
		case !isEmphasis(text, at):
			plain = append(plain, c)
		}
	}
	return html.UnescapeString(strings.Join(strings.Fields(string(plain)), " "))
}

var opensMarkup = [256]bool{'*': true, '_': true, '`': true, '~': true, '[': true, '<': true, '&': true, '\\': true, '\n': true, '\t': true}

func isClean(text string) bool {
	for at := range len(text) {
		if opensMarkup[text[at]] {
			return false
		}
	}
	return !strings.Contains(text, "  ")
}

func isEmphasis(text string, at int) bool {
	wordAt := func(n int) bool { return n >= 0 && n < len(text) && (IsLetter(text[n]) || IsDigit(text[n])) }
	switch text[at] {
	case '*', '`':
		return true
	case '~':
		return strings.HasPrefix(text[at:], "~~") || at > 0 && text[at-1] == '~'
	case '_':
		return !wordAt(at-1) || !wordAt(at+1)
	case '\\':
		return at+1 < len(text) && strings.IndexByte("|_*-", text[at+1]) >= 0
	}
	return false
}

// Excerpt is Clean, cut to a length that suits a message.
func Excerpt(text string) string {
	const most = 120
	text = Clean(text[:min(len(text), 8*most)])
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "")
	}
	if len(text) <= most {
		return text
	}
	if runes := []rune(text); len(runes) > most {
		return strings.TrimSpace(string(runes[:most-1])) + "…"
	}
	return text
}

// HasAnyByte is strings.ContainsAny for a few ASCII marks. It is many times faster on a long text that has none.
func HasAnyByte(text, marks string) bool {
	for n := range len(marks) {
		if strings.IndexByte(text, marks[n]) >= 0 {
			return true
		}
	}
	return false
}
