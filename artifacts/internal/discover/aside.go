package discover

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/testsource"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

const (
	mostTemplates = 500
	// These bound the look into one folder that is skipped or ignored. An ignored one is often a build's output.
	mostSkippedFolders = 200
	mostIgnoredFolders = 30
)

// dependencyTrees hold the files of others, and are never looked into.
const dependencyTrees = ".git .hg .svn node_modules bower_components vendor .venv venv site-packages dbt_packages __pycache__ .tox .terraform .gradle .yarn .pnpm-store"

func folderName(folder string) string {
	return strings.TrimLeft(strings.ToLower(path.Base(folder)), "_0123456789- ")
}

func isDependencyTree(folder string) bool {
	return words.Among(strings.ToLower(path.Base(folder)), dependencyTrees)
}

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

// isSideFile is true of what macOS, Word and Emacs keep beside a file.
func isSideFile(file string) bool {
	name := path.Base(file)
	return strings.HasPrefix(name, "._") || strings.HasPrefix(name, "~$") || strings.HasPrefix(name, ".#")
}

// reason is why something is not searched for artifacts.
type reason uint8

const (
	skippedFolder reason = iota
	ignoredByGit
	nestedProject
	linkedFromOutside
	unreadableFile
)

// aside is a folder or file that is not searched for artifacts, with the Markdown files in it.
type aside struct {
	path   string
	reason reason
	files  []string
	// hasMore is true when it holds tests, or more folders than were looked into.
	hasMore bool
	problem *artifacts.Problem
}

// lookInto lists the Markdown files of a folder, nearest first. It follows no link.
func (a *aside) lookInto(fsys fs.FS, mostFolders int) {
	folders := []string{a.path}
	for n := 0; n < min(len(folders), mostFolders); n++ {
		entries, _ := fs.ReadDir(fsys, folders[n]) // No gate relies on it.
		for _, entry := range entries {
			switch name := join(folders[n], entry.Name()); {
			case entry.IsDir() && !isDependencyTree(name):
				folders = append(folders, name)
			case !entry.Type().IsRegular() || isSideFile(name):
			case IsMarkdown(name):
				a.files = append(a.files, name)
			case testsource.Is(name):
				a.hasMore = true
			}
		}
	}
	a.hasMore = a.hasMore || len(folders) > mostFolders
}

// setAside notes what lies in a folder that is not searched for artifacts.
func (w *walker) setAside(dir markdownFile, why reason) {
	if isBelow(dir.path, isPassedOver) {
		return // The folder above it has the one entry.
	}
	// Among documents, "vendor" is a subject like any other.
	if isDependencyTree(dir.path) && (folderName(dir.path) != "vendor" || !isBelow(dir.path, isNamedForDocuments)) {
		return
	}
	folder := aside{path: dir.path, reason: why}
	folder.lookInto(w.fsys, mostSkippedFolders)
	w.keep(folder)
}

func (l *Listing) keep(folder aside) {
	l.aside = append(l.aside, folder)
	for _, file := range folder.files {
		if isBelow(file, isTemplateFolder) {
			l.Templates = append(l.Templates, file)
		}
	}
}

// noteDropped notes a Markdown file that turned out not to be read, if that could be a surprise.
func (l *Listing) noteDropped(file markdownFile, found discovered) {
	switch {
	case found.isTemplate:
		l.Templates = append(l.Templates, file.path)
	case found.isIgnored:
		l.aside = append(l.aside, aside{path: file.path, reason: ignoredByGit, files: []string{file.path}})
	case found.unreadable != nil:
		l.aside = append(l.aside, aside{path: file.path, reason: unreadableFile, problem: found.unreadable})
	}
}

// noteBrokenLink notes a link that leads out of the root, unless it is named like a file of another sort.
func (w *walker) noteBrokenLink(link markdownFile) {
	target, err := fs.ReadLink(w.fsys, link.real)
	if _, statErr := fs.Stat(w.fsys, link.path); err != nil || errors.Is(statErr, fs.ErrNotExist) && !leavesRoot(link.real, target) {
		return
	}
	isIgnored := link.ignored || w.ignore.MatchPath(link.path, true)
	isSkipped := isPassedOver(link.path) || isBelow(link.path, isPassedOver)
	if isNamedLikeFolder(link.path) && !isSkipped && (!isIgnored || isNamedForDocuments(link.path)) {
		w.aside = append(w.aside, aside{path: link.path, reason: linkedFromOutside})
	}
}

func leavesRoot(link, target string) bool {
	return path.IsAbs(target) || filepath.IsAbs(target) || strings.HasPrefix(path.Join(path.Dir(link), target)+"/", "../")
}

// isNamedLikeFolder is false of "logo.png", ".env", "LICENSE" and "Makefile". What lies outside the root is not asked.
func isNamedLikeFolder(link string) bool {
	name := strings.ToLower(path.Base(link))
	extension := strings.TrimPrefix(path.Ext(name), ".")
	hasExtension := extension != "" && !words.IsDigit(extension[0]) && !strings.ContainsAny(extension, " -_")
	return !hasExtension && !strings.HasSuffix(name, "file") && !words.Among(name, "license licence notice copying readme authors owners codeowners version gradlew mvnw")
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
