package service

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
)

// disk is the files under a root. Unlike os.Root.FS, it takes names that are not UTF-8, and follows an absolute link
// that stays inside the root.
type disk struct {
	root *os.Root
	// last stays open, since files are mostly read folder by folder and os.Root opens every folder of a path.
	last atomic.Pointer[openFolder]
}

type openFolder struct {
	name string
	*os.Root
}

func openDisk(dir string) (*disk, error) {
	root, err := os.OpenRoot(dir)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot open %s as a folder (%w); give the project's folder", dir, pathError.Err)
	}
	return &disk{root: root}, err
}

// Close gives no error, since nothing was written.
func (d *disk) Close() {
	d.keepOpen(nil)
	_ = d.root.Close()
}

func (d *disk) keepOpen(folder *openFolder) {
	if earlier := d.last.Swap(folder); earlier != nil {
		_ = earlier.Close()
	}
}

// inRoot does something to a file. Where os.Root refuses a link on the way, it tries again with the path that the links
// lead to, if that is inside the root.
func inRoot[T any](d *disk, name string, do func(string) (T, error)) (T, error) {
	result, err := do(name)
	if err == nil || os.IsNotExist(err) {
		return result, err
	}
	if resolved, inside := d.resolve(filepath.Join(d.root.Name(), name)); inside {
		return do(resolved)
	}
	return result, err
}

func (d *disk) resolve(absolute string) (name string, inside bool) {
	top, topErr := filepath.EvalSymlinks(d.root.Name())
	resolved, err := filepath.EvalSymlinks(absolute)
	if topErr != nil || err != nil {
		return "", false
	}
	return within(top, resolved)
}

func (d *disk) Open(name string) (fs.File, error) {
	file, err := d.openInFolder(name)
	if err != nil {
		file, err = inRoot(d, name, d.root.Open)
	}
	if err != nil {
		return nil, err
	}
	return file, nil
}

// openInFolder is the quick way. It also fails for a link that leaves its folder, and when another goroutine has moved on.
func (d *disk) openInFolder(name string) (*os.File, error) {
	folder := d.last.Load()
	if folder == nil || folder.name != path.Dir(name) {
		root, err := d.root.OpenRoot(path.Dir(name))
		if err != nil {
			return nil, err
		}
		folder = &openFolder{path.Dir(name), root}
		d.keepOpen(folder)
	}
	// O_NONBLOCK changes nothing for a regular file, but Go would otherwise switch it on and off in four system calls.
	return folder.OpenFile(path.Base(name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// ReadDir lists a folder by its full path once that is known to lie inside, since os.Root would stat every entry.
func (d *disk) ReadDir(name string) ([]fs.DirEntry, error) {
	if _, err := d.Stat(name); err != nil {
		return nil, err
	}
	return os.ReadDir(filepath.Join(d.root.Name(), name))
}

func (d *disk) Stat(name string) (fs.FileInfo, error) { return inRoot(d, name, d.root.Stat) }

func (d *disk) Lstat(name string) (fs.FileInfo, error) {
	return inRoot(d, path.Dir(name), func(folder string) (fs.FileInfo, error) { return d.root.Lstat(path.Join(folder, path.Base(name))) })
}

// ReadLink gives an absolute link that stays inside the root as a relative one.
func (d *disk) ReadLink(name string) (string, error) {
	target, err := inRoot(d, path.Dir(name), func(folder string) (string, error) { return d.root.Readlink(path.Join(folder, path.Base(name))) })
	if err != nil || !filepath.IsAbs(target) {
		return filepath.ToSlash(target), err
	}
	if resolved, inside := d.resolve(target); inside {
		return strings.Repeat("../", strings.Count(name, "/")) + resolved, nil
	}
	return filepath.ToSlash(target), nil
}

// sameAsStdout gives a test for the file that standard output goes to, or nil when that is no file.
func sameAsStdout() func(fs.FileInfo) bool {
	out, err := os.Stdout.Stat()
	if err != nil || !out.Mode().IsRegular() {
		return nil
	}
	return func(file fs.FileInfo) bool { return os.SameFile(out, file) }
}
