package unread

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file tells what the text under an unknown label looks like, so that a check asks only about a label that could
// be the one which it misses.

// noteShape keeps what is true of this value and of all earlier ones.
func (f *finder) noteShape(unread *artifacts.Unread, node outline.Node, isFirst bool) {
	value := words.Excerpt(node.Content())
	if isFirst {
		unread.IsYesOrNo, unread.Roster = true, rosterOf(node)
		for _, kind := range f.Index.Kinds.ByName {
			unread.Lists = append(unread.Lists, kind.ID)
		}
	}
	unread.IsYesOrNo = unread.IsYesOrNo && f.isYesOrNo(value)
	unread.Lists = slices.DeleteFunc(unread.Lists, func(kind artifacts.Kind) bool { return f.Index.Names(kind).Get(value) == nil })
}

func (f *finder) isYesOrNo(value string) bool {
	return outline.IsTick(value) || !f.Language.Opens(value, words.Of(words.Yes, words.No)).Empty()
}

const (
	fewestEntries = 2
	longestName   = 4
)

// rosterOf returns the names of a section that is a table of names, or has a heading with fields for each name.
func rosterOf(section outline.Node) (entries []string) {
	if !section.Is(records.Heading) || len(section.AllIDs()) > 0 {
		return nil
	}
	for child := range section.Children() {
		switch {
		case child.Is(records.Heading) && hasLabelledValue(child):
			entries = append(entries, child.Label())
		case child.Is(records.Table) && !child.IsKeyValueTable():
			for row := range child.Children() {
				entries = append(entries, row.FirstChild().Value())
			}
		}
	}
	if len(entries) < fewestEntries || slices.ContainsFunc(entries, isNoName) {
		return nil
	}
	return entries
}

func hasLabelledValue(heading outline.Node) bool {
	return heading.AnyChild(func(child outline.Node) bool { return child.IsKeyValueTable() || child.HasLabel() && child.HasValue() })
}

func isNoName(text string) bool {
	text = words.Clean(text)
	return text == "" || words.IsDigit(text[0]) || words.Count(text, longestName+1) > longestName
}
