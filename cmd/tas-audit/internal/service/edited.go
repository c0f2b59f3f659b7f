package service

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/gates"
)

// EditedFile is a file that is being written, in the project that its path leads to.
type EditedFile struct {
	// Name is the path from the root, as reports give it.
	Name string

	root string
	// linkName is the path by which the file was given, if a link inside the root leads from there to Name.
	linkName  string
	cache     project.Cache
	isTracked func(string) bool
}

// Edited finds the project of a file, which need not exist. Where no tas.yaml or .tas marks the root, it is the nearer
// of the working folder and the top of the repository, or else the file's own folder.
func Edited(given, workingFolder string) *EditedFile {
	file := withoutLinks(given)
	root := findRoot(filepath.Dir(file))
	if root == "" {
		root = unmarkedRoot(filepath.Dir(file), withoutLinks(workingFolder))
	}
	name, _ := within(root, file)
	return &EditedFile{Name: name, root: root, linkName: nameBelow(root, given), isTracked: trackedIn(root)}
}

// nameBelow returns a path from the root, with the links below the root left as they are, or "" if it does not pass the root.
func nameBelow(root, file string) string {
	for dir := filepath.Dir(file); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if withoutLinks(dir) == root {
			name, _ := within(dir, file)
			return name
		}
	}
	return ""
}

// AsArtifact returns the file by the name under which it may be an artifact with one of the texts, or nil if it is none.
// It does not read the project.
func (f *EditedFile) AsArtifact(texts ...[]byte) *EditedFile {
	files, err := openDisk(f.root)
	if err != nil {
		return f // Reading the project will say what is wrong.
	}
	defer files.Close()
	switch {
	case project.MayRead(files, f.Name, texts...):
		return f
	case f.linkName != "" && f.linkName != f.Name && project.MayRead(files, f.linkName, texts...):
		return &EditedFile{Name: f.linkName, root: f.root, isTracked: f.isTracked}
	}
	return nil
}

func unmarkedRoot(start, workingFolder string) string {
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		_, err := os.Lstat(filepath.Join(dir, ".git"))
		if err == nil || dir == workingFolder {
			return dir
		}
	}
	return start
}

// withoutLinks resolves the part of a path that exists, since the reader knows a file by its own path.
func withoutLinks(name string) string {
	resolved, err := filepath.EvalSymlinks(name)
	if err == nil {
		return resolved
	}
	if name == filepath.Dir(name) {
		return name
	}
	return filepath.Join(withoutLinks(filepath.Dir(name)), filepath.Base(name))
}

// Reading is the project with one text of an edited file.
type Reading struct {
	Project *artifacts.Project
	// Documents are what the file is in the project. A file that is no artifact has none.
	Documents []*artifacts.Document

	file    *EditedFile
	options project.Options
}

// Saved reads the project as it is on the disk.
func (f *EditedFile) Saved(ctx context.Context) (*Reading, error) {
	return f.read(ctx, project.Options{})
}

// With reads the project as if the file had this text.
func (f *EditedFile) With(ctx context.Context, text string) (*Reading, error) {
	return f.read(ctx, project.Options{Overlay: map[string][]byte{f.Name: []byte(text)}})
}

func (f *EditedFile) read(ctx context.Context, options project.Options) (*Reading, error) {
	files, err := openDisk(f.root)
	if err != nil {
		return nil, err
	}
	defer files.Close()
	options.Cache, options.IsTracked = &f.cache, f.isTracked
	read, err := project.LoadContext(ctx, files, options)
	if err != nil {
		return nil, err
	}
	isOtherFile := func(document *artifacts.Document) bool { return document.Path != f.Name }
	return &Reading{read, slices.DeleteFunc(slices.Clone(read.Documents), isOtherFile), f, options}, nil
}

// Audit runs the gates of the file, as "tas-audit FILE" does.
func (r *Reading) Audit(ctx context.Context) (*gates.Audit, error) {
	options, root := gates.Options{AsOf: Today()}, r.file.root
	err := Request{Files: []string{filepath.Join(root, r.file.Name)}}.addGatesOfFiles(&options, r.Project, root)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(options.Gates, (*gates.Gate).NeedsEvidence) {
		return gates.Run(r.Project, options)
	}
	withEvidence, err := r.file.read(ctx, project.Options{Overlay: r.options.Overlay, Evidence: true})
	if err != nil {
		return nil, err
	}
	return gates.Run(withEvidence.Project, options)
}
