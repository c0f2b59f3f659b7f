package service

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// disk is the files under a root. Unlike os.Root.FS, it takes names that are not UTF-8, and follows an absolute link
// that stays inside the root.
type disk struct{ root *os.Root }

// inRoot does something to a file. Where os.Root refuses a link on the way, it tries again with the path that the links
// lead to, if that is inside the root.
func inRoot[T any](d disk, name string, do func(string) (T, error)) (T, error) {
	result, err := do(name)
	if err == nil || os.IsNotExist(err) {
		return result, err
	}
	if resolved, inside := d.resolve(filepath.Join(d.root.Name(), name)); inside {
		return do(resolved)
	}
	return result, err
}

func (d disk) resolve(absolute string) (name string, inside bool) {
	top, topErr := filepath.EvalSymlinks(d.root.Name())
	resolved, err := filepath.EvalSymlinks(absolute)
	if topErr != nil || err != nil {
		return "", false
	}
	return within(top, resolved)
}

func (d disk) Open(name string) (fs.File, error) {
	file, err := inRoot(d, name, d.root.Open)
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (d disk) Stat(name string) (fs.FileInfo, error) { return inRoot(d, name, d.root.Stat) }

func (d disk) Lstat(name string) (fs.FileInfo, error) {
	return inRoot(d, path.Dir(name), func(folder string) (fs.FileInfo, error) { return d.root.Lstat(path.Join(folder, path.Base(name))) })
}

// ReadLink gives an absolute link that stays inside the root as a relative one.
func (d disk) ReadLink(name string) (string, error) {
	target, err := inRoot(d, path.Dir(name), func(folder string) (string, error) { return d.root.Readlink(path.Join(folder, path.Base(name))) })
	if err != nil || !filepath.IsAbs(target) {
		return filepath.ToSlash(target), err
	}
	if resolved, inside := d.resolve(target); inside {
		return strings.Repeat("../", strings.Count(name, "/")) + resolved, nil
	}
	return filepath.ToSlash(target), nil
}

// trackedIn reports whether git tracks a file, or any file in a folder. It runs git once, when first asked. Outside a
// repository, and without git, nothing is tracked.
func trackedIn(dir string) func(name string) bool {
	list := sync.OnceValue(func() []string {
		git := exec.Command("git", "-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "ls-files", "-z", "--recurse-submodules")
		git.Dir = dir
		// A hook is given these for the top of its own repository, and they would mislead git in any other folder.
		git.Env = slices.DeleteFunc(git.Environ(), func(setting string) bool {
			name, _, _ := strings.Cut(setting, "=")
			return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
		})
		out, _ := git.Output()
		return slices.Sorted(strings.SplitSeq(string(out), "\x00"))
	})
	return func(name string) bool {
		files := list()
		_, isFile := slices.BinarySearch(files, name)
		next, _ := slices.BinarySearch(files, name+"/")
		return isFile || next < len(files) && strings.HasPrefix(files[next], name+"/")
	}
}

// allTracked answers for a revision, which holds nothing else.
func allTracked(string) bool { return true }

// sameAsStdout gives a test for the file that standard output goes to, or nil when that is no file.
func sameAsStdout() func(fs.FileInfo) bool {
	out, err := os.Stdout.Stat()
	if err != nil || !out.Mode().IsRegular() {
		return nil
	}
	return func(file fs.FileInfo) bool { return os.SameFile(out, file) }
}
