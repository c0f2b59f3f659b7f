package define

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// A section that says N/A may go on for this many lines to say why.
const mostLinesOfReason = 3

// findSections notes where each kind's section is, and whether it says only N/A.
func (x *Index) findSections() {
	for _, f := range x.Files {
		if f.IsADR {
			continue
		}
		for node := range f.Root().Descendants() {
			if node.Is(records.Heading) && node.Meaning().Meets(words.Sections) && !node.Place().InRecord {
				x.noteSections(node)
			}
		}
	}
}

func (x *Index) noteSections(heading outline.Node) {
	for _, kind := range x.Kinds.All {
		// Each spec has sections of its own, and none of them speaks for the project.
		if !heading.File.Is(kind.Home) || kind.Home == x.Kinds.Spec.Home {
			continue
		}
		namesSection := kind.Naming == schema.OnlySection && heading.Meaning().Has(kind.Word) && !heading.Meaning().Has(words.Matrix)
		if namesSection || isSectionOf(heading, kind) {
			x.noteSection(heading, kind)
		}
	}
}

func (x *Index) noteSection(heading outline.Node, kind *kinds.Kind) {
	_, seen := x.Sections[kind.ID]
	if !seen {
		x.Sections[kind.ID] = heading.Position()
	}
	saysNA := heading.File.Language.State(heading.Content()) == artifacts.NotApplicable && heading.Size() <= 1+mostLinesOfReason
	// "Testing strategy" is not the section of NFR strategies taken up again.
	onlySharesWord := kind.Naming == schema.OnlySection && !heading.Meaning().Is(kind.Word)
	switch {
	case saysNA && !seen && !x.Has(kind.ID):
		x.NotApplicable[kind.ID] = heading.Position()
	case !saysNA && !onlySharesWord:
		delete(x.NotApplicable, kind.ID)
	}
}
