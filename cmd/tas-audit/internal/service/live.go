package service

import (
	"context"
	"io/fs"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
)

// Live is a project that is read again at every edit. It parses only the files that changed.
type Live struct {
	Root string
	// IsMarked is true when the root has tas.yaml or .tas.
	IsMarked bool

	cache     project.Cache
	isTracked func(name string) bool
}

// LiveAbove returns the nearest project, from a folder upward, that has tas.yaml or .tas, or nil.
func LiveAbove(folder string) *Live {
	root := findRoot(folder)
	if root == "" {
		return nil
	}
	return &Live{Root: root, IsMarked: true}
}

// ForgetGit makes the next Load ask git again which files it tracks.
func (l *Live) ForgetGit() { l.isTracked = nil }

// Load reads the documents and the evidence, with unsaved text in place of its files. Calls must not overlap.
func (l *Live) Load(ctx context.Context, unsaved map[string][]byte) (*artifacts.Project, error) {
	files, err := openDisk(l.Root)
	if err != nil {
		return nil, err
	}
	defer files.Close()
	if l.isTracked == nil {
		l.isTracked = trackedIn(l.Root)
	}
	return project.LoadContext(ctx, files, project.Options{Evidence: true, Overlay: unsaved, Cache: &l.cache, IsTracked: l.isTracked})
}

// Saved returns the bytes of a file, or nil when the root has no such regular file of a size that an editor would open.
func (l *Live) Saved(name string) []byte {
	const largest = 64 << 20
	files, err := openDisk(l.Root)
	if err != nil {
		return nil
	}
	defer files.Close()
	info, err := files.Stat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil
	}
	data, _ := fs.ReadFile(files, name) // The audit reports a file that cannot be read.
	return data
}

// Name returns a path as reports give it.
func (l *Live) Name(path string) (name string, inside bool) { return within(l.Root, path) }
