package project

import (
	"io/fs"
	"net/url"
	"path"
	"strings"
	"sync"
)

// paths answers from folder listings, so that letter case counts the same on every operating system.
type paths struct {
	fsys    fs.FS
	mutex   sync.Mutex
	folders map[string]map[string]bool
}

func newPaths(fsys fs.FS) *paths { return &paths{fsys: fsys, folders: map[string]map[string]bool{}} }

func (p *paths) list(folder string) map[string]bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.folders[folder] == nil {
		p.folders[folder] = map[string]bool{}
		entries, _ := fs.ReadDir(p.fsys, folder) // What cannot be listed holds nothing that we could use.
		for _, entry := range entries {
			p.folders[folder][entry.Name()] = true
		}
	}
	return p.folders[folder]
}

// isFile reports whether a regular file has exactly that path.
func (p *paths) isFile(name string) bool {
	if !fs.ValidPath(name) {
		return false
	}
	for at := name; at != "."; at = path.Dir(at) {
		if !p.list(path.Dir(at))[path.Base(at)] {
			return false
		}
	}
	info, err := fs.Stat(p.fsys, name)
	return err == nil && info.Mode().IsRegular()
}

// find returns the path as it is spelled on disk, in whatever letter case, or "".
func (p *paths) find(name string) string {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		spelled := ""
		for entry := range p.list(found) {
			if strings.EqualFold(entry, part) && entry > spelled {
				spelled = entry
			}
		}
		if spelled == "" {
			return ""
		}
		found = path.Join(found, spelled)
	}
	return found
}

// locate returns the path from the root of a file that a document names, trying from the document and then the root.
func (p *paths) locate(document, name string) string {
	name, _, _ = strings.Cut(strings.ReplaceAll(strings.ReplaceAll(name, `\_`, "_"), `\`, "/"), "#")
	decoded, err := url.PathUnescape(name)
	if err != nil {
		decoded = name
	}
	for _, candidate := range [...]string{path.Join(path.Dir(document), decoded), path.Join(".", decoded), path.Join(path.Dir(document), name)} {
		if p.isFile(candidate) {
			return candidate
		}
	}
	return ""
}
