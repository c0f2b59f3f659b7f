package resolve

import (
	"cmp"
	"net/url"
	"path"
	"strings"
	"sync"
	"unicode"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// sections finds the SAD's sections by anchor, number and title. Each is held as an item, so that Names can hold it.
type sections struct {
	files    map[string]bool
	byAnchor map[string]*artifacts.Item
	byNumber map[string]*artifacts.Item
	byTitle  *define.Names
	lastLine map[*artifacts.Item]int
}

func lazySections(index *define.Index) func() *sections {
	return sync.OnceValue(func() *sections {
		s := &sections{map[string]bool{}, map[string]*artifacts.Item{}, map[string]*artifacts.Item{}, define.NewNames(), map[*artifacts.Item]int{}}
		for _, f := range index.Files {
			if f.Is(artifacts.SAD) && !f.Documents[0].IsADR {
				s.addFile(f)
			}
		}
		return s
	})
}

func (s *sections) span(f *define.File, n int32) *artifacts.Item {
	section := &artifacts.Item{At: f.Position(n)}
	s.lastLine[section] = f.At(max(f.Nodes[n].Text.End, f.Nodes[f.Nodes[n].End-1].Text.End)).Line
	return section
}

func (s *sections) addFile(f *define.File) {
	s.files[f.Path] = true
	for n := int32(1); int(n) < len(f.Nodes); n++ {
		if f.Nodes[n].Form != records.Heading || n == f.Title {
			continue
		}
		section, text := s.span(f, n), words.Clean(f.Line(n))
		text, explicit, _ := strings.Cut(text, "{#")
		for _, anchor := range []string{text, explicit, pathIn(strings.ReplaceAll(f.Line(n), `id="`, `href="`))} {
			key := f.Path + "#" + anchorKey(anchor)
			s.byAnchor[key] = cmp.Or(s.byAnchor[key], section)
		}
		number, title := cutSectionNumber(text)
		s.byNumber[number] = cmp.Or(s.byNumber[number], section)
		s.byTitle.Add(title, section)
		name := define.NameIn(f.Language, title, artifacts.NoKind)
		for _, alias := range append(name.Aliases, name.Text) {
			s.byTitle.Add(alias, section)
		}
	}
	// An item that has no heading of its own can still be pointed at by its ID or name.
	for _, d := range f.Definitions {
		s.byTitle.Add(d.Name(), s.span(f, d.Node))
	}
}

// anchorKey keeps letters and digits only, since each Markdown host spells the rest of an anchor its own way.
func anchorKey(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

func cutSectionNumber(text string) (number, title string) {
	start, _ := words.NextWord(text, 0)
	title = strings.TrimLeft(text[start:], "0123456789.")
	if title != "" && !strings.ContainsAny(title[:1], " ),;:") && !isRangeEnd(title) {
		return "", text[start:]
	}
	return strings.TrimRight(text[start:len(text)-len(title)], "."), title
}

// isRangeEnd is true of the "–5" after a section's number.
func isRangeEnd(text string) bool {
	rest := strings.TrimLeft(text, " -–—")
	return rest != "" && words.IsDigit(rest[0]) && strings.ContainsAny(text[:len(text)-len(rest)], "-–—")
}

func (r *resolver) readContextRefs() {
	for n := int32(1); int(n) < len(r.Nodes); n++ {
		node := &r.Nodes[n]
		inField := r.Meaning(n).Has(words.ContextRefs) && node.Form != records.Heading
		if !inField && (!r.Place(n).Has(words.ContextRefs) || node.Form == records.Heading || r.Meaning(n).Has(words.Note)) || node.Form == records.Inline && !inField && r.Nodes[node.Parent].Form == records.Cell {
			continue
		}
		text := r.Line(n)
		if inField {
			text = r.Value(n)
		} else if node.Form == records.Row {
			text, n = r.Whole(n, node.End), node.End-1
		}
		entry := contextEntry{resolver: r, at: r.At(node.Start), inSAD: true}
		for line := range strings.Lines(strings.ReplaceAll(text, "<br", "\n<br")) {
			if entry.read(line); node.Form == records.Key {
				entry.at.Line++
			}
		}
	}
}

// contextEntry reads one list item of Context Refs. It may name several documents and sections.
type contextEntry struct {
	*resolver
	at artifacts.Position
	// inSAD is true until the entry names another document.
	inSAD bool
}

func (e *contextEntry) add(text string, section *artifacts.Item, missing bool) {
	ref := artifacts.ContextRef{Text: strings.Trim(words.Excerpt(text), ` -"'[]|`), At: e.at, Missing: missing}
	if section != nil {
		ref.Section, ref.LastLine = section.At, e.sections().lastLine[section]
	}
	e.document.ContextRefs = append(e.document.ContextRefs, ref)
}

func (e *contextEntry) read(text string) {
	if e.State(text) != artifacts.Filled {
		return
	}
	for {
		label, rest, found := strings.Cut(text, "](")
		destination, after, closed := strings.Cut(rest, ")")
		if !found || !closed {
			break
		}
		open := max(strings.LastIndexByte(label, '['), 0)
		e.readWords(label[:open], false)
		if !e.readPath(strings.Trim(destination, "<>")) {
			e.readWords(label[open:], false)
		}
		text = after
	}
	e.readWords(text, true)
}

// readPath reads "sad.md#3-components", and reports whether that says all there is to say.
func (e *contextEntry) readPath(destination string) bool {
	name, anchor, _ := strings.Cut(destination, "#")
	if strings.Contains(name, "://") {
		e.inSAD = false
		return true
	}
	file := e.locate(name)
	for _, document := range e.index.Files {
		if file == "" && strings.EqualFold(path.Base(document.Path), name) {
			file = document.Path
		}
	}
	if e.inSAD = e.sections().files[file]; !e.inSAD {
		e.add(destination, nil, file == "" && name != "")
		return true
	}
	if decoded, err := url.PathUnescape(anchor); err == nil && anchor != "" {
		section := cmp.Or(e.sections().byAnchor[file+"#"+anchorKey(decoded)], e.sections().byTitle.Get(decoded))
		e.add(destination, section, section == nil)
	}
	return anchor != ""
}

var sectionSigns = strings.NewReplacer("–§", "–", "-§", "-", "§§", ",§", "§", ",§")

var documentWords = words.Between(words.DocBRD, words.DocADR)

// readWords reads "SAD §4.3 Issuer, §5" and "sad.md: Components". A title that matches nothing is missing only when
// it directly follows the name of the SAD, and is short enough to be a title.
func (e *contextEntry) readWords(text string, whole bool) {
	for part := range strings.FieldsFuncSeq(sectionSigns.Replace(text), func(r rune) bool { return r == ',' || r == ';' || r == '|' }) {
		part, named := e.cutDocument(part)
		if !e.inSAD || !words.HasWord(part) {
			continue
		}
		if !e.readSection(part) && named && whole && !strings.ContainsAny(part, "(—") && words.Count(part, 5) < 5 {
			e.add(part, nil, true)
		}
	}
}

// cutDocument takes a file's name, or a word such as SAD or PRD, from a part.
func (e *contextEntry) cutDocument(part string) (rest string, named bool) {
	if end := strings.Index(strings.ToLower(part), ".md"); end >= 0 && len(strings.ToLower(part)) == len(part) {
		start := strings.LastIndexAny(part[:end], " `\"'([*") + 1
		if quote := strings.IndexByte(part[:end], '`'); quote >= 0 {
			start = quote + 1
		}
		stop := end + strings.IndexAny(part[end:]+" ", " `\"')]*\n:")
		if e.readPath(part[start:stop]) {
			return "", true
		}
		return part[stop:], true
	}
	match := e.Opening(part, documentWords)
	if match.Concepts == (words.Set{}) || strings.Contains(part[:match.Start], "§") {
		return part, false
	}
	// A section may be called "Architecture" or "Testing".
	for found := range e.sections().byTitle.Find(part) {
		if found.Start == match.Start && found.End >= match.End && e.inSAD && !match.Concepts.Has(words.DocADR) {
			return part, false
		}
		break
	}
	e.inSAD = match.Concepts.Has(words.DocSAD)
	return part[match.End:], true
}

// cutNumber is cutSectionNumber after a word such as "section".
func (e *contextEntry) cutNumber(text string) (number, title string) {
	if match := e.Opening(text, words.Of(words.Section)); match.Concepts != (words.Set{}) {
		text = text[match.End:]
	}
	return cutSectionNumber(text)
}

func (e *contextEntry) readSection(part string) bool {
	number, title := e.cutNumber(words.Clean(part))
	numbered := e.sections().byNumber[number]
	found := number != "" && numbered != nil
	if found {
		e.add(part, numbered, false)
		e.readFurtherNumbers(part, number, title)
		return true
	}
	for name := range e.sections().byTitle.Find(title) {
		found = true
		e.add(part, name.Item, false)
	}
	if !found && (number != "" || strings.Contains(part, "§")) {
		e.add(part, nil, true)
		return true
	}
	return found
}

// readFurtherNumbers reads the "and 5" or "–5" after a section's number.
func (e *contextEntry) readFurtherNumbers(part, first, rest string) {
	rest = strings.TrimSpace(rest)
	match := e.Opening(rest, words.Of(words.And, words.Through))
	if isRangeEnd(rest) {
		match = words.Match{Concepts: words.Of(words.Through)}
	}
	if match.Concepts != (words.Set{}) && match.Start == 0 {
		if number, _ := e.cutNumber(rest[match.End:]); number != "" && number != first {
			section := e.sections().byNumber[number]
			if e.add(part, section, section == nil); section != nil && match.Concepts.Has(words.Through) {
				e.document.ContextRefs[len(e.document.ContextRefs)-1].Section = e.sections().byNumber[first].At
			}
		}
	}
}
