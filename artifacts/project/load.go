// Package project reads a whole project from a file system: its configuration, documents and test evidence.
package project

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/discover"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
	"github.com/tas-audit/tas-audit/artifacts/internal/resolve"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Options say what to read beside the documents.
type Options struct {
	// Config is read in place of the root's tas.yaml.
	Config *File
	// Evidence asks for tests, results and scans.
	Evidence bool
	// Results and Scans are read in place of those in the default folders.
	Results, Scans []File
	// Wording asks for Item.Wording.
	Wording bool
}

// File is a file that may lie outside the root. Name is what reports call it.
type File struct {
	FS         fs.FS
	Path, Name string
}

// Load reads the project at the root of fsys, each file once. Its error is an *artifacts.Problem about the project as a
// whole. A document that cannot be read has a Failure, which matters only to the gates that rely on it.
func Load(fsys fs.FS, options Options) (*artifacts.Project, error) {
	paths := newPaths(fsys)
	settings, err := loadConfig(paths, options.Config)
	if err != nil {
		return nil, err
	}
	listing, err := discover.Walk(fsys, settings.Excluded)
	if err != nil {
		return nil, err
	}
	language := languageOf(settings)
	project := &artifacts.Project{Settings: settings.Settings, UsesTAS: paths.find("tas.yaml") != "" || paths.find(".tas") != ""}
	documents := listing.Documents(fsys, settings, language)
	index, err := define.Choose(readAll(documents, language))
	if err != nil {
		return nil, err
	}
	if name := paths.find(artifacts.LensFile); name != "" {
		project.LensDocument = &artifacts.Document{Path: name}
		discover.Load(fsys, project.LensDocument)
		project.Lenses = resolve.Lenses(roles.NewReader(language).Read(project.LensDocument))
	}
	resolve.Resolve(project, index, resolve.Options{Exists: paths.isFile, Wording: options.Wording})
	keepArtifacts(project, index)
	if options.Evidence {
		loadEvidence(project, evidenceInput{fsys, listing, index, language, options})
	}
	return project, nil
}

func loadConfig(paths *paths, given *File) (*config.Config, error) {
	if name := paths.find("tas.yaml"); given == nil && name == "" {
		return &config.Config{}, nil
	} else if given == nil {
		given = &File{paths.fsys, name, name}
	}
	data, err := given.read(decode.DocumentLimit)
	if err != nil {
		return nil, err
	}
	return config.Parse(given.Name, data)
}

func (f *File) read(limit int64) ([]byte, error) {
	data, err := decode.ReadFile(f.FS, f.Path, limit)
	if problem, ok := errors.AsType[*artifacts.Problem](err); ok {
		problem.At.File = f.Name
	}
	return data, err
}

func languageOf(settings *config.Config) roles.Language {
	vocabulary := words.Builtin
	if len(settings.Words) > 0 {
		vocabulary = func() *words.Vocabulary { return words.New(settings.Words) }
	}
	language := roles.Language{Vocabulary: vocabulary()}
	language.IDs = ids.NewScanner(settings.Prefixes, language.Vocabulary)
	return language
}

// readAll runs the stages that need only one file, largest file first so that the cores finish together.
func readAll(documents [][]*artifacts.Document, language roles.Language) []*define.File {
	order := make([]int, len(documents))
	for n := range order {
		order[n] = n
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(documents[b][0].Text), len(documents[a][0].Text)) })
	readers := make([]*roles.Reader, parallel.Workers())
	for n := range readers {
		readers[n] = roles.NewReader(language)
	}
	files := make([]*define.File, len(documents))
	parallel.Each(len(order), func(worker, n int) {
		files[order[n]] = define.Gather(readers[worker].Read(documents[order[n]]...))
	})
	return files
}

// keepArtifacts lists the documents, but for those that merely lie in an artifact's folder and say nothing of it.
// Such a file that defines nothing, beside one that does, has no say in the artifact's status either.
func keepArtifacts(project *artifacts.Project, index *define.Index) {
	var defines [artifacts.Matrix + 1]bool
	for _, file := range index.Files {
		defines[file.Stage()] = defines[file.Stage()] || len(file.Definitions) > 0 && !file.Documents[0].IsADR && file.Documents[0].Status != artifacts.Unstated
	}
	speaks := map[*artifacts.Document]bool{}
	for n := range project.References {
		if reference := &project.References[n]; reference.Document.FoundBy == "folder" {
			speaks[reference.Document] = true
		}
	}
	for _, file := range index.Files {
		first := file.Documents[0]
		if len(file.Definitions) == 0 && first.Failure == nil && len(first.Duplicates) == 0 {
			if first.FoundBy == "folder" && first.Artifact != artifacts.ScanReport && !speaks[first] && first.Status == artifacts.Unstated && len(first.Versions) == 0 {
				continue
			}
			if defines[first.Artifact] && first.Status == artifacts.Draft && first.FoundBy == "folder" {
				first.Status = artifacts.Unstated
			}
		}
		project.Documents = append(project.Documents, file.Documents...)
	}
}
