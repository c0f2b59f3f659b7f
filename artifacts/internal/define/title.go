package define

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// titleOf returns what a record with an ID is called.
func (f *File) titleOf(n, token int32) string {
	node, id := &f.Nodes[n], &f.Tokens[token]
	var title string
	switch {
	case n == 0:
		title = f.fileTitle()
	case node.Form == records.Row || node.Form == records.Table:
		title = f.titleCell(n, token)
	case node.Lead == token:
		title = f.Value(n)
		// "**FR-1: Title** more" has its title inside the bold.
		if before, _, found := strings.Cut(title, "**"); found && strings.Count(f.Text[node.Start:node.Text.Start], "**") == 1 {
			title = before
		}
	case token >= node.FirstToken && token < node.EndToken:
		title = aroundID(f.Text[node.Start:id.Start], f.Text[id.End:max(id.End, node.Text.End)])
	default:
		title = f.Line(n)
	}
	if !words.HasWord(title) && f.HasChildren(n) {
		title = f.Line(n + 1)
	}
	return strings.Trim(words.Excerpt(title), " :")
}

func (f *File) hasTitleColumn(row int32) bool {
	for cell := range f.Children(row) {
		if f.Meaning(cell).Is(words.Name) || f.Meaning(cell).Is(words.Statement) {
			return true
		}
	}
	return false
}

func aroundID(before, after string) string {
	if words.Count(before, 3) < 3 && words.HasWord(after) && !strings.ContainsAny(before, "([") {
		return strings.TrimLeft(after, " *:—–-")
	}
	return strings.TrimRight(before, " *`([—–-")
}

func (f *File) titleCell(row, token int32) string {
	best, bestScore := "", 0
	for cell := range f.Children(row) {
		text, meaning, score := f.Value(cell), f.Meaning(cell), 1
		switch id := &f.Tokens[token]; {
		case token >= f.Nodes[cell].FirstToken && token < f.Nodes[cell].EndToken:
			text, score = aroundID(f.Text[min(f.Nodes[cell].Text.Start, id.Start):id.Start], f.Text[id.End:max(id.End, f.Nodes[cell].Text.End)]), 7
		case f.Nodes[cell].Lead != records.None && f.LeadOf(cell).Kind != artifacts.NoKind && !f.Nodes[cell].SetOff || meaning.Has(words.Type) || f.isBare(cell) || isOrdinal(text):
			continue
		case meaning.Is(roles.Word(id.Kind)) && (id.Kind == artifacts.Actor || id.Kind == artifacts.Entity) && !meaning.Has(words.Statement):
			score = 6
		case meaning.Has(words.Name):
			score = 5
		case meaning.Has(roles.Word(id.Kind)) && !meaning.Has(words.Type):
			score = 4
		case meaning.Has(words.Statement):
			score = 3
		case !meaning.Meets(fieldWords):
			score = 2
		}
		if (score > bestScore || score == 2 && bestScore == 2 && len(text) > len(best)) && words.HasWord(text) {
			best, bestScore = text, score
		}
	}
	return best
}
