// Package decode is the first stage of reading: bytes, however they were saved, become UTF-8 with the same lines.
package decode

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Text is UTF8 with LF line ends, composed accents, plain spaces and hyphens, and no trailing space.
func Text(data []byte) string { return Map(data).Text }

// Map is Text with the way back to the saved bytes.
func Map(data []byte) Mapped {
	text := withoutColors(withLineFeeds(toUTF8(data)))
	if !words.IsASCII(text.Text) {
		text = composed(withoutLookAlikes(text))
	}
	return WithoutTrailingSpace(text)
}

// LF makes every line end a line feed.
func LF(text string) string { return withLineFeeds(Mapped{Text: text}).Text }

func withLineFeeds(text Mapped) Mapped {
	out := text.Rewrite()
	for at := 0; ; at++ {
		n := strings.IndexByte(text.Text[at:], '\r')
		if n < 0 {
			return out.Done()
		}
		at += n
		if strings.HasPrefix(text.Text[at:], "\r\n") {
			out.Replace(at, at+1, "")
		} else {
			out.Replace(at, at+1, "\n")
		}
	}
}

var colorCodes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*m`) })

// withoutColors is for text that was pasted from a terminal.
func withoutColors(text Mapped) Mapped {
	if !strings.Contains(text.Text, "\x1b[") {
		return text
	}
	out := text.Rewrite()
	for _, code := range colorCodes().FindAllStringIndex(text.Text, -1) {
		out.Replace(code[0], code[1], "")
	}
	return out.Done()
}

// Plain returns what a character that only looks like a space, a hyphen or a mark stands for.
func Plain(r rune) (plain string, isLookAlike bool) {
	switch r {
	case '\u00a0', '\u202f', '\u2007', '\u2009', '\u3000':
		return " ", true
	case '\u2010', '\u2011', '\u2212':
		return "-", true
	case '\u200b', '\u2060', '\ufeff', '\u00ad':
		return "", true
	case '\uff1a':
		return ": ", true
	case '\uff08':
		return " (", true
	case '\uff09':
		return ")", true
	case '\uff0c', '\u3001':
		return ", ", true
	case '\uff1b':
		return "; ", true
	case '\uff5e':
		return "~", true
	}
	return "", false
}

func withoutLookAlikes(text Mapped) Mapped {
	out := text.Rewrite()
	for at, r := range text.Text {
		if r < utf8.RuneSelf {
			continue
		}
		if plain, isLookAlike := Plain(r); isLookAlike {
			out.Replace(at, at+utf8.RuneLen(r), plain)
		}
	}
	return out.Done()
}

func composed(text Mapped) Mapped {
	out := text.Rewrite()
	for at := norm.NFC.QuickSpanString(text.Text); at < len(text.Text); at += norm.NFC.QuickSpanString(text.Text[at:]) {
		end := at + max(norm.NFC.NextBoundaryInString(text.Text[at:], true), 1)
		out.Replace(at, end, norm.NFC.String(text.Text[at:end]))
		at = end
	}
	return out.Done()
}

// WithoutTrailingSpace drops the spaces and tabs at the end of each line.
func WithoutTrailingSpace(text Mapped) Mapped {
	out, at := text.Rewrite(), 0
	for line := range strings.Lines(text.Text) {
		content := strings.TrimSuffix(line, "\n")
		if strings.HasSuffix(content, " ") || strings.HasSuffix(content, "\t") {
			out.Replace(at+len(strings.TrimRight(content, " \t")), at+len(content), "")
		}
		at += len(line)
	}
	return out.Done()
}
