package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

// These are the messages as an editor sees them, apart from the server's own types.
type (
	position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	extent struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	location struct {
		URI   uri.URI
		Range extent
	}
	mark struct {
		Range              extent
		Severity           int
		Code, Message      string
		RelatedInformation []struct{ Location location }
	}
	marks struct {
		URI         uri.URI
		Version     int
		Diagnostics []mark
	}
	textEdit struct {
		Range   extent
		NewText string
	}
	workspaceEdit struct{ Changes map[uri.URI][]textEdit }
	document      struct {
		URI     uri.URI `json:"uri"`
		Version int     `json:"version,omitempty"`
		Text    string  `json:"text,omitempty"`
	}
	wholeText struct {
		Text string `json:"text"`
	}
	request struct {
		TextDocument   document        `json:"textDocument"`
		Position       position        `json:"position"`
		Range          extent          `json:"range"`
		ContentChanges []wholeText     `json:"contentChanges,omitempty"`
		NewName        string          `json:"newName,omitempty"`
		Query          string          `json:"query,omitempty"`
		Context        json.RawMessage `json:"context,omitempty"`
	}
)

type plainJSON struct{}

func (plainJSON) Marshal(value any) ([]byte, error)      { return json.Marshal(value) }
func (plainJSON) Unmarshal(data []byte, value any) error { return json.Unmarshal(data, value) }

// editor drives a server over pipes, in UTF-16 columns.
type editor struct {
	*testing.T
	root    string
	conn    jsonrpc2.Conn
	news    chan marks
	shown   map[uri.URI]marks
	buffers map[string]string
	version int
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// project writes files over a copy of the example, or into an empty folder.
func project(t *testing.T, withExample bool, files map[string]string) string {
	root := filepath.Join(t.TempDir(), "dự án")
	must(t, os.Mkdir(root, 0o755))
	if withExample {
		must(t, os.CopyFS(root, os.DirFS("../../../../examples/tool-library")))
	}
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o600))
	}
	return root
}

func contentsOf(t *testing.T, root string) (all []string) {
	must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(filepath.Join(root, name)) // A folder has none.
		all = append(all, name, string(content))
		return err
	}))
	return all
}

// start also checks, at the end of the test, that the server stops and has written no file.
func start(t *testing.T, root string) *editor {
	t.Parallel()
	before := contentsOf(t, root)
	serverIn, editorOut := io.Pipe()
	editorIn, serverOut := io.Pipe()
	ended := make(chan error, 1)
	go func() { ended <- Serve(serverIn, serverOut, "test") }()
	e := &editor{T: t, root: root, news: make(chan marks, 1000), shown: map[uri.URI]marks{}, buffers: map[string]string{}}
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(pipes{editorIn, editorOut}), jsonrpc2.WithCodec(plainJSON{}))
	e.conn.Go(context.Background(), func(_ context.Context, message *jsonrpc2.Request) (any, error) {
		var news marks
		err := json.Unmarshal(message.Params(), &news)
		e.news <- news
		return nil, err
	})
	e.ask("initialize", json.RawMessage(`{"processId": null, "capabilities": {}, "rootUri": "`+uri.File(root)+`"}`), nil)
	e.tell("initialized", struct{}{})
	t.Cleanup(func() {
		e.ask("shutdown", nil, nil)
		e.tell("exit", nil)
		must(t, errors.Join(<-ended, editorOut.Close(), serverOut.Close()))
		if !slices.Equal(before, contentsOf(t, root)) {
			t.Error("the server changed the project's files")
		}
	})
	return e
}

func (e *editor) try(method string, params, result any) error {
	_, err := e.conn.Call(context.Background(), method, params, result)
	return err
}

func (e *editor) ask(method string, params, result any) {
	e.Helper()
	must(e.T, e.try(method, params, result))
}

func (e *editor) tell(method string, params any) {
	must(e.T, e.conn.Notify(context.Background(), method, params))
}

func (e *editor) address(file string) uri.URI { return uri.File(filepath.Join(e.root, file)) }

func (e *editor) file(address uri.URI) string {
	name, err := filepath.Rel(e.root, address.FsPath())
	must(e.T, err)
	return filepath.ToSlash(name)
}

func (e *editor) content(file string) string {
	if content, isOpen := e.buffers[file]; isOpen {
		return content
	}
	saved, err := os.ReadFile(filepath.Join(e.root, file))
	must(e.T, err)
	return strings.TrimPrefix(string(saved), "\uFEFF")
}

func (e *editor) set(file, content string) {
	_, isOpen := e.buffers[file]
	e.buffers[file] = content
	e.version++
	if isOpen {
		e.tell("textDocument/didChange", request{TextDocument: document{URI: e.address(file), Version: e.version}, ContentChanges: []wholeText{{content}}})
	} else {
		e.tell("textDocument/didOpen", request{TextDocument: document{e.address(file), e.version, content}})
	}
}

func (e *editor) replace(file, old, with string) {
	e.Helper()
	if !strings.Contains(e.content(file), old) {
		e.Fatalf("%s has no %q", file, old)
	}
	e.set(file, strings.Replace(e.content(file), old, with, 1))
}

// at puts the cursor at the ‸ of some text.
func (e *editor) at(file, around string) request {
	e.Helper()
	left, right, _ := strings.Cut(around, "‸")
	above, _, found := strings.Cut(e.content(file), left+right)
	if !found {
		e.Fatalf("%s has no %q", file, around)
	}
	lines := strings.Split(above+left, "\n")
	cursor := position{len(lines) - 1, len(utf16.Encode([]rune(lines[len(lines)-1])))}
	return request{TextDocument: document{URI: e.address(file)}, Position: cursor, Range: extent{cursor, cursor}}
}

func offsetIn(content string, at position) int {
	lines := strings.SplitAfter(content, "\n")
	return len(strings.Join(lines[:at.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[at.Line]))[:at.Character])))
}

func (e *editor) under(file string, r extent) string {
	content := e.content(file)
	return content[offsetIn(content, r.Start):offsetIn(content, r.End)]
}

func (e *editor) apply(edit workspaceEdit) {
	for address, edits := range edit.Changes {
		content := e.content(e.file(address))
		for _, one := range slices.Backward(edits) {
			content = content[:offsetIn(content, one.Range.Start)] + one.NewText + content[offsetIn(content, one.Range.End):]
		}
		e.set(e.file(address), content)
	}
}

// await reads diagnostics until a file has one with a code, or, when isWanted is false, has none.
func (e *editor) await(file, code string, isWanted bool) mark {
	e.Helper()
	giveUp := time.After(20 * time.Second)
	for {
		shown, isTold := e.shown[e.address(file)]
		n := slices.IndexFunc(shown.Diagnostics, func(m mark) bool { return m.Code == code })
		if isWanted && n >= 0 {
			return shown.Diagnostics[n]
		}
		if !isWanted && n < 0 && isTold {
			return mark{}
		}
		select {
		case news := <-e.news:
			e.shown[news.URI] = news
		case <-giveUp:
			e.Fatalf("%s in %s: wanted %v, and the editor shows %+v", code, file, isWanted, e.shown)
		}
	}
}

func same[T comparable](t *testing.T, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
