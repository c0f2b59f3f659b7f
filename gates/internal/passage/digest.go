package passage

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// This file is version 1 of the digest. Users store digests, so nothing here may change what it computes, and it must
// not call the reader. Another way of computing needs another prefix.

// Digest is the SHA-256 of what some passages say. Their order, files and lines do not count.
func Digest(passages []Passage) string {
	texts := make([]string, len(passages))
	for n, passage := range passages {
		texts[n] = canonical(passage.Header) + "\x1f" + canonical(passage.Text)
		if passage.Earlier {
			texts[n] = "earlier\x1f" + texts[n]
		}
	}
	slices.Sort(texts)
	sum := sha256.Sum256([]byte(strings.Join(slices.Compact(texts), "\x1e")))
	return "v1:" + hex.EncodeToString(sum[:])
}

var tags = strings.NewReplacer(
	"<b>", "", "</b>", "", "<i>", "", "</i>", "", "<em>", "", "</em>", "", "<strong>", "", "</strong>", "",
	"<br>", " ", "<br/>", " ", "<br />", " ", "&nbsp;", " ", "`", "",
)

// canonical is the text without its layout, emphasis and comments.
func canonical(text string) string {
	lines := strings.Split(withoutComments(norm.NFC.String(text)), "\n")
	isQuote := strings.HasPrefix(strings.TrimSpace(lines[0]), ">")
	for n, line := range withoutStatus(lines) {
		if isQuote {
			line = strings.TrimPrefix(strings.TrimSpace(line), ">")
		}
		lines[n] = withoutLayout(strings.TrimSpace(line))
	}
	return withoutSpacing(withoutEmphasis([]rune(tags.Replace(strings.Join(lines, " ")))))
}

func withoutComments(text string) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "<!--")
		_, after, closed := strings.Cut(rest, "-->")
		if !closed {
			return kept.String() + text
		}
		kept.WriteString(before)
		text = after
	}
}

// withoutStatus blanks two keys of a frontmatter, so that approving a file or finishing its work changes nothing.
func withoutStatus(lines []string) []string {
	if strings.TrimSpace(lines[0]) != "---" {
		return lines
	}
	for n := 1; n < len(lines) && strings.TrimSpace(lines[n]) != "---"; n++ {
		if strings.HasPrefix(lines[n], "artifact-status:") || strings.HasPrefix(lines[n], "status:") {
			lines[n] = ""
		}
	}
	return lines
}

func withoutLayout(line string) string {
	marker, rest, _ := strings.Cut(strings.Replace(line, "\t", " ", 1), " ")
	switch {
	case isRule(line):
		return ""
	case marker == "-" || marker == "*" || marker == "+":
		return "• " + rest
	case strings.Trim(marker, "#") == "":
		return "# " + rest
	}
	return strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|")
}

// isRule is true of a blank line, a horizontal rule, and the line under a table's header.
func isRule(line string) bool {
	return line == "" || strings.Trim(line, "|-:=+ \t\r") == "" && (strings.Contains(line, "--") || strings.Contains(line, "==") || strings.Contains(line, "|-"))
}

// withoutEmphasis keeps the * of a product and the _ of a name. It also drops the backslash of an escape.
func withoutEmphasis(text []rune) []rune {
	at := func(n int) rune {
		if n < 0 || n >= len(text) {
			return ' '
		}
		return text[n]
	}
	var unescaped []rune
	for n, r := range text {
		if r != '\\' || !strings.ContainsRune(`*_[]<>|#.-+()!~`, at(n+1)) {
			unescaped = append(unescaped, r)
		}
	}
	text = unescaped
	var kept []rune
	for start, end := 0, 0; start < len(text); start = end {
		end = start + 1
		isMark := text[start] == '*' || text[start] == '_'
		for isMark && at(end) == text[start] {
			end++
		}
		before, after := at(start-1), at(end)
		standsAlone := unicode.IsSpace(before) && unicode.IsSpace(after)
		joins := isInWord(before) && isInWord(after) && end-start == 1 || unicode.IsDigit(before) && unicode.IsDigit(after)
		if !isMark || standsAlone || joins {
			kept = append(kept, text[start:end]...)
		}
	}
	return kept
}

// withoutSpacing keeps one space, and only where it parts two words or figures.
func withoutSpacing(text []rune) string {
	var kept []byte
	last, spaced := ' ', false
	for _, r := range text {
		if unicode.IsSpace(r) {
			spaced = true
			continue
		}
		if spaced && isInWord(last) && isInWord(r) {
			kept = append(kept, ' ')
		}
		kept, last, spaced = utf8.AppendRune(kept, r), r, false
	}
	return string(kept)
}

// isInWord is false of the scripts that are written without spaces, where a line may break anywhere.
func isInWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && (r < utf8.RuneSelf || !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}
