package report

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

var commands = strings.NewReplacer("##[", "## [", "##vso[", "## vso[")

// Plain makes text from a document safe to print on one line: no line break, terminal escape or CI command is left.
func Plain(text string) string {
	text = visible(text)
	if rest, found := strings.CutPrefix(strings.TrimLeft(text, " "), "::"); found {
		text = ": :" + rest
	}
	return commands.Replace(text)
}

// visible puts text on one line and replaces the characters that steer a display.
func visible(text string) string {
	last := ' '
	return strings.Map(func(r rune) rune {
		switch {
		case ' ' <= r && r <= '~':
		case unicode.IsSpace(r):
			r = ' '
		case steers(r):
			r = unicode.ReplacementChar
		case last < utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			// A reader that compares text by locale skips these, and would find a command that they split.
			return -1
		}
		last = r
		return r
	}, text)
}

func steers(r rune) bool {
	return unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Bidi_Control, r)
}

// clip shortens text to a number of characters, the closing ellipsis included.
func clip(text string, most int) string {
	count, end := 0, 0
	for at := range text {
		if count++; count == most {
			end = at
		} else if count > most {
			return text[:end] + "…"
		}
	}
	return text
}

// cut returns the start of a list and the number left out.
func cut[T any](list []T, most int) (shown []T, left int) {
	shown = list[:min(len(list), most)]
	return shown, len(list) - len(shown)
}
