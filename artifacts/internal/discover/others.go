package discover

import (
	"cmp"
	"io/fs"
	"path"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
)

// Clone returns a listing that Sources can be asked of again.
func (l *Listing) Clone() *Listing {
	clone := *l
	clone.Templates, clone.Omissions, clone.aside = slices.Clone(l.Templates), slices.Clone(l.Omissions), slices.Clone(l.aside)
	return &clone
}

// Others opens the Markdown files, in the root or among documents, that are neither sources nor plainly no artifacts.
// A free-form project may keep its requirements in any of them, so one that cannot be read joins the Omissions.
func (l *Listing) Others(fsys fs.FS, language *outline.Language, sources []*Source) (others []*Source) {
	isSource := map[string]bool{}
	for _, source := range sources {
		isSource[source.Path] = true
	}
	for _, file := range l.markdown {
		isAmongDocuments := path.Dir(file.path) == "." || isBelow(file.path, isNamedForDocuments)
		if isSource[file.path] || isSource[file.real] || file.ignored || !isAmongDocuments || (classifier{language}).byName(file.path).foundBy != "" {
			continue
		}
		source := newSource(file.path, artifacts.NoArtifact, "heading")
		source.load(fsys, decode.ReadRegular)
		switch {
		case source.Failure != nil:
			l.noteUnreadable(source)
		case !readHead(source.Saved).isPrompt:
			others = append(others, source)
		}
	}
	return others
}

// noteUnreadable leaves out a file whose very top could not be read, since Sources has accounted for that one.
func (l *Listing) noteUnreadable(source *Source) {
	if !slices.ContainsFunc(l.aside, func(left aside) bool { return left.path == source.Path }) {
		l.Omissions = append(l.Omissions, artifacts.Omission{
			Name: source.Path, At: source.Failure.At, Observed: "it " + source.Failure.Observed, Fix: source.Failure.Fix + orExclude,
		})
	}
}

// SortSources puts files in the order of the chain.
func SortSources(sources []*Source) {
	slices.SortFunc(sources, func(a, b *Source) int { return cmp.Or(cmp.Compare(a.Stage(), b.Stage()), cmp.Compare(a.Path, b.Path)) })
}
