package revision

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// submodule is a folder that is listed when it is first entered, since most hold no document.
type submodule struct {
	parent       *blobReader
	path, commit string
	once         sync.Once
	err          error
}

// enter makes sure that a folder has its children.
func (t *Tree) enter(folder *node) error {
	s := folder.submodule
	if s == nil {
		return nil
	}
	s.once.Do(func() { folder.children, s.err = t.list(s) })
	return t.note(s.err)
}

// list gives the files of a submodule at its recorded commit. One that is not checked out is empty, as it is on disk.
func (t *Tree) list(s *submodule) ([]*node, error) {
	repo := repository{dir: filepath.Join(s.parent.repo.dir, filepath.FromSlash(s.path))}
	if entries, err := os.ReadDir(repo.dir); err == nil && len(entries) == 0 {
		return nil, nil
	}
	fix := fmt.Sprintf("run `git -C %s fetch origin %s`", s.path, s.commit)
	if _, err := os.Lstat(filepath.Join(repo.dir, ".git")); errors.Is(err, fs.ErrNotExist) {
		// The change removed or moved it. git keeps its objects under the name that it had, which is mostly its path.
		kept, _ := s.parent.repo.run("rev-parse", "--path-format=absolute", "--git-path", "modules/"+Prefix(s.parent.repo.dir)+s.path)
		repo = repository{dir: s.parent.repo.dir, gitDir: kept}
		fix = "check out the base once, and run `git submodule update --init " + s.path + "` there"
	}
	listing, err := repo.run("ls-tree", "-r", "-z", "--full-tree", s.commit)
	if err != nil {
		return nil, refusal(t.ref, fmt.Sprintf("the submodule %s lacks its commit %.12s", s.path, s.commit), fix)
	}
	return parseListing(listing, t.newReader(repo, s.commit)).children, nil
}

const lfsPointer = "version https://git-lfs.github.com/spec/v1"

// content gives a file as it would be checked out, which for one in Git LFS is the copy in the local store.
func (r *blobReader) content(b *blob) ([]byte, error) {
	data, _, err := r.load(b)
	if err != nil || !strings.HasPrefix(string(data[:min(len(data), len(lfsPointer))]), lfsPointer) {
		return data, err
	}
	_, oid, _ := strings.Cut(string(data), "oid sha256:")
	oid, _, _ = strings.Cut(oid, "\n")
	common, err := r.repo.run("rev-parse", "--path-format=absolute", "--git-common-dir")
	if err == nil && len(oid) == 64 && strings.Trim(oid, "0123456789abcdef") == "" {
		stored, err := os.ReadFile(filepath.Join(common, "lfs", "objects", oid[:2], oid[2:4], oid))
		if err == nil {
			return stored, nil
		}
	}
	return nil, fmt.Errorf("it is a Git LFS pointer whose content is not here; run `git lfs fetch origin %s`", r.commit)
}
