package report

import (
	"strings"
	"unicode"
)

var commands = strings.NewReplacer("##[", "## [", "##vso[", "## vso[")

// Plain makes text from a document safe to print on one line: no line break, terminal escape or CI command is left.
func Plain(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
	if rest, found := strings.CutPrefix(strings.TrimLeft(text, " "), "::"); found {
		text = ": :" + rest
	}
	return commands.Replace(text)
}
