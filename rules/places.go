package rules

import (
	"strings"
	"unicode"

	"github.com/tas-audit/tas-audit/artifacts"
)

// placeOfLink is where one item is linked to another, or else where it is defined.
func (s *Scope) placeOfLink(from, to *artifacts.Item) artifacts.Position {
	for _, link := range s.Graph.LinksFrom(from) {
		if link.To == to {
			return link.At
		}
	}
	return from.At
}

// titledStatement is an item's statement for a quotation, with a colon after a title that the text would run into.
func titledStatement(item *artifacts.Item) string {
	statement := statementOf(item)
	before, after, found := strings.Cut(statement, item.Title)
	hasWord := func(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }
	isPunctuated := strings.TrimRight(item.Title, ".:!?…") != item.Title || strings.IndexAny(strings.TrimLeft(after, " *"), ".:,;—–-(") == 0
	if !found || !hasWord(item.Title) || hasWord(before) || !hasWord(after) || isPunctuated {
		return statement
	}
	return item.Title + ":" + after
}
