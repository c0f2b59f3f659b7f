package discover

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// UnreadIncludes returns the files that the documents include, and that are not read themselves.
func (l *Listing) UnreadIncludes(fsys fs.FS, excluded []artifacts.Entry, documents []*outline.File) (all []artifacts.Omission) {
	// settled holds the files that are read, or have been reported.
	settled := make(map[string]bool, len(documents))
	for _, document := range documents {
		settled[document.Path] = true
	}
	includes := make([][]include, len(documents))
	parallel.Each(len(documents), func(_, n int) { includes[n] = findIncludes(documents[n].Source) })
	for n, document := range documents {
		for _, included := range includes[n] {
			for _, file := range l.resolve(fsys, document.Path, included.target) {
				if settled[file] || isExcluded(excluded, file) {
					continue
				}
				settled[file] = true
				all = append(all, artifacts.Omission{
					Name: file, At: artifacts.Position{File: document.Path, Line: included.line}, Artifacts: document.Artifacts,
					Observed: "the " + document.Stage().String() + " includes it, and it was not read",
					Fix:      "name it, with the other files of the " + document.Stage().String() + ", under audit.documents." + document.Stage().Key() + orExclude,
				})
			}
		}
	}
	return all
}

// resolve returns the files that a target stands for, or the target itself where there is none. An image or code is no file
// of the chain.
func (l *Listing) resolve(fsys fs.FS, document, target string) []string {
	name, _, _ := strings.Cut(strings.ReplaceAll(target, `\`, "/"), "#")
	isURL := strings.Contains(name, "://")
	if !isURL {
		name, _, _ = strings.Cut(name, ":") // What follows is a section or a range of lines.
	}
	switch extension := strings.ToLower(path.Ext(name)); {
	case name == "":
		return nil
	case isNamedLikeFolder(name) && !isURL:
		name += ".md"
	case !IsMarkdown(name) && !words.Among(extension, ".txt .rst .adoc .qmd .inc .csv"):
		return nil
	}
	name = strings.TrimLeft(name, "/@")
	// Each tool starts from a folder of its own: that of the document, of the site, or of the site's includes.
	for folder := path.Dir(document); !isURL; folder = path.Dir(folder) {
		for _, candidate := range [...]string{path.Join(folder, name), path.Join(folder, "_includes", name)} {
			if files := filesAt(fsys, candidate); len(files) > 0 {
				return files
			}
		}
		if folder == "." {
			break
		}
	}
	// Obsidian finds a note by its name alone.
	n := slices.IndexFunc(l.markdown, func(file markdownFile) bool {
		return strings.HasSuffix(strings.ToLower("/"+file.path), strings.ToLower("/"+name))
	})
	if n >= 0 {
		return []string{l.markdown[n].path}
	}
	return []string{strings.TrimPrefix(name, "./")}
}

func filesAt(fsys fs.FS, pattern string) []string {
	if info, err := fs.Stat(fsys, pattern); err == nil && !info.IsDir() {
		return []string{pattern}
	} else if !strings.Contains(pattern, "*") {
		return nil
	}
	files, _ := doublestar.Glob(fsys, pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow()) // A bad pattern matches nothing.
	return files
}
