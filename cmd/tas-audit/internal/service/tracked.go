package service

import (
	"os/exec"
	"slices"
	"strings"
	"sync"
)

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
