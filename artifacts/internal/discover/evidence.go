package discover

import (
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// foreignFolders hold the code of others, or the files of tools. Any other folder that is passed over for documents, such
// as backup or templates, may be a package with tests.
const foreignFolders = "node_modules vendor venv site-packages __pycache__"

func isForeign(folder string) bool {
	name := strings.ToLower(path.Base(folder))
	return strings.HasPrefix(name, ".") || path.Base(path.Dir(folder)) == ".github" || words.Among(name, foreignFolders)
}

// visitKey keeps a walk for evidence from hiding a folder from the search for documents, which a link may lead to it.
func (f markdownFile) visitKey() string {
	switch {
	case !f.evidenceOnly:
		return f.real
	case inReportFolder(f.path):
		return "reports\x00" + f.real
	}
	return "tests\x00" + f.real
}

// folderForEvidence walks a folder that the search for documents leaves out, if it may hold tests or reports.
func (w *walker) folderForEvidence(dir markdownFile) error {
	dir.evidenceOnly = true
	switch {
	case isForeign(dir.path) || w.visited[dir.visitKey()]:
	case inReportFolder(dir.path):
		// It may be a link to a folder that was walked under its own name, but not as evidence.
		if dir.real != "." && (!w.visited[dir.real] || !inReportFolder(dir.real)) {
			return w.folder(dir)
		}
	case !dir.ignored && !w.visited[dir.real]:
		_ = w.folder(dir) // It holds no artifact, so it must not stop every gate if it cannot be listed.
	}
	return nil
}

// IsArchived reports whether a file lies in a folder for old copies.
func IsArchived(file string) bool {
	for folder := range strings.SplitSeq(strings.ToLower(path.Dir(file)), "/") {
		if words.Among(strings.TrimLeft(folder, "_0123456789- "), "archive archives archived old baseline obsolete superseded") {
			return true
		}
	}
	return false
}

func (w *walker) addDocumentOrReport(file markdownFile) {
	if IsMarkdown(file.path) && !file.evidenceOnly {
		w.markdown = append(w.markdown, file)
	}
	if inReportFolder(file.path) {
		w.Reports = append(w.Reports, file.path)
	}
}
