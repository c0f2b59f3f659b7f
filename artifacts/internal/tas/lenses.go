// Package tas reads what only TAS has: lenses and their dispositions, sign-off in changelogs, and Context Refs.
package tas

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/names"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// A lens's ID must be among this many opening words of its record.
const mostWordsBeforeLens = 5

func isLensID(token *ids.Token) bool {
	stem, _ := ids.Split(token.Key)
	return stem == "L-"
}

// lensID returns the L1 that leads a cell or is among a record's first few words, or nil.
func lensID(record outline.Node) *ids.Token {
	tokens := record.IDs()
	if record.Is(records.Row) {
		cell := record.FindChild(func(cell outline.Node) bool { return cell.Lead() != nil && isLensID(cell.Lead()) })
		if cell.Exists() {
			return cell.Lead()
		}
		tokens = record.AllIDs()
	}
	for n := range tokens {
		token := &tokens[n]
		if words.Count(record.File.Between(record.Start(), token.Start), mostWordsBeforeLens) == mostWordsBeforeLens {
			break
		}
		inSentence := record.Is(records.Paragraph) && token != record.Lead() && token.Start >= record.LabelSpan().End
		if isLensID(token) && !inSentence {
			return token
		}
	}
	return nil
}

func isRecord(node outline.Node) bool {
	return node.Is(records.Row) || node.Is(records.Heading) || node.Is(records.Item) || node.Is(records.Paragraph)
}

// Lenses reads the lens file: the first record that each of L1, L2… leads.
func Lenses(file *outline.File) (lenses []*artifacts.Lens) {
	seen := map[string]bool{}
	for node := range file.Root().Descendants() {
		token := lensID(node)
		if token == nil || seen[token.Key] || !definesLens(node, token) {
			continue
		}
		seen[token.Key] = true
		rest := file.Between(token.End, node.End())
		start, _ := words.NextWord(rest, 0)
		name := rest[start:]
		if end := strings.IndexAny(name, "|\n*:.?<"); end >= 0 {
			name = name[:end]
		}
		lenses = append(lenses, &artifacts.Lens{ID: file.Spelling(token), Name: names.Plain(name).Text, At: node.Position()})
	}
	return lenses
}

// definesLens allows one word before the ID, as in "Lens L1".
func definesLens(node outline.Node, token *ids.Token) bool {
	if !isRecord(node) || token.Is(ids.Struck) || node.Place().InChangelog() {
		return false
	}
	before := strings.TrimLeft(node.File.Between(node.Start(), token.Start), "0123456789. ")
	return node.Is(records.Row) || words.Count(before, 2) < 2
}
