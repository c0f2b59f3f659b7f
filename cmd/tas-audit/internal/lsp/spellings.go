package lsp

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// spelling is a place that names an item.
type spelling struct {
	place
	item *artifacts.Item
	// written is the text there. Shorthand, such as the 002 of FR-001/002, has its stem back.
	written string
}

// spellingsIn returns the places that name an item in a document, or in any other file.
func (s *snapshot) spellingsIn(file string) []spelling {
	if s.document(file) == nil {
		return s.spellingsInCode(file, s.text(file).whole())
	}
	found := s.spellingsInDocuments(func(reference *artifacts.Reference, _ *artifacts.Item) bool { return reference.Document.Path == file })
	return append(found, s.spellingsInBlanked(file)...)
}

// spellingsOf returns the places that name an item in the documents, the traced tests, the configuration and one more file.
func (s *snapshot) spellingsOf(item *artifacts.Item, cursorFile string) []spelling {
	found := s.spellingsInDocuments(func(_ *artifacts.Reference, target *artifacts.Item) bool { return target == item })
	var others []spelling
	for _, file := range append(s.filesToRename(), cursorFile) {
		if s.document(file) != nil {
			others = append(others, s.spellingsInBlanked(file)...)
		} else {
			others = append(others, s.spellingsInCode(file, s.text(file).whole())...)
		}
	}
	for _, one := range others {
		if one.item == item && !slices.ContainsFunc(found, one.overlaps) {
			found = append(found, one)
		}
	}
	return found
}

func (s spelling) overlaps(other spelling) bool {
	return s.file == other.file && s.start < other.end && other.start < s.end
}

var commentOrAnchor = pattern(`(?s)<!--.*?-->|\b(?:id|name)=["'][\w.-]+["']|\{#[\w.-]+\}`)

// spellingsInBlanked finds the IDs that the reader blanks, so that neither a comment nor the anchor of a link goes stale.
func (s *snapshot) spellingsInBlanked(file string) (found []spelling) {
	for _, blanked := range commentOrAnchor().FindAllStringIndex(s.text(file).content, -1) {
		found = append(found, s.spellingsInCode(file, span{blanked[0], blanked[1]})...)
	}
	return found
}

func (s *snapshot) spellingsInDocuments(wanted func(*artifacts.Reference, *artifacts.Item) bool) (found []spelling) {
	seen := map[spelling]bool{}
	for n := range s.References {
		reference := &s.References[n]
		target := s.targetOf(reference)
		if target == nil || !wanted(reference, target) {
			continue
		}
		if one := (spelling{s.placeOf(reference), target, reference.ID}); !seen[one] {
			seen[one], found = true, append(found, one)
		}
	}
	return found
}

// targetOf also resolves the IDs that the reader passes over, such as those of a changelog or a code fence.
func (s *snapshot) targetOf(reference *artifacts.Reference) *artifacts.Item {
	wasPassedOver := reference.Why >= artifacts.InDiagram && reference.Why != artifacts.NotAnID
	if reference.Target != nil || !wasPassedOver {
		return reference.Target
	}
	candidates := s.withID(reference.ID)
	for _, item := range candidates {
		if len(candidates) == 1 || item.Document == reference.Document {
			return item
		}
	}
	return nil
}
