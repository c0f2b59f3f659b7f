// Package service loads a project and runs its audit, for the commands and the MCP server alike.
package service

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tas-audit/tas-audit/artifacts/project"
)

// findRoot returns the nearest folder, from start upward, that has tas.yaml or .tas, or "".
func findRoot(start string) string {
	for dir := start; ; dir = filepath.Dir(dir) {
		for _, marker := range [...]string{"tas.yaml", ".tas"} {
			if _, err := os.Lstat(filepath.Join(dir, marker)); err == nil {
				return dir
			}
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// kitRootAbove returns the project of a kit among whose documents a folder lies, or "".
func kitRootAbove(folder string) string {
	const deepest = 6
	dir := folder
	for range deepest {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
		if name, _ := within(dir, folder); project.IsFolderOfKit(os.DirFS(dir), name) {
			return dir
		}
	}
	return ""
}

// rootOf returns the folder given; else the nearest root above the files or the current folder; else the current
// folder, or, for a file outside it, the top of that file's repository or its own folder.
func rootOf(dir string, files []string) (string, error) {
	if dir != "" {
		return filepath.Abs(dir)
	}
	current, err := os.Getwd()
	if err != nil {
		return "", err
	}
	start := current
	if len(files) > 0 {
		if start, err = filepath.Abs(filepath.Dir(files[0])); err != nil {
			return "", err
		}
	}
	if root := findRoot(start); root != "" {
		return root, nil
	}
	if root := kitRootAbove(start); root != "" {
		return root, nil
	}
	if _, inside := within(current, start); inside {
		return current, nil
	}
	for top := start; top != filepath.Dir(top); top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			return top, nil
		}
	}
	return start, nil
}

// within returns a path as reports give it: from the root, with forward slashes.
func within(root, name string) (relative string, inside bool) {
	absolute, err := filepath.Abs(name)
	if err == nil {
		relative, err = filepath.Rel(root, absolute)
	}
	if err != nil || !filepath.IsLocal(relative) {
		return filepath.ToSlash(name), false
	}
	return filepath.ToSlash(relative), true
}

// Slashed reads \ as a separator on every system, since a command line may come from a file written on Windows.
func Slashed(name string) string { return filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")) }

// givenFile is a file that the user named, and which may therefore lie outside the root.
func givenFile(root, name string) project.File {
	shown, _ := within(root, name)
	return project.File{FS: os.DirFS(filepath.Dir(name)), Path: filepath.Base(name), Name: shown}
}

// givenFiles expands patterns from the current folder, or else from the root. One that matches nothing is an error,
// since missing evidence must not pass for none.
func givenFiles(root, flag string, patterns []string) (files []project.File, err error) {
	for _, pattern := range patterns {
		names := expand(Slashed(pattern))
		if len(names) == 0 && !filepath.IsAbs(pattern) {
			names = expand(filepath.Join(root, Slashed(pattern)))
		}
		if len(names) == 0 {
			return nil, fmt.Errorf("%s %s matches no file; run the tool that writes it, or correct the pattern", flag, pattern)
		}
		for _, name := range names {
			if file := givenFile(root, name); !slices.ContainsFunc(files, func(other project.File) bool { return other.Name == file.Name }) {
				files = append(files, file)
			}
		}
	}
	return files, nil
}

func expand(pattern string) []string {
	if info, err := os.Stat(pattern); err == nil && !info.IsDir() {
		return []string{pattern}
	} else if err == nil {
		pattern = filepath.Join(pattern, "**")
	}
	names, _ := doublestar.FilepathGlob(pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow()) // A bad pattern matches nothing.
	slices.Sort(names)
	return names
}
