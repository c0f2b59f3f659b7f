package kit

import (
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

// Found returns the first path that is the sign, or "".
func (s Sign) Found(fsys fs.FS) string {
	if names := glob(fsys, s.Path); len(names) > 0 {
		return names[0]
	}
	return ""
}

// MayBeMet is false when no text has a heading that the sign asks for.
func (s Sign) MayBeMet(texts iter.Seq[string]) bool {
	if len(s.Heading) == 0 {
		return true
	}
	for text := range texts {
		for line := range strings.Lines(text) {
			isHeading := strings.HasPrefix(strings.TrimLeft(line, " "), "#")
			if isHeading && slices.ContainsFunc(s.Heading, func(word string) bool { return strings.Contains(strings.ToLower(line), word) }) {
				return true
			}
		}
	}
	return false
}

// IsMet reports whether a project has items that bear the sign out. A kit that is only installed must not hide the
// documents that the project does have.
func (s Sign) IsMet(project *artifacts.Project) bool {
	has := func(test func(*artifacts.Item) bool) bool { return slices.ContainsFunc(project.Items, test) }
	for _, name := range s.Needs {
		if !has(func(item *artifacts.Item) bool { return item.KindName() == name }) {
			return false
		}
	}
	return has(func(item *artifacts.Item) bool {
		return item.ID != "" && (s.Root || len(s.Needs) > 0 || item.Document.Artifact == artifacts.PRD)
	})
}

// RootSign returns a path at the top of fsys that only the root of a project of the kit has, or "".
func (k *Kit) RootSign(fsys fs.FS) string {
	for _, sign := range k.Signs {
		if !sign.Root {
			continue
		}
		if found := sign.Found(fsys); found != "" {
			return found
		}
	}
	return ""
}

// IsRoot reports whether a folder is the root of a project of some kit.
func IsRoot(fsys fs.FS, folder string) bool {
	below, err := fs.Sub(fsys, folder)
	// Some projects keep the kit's output among their documents.
	return err == nil && path.Base(folder) != "docs" && slices.ContainsFunc(All(), func(k *Kit) bool { return k.RootSign(below) != "" })
}

// Folders lists the folders that are searched for the kit's documents, beside the top.
func (k *Kit) Folders(fsys fs.FS) (folders []string) {
	for _, pattern := range k.Within {
		folders = append(folders, glob(fsys, pattern)...)
	}
	return append(folders, k.NamedFolders(fsys)...)
}

// NamedFolders lists those of the Folders that the kit's own settings name.
func (k *Kit) NamedFolders(fsys fs.FS) (folders []string) {
	for _, named := range k.NamedIn {
		if named.Folder == nil {
			continue
		}
		for _, name := range glob(fsys, named.File) {
			k.mustCompile()
			text, _ := decode.ReadFile(fsys, name, decode.DocumentLimit) // Without it, the usual folders are searched.
			for _, match := range named.Folder.FindAllStringSubmatch(decode.Text(text), -1) {
				if folder := path.Clean(match[len(match)-1]); fs.ValidPath(folder) && folder != "." {
					folders = append(folders, folder)
				}
			}
		}
	}
	return folders
}

// Ignores reports whether a file, or all in a folder, is none of the kit's documents.
func (k *Kit) Ignores(name string) bool { return firstMatch(k.Ignore, strings.ToLower(name)) >= 0 }

// Choose returns the files of an artifact, in the order of the kit's patterns.
func (k *Kit) Choose(names []string, artifact artifacts.Artifact) []string {
	patterns := k.Paths[artifact.Key()]
	byPattern := make([][]string, len(patterns))
	for _, name := range names {
		if n := firstMatch(patterns, strings.ToLower(name)); n >= 0 {
			byPattern[n] = append(byPattern[n], name)
		}
	}
	return slices.Concat(byPattern...)
}

func firstMatch(patterns []string, name string) int {
	return slices.IndexFunc(patterns, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, name) })
}

func glob(fsys fs.FS, pattern string) []string {
	names, _ := doublestar.Glob(fsys, pattern, doublestar.WithNoFollow()) // The walk of the project has reported a folder that cannot be listed.
	slices.Sort(names)
	return names
}

// mustCompile cannot fail for a team's kit, which was compiled when it was parsed.
func (k *Kit) mustCompile() {
	if err := k.compiled(); err != nil {
		panic("the built-in kit " + k.Name + ": " + err.Error())
	}
}
