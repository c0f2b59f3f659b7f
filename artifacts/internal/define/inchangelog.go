package define

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// UnreadInChangelogs returns the records of changelogs that are written like definitions, of IDs that nothing else defines.
func (x *Index) UnreadInChangelogs() (all []artifacts.Omission) {
	for _, f := range x.Files {
		if f.IsADR {
			continue
		}
		f.Root().Walk(func(node outline.Node) bool {
			if !node.Place().InChangelog() {
				return node.Is(records.Table)
			}
			lead := node.Lead()
			if !lead.Known() || !x.isUndefinedIn(f, lead) || !isWrittenAsDefinition(node) {
				return false
			}
			all = append(all, artifacts.Omission{
				Name: spell(f.File, lead), At: node.Position(), Artifacts: f.Artifacts,
				Observed: "it is written like a definition, but stands in a changelog, so it was not read",
				Fix:      "if it is a requirement, move it out of the changelog, or rename the heading above it; if it is gone, say so there",
			})
			return true
		})
	}
	return all
}

func (x *Index) isUndefinedIn(f *File, token *ids.Token) bool {
	if !token.Single() || token.Is(ids.Struck|ids.Loose) || !f.Is(x.Kinds.Of(token.Kind).Home) {
		return false
	}
	item, ambiguous := x.Lookup(token.Key, token.Kind, nil)
	return item == nil && !ambiguous
}

var (
	entryLabels  = words.Of(words.Version, words.Date)
	wordsOfEntry = words.Of(words.Parked, words.Deferred, words.PutOff, words.Denial)
)

// isWrittenAsDefinition is false of an entry that has a version or a date, or says what became of its ID.
func isWrittenAsDefinition(node outline.Node) bool {
	if node.Is(records.Cell) {
		if node != node.Parent().FirstChild() {
			return false
		}
		node = node.Parent()
	}
	if node.AnyChild(func(field outline.Node) bool { return field.Meaning().Rest == 0 && field.Meaning().Meets(entryLabels) }) {
		return false
	}
	if !node.Is(records.Row) && node.HasFields() {
		return true
	}
	text := node.Whole()
	saysItsFate := node.File.Language.First(text, wordsOfEntry).End > 0 || words.HasAnyOf(text, "merged split renamed renumbered moved deleted folded gộp tách xóa xoá bỏ")
	return !saysItsFate && (node.Is(records.Row) || node.SetOff())
}
