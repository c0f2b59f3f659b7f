package lsp

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/tas-audit/tas-audit/artifacts"
)

// citation says that the test at a line traces to an item.
type citation struct {
	line int
	test string
	item *artifacts.Item
}

// indexCitations covers the sources of tests, and not the files of results, which a runner writes.
func (s *snapshot) indexCitations() map[string][]citation {
	byFile := map[string][]citation{}
	for _, test := range s.Evidence.Tests {
		for _, code := range test.Code {
			for _, item := range append([]*artifacts.Item{test.Case}, test.Verifies...) {
				if item != nil {
					byFile[code.At.File] = append(byFile[code.At.File], citation{code.At.Line, code.Name, item})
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
	idEnd     = pattern(`(?:[A-Za-z]+[-_]?){1,4} ?\d+(?:\.\d+)*(?:[a-z]\b)?`)
	wordStart = pattern(`[A-Z][a-z]+|[A-Z]+|[a-z]+`)
	shortForm = pattern(`^/\d+\b`)
	// furtherNumber makes TC-6-2 another ID than TC-6.
	furtherNumber = pattern(`^-\d`)
)

// spellingsInCode finds IDs as code spells them: AC-1, test_ac_1, TestAC1 and the 2 of AC-1/2.
func (s *snapshot) spellingsInCode(file string, within span) (found []spelling) {
	t := s.text(file)
	for _, run := range idEnd().FindAllStringIndex(t.at(within), -1) {
		words := span{within.start + run[0], within.start + run[1]}
		for _, word := range wordStart().FindAllStringIndex(t.at(words), -1) {
			at := place{file, span{words.start + word[0], words.end}}
			if item := s.itemInCode(at, t.at(at.span)); item != nil {
				found = append(found, spelling{at, item, t.at(at.span)})
				found = append(found, s.shortFormsAfter(at)...)
				break
			}
		}
	}
	return found
}

func (s *snapshot) shortFormsAfter(id place) (found []spelling) {
	t := s.text(id.file)
	for end := id.end; ; {
		next := shortForm().FindString(t.content[end:])
		if next == "" {
			return found
		}
		at, written := place{id.file, span{end + 1, end + len(next)}}, stemOf(t.at(id.span))+next[1:]
		if item := s.itemInCode(at, written); item != nil {
			found = append(found, spelling{at, item, written})
		}
		end = at.end
	}
}

// itemInCode returns the item that an ID means at a place, or nil.
func (s *snapshot) itemInCode(at place, written string) *artifacts.Item {
	t, candidates := s.text(at.file), s.withID(written)
	if len(candidates) == 0 {
		return nil
	}
	line := t.lineAt(at.start)
	item := cmp.Or(withOwnerIn(candidates, t.content[t.line(line).start:at.start]), nearestCited(candidates, s.citationsByFile()[at.file], line+1))
	if item == nil || !s.isMeantAsID(at, written, item) {
		return nil
	}
	return item
}

// isMeantAsID tells an ID from a name such as e2 or isAC5, which other files may use. Only an item that the file traces to
// may be spelled loosely, and inside a longer name only where that is the name of its test.
func (s *snapshot) isMeantAsID(at place, written string, item *artifacts.Item) bool {
	t := s.text(at.file)
	if furtherNumber().MatchString(t.content[at.end:]) {
		return false
	}
	if written == ownID(item) && strings.Contains(written, "-") || s.document(at.file) != nil && strings.EqualFold(written, ownID(item)) {
		return true
	}
	name := t.nameAround(at.span)
	isAlone := name == t.at(at.span)
	if isAlone && written == ownID(item) {
		return true
	}
	isPlainVariable := unicode.IsLower(rune(written[0])) && !strings.Contains(written, "-")
	return slices.ContainsFunc(s.citationsByFile()[at.file], func(c citation) bool {
		isTraced := c.item == item || c.item.Parent == item
		return isTraced && (isAlone && !isPlainVariable || !isAlone && strings.Contains(c.test, name))
	})
}

// nameAround widens a span to the identifier that it is in.
func (t *text) nameAround(at span) string {
	isOfName := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	start := len(strings.TrimRightFunc(t.content[:at.start], isOfName))
	end := len(t.content) - len(strings.TrimLeftFunc(t.content[at.end:], isOfName))
	return t.content[start:end]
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
