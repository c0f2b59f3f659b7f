package lsp

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/trace"
)

// snapshot is a project as it was read at one moment. It is safe for concurrent use.
type snapshot struct {
	*artifacts.Project
	workspace *workspace
	buffers   map[string]*buffer
	// failure says why there is no Project.
	failure error

	texts sync.Map
	// These are made when first needed.
	referencesAt    func() map[artifacts.Position][]*artifacts.Reference
	itemsByID       func() map[string][]*artifacts.Item
	findings        func() []finding
	citationsByFile func() map[string][]citation
}

func (w *workspace) load(ctx context.Context, buffers map[string]*buffer) (s *snapshot) {
	s = &snapshot{workspace: w, buffers: buffers}
	s.referencesAt, s.itemsByID = sync.OnceValue(s.indexReferences), sync.OnceValue(s.indexItems)
	s.findings, s.citationsByFile = sync.OnceValue(s.audit), sync.OnceValue(s.indexCitations)
	defer func() {
		if fault := recover(); fault != nil {
			s.failure = internalError(fault)
		}
	}()
	unsaved := map[string][]byte{}
	for name, open := range buffers {
		unsaved[name] = open.content
	}
	s.Project, s.failure = w.live.Load(ctx, unsaved)
	if ctx.Err() != nil {
		s.failure = ctx.Err()
	}
	return s
}

func (s *snapshot) indexReferences() map[artifacts.Position][]*artifacts.Reference {
	index := map[artifacts.Position][]*artifacts.Reference{}
	for n := range s.References {
		reference := &s.References[n]
		index[reference.At()] = append(index[reference.At()], reference)
	}
	return index
}

func (s *snapshot) indexItems() map[string][]*artifacts.Item {
	index := map[string][]*artifacts.Item{}
	for _, item := range s.Items {
		if item.ID != "" {
			key := trace.Canonical(ownID(item))
			index[key] = append(index[key], item)
		}
	}
	return index
}

// withID returns the items that have an ID in any spelling. There are several when each Feature numbers its own.
func (s *snapshot) withID(id string) []*artifacts.Item { return s.itemsByID()[trace.Canonical(id)] }

// ownID leaves out the owner: it is the AC-1 of Feature-002/AC-1.
func ownID(item *artifacts.Item) string { return withoutOwner(item.ID) }

func withoutOwner(id string) string { return id[strings.LastIndexByte(id, '/')+1:] }

// nameIn returns the shortest name that means the item in a file.
func (s *snapshot) nameIn(file string, item *artifacts.Item) string {
	if item.ID != "" && (item.At.File == file || s.isOfKit() || len(s.withID(ownID(item))) == 1) {
		return ownID(item)
	}
	return item.Name()
}

// document is nil for a file that is no artifact.
func (s *snapshot) document(file string) *artifacts.Document {
	n := slices.IndexFunc(s.Documents, func(document *artifacts.Document) bool { return document.Path == file })
	if n < 0 {
		return nil
	}
	return s.Documents[n]
}

func (s *snapshot) text(file string) *text {
	if known, ok := s.texts.Load(file); ok {
		return known.(*text)
	}
	var made *text
	if open := s.buffers[file]; open != nil {
		made = bufferText(open.content, s.workspace.encoding)
	} else {
		made = savedText(s.workspace.live.Saved(file), s.workspace.encoding)
	}
	s.texts.Store(file, made)
	return made
}

func (s *snapshot) address(file string) uri.URI {
	if open := s.buffers[file]; open != nil {
		return open.address
	}
	return uri.File(filepath.Join(s.workspace.live.Root, filepath.FromSlash(file)))
}

// place is a run of text in a file.
type place struct {
	file string
	span
}

func (s *snapshot) rangeOf(p place) protocol.Range { return s.text(p.file).rangeOf(p.span) }

func (s *snapshot) location(p place) protocol.Location {
	return protocol.Location{URI: s.address(p.file), Range: s.rangeOf(p)}
}

func (s *snapshot) placeOf(reference *artifacts.Reference) place {
	file := reference.Document.Path
	at := s.text(file).spanOf(reference.Basis.Range)
	if s.isOfKit() {
		at = s.text(file).narrowed(at, reference.ID)
	}
	return place{file, at}
}

// placeOfName returns where an item's name stands in a line, or else the line.
func (s *snapshot) placeOfName(at artifacts.Position, name string) (found place, isThere bool) {
	for _, reference := range s.referencesAt()[at] {
		if reference.ID == name || reference.Target != nil && reference.Target.Name() == name {
			return s.placeOf(reference), true
		}
	}
	words, isThere := s.text(at.File).find(at.Line-1, name)
	if !isThere && s.isOfKit() {
		words = s.text(at.File).narrowed(words, name)
	}
	return place{at.File, words}, isThere
}

func (s *snapshot) definitionOf(item *artifacts.Item) place {
	found, _ := s.placeOfName(item.At, item.Name())
	return found
}

func isBroken(reference *artifacts.Reference) bool {
	return reference.Why == artifacts.Undefined || reference.Why == artifacts.UnknownName || reference.Why == artifacts.Ambiguous
}
