package define

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/names"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var loneHeading = reading.Inferred("lone-bare-heading", "One heading with no ID and no field, among headings that have them, may be an unfinished item or only a remark.")

// doubtLoneHeadings changes the basis of the one bare heading of a section, since code cannot tell what it is.
func (f *File) doubtLoneHeadings() {
	type siblings struct {
		formed int
		bare   []*Definition
	}
	sections := map[outline.Node]siblings{}
	for _, d := range f.Definitions {
		if !d.Node.Is(records.Heading) || !loneHeading.On() {
			continue
		}
		section := sections[d.Node.Parent()]
		if f.isBareHeading(d) {
			section.bare = append(section.bare, d)
		} else {
			section.formed++
		}
		sections[d.Node.Parent()] = section
	}
	for _, section := range sections {
		if len(section.bare) == 1 && section.formed >= 2 {
			section.bare[0].Basis = loneHeading.At(section.bare[0].Basis.Range)
		}
	}
}

// isBareHeading is true of a phrase over plain text. One word, such as "Billing", is a name.
func (f *File) isBareHeading(d *Definition) bool {
	if len(d.Node.AllIDs()) > 0 || d.Node.HasFields() || d.Node.Meaning().Has(f.Language.Kinds.Of(d.Kind).Word) {
		return false
	}
	isPhrase := strings.Contains(names.WithoutNumbering(d.Title), " ")
	return isPhrase && !f.Language.First(d.Text, words.Steps).Concepts.Has(words.Given)
}
