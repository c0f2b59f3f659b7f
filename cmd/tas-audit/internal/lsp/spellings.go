package lsp

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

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
	return append(found, s.spellingsInComments(file)...)
}

// spellingsOf returns the places that name an item in the documents, the traced tests and the configuration.
func (s *snapshot) spellingsOf(item *artifacts.Item) []spelling {
	found := s.spellingsInDocuments(func(_ *artifacts.Reference, target *artifacts.Item) bool { return target == item })
	var others []spelling
	for _, document := range s.Documents {
		others = append(others, s.spellingsInComments(document.Path)...)
	}
	for _, file := range slices.Sorted(maps.Keys(s.citationsByFile())) {
		others = append(others, s.spellingsInCode(file, s.text(file).whole())...)
	}
	if s.Settings.File != "" {
		others = append(others, s.spellingsIn(s.Settings.File)...)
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

var htmlComment = regexp.MustCompile(`(?s)<!--.*?-->`)

// spellingsInComments finds the IDs that the reader blanks, so that a text which is commented out does not go stale.
func (s *snapshot) spellingsInComments(file string) (found []spelling) {
	for _, comment := range htmlComment.FindAllStringIndex(s.text(file).content, -1) {
		found = append(found, s.spellingsInCode(file, span{comment[0], comment[1]})...)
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

// citation says that the test at a line traces to an item.
type citation struct {
	line int
	item *artifacts.Item
}

// indexCitations covers the sources of tests, and not the files of results, which a runner writes.
func (s *snapshot) indexCitations() map[string][]citation {
	byFile := map[string][]citation{}
	for _, test := range s.Evidence.Tests {
		for _, code := range test.Code {
			for _, item := range append([]*artifacts.Item{test.Case}, test.Verifies...) {
				if item != nil {
					byFile[code.At.File] = append(byFile[code.At.File], citation{code.At.Line, item})
				}
			}
		}
	}
	for _, file := range s.Evidence.ResultFiles {
		delete(byFile, file)
	}
	return byFile
}

var (
	// idEnd is a run of words that ends in a number. An ID may start at any of the words.
	idEnd     = regexp.MustCompile(`(?:[A-Za-z]+[-_]?){1,4} ?\d+(?:\.\d+)*(?:[a-z]\b)?`)
	wordStart = regexp.MustCompile(`[A-Z][a-z]+|[A-Z]+|[a-z]+`)
)

// spellingsInCode finds IDs as code spells them: AC-1, test_ac_1 and TestAC1.
func (s *snapshot) spellingsInCode(file string, within span) (found []spelling) {
	t, cited := s.text(file), s.citationsByFile()[file]
	for _, run := range idEnd.FindAllStringIndex(t.at(within), -1) {
		words := span{within.start + run[0], within.start + run[1]}
		for _, word := range wordStart.FindAllStringIndex(t.at(words), -1) {
			at := span{words.start + word[0], words.end}
			candidates, line := s.withID(t.at(at)), t.lineAt(at.start)
			item := cmp.Or(withOwnerIn(candidates, t.content[t.line(line).start:at.start]), nearestCited(candidates, cited, line+1))
			if item != nil && isMeantAsID(t.at(at), item, cited, word[0] > 0) {
				found = append(found, spelling{place{file, at}, item, t.at(at)})
				break
			}
		}
	}
	return found
}

// isMeantAsID tells an ID from a variable such as e2 or tc1. Only an item that the file traces to may be spelled loosely.
func isMeantAsID(written string, item *artifacts.Item, cited []citation, isInLongerName bool) bool {
	isCited := slices.ContainsFunc(cited, func(c citation) bool { return c.item == item || c.item.Parent == item })
	isPlainVariable := !isInLongerName && unicode.IsLower(rune(written[0])) && !strings.Contains(written, "-")
	return written == ownID(item) || isCited && !isPlainVariable
}

// withOwnerIn chooses among the items of one ID by the owner that a text names last.
func withOwnerIn(candidates []*artifacts.Item, before string) (owned *artifacts.Item) {
	// By its end, Feature-12 wins over the Feature-1 in it.
	lastEnd := 0
	for _, item := range candidates {
		if item.Parent == nil || item.Parent.ID == "" {
			continue
		}
		start := strings.LastIndex(before, item.Parent.ID)
		if end := start + len(item.Parent.ID); start >= 0 && end > lastEnd {
			owned, lastEnd = item, end
		}
	}
	return owned
}

// nearestCited chooses among the items of one ID by the test that stands nearest to a line.
func nearestCited(candidates []*artifacts.Item, cited []citation, line int) (nearest *artifacts.Item) {
	if len(candidates) == 1 {
		return candidates[0]
	}
	least := 0
	for _, c := range cited {
		distance := max(c.line-line, line-c.line)
		// Between two tests, a comment belongs to the later one.
		isNearer := nearest == nil || distance < least || distance == least && c.line > line
		if isNearer && slices.Contains(candidates, c.item) {
			nearest, least = c.item, distance
		}
	}
	return nearest
}
