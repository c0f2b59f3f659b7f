package revision

import (
	"slices"
	"strings"
)

// State gives the commit that dir's repository is at, or "" outside one. modified is true when a tracked file under dir
// differs from it, or one of the files is not in it. Other untracked files, such as a report being written, do not count.
func State(dir string, files []string) (commit string, modified bool) {
	repo := repository{dir: dir}
	commit, err := repo.run("rev-parse", "--verify", "--quiet", "HEAD")
	if err != nil {
		return "", false
	}
	status, err := repo.run("status", "--porcelain", "--untracked-files=no", "--ignore-submodules=untracked", "--", ".")
	if err != nil || status != "" {
		return commit, true
	}
	listing, err := repo.run("ls-files", "-z", "--recurse-submodules")
	tracked := map[string]bool{}
	for name := range strings.SplitSeq(listing, "\x00") {
		tracked[name] = true
	}
	// A folder that is a symbolic link is tracked as one file.
	isNew := func(file string) bool {
		for end := len(file); end > 0; end = strings.LastIndexByte(file[:end], '/') {
			if tracked[file[:end]] {
				return false
			}
		}
		return true
	}
	return commit, err != nil || slices.ContainsFunc(files, isNew)
}

// UserName gives git's user.name in dir, or "".
func UserName(dir string) string {
	name, _ := repository{dir: dir}.run("config", "user.name") // With no name or no git there is none.
	return strings.TrimSpace(name)
}
