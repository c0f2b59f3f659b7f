package define

import (
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var wholeFile = reading.Stated("whole-file", "A Feature spec or a decision record is one item, with the ID that its frontmatter, title, name or folder gives.")

// fileID is the ID that a whole file goes by. token is nil when only its path says so.
type fileID struct {
	key, spelling string
	at            artifacts.Position
	token         *ids.Token
}

// wholeFileKind returns the kind of which the file is one item, or nil.
func wholeFileKind(file *outline.File) *kinds.Kind {
	table := file.Language.Kinds
	switch {
	case file.IsADR:
		return table.Record
	case file.Is(table.Spec.Home):
		return table.Spec
	}
	return nil
}

// ownID returns the ID of the item that the file is, or of the Feature that a test document is about.
func ownID(file *outline.File) fileID {
	kind := wholeFileKind(file)
	if kind == nil && file.Is(artifacts.TestDocument) {
		kind = file.Language.Kinds.Spec
	}
	if kind == nil {
		return fileID{}
	}
	if id := idAtTop(file, kind); id.token != nil {
		return id
	}
	id := idInPath(file, kind)
	id.at = file.Root().Position()
	return id
}

var citingLabels = words.Of(words.Dependencies, words.Link, words.SeeAlso, words.Filler)

// idAtTop looks in the frontmatter, the title, and the labels under the title.
func idAtTop(file *outline.File, kind *kinds.Kind) fileID {
	headings := 0
	for node := range file.Root().Descendants() {
		if node.Is(records.Heading) {
			headings++
		}
		if headings > 1 {
			break
		}
		label := node.Meaning()
		namesTheFile := node.Is(records.Heading) || label.Is(words.ID) || label.Is(kind.Word) && !label.Plural.Has(kind.Word) && !label.Meets(citingLabels)
		if token := soleID(node, kind.ID); token != nil && namesTheFile {
			return fileID{token.Key, spell(file, token), node.Position(), token}
		}
	}
	return fileID{}
}

// idInPath looks in the file's name, and then in its folders.
func idInPath(file *outline.File, kind *kinds.Kind) fileID {
	for name := file.Path; name != "."; name = path.Dir(name) {
		base := strings.TrimSuffix(path.Base(name), path.Ext(file.Path))
		for _, token := range file.Language.IDs.Scan(base) {
			if token.Kind == kind.ID && !token.Is(ids.Wildcard|ids.Placeholder) {
				return fileID{key: token.Key, spelling: base[token.Start:token.End]}
			}
		}
		// In a folder of decisions or Features, 0007-queue.md is number 7. A longer number is a date.
		number := strings.TrimSuffix(base, strings.TrimLeft(base, "0123456789"))
		if name == file.Path && file.Is(kind.Home) && number != "" && len(number) < 5 {
			return fileID{key: kind.Prefixes[0] + "-" + words.Unpadded(number), spelling: kind.Name + "-" + number}
		}
	}
	return fileID{}
}

// defineWholeFiles defines the Feature of each Feature spec and the ADR of each decision record.
func (x *Index) defineWholeFiles() {
	for _, f := range x.Files {
		kind, id := wholeFileKind(f.File), f.gathered.own
		switch {
		case kind == nil || !wholeFile.On():
		case x.byKey.Get(id.key) != nil:
			f.markDuplicate(f.Root(), x.byKey.Get(id.key))
		case id.key != "" || kind.IsSpec():
			x.defineWholeFile(f, kind, id)
		}
	}
}

func (x *Index) defineWholeFile(f *File, kind *kinds.Kind, id fileID) {
	d := x.addAt(f, f.Root(), kind, fileTitle(f.File), wholeFile)
	d.ID, d.key, d.Token, d.At = id.spelling, id.key, id.token, id.at
	if id.key != "" {
		x.register(d)
	}
	if kind.IsSpec() {
		f.Spec = &d.Item
	}
}
