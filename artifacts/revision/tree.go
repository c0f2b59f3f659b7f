package revision

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
)

// Tree is a folder at one revision. It is safe for concurrent use.
// Symbolic links are followed inside the folder only, and a submodule is read at its recorded commit.
// Files are as committed, with no filter or line-end conversion applied.
type Tree struct {
	root        *node
	ref, commit string
	*progress
}

// progress is what changes as a tree is read.
type progress struct {
	mu      sync.Mutex
	readers []*blobReader
	closed  bool
	failure error
}

var _ interface {
	fs.ReadDirFS
	fs.StatFS
	fs.ReadLinkFS
} = (*Tree)(nil)

type node struct {
	name string
	mode fs.FileMode
	blob blob
	// blobs reads the repository that holds the blob.
	blobs     *blobReader
	submodule *submodule
	// children are sorted by name.
	children []*node
}

const folderMode = fs.ModeDir | 0o555

// parseListing reads git ls-tree's records, each "mode type id\tpath".
func parseListing(listing string, blobs *blobReader) *node {
	folders := map[string]*node{"": {mode: folderMode}}
	var add func(name string, n *node)
	add = func(name string, n *node) {
		dir, base := path.Split(name)
		if folders[dir] == nil {
			folders[dir] = &node{mode: folderMode}
			add(dir[:len(dir)-1], folders[dir])
		}
		n.name, folders[dir].children = base, append(folders[dir].children, n)
	}
	lastMarkdown := &blob{}
	for record := range strings.SplitSeq(listing, "\x00") {
		facts, name, _ := strings.Cut(record, "\t")
		if name == "." || !fs.ValidPath(strings.ToValidUTF8(name, "?")) {
			continue
		}
		n := &node{mode: 0o444, blobs: blobs, blob: blob{id: facts[strings.LastIndexByte(facts, ' ')+1:]}}
		switch mode, _, _ := strings.Cut(facts, " "); {
		case mode == "160000":
			n.mode, n.submodule = folderMode, &submodule{parent: blobs, path: name, commit: n.blob.id}
		case mode == "120000":
			n.mode = fs.ModeSymlink | 0o777
		case strings.HasSuffix(name, ".md"):
			lastMarkdown.next, lastMarkdown = &n.blob, &n.blob
		}
		add(name, n)
	}
	for _, folder := range folders {
		slices.SortFunc(folder.children, func(a, b *node) int { return strings.Compare(a.name, b.name) })
	}
	return folders[""]
}

// Commit is the ID of the commit that is read.
func (t *Tree) Commit() string { return t.commit }

// Err says why a file that was asked for could not be read, with the command that fixes it. A reader that takes such
// a file for an absent one would compare with a base that never was.
func (t *Tree) Err() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.failure
}

// note keeps the failure that sorts first, so that the message does not depend on timing.
func (t *Tree) note(err error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err != nil && (t.failure == nil || err.Error() < t.failure.Error()) {
		t.failure = err
	}
	return err
}

func (t *Tree) read(name string, n *node) ([]byte, error) {
	data, err := n.blobs.content(&n.blob)
	if err != nil && !errors.Is(err, errTooLarge) {
		_ = t.note(&artifacts.Problem{Observed: fmt.Sprintf("cannot compare with %q: %s cannot be read there: %v", t.ref, name, err)})
	}
	return data, err
}

func (t *Tree) newReader(repo repository, commit string) *blobReader {
	t.mu.Lock()
	defer t.mu.Unlock()
	reader := &blobReader{repo: repo, ref: t.ref, commit: commit, closed: t.closed}
	t.readers = append(t.readers, reader)
	return reader
}

// Close ends the git processes. No file can be read afterwards.
func (t *Tree) Close() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	for _, reader := range t.readers {
		reader.close()
	}
	return nil
}

// Open opens a file or folder.
func (t *Tree) Open(name string) (fs.File, error) {
	found, err := t.find("open", name, true)
	if err != nil {
		return nil, err
	}
	if found.IsDir() {
		return &openFolder{found, found.entries()}, nil
	}
	data, err := t.read(name, found.node)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return &openFile{found, bytes.NewReader(data)}, nil
}

// ReadDir lists a folder, sorted by name.
func (t *Tree) ReadDir(name string) ([]fs.DirEntry, error) {
	found, err := t.find("readdir", name, true)
	if err != nil {
		return nil, err
	}
	if !found.IsDir() {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: errNotFolder}
	}
	return found.entries(), nil
}

// Stat describes a file, following a symbolic link.
func (t *Tree) Stat(name string) (fs.FileInfo, error) { return t.describe("stat", name, true) }

// Lstat describes a file or a symbolic link itself.
func (t *Tree) Lstat(name string) (fs.FileInfo, error) { return t.describe("lstat", name, false) }

func (t *Tree) describe(op, name string, follow bool) (fs.FileInfo, error) {
	found, err := t.find(op, name, follow)
	if err != nil {
		return nil, err
	}
	return found, nil
}

// ReadLink gives the target of a symbolic link.
func (t *Tree) ReadLink(name string) (string, error) {
	found, err := t.find("readlink", name, false)
	if err != nil {
		return "", err
	}
	var target []byte
	if err = fs.ErrInvalid; found.Type() == fs.ModeSymlink {
		target, err = t.read(name, found.node)
	}
	if err != nil {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: err}
	}
	return string(target), nil
}

var (
	errTooLarge  = errors.New("larger than the limit")
	errNotFolder = errors.New("not a directory")
	errEscapes   = errors.New("path escapes from parent")
	errLoop      = errors.New("too many levels of symbolic links")
)

func (t *Tree) find(op, name string, followLast bool) (info, error) {
	n, err := t.resolve(name, followLast)
	if err == nil && (op == "open" || op == "readdir") {
		err = t.enter(n)
	}
	if err != nil {
		return info{}, &fs.PathError{Op: op, Path: name, Err: err}
	}
	return info{path.Base(name), n}, nil
}

func (t *Tree) resolve(name string, followLast bool) (*node, error) {
	const mostLinks = 40
	if !fs.ValidPath(name) {
		return nil, fs.ErrInvalid
	}
	trail, steps, links := []*node{t.root}, strings.Split(name, "/"), 0
	for len(steps) > 0 {
		step, here := steps[0], trail[len(trail)-1]
		steps = steps[1:]
		if err := t.enter(here); err != nil {
			return nil, err
		}
		i, found := slices.BinarySearchFunc(here.children, step, func(n *node, name string) int { return strings.Compare(n.name, name) })
		switch {
		case !here.mode.IsDir():
			return nil, errNotFolder
		case step == "." || step == "":
		case step == ".." && len(trail) == 1:
			return nil, errEscapes
		case step == "..":
			trail = trail[:len(trail)-1]
		case !found:
			return nil, fs.ErrNotExist
		case here.children[i].mode&fs.ModeSymlink == 0, len(steps) == 0 && !followLast:
			trail = append(trail, here.children[i])
		case links == mostLinks:
			return nil, errLoop
		default:
			target, err := t.read(name, here.children[i])
			if err != nil {
				return nil, err
			}
			if path.IsAbs(string(target)) {
				return nil, errEscapes
			}
			steps, links = append(strings.Split(string(target), "/"), steps...), links+1
		}
	}
	return trail[len(trail)-1], nil
}
