// Package project reads a whole project from a file system: its configuration, documents and test evidence.
package project

import (
	"context"
	"errors"
	"io/fs"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/discover"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/overlay"
	"github.com/tas-audit/tas-audit/artifacts/internal/reader"
)

// Options say what to read beside the documents.
type Options struct {
	// Config is read in place of the root's tas.yaml.
	Config *File
	// Evidence asks for tests, results and scans.
	Evidence bool
	// Results and Scans are read in place of those in the default folders.
	Results, Scans []File
	// Wording asks for Item.Wording and Document.Edition, which a comparison needs.
	Wording bool
	// Inputs asks for Project.Inputs and Document.Edition.
	Inputs bool
	// Overlay holds unsaved text by its path from the root. It is read in place of the file, which need not exist.
	Overlay map[string][]byte
	// Cache saves parsing a file again that another Load has parsed with the same content. It may be nil.
	Cache *Cache
	// IsTracked reports whether git tracks a file, or any file in a folder. Such a file is read whatever .gitignore says.
	// It may be nil.
	IsTracked func(path string) bool
	// IsOutput reports whether an empty file is the one that this run is about to write, and so no evidence. It may be nil.
	IsOutput func(fs.FileInfo) bool
	// Apart lists the folders of nested projects that are audited by themselves, and so are not missed here.
	Apart []string
	// Parsed is called when the documents of a TAS or free-form project have been parsed. From then on Load makes little
	// garbage. It may be nil.
	Parsed func()

	hashes *hashes
}

// File is a file that may lie outside the root. Name is what reports call it.
type File struct {
	FS         fs.FS
	Path, Name string
}

// Cache keeps parsed files by their content, the latest two for each path. Its zero value is empty, and loads that
// run at the same time may share it.
type Cache struct{ files reader.Cache }

// Load reads the project at the root of fsys, each file once. Its error is an *artifacts.Problem about the project as a
// whole. A document that cannot be read has a Failure, which matters only to the gates that rely on it.
func Load(fsys fs.FS, options Options) (*artifacts.Project, error) {
	return LoadContext(context.Background(), fsys, options)
}

// LoadContext is Load that stops soon after the context is done, and then returns the context's error.
func LoadContext(ctx context.Context, fsys fs.FS, options Options) (*artifacts.Project, error) {
	if fsys == nil {
		return nil, &artifacts.Problem{Observed: "no file system was given"}
	}
	fsys = overlay.On(fsys, options.Overlay)
	paths := newPaths(fsys)
	if options.Inputs {
		options.hashes = &hashes{}
	}
	settings, err := loadConfig(paths, options)
	if err != nil {
		return nil, err
	}
	judgements, err := loadJudgements(paths, options.hashes)
	if err != nil {
		return nil, err
	}
	listing, err := discover.Walk(ctx, fsys, options.excluded(settings.Settings), options.IsTracked)
	if err != nil {
		return nil, err
	}
	l := &loader{paths: paths, options: options, settings: settings, listing: listing}
	project, err := l.load(ctx)
	if err != nil {
		return nil, err
	}
	project.Judgements = judgements
	if options.Inputs {
		project.Inputs = options.hashes.inputs(project)
	}
	return project, nil
}

// LoadSchema reads only the kinds and rules of a project. given is read in place of its tas.yaml, and may be nil.
func LoadSchema(fsys fs.FS, given *File) (*artifacts.Schema, error) {
	if fsys == nil {
		return nil, &artifacts.Problem{Observed: "no file system was given"}
	}
	settings, err := loadConfig(newPaths(fsys), Options{Config: given})
	if err != nil {
		return nil, err
	}
	if settings.OwnKit != nil {
		return settings.OwnKit.Schema, nil
	}
	return settings.Kinds.Schema, nil
}

func loadConfig(paths *paths, options Options) (*config.Config, error) {
	given := options.Config
	if given == nil {
		name := paths.find("tas.yaml")
		if name == "" {
			return &config.Config{Kinds: kinds.TAS()}, nil
		}
		given = &File{paths.fsys, name, name}
	}
	data, err := given.read(decode.DocumentLimit)
	if err != nil {
		return nil, err
	}
	options.hashes.note(given.Name, data)
	return config.Parse(given.Name, data)
}

func (f *File) read(limit int64) ([]byte, error) {
	if f.FS == nil {
		return nil, &artifacts.Problem{At: artifacts.Position{File: f.Name}, Observed: "has no file system"}
	}
	data, err := decode.ReadFile(f.FS, f.Path, limit)
	if problem, ok := errors.AsType[*artifacts.Problem](err); ok {
		problem.At.File = f.Name
	}
	return data, err
}
