// Package overlay lays unsaved text over a file system, as an editor's buffers lie over the disk.
package overlay

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing/fstest"
)

type overlay struct {
	disk fs.FS
	// unsaved also gives the folders above its files.
	unsaved fstest.MapFS
}

// On returns a file system in which the unsaved files replace, or add to, those of the disk.
func On(disk fs.FS, unsaved map[string][]byte) fs.FS {
	if len(unsaved) == 0 {
		return disk
	}
	o := overlay{disk, fstest.MapFS{}}
	for name, text := range unsaved {
		if fs.ValidPath(name) && name != "." {
			o.unsaved[name] = &fstest.MapFile{Data: text, Mode: 0o444}
		}
	}
	return o
}

// ask asks the disk, unless the file is unsaved or only the overlay has the folder.
func ask[T any](o overlay, name string, question func(fs.FS, string) (T, error)) (T, error) {
	if o.unsaved[name] != nil {
		return question(o.unsaved, name)
	}
	answer, err := question(o.disk, name)
	if errors.Is(err, fs.ErrNotExist) {
		return question(o.unsaved, name)
	}
	return answer, err
}

func (o overlay) Open(name string) (fs.File, error)      { return ask(o, name, fs.FS.Open) }
func (o overlay) Stat(name string) (fs.FileInfo, error)  { return ask(o, name, fs.Stat) }
func (o overlay) Lstat(name string) (fs.FileInfo, error) { return ask(o, name, fs.Lstat) }
func (o overlay) ReadLink(name string) (string, error)   { return ask(o, name, fs.ReadLink) }

// ReadDir lists the entries of both, sorted by name.
func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := ask(o, name, fs.ReadDir)
	if err != nil {
		return nil, err
	}
	added, _ := o.unsaved.ReadDir(name) // Most folders have nothing unsaved.
	for _, entry := range added {
		n, found := slices.BinarySearchFunc(entries, entry.Name(), func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
		if !found {
			entries = slices.Insert(entries, n, entry)
		} else if !entry.IsDir() {
			entries[n] = entry
		}
	}
	return entries, nil
}
