// Package revision presents a git revision as an [io/fs.FS]. It runs the git program, and never writes or fetches.
package revision

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// Open gives dir as it was at the merge base of ref and HEAD. The tree is empty if dir did not exist then.
// An error is an [*artifacts.Problem], with the fetch command that fixes it where there is one.
func Open(dir, ref string) (*Tree, error) {
	if ref == "" || strings.HasPrefix(ref, "-") {
		return nil, refusal(ref, "it is not the name of a revision", "name a branch, tag or commit, such as origin/main")
	}
	repo := repository{dir: dir}
	base, err := repo.run("merge-base", ref, "HEAD")
	if err != nil {
		return nil, repo.explain(ref, err)
	}
	// Run in dir, this lists only what is under it. Sizes are left out because they cost a look at every object.
	listing, err := repo.run("ls-tree", "-r", "-z", base)
	if err != nil {
		return nil, refusal(ref, "its files cannot be listed ("+err.Error()+")", refetch)
	}
	tree := &Tree{ref: ref, commit: base, progress: &progress{}}
	tree.root = parseListing(listing, tree.newReader(repo, base))
	return tree, nil
}

// Prefix gives the path of dir inside its repository with a closing slash, or "" at the top of one or outside any.
func Prefix(dir string) string {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return ""
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	for prefix := ""; ; dir, prefix = filepath.Dir(dir), filepath.Base(dir)+"/"+prefix {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return prefix
		}
		if filepath.Dir(dir) == dir {
			return ""
		}
	}
}

const refetch = "if this is a partial clone, run `git fetch --refetch --no-filter origin`"

func refusal(ref, why, fix string) error {
	return &artifacts.Problem{Observed: fmt.Sprintf("cannot compare with %q: %s", ref, why), Fix: fix}
}

// explain finds out why there is no merge base.
func (r repository) explain(ref string, cause error) error {
	if errors.Is(cause, exec.ErrNotFound) {
		return refusal(ref, "the git program was not found", "install git and put it on PATH")
	}
	answer, err := r.run("rev-parse", "--is-shallow-repository")
	if err != nil && isOfAnotherOwner(err) {
		_, top, _ := strings.Cut(err.Error(), " at ")
		return refusal(ref, "git does not read a repository of another owner", "if you trust it, run `git config --global --add safe.directory "+cmp.Or(top, r.dir)+"`")
	}
	if err != nil {
		return refusal(ref, "no git repository can be read at "+r.dir+" ("+err.Error()+")", "run in a clone made with `git clone`")
	}
	shallow := answer == "true"
	switch {
	case !r.has("HEAD"):
		return refusal(ref, "the current branch has no commit yet", "make one first")
	case !r.has(ref) && shallow:
		return refusal(ref, "this shallow clone does not have it", r.fetchAdvice(ref, true))
	case !r.has(ref):
		return refusal(ref, "the repository has no such revision", "check the name, or "+r.fetchAdvice(ref, false))
	case shallow:
		return refusal(ref, "this shallow clone stops short of its merge base with HEAD", r.fetchAdvice(ref, true))
	}
	if exit, ok := errors.AsType[*exec.ExitError](cause); ok && exit.ExitCode() == 1 {
		return refusal(ref, "it shares no history with HEAD, which no fetch will change", "name the branch that this one grew from")
	}
	return refusal(ref, cause.Error(), "check the repository with `git fsck`")
}

func isOfAnotherOwner(complaint error) bool {
	return strings.Contains(complaint.Error(), "dubious ownership") || strings.Contains(complaint.Error(), "unsafe repository")
}

func (r repository) has(ref string) bool {
	_, err := r.run("rev-parse", "--quiet", "--verify", ref+"^{commit}")
	return err == nil
}

// fetchAdvice spells the refspec out, since a clone of one branch fetches no other by default.
func (r repository) fetchAdvice(ref string, shallow bool) string {
	name := ref
	if i := strings.IndexAny(ref, "~^"); i >= 0 {
		name = ref[:i]
	}
	name = strings.TrimPrefix(strings.TrimPrefix(name, "refs/remotes/"), "remotes/")
	fetch := "git fetch "
	if shallow {
		fetch += "--unshallow "
	}
	listed, _ := r.run("remote")
	remote := "origin"
	for i, candidate := range strings.Fields(listed) {
		if branch, ok := strings.CutPrefix(name, candidate+"/"); ok {
			return fmt.Sprintf("run `%s%s +%s:refs/remotes/%s`", fetch, candidate, branch, name)
		}
		if i == 0 || candidate == "origin" {
			remote = candidate
		}
	}
	switch fetch += remote; {
	case r.has(name):
		return "run `" + fetch + "`"
	case len(name) >= 40 && strings.Trim(name, "0123456789abcdef") == "":
		return "run `" + fetch + " " + name + "`"
	}
	if branch, ok := strings.CutPrefix(name, remote+"/"); ok {
		return fmt.Sprintf("add the remote and run `%s +%s:refs/remotes/%s`", fetch, branch, name)
	}
	return fmt.Sprintf("run `%[1]s %[2]s:%[2]s` (for a tag, `%[1]s tag %[2]s`)", fetch, name)
}
