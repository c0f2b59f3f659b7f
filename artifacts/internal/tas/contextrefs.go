package tas

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// ReadContextRefs gives a Feature spec what its Context Refs point at. locate finds a file that a document names.
func ReadContextRefs(f *define.Finder, sections func() *Sections, locate func(document, name string) string) {
	f.Root().Walk(func(node outline.Node) bool {
		text := contextRefsIn(node)
		if text == "" {
			return false
		}
		entry := contextEntry{Finder: f, sections: sections(), locate: locate, at: node.Position(), inSAD: true}
		for line := range strings.Lines(strings.ReplaceAll(text, "<br", "\n<br")) {
			entry.read(line)
			if node.Is(records.Key) {
				entry.at.Line++
			}
		}
		return node.Is(records.Row)
	})
}

// contextRefsIn returns the value of a Context Refs field, or a line or row of that section.
func contextRefsIn(node outline.Node) string {
	switch {
	case node.Is(records.Heading):
		return ""
	case node.Meaning().Has(words.ContextRefs):
		return node.Value()
	case !node.Place().Has(words.ContextRefs), node.Meaning().Has(words.Note):
		return ""
	case node.Is(records.Row):
		return node.Whole()
	}
	return node.Line()
}

// contextEntry reads one list item of Context Refs. It may name several documents and sections.
type contextEntry struct {
	*define.Finder
	sections *Sections
	locate   func(document, name string) string
	at       artifacts.Position
	// inSAD is true until the entry names another document.
	inSAD bool
	// unknown is the part before this one, if that named nothing that we know.
	unknown string
}

func (e *contextEntry) add(text string, section *artifacts.Item, missing bool) *artifacts.ContextRef {
	ref := artifacts.ContextRef{Text: strings.Trim(words.Excerpt(text), ` -"'[]|`), At: e.at, Missing: missing}
	if section != nil {
		ref.Section, ref.LastLine = section.At, e.sections.lastLine[section]
	}
	document := e.Documents[0]
	document.ContextRefs = append(document.ContextRefs, ref)
	return &document.ContextRefs[len(document.ContextRefs)-1]
}

func (e *contextEntry) read(text string) {
	if !e.Language.Filled(text) {
		return
	}
	for {
		label, rest, _ := strings.Cut(text, "](")
		destination, after, isLink := strings.Cut(rest, ")")
		if !isLink {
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
func (e *contextEntry) readPath(destination string) (complete bool) {
	name, anchor, _ := strings.Cut(destination, "#")
	if strings.Contains(name, "://") {
		e.inSAD = false
		return true
	}
	file := e.fileNamed(name)
	e.inSAD = e.sections.files[file]
	switch {
	case !e.inSAD:
		e.add(destination, nil, file == "" && name != "")
	case anchor == "":
		return false
	default:
		if decoded, err := url.PathUnescape(anchor); err == nil {
			anchor = decoded
		}
		section := cmp.Or(e.sections.byAnchor[anchorKey(file, anchor)], e.sections.byTitle.Get(anchor))
		e.add(destination, section, section == nil)
	}
	return true
}

// fileNamed also finds a document of the chain by its bare name.
func (e *contextEntry) fileNamed(name string) string {
	if file := e.locate(e.Path, name); file != "" {
		return file
	}
	for _, document := range e.Index.Files {
		if strings.EqualFold(path.Base(document.Path), name) {
			return document.Path
		}
	}
	return ""
}

// readWords reads "SAD §4.3 Issuer, §5" and "sad.md: Components". A title that matches nothing is missing only when
// it directly follows the name of the SAD, and is short enough to be a title.
func (e *contextEntry) readWords(text string, outsideLinks bool) {
	parts := e.partsOf(text)
	for n, part := range parts {
		e.takeDocumentAfterNumbers(parts[n:])
		e.readPart(part, outsideLinks)
		if n+1 < len(parts) && e.isNumbered(parts[n+1]) {
			e.takeDocumentAtEnd(part)
		}
	}
}

func (e *contextEntry) readPart(part string, outsideLinks bool) {
	part, named := e.cutDocument(part)
	if !words.HasWord(part) {
		return
	}
	isOfOther := !named && e.isNameOfDocument(e.unknown) && e.isOnlyNumber(part)
	if !e.inSAD || isOfOther || e.readSection(part) {
		e.unknown = ""
		return
	}
	if e.unknown = ""; !named && !strings.ContainsAny(part, "()") {
		e.unknown = words.Excerpt(part)
	}
	isTitle := !strings.ContainsAny(part, "(—") && words.Count(part, 5) < 5
	if named && outsideLinks && isTitle {
		e.add(part, nil, true)
	} else if e.hasNumberOfSection(part) {
		e.add(part, nil, false).Unread = true
	}
}

func (e *contextEntry) isOnlyNumber(part string) bool {
	_, title := e.cutNumber(words.Clean(part))
	return !words.HasWord(title)
}

// isNameOfDocument is true of "Privacy notice", "GDPR" and "Quy chế cho mượn".
func (e *contextEntry) isNameOfDocument(name string) bool {
	folded := words.Fold(name)
	isPaper := words.Among(folded[strings.LastIndexByte(folded, ' ')+1:], "notice handbook manual guide guidelines agreement act regulation regulations law terms charter")
	for _, opening := range [...]string{"quy chế", "nghị định", "thông tư", "thông báo", "sổ tay", "điều lệ", "luật "} {
		isPaper = isPaper || strings.HasPrefix(folded, opening)
	}
	return isPaper || e.Language.Starts(name, words.Standard) && words.Count(name, 3) < 3
}

// cutDocument takes a file's name, or a word such as SAD or PRD, from a part.
func (e *contextEntry) cutDocument(part string) (rest string, named bool) {
	if end := max(strings.Index(part, ".md"), strings.Index(part, ".MD")); end >= 0 {
		return e.cutPath(part, end), true
	}
	match := e.Language.Opening(part, words.Documents)
	if match.Concepts.Empty() || strings.Contains(part[:match.Start], "§") || e.isTitleOfSection(part, match) {
		return part, false
	}
	e.inSAD = match.Concepts.Has(words.DocSAD)
	rest = part[match.End:]
	// The name may go on: "Software Architecture Document".
	if start, end := words.NextWord(rest, 0); words.Among(strings.ToLower(rest[start:end]), "document doc specification spec description") {
		rest = rest[end:]
	}
	return rest, true
}

func (e *contextEntry) cutPath(part string, extension int) (rest string) {
	start := strings.LastIndexAny(part[:extension], " `\"'([*") + 1
	if quote := strings.IndexByte(part[:extension], '`'); quote >= 0 {
		start = quote + 1
	}
	end := extension + strings.IndexAny(part[extension:]+" ", " `\"')]*\n:")
	if e.readPath(part[start:end]) {
		return ""
	}
	return part[end:]
}

// isTitleOfSection is true when the SAD has a section that is called "Architecture" or "Testing".
func (e *contextEntry) isTitleOfSection(part string, document words.Match) bool {
	if !e.inSAD || document.Concepts.Has(words.DocADR) {
		return false
	}
	for found := range e.sections.byTitle.Find(part) {
		return found.Start == document.Start && found.End >= document.End
	}
	return false
}

// cutNumber is cutSectionNumber after a word such as "section".
func (e *contextEntry) cutNumber(text string) (number, title string) {
	if match := e.Language.Opening(text, words.Of(words.Section)); !match.Concepts.Empty() {
		text = text[match.End:]
	}
	return cutSectionNumber(text)
}

func (e *contextEntry) readSection(part string) (isSection bool) {
	number, title := e.cutNumber(words.Clean(part))
	if numbered := e.sections.byNumber[number]; number != "" && numbered != nil {
		e.add(part, numbered, false)
		e.readFurtherNumber(part, numbered, title)
		return true
	}
	for name := range e.sections.byTitle.Find(title) {
		isSection = true
		e.add(part, name.Item, false)
	}
	if !isSection && (number != "" || strings.Contains(part, "§")) {
		e.add(part, nil, true).After = e.unknown
		return true
	}
	return isSection
}

// readFurtherNumber reads the "and 5" or "–5" after a section's number.
func (e *contextEntry) readFurtherNumber(part string, first *artifacts.Item, rest string) {
	rest = strings.TrimSpace(rest)
	joiner := e.Language.Opening(rest, words.Of(words.And, words.Through))
	if isRangeEnd(rest) {
		joiner = words.Match{Concepts: words.Of(words.Through)}
	}
	if joiner.Concepts.Empty() || joiner.Start > 0 {
		return
	}
	number, _ := e.cutNumber(rest[joiner.End:])
	if number == "" {
		return
	}
	section := e.sections.byNumber[number]
	ref := e.add(part, section, section == nil)
	if section != nil && joiner.Concepts.Has(words.Through) {
		ref.Section = first.At
	}
}
