// Package discover finds the files of a project's artifacts.
package discover

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/git-pkgs/gitignore"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/testsource"
)

// reportFolders hold results and scans, and are read even when git ignores them.
var reportFolders = []string{"reports", "test-results"}

// Listing is the files that a walk found, each in path order.
type Listing struct {
	markdown []markdownFile
	// TestSources and Reports may hold evidence.
	TestSources, Reports []string
	// Templates are the Markdown files of template folders and, once Sources has run, those named as templates.
	Templates []string
	// Omissions are known once Sources has run.
	Omissions []artifacts.Omission

	aside []aside
}

type markdownFile struct {
	// real is the path with symbolic links resolved.
	path, real string
	ignored    bool
	// evidenceOnly is true below a folder that holds no documents, and may yet hold tests or reports.
	evidenceOnly bool
}

type walker struct {
	Listing
	// stopped gives an error once the walk is no longer wanted.
	stopped  func() error
	fsys     fs.FS
	excluded []artifacts.Entry
	ignore   *gitignore.Matcher
	visited  map[string]bool
	links    []markdownFile
	tracking tracking
}

// Walk lists the files of a project. Its error is a Problem: a folder that cannot be read might hide an artifact.
// isTracked may be nil.
func Walk(ctx context.Context, fsys fs.FS, excluded []artifacts.Entry, isTracked func(string) bool) (*Listing, error) {
	w := &walker{stopped: ctx.Err, fsys: fsys, excluded: excluded, ignore: gitignore.New(""), visited: map[string]bool{}}
	w.tracking = tracking{isTracked, map[string]bool{}}
	if err := w.folder(markdownFile{path: ".", real: "."}); err != nil {
		return nil, err
	}
	// Links come last, so that a file that can be reached without one goes by its own path.
	for n := 0; n < len(w.links); n++ {
		if err := w.follow(w.links[n]); err != nil {
			return nil, err
		}
	}
	slices.Sort(w.TestSources)
	slices.Sort(w.Reports)
	return &w.Listing, nil
}

const passedOver = " .git .hg .svn .tas node_modules vendor .venv venv site-packages dbt_packages __pycache__" +
	" template templates archive archives archived old backup backups baseline obsolete superseded" +
	" .claude .cursor .codex .gemini .windsurf .agents prompts "

func isPassedOver(folder string) bool {
	name := strings.ToLower(path.Base(folder))
	if path.Base(path.Dir(folder)) == ".github" {
		return true
	}
	return strings.Contains(passedOver, " "+strings.TrimLeft(name, "_0123456789- ")+" ") || name == ".templates" || name == ".archive"
}

// isExcluded reports whether a pattern matches the path or a folder above it.
func isExcluded(excluded []artifacts.Entry, name string) bool {
	return slices.ContainsFunc(excluded, func(entry artifacts.Entry) bool {
		return doublestar.MatchUnvalidated(entry.Value, name) || doublestar.MatchUnvalidated(entry.Value+"/**", name)
	})
}

func inReportFolder(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return slices.Contains(reportFolders, strings.ToLower(top))
}

func join(folder, name string) string {
	if folder == "." {
		return name
	}
	return folder + "/" + name
}

func (w *walker) folder(dir markdownFile) error {
	if err := w.stopped(); err != nil {
		return err
	}
	w.visited[dir.visitKey()] = true
	entries, err := fs.ReadDir(w.fsys, dir.path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return &artifacts.Problem{At: artifacts.Position{File: dir.path}, Observed: "cannot be listed (" + pathError.Err.Error() + ")", Fix: "make it readable, or name it in audit.exclude"}
	} else if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Name() == "tas.yaml" && dir.path != "." {
			w.setAside(dir, nestedProject)
			return nil
		}
	}
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".gitignore" }) {
		if patterns, err := decode.ReadFile(w.fsys, join(dir.path, ".gitignore"), decode.DocumentLimit); err == nil {
			w.ignore.AddPatterns([]byte(decode.Text(patterns)), strings.TrimSuffix(dir.path, "."))
		}
	}
	for _, entry := range entries {
		file := markdownFile{path: join(dir.path, entry.Name()), ignored: dir.ignored, evidenceOnly: dir.evidenceOnly}
		if file.real = file.path; dir.real != dir.path {
			file.real = join(dir.real, entry.Name())
		}
		if entry.Type()&fs.ModeSymlink != 0 {
			w.links = append(w.links, file)
		} else if err := w.entry(file, entry.Type()); err != nil {
			return err
		}
	}
	return nil
}

// IsMarkdown goes by the file's extension.
func IsMarkdown(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".md" || extension == ".markdown" || extension == ".mdx"
}

func (w *walker) entry(file markdownFile, mode fs.FileMode) error {
	if isSideFile(file.path) {
		return nil
	} else if mode.IsDir() && isPassedOver(file.path) {
		w.setAside(file, skippedFolder)
	}
	markdown, report := IsMarkdown(file.path), inReportFolder(file.path)
	if !mode.IsDir() && (!mode.IsRegular() || !markdown && !report && !testsource.Is(file.path)) || isExcluded(w.excluded, file.path) {
		return nil
	}
	file.ignored = w.isIgnored(file, mode.IsDir())
	switch {
	case mode.IsDir():
		if !isPassedOver(file.path) && !file.evidenceOnly && (!file.ignored || report) && !w.visited[file.real] {
			return w.folder(file)
		}
		return w.folderForEvidence(file)
	case markdown || report:
		w.addDocumentOrReport(file)
	case !file.ignored:
		w.TestSources = append(w.TestSources, file.path)
	}
	return nil
}

// follow takes a link that stays inside the root. One that does not is kept only to be reported, if it is named like
// an artifact.
func (w *walker) follow(link markdownFile) error {
	info, err := fs.Stat(w.fsys, link.path)
	if err != nil {
		w.noteBrokenLink(link)
		return w.entry(link, 0)
	}
	for range 40 {
		target, err := fs.ReadLink(w.fsys, link.real)
		if err != nil {
			break
		}
		link.real = path.Join(path.Dir(link.real), target)
	}
	return w.entry(link, info.Mode())
}
