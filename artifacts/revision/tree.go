package revision

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Tree is a folder at one revision. It is safe for concurrent use.
// Symbolic links are followed inside the folder only, and a submodule is an empty folder.
// Files are as committed, with no filter or line-end conversion applied.
type Tree struct {
	root  *node
	blobs *blobReader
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
	// children are sorted by name.
	children []*node
}

const folderMode = fs.ModeDir | 0o555

// parseListing reads git ls-tree's records, each "mode type id\tpath".
func parseListing(listing string) *node {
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
		n := &node{mode: 0o444, blob: blob{id: facts[strings.LastIndexByte(facts, ' ')+1:]}}
		switch mode, _, _ := strings.Cut(facts, " "); {
		case mode == "160000":
			n.mode = folderMode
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

// Close ends the git process. No file can be read afterwards.
func (t *Tree) Close() error {
	t.blobs.close()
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
	data, _, err := t.blobs.load(&found.node.blob)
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
		target, _, err = t.blobs.load(&found.node.blob)
	}
	if err != nil {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: err}
	}
	return string(target), nil
}

var (
	errNotFolder = errors.New("not a directory")
	errEscapes   = errors.New("path escapes from parent")
	errLoop      = errors.New("too many levels of symbolic links")
)

func (t *Tree) find(op, name string, followLast bool) (info, error) {
	n, err := t.resolve(name, followLast)
	if err != nil {
		return info{}, &fs.PathError{Op: op, Path: name, Err: err}
	}
	return info{path.Base(name), n, t.blobs}, nil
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
			target, _, err := t.blobs.load(&here.children[i].blob)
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
