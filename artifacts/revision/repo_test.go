package revision

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain keeps the user's configuration, and a hook that runs the tests, away from the temporary repositories.
func TestMain(m *testing.M) {
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "GIT_") {
			_ = os.Unsetenv(name)
		}
	}
	_, _ = os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull), os.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	m.Run()
}

func git(t testing.TB, dir, stdin string, args ...string) {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "maintenance.auto=false", "-c", "gc.auto=0"}, args...)...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

// file, link and commit write the input of git fast-import, which needs no links or odd names on the disk.
func file(name, content string) string {
	return fmt.Sprintf("M 644 inline %s\ndata %d\n%s\n", name, len(content), content)
}

func link(name, target string) string { return strings.Replace(file(name, target), "644", "120000", 1) }

func commit(branch, parent string, changes ...string) string {
	if parent != "" {
		parent = "from refs/heads/" + parent + "\n"
	}
	return "commit refs/heads/" + branch + "\ncommitter test <test@example.com> 1700000000 +0000\ndata 0\n" + parent + strings.Join(changes, "") + "\n"
}

func newRepo(t testing.TB, commits ...string) string {
	dir := t.TempDir()
	git(t, dir, "", "init", "-q", "-b", "main")
	git(t, dir, strings.Join(commits, ""), "fast-import", "--quiet")
	return dir
}

// forked has the branch work checked out, and both it and main have moved on from their merge base.
func forked(t testing.TB) string {
	dir := newRepo(t,
		commit("main", "", file("top.md", "top"), file("docs [v1]/brd.md", "base"), file("docs [v1]/same.md", "same")),
		commit("work", "main", file("docs [v1]/brd.md", "work"), file("new/prd.md", "new")),
		commit("main", "", file("docs [v1]/brd.md", "main")),
		commit("unrelated", "", file("a", "a")))
	git(t, dir, "", "checkout", "-q", "-f", "work")
	return dir
}

func clone(t testing.TB, origin string, options ...string) string {
	dir := t.TempDir()
	git(t, dir, "", append(append([]string{"clone", "-q", "--no-local"}, options...), origin, ".")...)
	return dir
}

func open(t testing.TB, dir, ref string) *Tree {
	t.Helper()
	tree, err := Open(dir, ref)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tree.Close() })
	return tree
}

func wantFile(t testing.TB, fsys fs.FS, name, want string) {
	t.Helper()
	if got, err := fs.ReadFile(fsys, name); err != nil || string(got) != want {
		t.Errorf("%s is %.40q, %v; want %.40q", name, got, err, want)
	}
}

// snapshot changes when anything under dir is written.
func snapshot(t testing.TB, dir string) string {
	var state strings.Builder
	err := filepath.Walk(dir, func(name string, info fs.FileInfo, err error) error {
		if err == nil {
			fmt.Fprintln(&state, name, info.Size(), info.ModTime())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return state.String()
}
