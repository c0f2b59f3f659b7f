package lsp

import (
	"context"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
)

// buffer is the editor's text of an open file.
type buffer struct {
	address uri.URI
	content []byte
	version int32
}

// pathOf copies the path, since the strings of a message may not outlive it.
func pathOf(address uri.URI) string { return strings.Clone(filepath.Clean(address.FsPath())) }

// workspaceOf returns the project that a folder is in: the nearest with tas.yaml or .tas, or else the folder that the
// editor opened. It is nil when there is neither.
func (s *server) workspaceOf(folder string) *workspace {
	live := service.LiveAbove(folder)
	for _, opened := range s.folders {
		candidate := &service.Live{Root: opened}
		if _, inside := candidate.Name(folder); inside && live == nil {
			live = candidate
		}
	}
	if live == nil {
		return nil
	}
	if s.workspaces[live.Root] == nil {
		w := newWorkspace(live, s.encoding)
		s.workspaces[live.Root] = w
		s.workers.Go(func() { w.publishChanges(s.running, s.client) })
	}
	return s.workspaces[live.Root]
}

// locate returns a file's workspace, which may be nil, and its name there.
func (s *server) locate(address uri.URI) (w *workspace, name string) {
	if !address.IsFile() {
		return nil, ""
	}
	path := pathOf(address)
	w = s.homes[path]
	if w == nil {
		w = s.workspaceOf(filepath.Dir(path))
	}
	if w != nil {
		name, _ = w.live.Name(path)
	}
	return w, name
}

func (s *server) setBuffer(address uri.URI, content string, version int32) {
	if w, name := s.locate(address); w != nil {
		s.homes[pathOf(address)] = w
		w.setBuffer(name, &buffer{uri.URI(strings.Clone(string(address))), []byte(content), version})
	}
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	s.setBuffer(params.TextDocument.URI, params.TextDocument.Text, params.TextDocument.Version)
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	for _, change := range params.ContentChanges {
		if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok {
			s.setBuffer(params.TextDocument.URI, whole.Text, params.TextDocument.Version)
		}
	}
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	if w, name := s.locate(params.TextDocument.URI); w != nil {
		delete(s.homes, pathOf(params.TextDocument.URI))
		w.setBuffer(name, nil)
	}
	return nil
}

func (s *server) DidSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	if w, _ := s.locate(params.TextDocument.URI); w != nil {
		w.diskChanged()
	}
	return nil
}

func (s *server) DidChangeWatchedFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	for _, w := range s.workspaces {
		for _, change := range params.Changes {
			if _, inside := w.live.Name(pathOf(change.URI)); inside {
				w.diskChanged()
				break
			}
		}
	}
	return nil
}

// snapshotOf returns the current state of a file's project, and the file's name there. It is nil outside a project, and
// when the project cannot be read, which the diagnostics say.
func (s *server) snapshotOf(address uri.URI) (*snapshot, string) {
	w, name := s.locate(address)
	if w == nil {
		return nil, ""
	}
	return w.readable(s.running), name
}
