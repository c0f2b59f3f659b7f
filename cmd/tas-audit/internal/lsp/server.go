// Package lsp is the language server. It audits the editor's unsaved text, and leaves every edit to the editor.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const serverName = "tas-audit"

// server takes one message at a time, in order, so that a request sees every edit before it. Diagnostics are made
// beside that, on a goroutine for each workspace.
type server struct {
	protocol.UnimplementedServer
	version string
	client  protocol.Client
	// running ends when the server does.
	running context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup

	encoding      protocol.PositionEncodingKind
	folders       []string
	canWatchFiles bool
	isShutDown    bool
	// workspaces are by their roots, and homes by the paths of the open files.
	workspaces, homes map[string]*workspace
}

// Serve speaks the protocol until the editor says "exit" or the input ends.
func Serve(in io.Reader, out io.Writer, version string) error {
	conn := jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(pipes{in, out}), jsonrpc2.WithCodec(codec{}))
	s := &server{version: version, client: protocol.ClientDispatcher(conn), workspaces: map[string]*workspace{}, homes: map[string]*workspace{}}
	s.running, s.stop = context.WithCancel(context.Background())
	defer s.workers.Wait()
	defer s.stop()
	// protocol.NewServer would handle messages at the same time, and so could apply edits out of order.
	conn.Go(s.running, s.guarded(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	select {
	case <-conn.Done():
		return conn.Err()
	case <-s.running.Done():
		return nil
	}
}

type pipes struct {
	io.Reader
	io.Writer
}

func (pipes) Close() error { return nil }

// codec knows the protocol's union types.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error)      { return protocol.Marshal(value) }
func (codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }

// guarded keeps one bad message from ending the session.
func (s *server) guarded(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		defer func() {
			if fault := recover(); fault != nil {
				result, err = nil, internalError(fault)
			}
			if !request.IsCall() {
				err = nil
			}
		}()
		if s.isShutDown && request.Method() != protocol.MethodExit {
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server was shut down")
		}
		return handle(ctx, request)
	}
}

func internalError(fault any) error {
	return fmt.Errorf("internal error: %v; please report it with the input that caused it", fault)
}

// refusal is an answer that the editor shows to the user.
func refusal(format string, args ...any) error {
	const requestFailed = -32803
	return jsonrpc2.Errorf(requestFailed, format, args...)
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.encoding, s.folders = chooseEncoding(params.Capabilities.General), foldersOf(params)
	if can := params.Capabilities.Workspace; can != nil && can.DidChangeWatchedFiles != nil {
		s.canWatchFiles = isTrue(can.DidChangeWatchedFiles.DynamicRegistration)
	}
	yes := protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: serverName, Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding:   s.encoding,
			TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: yes},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{"-"}},
			RenameProvider:     &protocol.RenameOptions{PrepareProvider: new(true)},
			HoverProvider:      yes, DefinitionProvider: yes, ReferencesProvider: yes, CodeActionProvider: yes, WorkspaceSymbolProvider: yes,
		},
	}, nil
}

func isTrue(flag *bool) bool { return flag != nil && *flag }

// chooseEncoding prefers UTF-16, in which the columns of a closed file do not depend on how the editor would decode it.
func chooseEncoding(can *protocol.GeneralClientCapabilities) protocol.PositionEncodingKind {
	for _, encoding := range []protocol.PositionEncodingKind{protocol.PositionEncodingKindUTF16, protocol.PositionEncodingKindUTF32, protocol.PositionEncodingKindUTF8} {
		if can != nil && slices.Contains(can.PositionEncodings, encoding) {
			return encoding
		}
	}
	return protocol.PositionEncodingKindUTF16
}

func foldersOf(params *protocol.InitializeParams) (paths []string) {
	var addresses []uri.URI
	folders, _ := params.WorkspaceFolders.Get()
	for _, folder := range folders {
		addresses = append(addresses, folder.URI)
	}
	root := params.RootURI //nolint:staticcheck // Some editors send nothing else.
	if len(addresses) == 0 && root != nil {
		addresses = append(addresses, *root)
	}
	for _, address := range addresses {
		if address.IsFile() {
			paths = append(paths, pathOf(address))
		}
	}
	return paths
}

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	for _, folder := range s.folders {
		if w := s.workspaceOf(folder); w != nil && w.live.IsMarked {
			w.diskChanged()
		}
	}
	if s.canWatchFiles {
		// The answer cannot be read until this message is done.
		s.workers.Go(s.watchFiles)
	}
	return nil
}

func (s *server) watchFiles() {
	const watched = `{"watchers": [{"globPattern": "**/*.{md,markdown,mdx,yaml,yml,xml,json,jsonl,sarif,trx,html}"}]}`
	registration := protocol.Registration{ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: protocol.LSPAny(watched)}
	// If the editor refuses, a change on the disk still shows at the next edit.
	_ = s.client.RegisterCapability(s.running, &protocol.RegistrationParams{Registrations: []protocol.Registration{registration}})
}

func (s *server) Shutdown(context.Context) error {
	s.isShutDown = true
	return nil
}

func (s *server) Exit(context.Context) error {
	s.stop()
	return nil
}

func isCancelled(err error) bool { return errors.Is(err, context.Canceled) }
