package tas

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/markup"
	"github.com/tas-audit/tas-audit/artifacts/internal/names"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Sections finds the SAD's sections by anchor, number and title. Each is held as an item, so that a names.Set can hold it.
type Sections struct {
	files    map[string]bool
	byAnchor map[string]*artifacts.Item
	byNumber map[string]*artifacts.Item
	byTitle  *names.Set
	lastLine map[*artifacts.Item]int
}

// SectionsOf lists the sections of a project's SAD.
func SectionsOf(index *define.Index) *Sections {
	s := &Sections{
		files: map[string]bool{}, byAnchor: map[string]*artifacts.Item{}, byNumber: map[string]*artifacts.Item{},
		byTitle: names.NewSet(), lastLine: map[*artifacts.Item]int{},
	}
	for _, f := range index.Files {
		if f.Is(artifacts.SAD) && !f.IsADR {
			s.addFile(f)
		}
	}
	return s
}

func (s *Sections) add(node outline.Node) *artifacts.Item {
	section := &artifacts.Item{At: node.Position()}
	s.lastLine[section] = node.File.At(node.End()).Line
	return section
}

func (s *Sections) addFile(f *define.File) {
	s.files[f.Path] = true
	explicit := markup.Anchors(f.Source)
	for node := range f.Root().Descendants() {
		if node.Is(records.Heading) && !node.IsTitle() {
			s.addHeading(node, explicit[node.Position().Line])
		}
	}
	s.addClauses(f)
	// An item that has no heading of its own can still be pointed at by its ID or name.
	for _, d := range f.Definitions {
		s.byTitle.Add(d.Name(), s.add(d.Node))
	}
}

func (s *Sections) addHeading(heading outline.Node, explicit []string) {
	section := s.add(heading)
	text := words.Clean(heading.Line())
	for _, anchor := range append([]string{text, prose.PathIn(heading.Line())}, explicit...) {
		key := anchorKey(heading.File.Path, anchor)
		s.byAnchor[key] = cmp.Or(s.byAnchor[key], section)
	}
	number, title := cutSectionNumber(text)
	s.byNumber[number] = cmp.Or(s.byNumber[number], section)
	s.byTitle.Add(title, section)
	name := names.Plain(title)
	for _, alias := range append(name.Aliases, name.Text) {
		s.byTitle.Add(alias, section)
	}
}

// addClauses lets "§3.1" point at the paragraph that has this number under heading 3. A heading with that number wins.
func (s *Sections) addClauses(f *define.File) {
	headingNumber := ""
	for node := range f.Root().Descendants() {
		switch node.Form() {
		case records.Heading:
			headingNumber, _ = cutSectionNumber(words.Clean(node.Line()))
		case records.Paragraph, records.Item:
			if headingNumber == "" {
				continue
			}
			start := strings.LastIndexByte(f.Text[:node.Start()], '\n') + 1
			line := strings.ReplaceAll(strings.TrimLeft(f.Text[start:node.ValueSpan().End], " -*§"), "*", "")
			if number := strings.TrimRight(blocks.ClauseNumber(line, headingNumber), "."); number != "" && s.byNumber[number] == nil {
				s.byNumber[number] = s.add(node)
			}
		}
	}
}

// anchorKey keeps letters and digits only, since each Markdown host spells the rest of an anchor its own way.
func anchorKey(file, anchor string) string {
	return file + "#" + strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, anchor)
}

// cutSectionNumber takes "Annex A" for a number too.
func cutSectionNumber(text string) (number, title string) {
	start, end := words.NextWord(text, 0)
	if from, to := words.NextWord(text, end); to-from == 1 && words.Among(strings.ToLower(text[start:end]), "annex appendix") {
		return "annex " + strings.ToUpper(text[from:to]), text[to:]
	}
	title = strings.TrimLeft(text[start:], "0123456789.")
	numberEnds := title == "" || strings.ContainsAny(title[:1], " ),;:") || isRangeEnd(title)
	if !numberEnds {
		return "", text[start:]
	}
	return strings.TrimRight(text[start:len(text)-len(title)], "."), title
}

// isRangeEnd is true of the "–5" after a section's number.
func isRangeEnd(text string) bool {
	rest := strings.TrimLeft(text, " -–—")
	return rest != "" && words.IsDigit(rest[0]) && strings.ContainsAny(text[:len(text)-len(rest)], "-–—")
}
