package define

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/names"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var bareHeading = reading.Inferred("bare-heading", "A heading with no ID, no field and no word for its kind may be an unfinished item or only a remark. Among finished items, one word such as Billing is a name.")

// doubtBareHeadings changes the basis of the headings of which code cannot tell what they are.
func (f *File) doubtBareHeadings() {
	var bare []*Definition
	hasFinished := map[outline.Node]bool{}
	for _, d := range f.Definitions {
		switch {
		case !d.Node.Is(records.Heading) || !bareHeading.On():
		case d.Token == nil && f.isBareHeading(d):
			bare = append(bare, d)
		default:
			hasFinished[d.Node.Parent()] = true
		}
	}
	for _, d := range bare {
		isPhrase := strings.Contains(names.WithoutNumbering(d.Title), " ")
		if isPhrase || !hasFinished[d.Node.Parent()] {
			d.Basis = bareHeading.At(d.Basis.Range)
		}
	}
}

func (f *File) isBareHeading(d *Definition) bool {
	if hasFieldsOrIDs(d.Node) || d.Node.Meaning().Has(f.Language.Kinds.Of(d.Kind).Word) {
		return false
	}
	return !f.Language.First(d.Text, words.Steps).Concepts.Has(words.Given)
}
