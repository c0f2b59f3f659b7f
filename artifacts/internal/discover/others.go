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

// A free-form project may keep its requirements in a file of any name. These bound the look for one.
const (
	mostOthers   = 200
	largestOther = 1 << 20
)

// Clone returns a listing that Sources can be asked of again.
func (l *Listing) Clone() *Listing {
	clone := *l
	clone.Templates, clone.Omissions, clone.aside = slices.Clone(l.Templates), slices.Clone(l.Omissions), slices.Clone(l.aside)
	return &clone
}

// Others opens the Markdown files, in the root or among documents, that are neither sources nor plainly no artifacts.
func (l *Listing) Others(fsys fs.FS, language *outline.Language, sources []*Source) (others []*Source) {
	isSource := map[string]bool{}
	for _, source := range sources {
		isSource[source.Path] = true
	}
	for _, file := range l.markdown {
		isAmongDocuments := path.Dir(file.path) == "." || isBelow(file.path, isNamedForDocuments)
		if len(others) == mostOthers || isSource[file.path] || isSource[file.real] || file.ignored || !isAmongDocuments || (classifier{language}).byName(file.path).foundBy != "" {
			continue
		}
		source := newSource(file.path, artifacts.NoArtifact, "heading")
		saved, err := decode.ReadRegular(fsys, file.path, largestOther)
		if source.Saved = saved; err == nil && !readHead(saved).isPrompt {
			others = append(others, source)
		}
	}
	return others
}

// SortSources puts files in the order of the chain.
func SortSources(sources []*Source) {
	slices.SortFunc(sources, func(a, b *Source) int { return cmp.Or(cmp.Compare(a.Stage(), b.Stage()), cmp.Compare(a.Path, b.Path)) })
}
