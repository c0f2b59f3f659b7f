package blocks

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file reads the numbering of contracts and standards, which Markdown takes for plain text.

// numberOfHeading returns the "3.1" of "3.1. Actors", or "".
func numberOfHeading(title string) string {
	number, _, _ := strings.Cut(strings.TrimLeft(title, "*_"), " ")
	if strings.Trim(number, "0123456789.") != "" {
		return ""
	}
	return strings.Trim(number, ".")
}

// ClauseNumber returns the "3.2" that a line starts with under heading 3, or "". No other number counts, since it
// may be a version or a quantity.
func ClauseNumber(line, headingNumber string) string {
	number, rest, _ := strings.Cut(line, " ")
	own, goesOn := strings.CutPrefix(number, headingNumber+".")
	if headingNumber == "" || !goesOn || own == "" || strings.Trim(own, "0123456789.") != "" {
		return ""
	}
	if rest == "" || words.IsLetter(rest[0]) && !words.IsUpper(rest[0]) {
		return ""
	}
	return number
}

// subClauseMark returns the "(a)", "b)" or "(iv)" that a line starts with, or "".
func subClauseMark(line string) string {
	mark, rest, _ := strings.Cut(line, " ")
	letters, isClosed := strings.CutSuffix(strings.TrimPrefix(mark, "("), ")")
	if !isClosed || letters == "" || rest == "" {
		return ""
	}
	if len(letters) == 1 && words.IsLetter(letters[0]) && !words.IsUpper(letters[0]) || strings.Trim(letters, "ivx") == "" {
		return mark
	}
	return ""
}

// asClause makes a paragraph of a numbered clause and a list item of a sub-clause, each without its number.
func (w *walker) asClause(block *Block) (isClause bool) {
	if block.Level > 0 {
		return false
	}
	line, form := w.Of(block.Span), Paragraph
	number := ClauseNumber(line, w.headingNumber)
	if number == "" {
		number, form = subClauseMark(line), Item
	}
	// In the middle of a sentence, a wrapped line may start with "(b)".
	above := strings.TrimSpace(w.Text[max(0, block.Start-8):block.Start])
	isWrapped := block.Form == More && w.Blocks[len(w.Blocks)-1].Form != form && !strings.ContainsAny(above[max(0, len(above)-1):], ".:;")
	if number == "" || isWrapped {
		return false
	}
	block.Form, block.Span = form, trimmed(w.Text, int(block.Start)+len(number), int(block.End))
	if form == Item {
		block.Level++
	}
	return true
}
