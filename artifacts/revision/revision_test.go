package revision

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

const docs = "docs [v1]"

func TestIsAFileSystem(t *testing.T) {
	dir := newRepo(t, commit("main", "", file("a.md", "one\r\n"), file("a/b/é \"c\".md", "two"), file("a-b", ""),
		link("a/up.md", "../a.md"), "M 160000 "+strings.Repeat("1", 40)+" module\n"))
	// A submodule that is not checked out is an empty folder.
	if err := os.Mkdir(filepath.Join(dir, "module"), 0o755); err != nil {
		t.Fatal(err)
	}
	tree := open(t, dir, "HEAD")
	if err := fstest.TestFS(tree, "a.md", "a/b/é \"c\".md", "a-b", "a/up.md", "module"); err != nil {
		t.Error(err)
	}
	wantFile(t, tree, "a/up.md", "one\r\n")
	if entries, err := tree.ReadDir("module"); err != nil || len(entries) > 0 {
		t.Errorf("the submodule holds %v, %v", entries, err)
	}
	if _, err := tree.Open("b.md"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	_ = tree.Close()
	if _, err := tree.Open("a.md"); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("a closed tree gave %v", err)
	}
}

func TestLinksStayInside(t *testing.T) {
	dir := newRepo(t, commit("main", "", file("outside", "no"), file("root/a/b/c", "c"), file("root/a/d", "d"), link("root/folder", "a/b/"),
		link("root/via", "folder/../d"), link("root/out", "../outside"), link("root/absolute", "/a/d"), link("root/loop", "loop"), link("root/broken", "gone")))
	root := filepath.Join(dir, "root")
	if err := os.Mkdir(root, 0o755); err != nil {
		t.Fatal(err)
	}
	tree := open(t, root, "main")
	wantFile(t, tree, "folder/c", "c")
	wantFile(t, tree, "via", "d")
	for name, want := range map[string]error{"out": errEscapes, "absolute": errEscapes, "loop": errLoop, "broken": fs.ErrNotExist, "../outside": fs.ErrInvalid} {
		if _, err := tree.Open(name); !errors.Is(err, want) {
			t.Errorf("%s gave %v, want %v", name, err, want)
		}
	}
	if target, err := tree.ReadLink("out"); target != "../outside" {
		t.Errorf("the link reads %q, %v", target, err)
	}
}

func TestReadsTheMergeBaseWithoutWriting(t *testing.T) {
	dir := forked(t)
	before := snapshot(t, dir)
	wantFile(t, open(t, dir, "main"), docs+"/brd.md", "base")
	wantFile(t, open(t, filepath.Join(dir, docs), "main"), "brd.md", "base")
	if entries, err := open(t, filepath.Join(dir, "new"), "main").ReadDir("."); err != nil || len(entries) > 0 {
		t.Errorf("a new folder held %v, %v", entries, err)
	}
	if snapshot(t, dir) != before {
		t.Error("the repository was written to")
	}
}

func TestInAHookAndALinkedWorktree(t *testing.T) {
	dir, linked := forked(t), filepath.Join(t.TempDir(), "linked")
	git(t, dir, "", "worktree", "add", "-q", "--detach", linked, "work")
	t.Setenv("GIT_INDEX_FILE", ".git/index")
	for top, gitDir := range map[string]string{dir: ".git", linked: filepath.Join(dir, ".git", "worktrees", "linked")} {
		t.Setenv("GIT_DIR", gitDir)
		wantFile(t, open(t, filepath.Join(top, docs), "main"), "brd.md", "base")
		if got := Prefix(top) + "|" + Prefix(filepath.Join(top, docs, "deeper")); got != "|"+docs+"/deeper/" {
			t.Errorf("the prefixes are %s", got)
		}
	}
	if got := Prefix(t.TempDir()); got != "" {
		t.Errorf("the prefix outside a repository is %s", got)
	}
}

// follow runs the first command that an error advises.
func follow(t *testing.T, dir string, advice error) {
	t.Helper()
	_, command, found := strings.Cut(fmt.Sprint(advice), "`git ")
	if !found {
		t.Fatalf("no command in %v", advice)
	}
	command, _, _ = strings.Cut(command, "`")
	git(t, dir, "", strings.Fields(command)...)
}

func TestTheAdvisedFetchMendsIt(t *testing.T) {
	origin := forked(t)
	for _, c := range [][2]string{{"origin/main", "--depth=1"}, {"origin/main", "--depth=1 --no-single-branch"},
		{"origin/main", "--single-branch"}, {"main", "--depth=1"}, {"main", ""}, {"HEAD~1", "--depth=1"}} {
		dir := clone(t, origin, strings.Fields(c[1])...)
		_, err := Open(dir, c[0])
		if err == nil || !strings.Contains(err.Error(), `"`+c[0]+`"`) {
			t.Fatalf("%v gave %v", c, err)
		}
		t.Log(err)
		follow(t, dir, err)
		wantFile(t, open(t, dir, c[0]), docs+"/brd.md", "base")
	}
}

func TestPartialCloneIsNotFetchedInto(t *testing.T) {
	origin := forked(t)
	git(t, origin, "", "config", "uploadpack.allowFilter", "true")
	dir := clone(t, origin, "--filter=blob:none", "--config=protocol.file.allow=always")
	before, tree := snapshot(t, dir), open(t, dir, "origin/main")
	_, err := decode.ReadFile(tree, docs+"/brd.md", decode.DocumentLimit)
	wantFile(t, tree, docs+"/same.md", "same")
	if snapshot(t, dir) != before {
		t.Error("the repository was written to")
	}
	follow(t, dir, err)
	wantFile(t, open(t, dir, "origin/main"), docs+"/brd.md", "base")
}

func TestRefusals(t *testing.T) {
	dir := forked(t)
	check := func(dir, ref, want string) {
		if _, err := Open(dir, ref); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), ref) {
			t.Errorf("%s gave %v, want %s", ref, err, want)
		}
	}
	check(dir, "--all", "not the name of a revision")
	check(dir, "unrelated", "shares no history")
	check(dir, "mian", "no such revision")
	check(t.TempDir(), "main", "no git repository")
	check(newRepo(t), "main", "no commit yet")
	t.Setenv("PATH", "")
	check(dir, "main", "git program was not found")
}

func TestConcurrentReadsInAnyOrder(t *testing.T) {
	const count = 200
	content := func(i int) string { return strings.Repeat(fmt.Sprintln(i), i*i) }
	var files []string
	for i := range count {
		files = append(files, file(fmt.Sprintf("%03d.md", i), content(i)))
	}
	dir := newRepo(t, commit("main", "", files...))
	tree := open(t, dir, "main")
	var readers sync.WaitGroup
	for _, stride := range []int{1, 7, count - 1} {
		readers.Go(func() {
			for n := range count {
				wantFile(t, tree, fmt.Sprintf("%03d.md", n*stride%count), content(n*stride%count))
			}
		})
	}
	readers.Wait()
	// This one is closed while git still has more to say than a pipe holds.
	wantFile(t, open(t, dir, "main"), "150.md", content(150))
}

func BenchmarkRead5000(b *testing.B) {
	var names, files, others []string
	for i := range 5000 {
		names = append(names, fmt.Sprintf("docs/%02d/%04d.md", i/100, i))
		files = append(files, file(names[i], strings.Repeat(fmt.Sprintf("- FR-%d The locker opens for code %d.\n", i, i*i), 25)))
	}
	for i := range 100_000 {
		others = append(others, file(fmt.Sprintf("src/%d/%d.go", i/100, i), "package x"))
	}
	dir, large := newRepo(b, commit("main", "", files...)), newRepo(b, commit("main", "", append(files, others...)...))
	git(b, dir, "", "checkout", "-q", "-f", "main")
	readAll := func(fsys fs.FS) {
		var readers sync.WaitGroup
		for first := range 2 {
			readers.Go(func() {
				for i := first; i < len(names); i += 2 {
					if _, err := decode.ReadFile(fsys, names[i], decode.DocumentLimit); err != nil {
						b.Error(err)
					}
				}
			})
		}
		readers.Wait()
	}
	b.Run("disk", func(b *testing.B) {
		root, err := os.OpenRoot(dir)
		if err != nil {
			b.Fatal(err)
		}
		defer root.Close()
		for b.Loop() {
			readAll(root.FS())
		}
	})
	for _, c := range [][2]string{{"revision", dir}, {"among100000", large}} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				tree := open(b, c[1], "main")
				readAll(tree)
				_ = tree.Close()
			}
		})
	}
}
