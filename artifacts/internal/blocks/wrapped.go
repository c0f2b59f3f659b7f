package blocks

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Pandoc fills lines up to 72 columns, and many editors up to 80.
const narrowestFill, widestFill = 72, 80

// isWrapped reports whether a line plainly goes on with the text above it, although it starts as a new sentence or
// label would.
func (w *walker) isWrapped(above, line Span) bool {
	before, content := w.Of(above), w.Of(line)
	if endsInsideMarks(before, content) {
		return true
	}
	first, _ := utf8.DecodeRuneInString(content)
	// Bold with no colon, under a line that has bold in its middle too, is emphasis and no label.
	isEmphasis := first == '*' && strings.Contains(before, " **") && !strings.Contains(content, ":")
	if !unicode.IsUpper(first) && !isEmphasis || strings.ContainsAny(before[len(before)-1:], ".!?:>") {
		return false
	}
	word, _, _ := strings.Cut(content, " ")
	columns := utf8.RuneCountInString(w.Text[strings.LastIndexByte(w.Text[:above.Start], '\n')+1 : above.End])
	wasFull := columns <= widestFill && columns+1+utf8.RuneCountInString(word) > narrowestFill
	return wasFull && !leadingID().MatchString(content) && (isEmphasis || !writtenLabel().MatchString(content))
}

// endsInsideMarks is true when bold text or a link's text opens on one line and closes on the next.
func endsInsideMarks(before, line string) bool {
	splitsBold := strings.Count(before, "**")%2 == 1 && strings.Contains(line, "**") && !strings.HasPrefix(line, "**")
	closer := strings.IndexByte(line, ']')
	splitsLink := closer >= 0 && !strings.Contains(line[:closer], "[") && strings.LastIndexByte(before, '[') > strings.LastIndexByte(before, ']')
	return splitsBold || splitsLink
}
