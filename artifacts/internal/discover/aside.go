package discover

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

const (
	mostTemplates = 500
	// mostFoldersAside bounds the look into one folder that holds no artifacts, which may be a build's output.
	mostFoldersAside = 200
)

// dependencyTrees hold the files of others, and are never looked into.
const dependencyTrees = ".git .hg .svn node_modules bower_components vendor .venv venv site-packages __pycache__ .tox .terraform .gradle .yarn .pnpm-store"

func folderName(folder string) string {
	return strings.TrimLeft(strings.ToLower(path.Base(folder)), "_0123456789- ")
}

func isDependencyTree(folder string) bool { return words.Among(folderName(folder), dependencyTrees) }

func isTemplateFolder(folder string) bool {
	return words.Among(folderName(folder), "template templates .templates")
}

// isBelow reports whether any folder above a path is of some sort.
func isBelow(name string, isOfSort func(folder string) bool) bool {
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if isOfSort(folder) {
			return true
		}
	}
	return false
}

// markdownBelow lists the Markdown files of a folder that the walk leaves out, nearest first. It follows no link.
func markdownBelow(fsys fs.FS, top string) (files []string) {
	folders := []string{top}
	for n := 0; n < min(len(folders), mostFoldersAside); n++ {
		entries, _ := fs.ReadDir(fsys, folders[n]) // No gate relies on it.
		for _, entry := range entries {
			switch name := join(folders[n], entry.Name()); {
			case entry.IsDir() && !isDependencyTree(name):
				folders = append(folders, name)
			case entry.Type().IsRegular() && IsMarkdown(name):
				files = append(files, name)
			}
		}
	}
	return files
}

// setAside notes what lies in a folder that is not searched for artifacts.
func (w *walker) setAside(dir markdownFile) {
	if isDependencyTree(dir.path) {
		return
	}
	for _, file := range markdownBelow(w.fsys, dir.path) {
		if isBelow(file, isTemplateFolder) {
			w.Templates = append(w.Templates, file)
		}
	}
}

func isNamedAsTemplate(file string) bool {
	return slices.Contains(strings.Fields(nameWords(baseName(file))), "template")
}

// settleTemplates keeps TAS's and Spec Kit's own templates first, where there are too many.
func (l *Listing) settleTemplates() {
	var own, others []string
	slices.Sort(l.Templates)
	for _, file := range slices.Compact(l.Templates) {
		if strings.HasPrefix(file, ".tas/") || strings.HasPrefix(file, ".specify/") {
			own = append(own, file)
		} else {
			others = append(others, file)
		}
	}
	l.Templates = slices.Concat(own, others)
	l.Templates = l.Templates[:min(len(l.Templates), mostTemplates)]
	slices.Sort(l.Templates)
}
