package markup

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// escape drops the backslash of a hard break or an escaped mark.
func (s *inline) escape(at int) int {
	c := byteAt(s.text, at+1)
	isEscape := strings.IndexByte("\n !\"#$%&'()+,-./:;<=>?@[]^_{}~", c) >= 0
	if isEscape && !s.wouldBeMarkup(c, at, at+2) && !isWindowsPath(wordAround(s.text, at)) {
		s.replace(at, at+1, "")
	}
	return at + 2
}

func isWindowsPath(word string) bool {
	for at := range len(word) {
		if word[at] == '\\' && isAlphanumeric(byteAt(word, at+1)) {
			return true
		}
	}
	return false
}

// wouldBeMarkup reports whether a character that was written as text would mean more if it stood there bare.
func (s *inline) wouldBeMarkup(c byte, start, end int) bool {
	rest := restOfLine(s.text, min(end, len(s.text)))
	switch c {
	case '|', '*', '`', '\\':
		return true
	case '~':
		return strings.HasPrefix(strings.TrimPrefix(rest, `\`), "~") || byteAt(s.text, start-1) == '~'
	case '<':
		return strings.HasPrefix(strings.TrimPrefix(rest, `\`), "!") || startsWithTagName(rest)
	case '#', '>', '-', '+', '=':
		return s.opensBlock(start)
	case '.', ')':
		return s.opensBlock(len(strings.TrimRight(s.text[:start], "0123456789")))
	}
	return false
}

// opensBlock reports whether only indentation and the marks of lists and quotes stand before an offset.
func (s *inline) opensBlock(at int) bool {
	before := lineBefore(s.text, at)
	margin, _ := blocks.Containers(before)
	return margin == len(before)
}

func (s *inline) entity(at int) int {
	const longest = 12
	name, _, isClosed := strings.Cut(s.text[at:min(at+longest, len(s.text))], ";")
	if !isClosed {
		return at + 1
	}
	end := at + len(name) + 1
	plain := html.UnescapeString(s.text[at:end])
	r, size := utf8.DecodeRuneInString(plain)
	if size != len(plain) || unicode.IsControl(r) && r != '\t' {
		return at + 1
	}
	if lookAlike, isLookAlike := decode.Plain(r); isLookAlike {
		plain = lookAlike
	}
	if unicode.IsSpace(r) {
		plain = " "
		// Spaces that indent a line must not make it code.
		if strings.Trim(strings.ReplaceAll(lineBefore(s.text, at), s.text[at:end], ""), " ") == "" {
			plain = ""
		}
	}
	if len(plain) != 1 || !s.wouldBeMarkup(plain[0], at, end) {
		s.replace(at, end, plain)
	}
	return end
}

func startsWithTagName(text string) bool {
	if end := strings.IndexAny(text, ` >\&`); end >= 0 {
		return words.TagName("<"+text[:end]+">") != ""
	}
	return false
}
