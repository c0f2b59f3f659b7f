// Package roles is the fifth stage of reading: labels and sections get their roles from the table of words,
// and the document its status. Read runs the first five stages on one file.
package roles

import (
	"errors"
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Language is what the project's configuration lets the reader know.
type Language struct {
	*words.Vocabulary
	IDs *ids.Scanner
}

// File is a document's records with their roles.
type File struct {
	*records.Tree
	Language
	// Documents has one entry for each artifact that the file is, earliest first.
	Documents []*artifacts.Document
	// Title is the node of the heading that names the document, or None.
	Title int32
	roles []role
}

type role struct {
	meaning *words.Meaning
	place   *Place
}

// Place is what the sections around a node are about.
type Place struct {
	// Set holds the concepts of every section around the node.
	words.Set
	// Near holds those of the innermost section that names a kind or only cites.
	Near words.Set
	// InRecord is true under a record that an ID leads.
	InRecord bool
	// Mixed is true when the heading behind Near has other words too, as "Reporting and metrics" has.
	Mixed bool
}

// Reader reads files on one goroutine, and remembers the labels that it has seen.
type Reader struct {
	Language
	meanings map[string]*words.Meaning
}

// NewReader makes a reader.
func NewReader(language Language) *Reader { return &Reader{language, map[string]*words.Meaning{}} }

// Read parses the text of documents that are one file, and sets their status and problems. A file that cannot be read
// gives an empty tree.
func (r *Reader) Read(documents ...*artifacts.Document) *File {
	first := documents[0]
	page, err := blocks.Parse(first.Path, first.Text)
	if err != nil {
		page, _ = blocks.Parse(first.Path, "")
	}
	file := &File{Tree: records.Build(page, r.IDs.Scan(page.Text), r.Vocabulary), Language: r.Language, Documents: documents}
	r.assign(file)
	if err == nil {
		first.Status, first.StatusAt, err = file.status()
	}
	if problem, ok := errors.AsType[*artifacts.Problem](err); ok && first.Failure == nil {
		first.Failure = problem
	}
	first.Hidden = page.Hidden
	for _, other := range documents[1:] {
		other.Status, other.StatusAt, other.Failure = first.Status, first.StatusAt, first.Failure
	}
	return file
}

var (
	noMeaning = &words.Meaning{}
	nowhere   = &Place{}
)

func (r *Reader) meaning(label string) *words.Meaning {
	meaning := r.meanings[label]
	if meaning == nil {
		found := r.Mean(label, labelWords)
		meaning = &found
		r.meanings[label] = meaning
	}
	return meaning
}

func (r *Reader) assign(f *File) {
	f.Title = f.findTitle()
	f.roles = make([]role, len(f.Nodes))
	f.roles[0] = role{noMeaning, nowhere}
	for n := int32(1); int(n) < len(f.Nodes); n++ {
		node := &f.Nodes[n]
		own := role{noMeaning, f.roles[node.Parent].place}
		switch {
		case node.Form == records.Table:
			own.meaning = r.tableMeaning(f, node.Table)
		case n == f.Title && r.meaning(f.Label(n)).Has(words.Changelog) && strings.Contains(strings.ToLower(path.Base(f.Path)), "change"):
			own.meaning = changelog
		case !node.Label.Empty() && node.Form != records.Fence && n != f.Title:
			own.meaning = r.meaning(f.Label(n))
		}
		f.roles[n] = own
		f.roles[n].place = f.placeUnder(n)
	}
}

var changelog = &words.Meaning{Set: words.Of(words.Changelog)}

// tableMeaning knows a changelog by its columns, wherever it stands.
func (r *Reader) tableMeaning(f *File, table *blocks.Table) *words.Meaning {
	if len(table.Header) > 2 {
		first, second := r.meaning(f.Of(table.Header[0])), r.meaning(f.Of(table.Header[1]))
		if first.Is(words.Version) && (second.Has(words.Date) || second.Has(words.Meta)) || first.Is(words.Date) && second.Is(words.Version) {
			return changelog
		}
	}
	return noMeaning
}

// findTitle returns the first heading, when no other is of its level or it names a kind of document.
func (f *File) findTitle() int32 {
	title := int32(records.None)
	for n := range f.Children(0) {
		switch {
		case f.Nodes[n].Form != records.Heading:
		case title == records.None:
			title = n
		default:
			meaning := f.Mean(f.Label(title), words.Between(words.DocBRD, words.DocMatrix))
			if f.Nodes[title].Level > 1 || meaning.Set == (words.Set{}) {
				return records.None
			}
			return title
		}
	}
	if title != records.None && f.Nodes[title].Level > 1 {
		return records.None
	}
	return title
}

var (
	nearWords = KindWords.With(Citing)
	// These say something of a section only when they are its whole heading: "Order history" is no changelog.
	wholeHeadingWords = words.Of(words.Changelog, words.Deferred)
)

// placeUnder returns the place of the node and of what stands under it.
func (f *File) placeUnder(n int32) *Place {
	node, meaning, above := &f.Nodes[n], f.roles[n].meaning, f.roles[n].place
	if node.Lead != records.None && node.Form != records.Cell && n != f.Title && !above.InRecord && f.HasChildren(n) && f.Tokens[node.Lead].Single() {
		return &Place{above.Set, above.Near, true, above.Mixed}
	}
	if f.resumesNumbering(n) {
		above = nowhere
	}
	concepts := meaning.Both(sectionWords)
	if concepts == (words.Set{}) || node.Form != records.Heading && (node.Form == records.Cell || !node.Text.Empty() || !f.HasChildren(n)) {
		return above
	}
	place := &Place{Near: above.Near, InRecord: above.InRecord, Mixed: above.Mixed}
	for concept := words.Objectives; concept <= words.Security; concept++ {
		if concepts.Has(concept) && (!wholeHeadingWords.Has(concept) || f.namesWholly(n, concept)) {
			place.Set = place.With(words.Of(concept))
		}
	}
	if meaning.Is(words.ContextAlone) && node.Form == records.Heading && !above.InRecord {
		place.Set = place.With(words.Of(words.Context))
	}
	if place.Meets(nearWords) {
		place.Near, place.Mixed = place.Set, meaning.Rest > 0
	}
	place.Set = place.With(above.Set)
	return place
}

// resumesNumbering is true of "## 3. Quality" under a stray "# Glossary": it is a main section, whatever its level says.
func (f *File) resumesNumbering(n int32) bool {
	node := &f.Nodes[n]
	if parent := &f.Nodes[node.Parent]; node.Form != records.Heading || parent.Form != records.Heading || parent.Level != 1 || !f.Meaning(node.Parent).Meets(Citing) {
		return false
	}
	return !node.Label.Empty() && words.IsDigit(f.Label(n)[0]) && !words.IsDigit(f.Label(node.Parent)[0])
}

func (f *File) namesWholly(n int32, concept words.Concept) bool {
	meaning, label := f.Meaning(n), strings.ToLower(f.Label(n))
	if concept == words.Deferred {
		return meaning.Rest == 0 || f.Opens(strings.TrimLeft(label, "0123456789. "), words.Of(concept)).Has(concept) && meaning.Rest == 1
	}
	// A product may have a history of its own among its requirements.
	if above := f.roles[n].place; above.Meets(words.Of(words.Functional, words.Modules, words.Screens, words.Components)) && !above.InRecord {
		return false
	}
	return meaning.Rest == 0 && !meaning.Meets(KindWords) || strings.Contains(label, "change") || strings.Contains(label, "revision")
}

// Meaning returns what the node's label says.
func (f *File) Meaning(n int32) *words.Meaning { return f.roles[n].meaning }

// Place returns what the node's sections, and the node itself if it is one, are about.
func (f *File) Place(n int32) *Place { return f.roles[n].place }

// As returns the file's document for an artifact, or nil.
func (f *File) As(artifact artifacts.Artifact) *artifacts.Document {
	for _, document := range f.Documents {
		if document.Artifact == artifact {
			return document
		}
	}
	return nil
}

// Is reports whether the file is that artifact.
func (f *File) Is(artifact artifacts.Artifact) bool { return f.As(artifact) != nil }

// Stage is the earliest artifact that the file is.
func (f *File) Stage() artifacts.Artifact { return f.Documents[0].Artifact }

var blankWords = words.Of(words.NotApplicable, words.Unfilled, words.No)

// State tells a value from N/A and from the ways of giving none.
func (l Language) State(value string) artifacts.FieldState {
	match := l.Opening(value, blankWords)
	trimmed := strings.Trim(value, " *_`\"'.-\n")
	switch {
	case match.Start == match.End:
		return artifacts.Blank
	case match.Concepts.Has(words.NotApplicable):
		return artifacts.NotApplicable
	case match.Concepts.Has(words.Unfilled) && (words.Count(value[match.End:], 5) < 5 || match.End-match.Start <= 4),
		match.Concepts.Has(words.No) && !words.HasWord(value[match.End:]),
		strings.HasPrefix(trimmed, "[") && strings.Index(trimmed, "]") == len(trimmed)-1 && !strings.ContainsAny(trimmed, "0123456789,/.\""),
		strings.HasPrefix(trimmed, "{") && strings.HasSuffix(trimmed, "}"),
		strings.HasPrefix(trimmed, "<") && strings.HasSuffix(trimmed, ">") && words.TagName(trimmed) == "" && !strings.Contains(trimmed, "://"):
		return artifacts.Blank
	}
	return artifacts.Filled
}
