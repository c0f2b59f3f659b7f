package discover

import (
	"path"

	"github.com/tas-audit/tas-audit/artifacts/internal/testsource"
)

// tracking knows which of the ignored files git tracks all the same.
type tracking struct {
	isTracked func(path string) bool
	// entered holds the ignored folders that are walked for what git tracks in them.
	entered map[string]bool
}

func (t tracking) tracks(name string) bool { return t.isTracked != nil && t.isTracked(name) }

// isIgnored reports whether .gitignore leaves out a file or folder. What git tracks is not left out. Asking git takes
// longer than a small audit does, so it is asked only about documents and tests.
func (w *walker) isIgnored(file markdownFile, isFolder bool) bool {
	switch {
	case !file.ignored && !w.tracking.entered[path.Dir(file.path)] && !w.ignore.MatchPath(file.path, isFolder):
		return false
	case !isFolder:
		return !IsMarkdown(file.path) && !testsource.Is(file.path) || !w.tracking.tracks(file.path)
	case isPassedOver(file.path) || isDependencyTree(file.path) || inReportFolder(file.path):
		return true
	}
	folder := aside{path: file.path, reason: ignoredByGit}
	folder.lookInto(w.fsys, mostIgnoredFolders)
	couldMatter := len(folder.files) > 0 || folder.hasMore
	if couldMatter && w.tracking.tracks(file.path) {
		w.tracking.entered[file.path] = true
		return false
	}
	if !isBelow(file.path, isPassedOver) {
		w.keep(folder)
	}
	return true
}
