package outline

import (
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// commonFolders hold a sort of document, and so name no part of the product.
const commonFolders = "doc docs documentation spec specs requirements design architecture features tests testing"

// FolderOf names the part of a project that a file is about: "001-tickets" for docs/001-tickets/design/hld.md.
func FolderOf(file string) string {
	parts := slices.DeleteFunc(strings.Split(path.Dir(file), "/"), func(part string) bool {
		return part == "." || words.Among(strings.ToLower(part), commonFolders)
	})
	return strings.Join(parts, "/")
}

// WithScopes returns the language in which these kinds, too, start their numbers again in each folder.
func (l *Language) WithScopes(byFolder kinds.Set) *Language {
	scoped := *l
	scoped.byFolder = byFolder
	return &scoped
}

// ScopeOf returns what stands before the file's IDs of a kind: "001-tickets/", or "" where they are the project's.
func (f *File) ScopeOf(kind artifacts.Kind) string {
	name := ""
	switch scope := f.Language.Kinds.Of(kind).Scope; {
	case scope == schema.EachFile:
		name = path.Join(FolderOf(f.Path), strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)))
	case scope == schema.EachFolder || f.Language.byFolder.Has(kind):
		name = FolderOf(f.Path)
	}
	if name == "" {
		return ""
	}
	return name + "/"
}

// scoped puts the scope before the keys of the kinds that have one.
func (f *File) scoped(tokens []ids.Token) []ids.Token {
	for _, kind := range f.Language.Kinds.All {
		scope := f.ScopeOf(kind.ID)
		for n := 0; scope != "" && n < len(tokens); n++ {
			token := &tokens[n]
			if token.Kind != kind.ID || token.Is(ids.Wildcard) && strings.Count(token.Key, "-") < 2 {
				continue
			}
			token.Key = scope + token.Key
			if token.Last != "" {
				token.Last = scope + token.Last
			}
		}
	}
	return tokens
}
