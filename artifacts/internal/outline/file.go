// Package outline is the fifth stage of reading: labels and sections get their meaning from the table of words, and
// the document its status. Read runs the first five stages on one file. Later stages see the file through Node.
package outline

import (
	"errors"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/markup"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Identity is what a file is, as discovery or the configuration says.
type Identity struct {
	Path string
	// Artifacts has one entry for each artifact that the file is, earliest first.
	Artifacts []artifacts.Artifact
	IsADR     bool
}

// Is reports whether the file is that artifact.
func (i *Identity) Is(artifact artifacts.Artifact) bool {
	return slices.Contains(i.Artifacts, artifact)
}

// MayDefine says which documents can define a kind: its own, an earlier BRD or PRD, and the PRD for the BRD's kinds.
// A kind that has one other artifact is defined only there, at home, and beside its owners.
func (i *Identity) MayDefine(kind *kinds.Kind) bool {
	switch {
	case i.Is(kind.Home):
		return true
	case kind.AlsoIn != artifacts.NoArtifact:
		return i.Is(kind.AlsoIn) || slices.ContainsFunc(kind.Owners, func(owner *kinds.Kind) bool { return i.Is(owner.Home) })
	}
	return i.Stage() <= artifacts.PRD
}

// Stage is the earliest artifact that the file is.
func (i *Identity) Stage() artifacts.Artifact { return i.Artifacts[0] }

// LastStage is the latest artifact that the file is.
func (i *Identity) LastStage() artifacts.Artifact { return i.Artifacts[len(i.Artifacts)-1] }

// File is a document's records with their meanings. It is never changed after Read.
type File struct {
	Identity
	Language *Language
	// Source is the decoded file. Text has the same lines, without comments, markup and guidance, and is what offsets point into.
	Source, Text string
	Status       artifacts.Status
	StatusAt     artifacts.Position
	// Failure says why the file could not be read. Hidden lists text that hides items.
	Failure *artifacts.Problem
	Hidden  []artifacts.Problem

	tree     *records.Tree
	offsets  *decode.Offsets
	roles    []role
	title    int32
	guidance []guidance
}

// Reader reads files on one goroutine, and remembers the labels and places that it has seen.
type Reader struct {
	language *Language
	meanings map[string]*words.Meaning
	places   map[Place]*Place
}

// NewReader makes a reader.
func NewReader(language *Language) *Reader {
	return &Reader{language, map[string]*words.Meaning{}, map[Place]*Place{}}
}

// Read parses a file as it was saved, without its guidance. One that cannot be read has a Failure and no records.
func (r *Reader) Read(identity Identity, saved []byte) *File {
	f := r.readAsWritten(identity, saved)
	// Lenses and scan reports quote their templates on purpose.
	if !f.Is(artifacts.NoArtifact) {
		f.guidance = f.findGuidance()
	}
	if len(f.guidance) > 0 {
		// The text around guidance must nest as if that had been deleted, so it is parsed again.
		hidden := f.Hidden
		r.parse(f, withoutGuidance(f.Text, f.guidance))
		f.Hidden = hidden
	}
	if f.Failure == nil {
		f.Failure = f.readStatus()
	}
	return f
}

func (r *Reader) readAsWritten(identity Identity, saved []byte) *File {
	decoded := decode.Map(saved)
	text := markup.Plain(decoded)
	f := &File{Identity: identity, Language: r.language, Source: decoded.Text, offsets: text.Offsets}
	if strings.Contains(f.Source, "\x00") {
		f.Source, text.Text, f.Failure = "", "", &artifacts.Problem{At: artifacts.Position{File: f.Path}, Observed: "is not a text file", Fix: "save it as Markdown in UTF-8"}
	}
	r.parse(f, text.Text)
	return f
}

func (r *Reader) parse(f *File, text string) {
	page, err := blocks.Parse(f.Path, text)
	if err != nil {
		f.Failure, _ = errors.AsType[*artifacts.Problem](err)
		page, _ = blocks.Parse(f.Path, "")
	}
	f.Text, f.Hidden = page.Text, page.Hidden
	f.tree = records.Build(page, f.scoped(r.language.IDs.Scan(page.Text)), r.language.Vocabulary)
	r.assignRoles(f)
}

// Root is the node that holds all the others.
func (f *File) Root() Node { return Node{f, 0} }

// Size is the number of nodes, so that a slice of that length can be indexed by Node.Index.
func (f *File) Size() int { return len(f.tree.Nodes) }

// IDs returns every token of the file, those that stand in no node included.
func (f *File) IDs() []ids.Token { return f.tree.Tokens }

// Spelling returns a token as written.
func (f *File) Spelling(token *ids.Token) string { return f.Text[token.Start:token.End] }

// BoldAround returns the text in bold that holds a token, or "".
func (f *File) BoldAround(token *ids.Token) string { return f.tree.BoldAround(token) }

// FullSpelling is Spelling, and gives shorthand such as the 002 of "FR-001/002" its stem back.
func (f *File) FullSpelling(token *ids.Token) string {
	if token.Is(ids.Short) {
		stem, _ := ids.Split(token.Key)
		return stem + f.Spelling(token)
	}
	return f.Spelling(token)
}

// Between returns the text from one offset to another, or "" when they are out of order.
func (f *File) Between(start, end int32) string { return f.Text[start:max(start, end)] }

// At returns the position of an offset.
func (f *File) At(offset int32) artifacts.Position { return f.tree.At(offset) }

// Range returns where a run of Text stands in the file as it was saved.
func (f *File) Range(start, end int32) artifacts.Range {
	start, end = f.offsets.Saved(start, end)
	return artifacts.Range{Start: start, End: end}
}
