package revision

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"time"
)

// info is both the fs.FileInfo and the fs.DirEntry of a node.
type info struct {
	name string
	node *node
}

func (i info) Name() string               { return i.name }
func (i info) Mode() fs.FileMode          { return i.node.mode }
func (i info) Type() fs.FileMode          { return i.node.mode.Type() }
func (i info) IsDir() bool                { return i.node.mode.IsDir() }
func (i info) ModTime() time.Time         { return time.Time{} }
func (i info) Sys() any                   { return nil }
func (i info) Info() (fs.FileInfo, error) { return i, nil }

// Size reads the file, since whoever asks is about to. If that fails, Open gives the reason.
func (i info) Size() int64 {
	if i.IsDir() {
		return 0
	}
	data, err := i.node.blobs.content(&i.node.blob)
	if err != nil {
		_, size, _ := i.node.blobs.load(&i.node.blob)
		return size
	}
	return int64(len(data))
}

func (i info) entries() []fs.DirEntry {
	entries := make([]fs.DirEntry, len(i.node.children))
	for n, child := range i.node.children {
		entries[n] = info{child.name, child}
	}
	return entries
}

type openFile struct {
	info info
	*bytes.Reader
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f *openFile) Close() error               { return nil }

type openFolder struct {
	info   info
	unread []fs.DirEntry
}

func (f *openFolder) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f *openFolder) Close() error               { return nil }

func (f *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.info.name, Err: errors.New("is a directory")}
}

func (f *openFolder) ReadDir(count int) ([]fs.DirEntry, error) {
	if count > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if count <= 0 || count > len(f.unread) {
		count = len(f.unread)
	}
	entries := f.unread[:count:count]
	f.unread = f.unread[count:]
	return entries, nil
}
