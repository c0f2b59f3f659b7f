package define

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// markDoubtful finds the one bare heading among headings that have IDs or fields. It may be an unfinished item or only
// a remark, and code cannot tell which.
func (f *File) markDoubtful() {
	type siblings struct {
		formed int
		bare   []*Definition
	}
	sections := map[int32]*siblings{}
	for _, d := range f.Definitions {
		if f.Nodes[d.Node].Form != records.Heading || d.Kind == artifacts.FR {
			continue
		}
		parent := f.Nodes[d.Node].Parent
		if sections[parent] == nil {
			sections[parent] = &siblings{}
		}
		if f.isBareHeading(d) {
			sections[parent].bare = append(sections[parent].bare, d)
		} else {
			sections[parent].formed++
		}
	}
	for _, section := range sections {
		if len(section.bare) == 1 && section.formed >= 2 {
			section.bare[0].Traits |= artifacts.Doubtful
		}
	}
}

// isBareHeading is true of a phrase over plain text. One word, such as "Billing", is a name.
func (f *File) isBareHeading(d *Definition) bool {
	if d.Token != records.None || f.hasFields(d.Node) || f.Meaning(d.Node).Has(roles.Word(d.Kind)) || !strings.Contains(withoutNumbering(d.Title), " ") {
		return false
	}
	return !f.First(d.Text, roles.Steps).Concepts.Has(words.Given) && f.Nodes[d.Node].FirstToken == f.Nodes[d.End-1].EndToken
}
