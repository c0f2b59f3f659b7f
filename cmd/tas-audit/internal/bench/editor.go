//go:build bench

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// editor waits for the diagnostics of one file from a language server.
type editor struct {
	protocol.UnimplementedClient
	file     uri.URI
	versions chan int32
}

func (e *editor) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	if version, isOpen := params.Version.Get(); isOpen && params.URI == e.file {
		e.versions <- version
	}
	return nil
}

func (e *editor) await(wanted int32) error {
	for {
		select {
		case version := <-e.versions:
			if version == wanted {
				return nil
			}
		case <-time.After(time.Minute):
			return fmt.Errorf("edit %d gave no diagnostics", wanted)
		}
	}
}

// editing changes the largest file of a chain again and again. Every text is new, and every other one has a broken link.
func (b bench) editing() (err error) {
	const items, edits, warmUp = 2000, 1000, 100
	project := chain(items)
	dir, err := b.write("chain-editor", project)
	if err != nil {
		return err
	}
	process := exec.Command(b.audit, "lsp")
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, in.Close(), process.Wait())
		if err == nil {
			used := process.ProcessState.UserTime() + process.ProcessState.SystemTime()
			fmt.Printf("| Processor time for an edit, all cores together | %v |\n", measure{time: used / edits})
		}
	}()
	e := &editor{file: uri.File(filepath.Join(dir, "docs/prd.md")), versions: make(chan int32, edits)}
	ctx, _, server := protocol.NewClient(context.Background(), e, jsonrpc2.NewHeaderStream(serverPipes{out, in}))
	if _, err := server.Initialize(ctx, &protocol.InitializeParams{}); err != nil {
		return err
	}
	opened := protocol.TextDocumentItem{URI: e.file, LanguageID: "markdown", Text: project["docs/prd.md"]}
	if err := errors.Join(server.DidOpen(ctx, &protocol.DidOpenTextDocumentParams{TextDocument: opened}), e.await(0)); err != nil {
		return err
	}
	var times []time.Duration
	var memory []string
	for version := int32(1); version <= edits; version++ {
		text := strings.Replace(opened.Text, "**BR:** BR-001", fmt.Sprintf("**BR:** BR-%03d\n- **Note:** edit %d", 1+version%2*900, version), 1)
		change := &protocol.DidChangeTextDocumentParams{ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: text}}}
		change.TextDocument.URI, change.TextDocument.Version = e.file, version
		start := time.Now()
		if err := errors.Join(server.DidChange(ctx, change), e.await(version)); err != nil {
			return err
		}
		times = append(times, time.Since(start))
		if version == warmUp || version%(edits/2) == 0 {
			size, err := residentMiB(process.Process.Pid)
			if err != nil {
				return err
			}
			memory = append(memory, fmt.Sprintf("%d MiB after %d", size, version))
		}
	}
	slices.Sort(times)
	fmt.Print("\n| The language server at 2,000 items | Figure |\n|---|---|\n")
	fmt.Printf("| From an edit to its diagnostics | %v (95 in 100 within %v) |\n", measure{time: times[edits/2]}, measure{time: times[edits*95/100]})
	fmt.Printf("| Resident memory over 1,000 edits | %s |\n", strings.Join(memory, ", "))
	return nil
}

// serverPipes leaves the closing to the owner of the process.
type serverPipes struct {
	io.Reader
	io.Writer
}

func (serverPipes) Close() error { return nil }

func residentMiB(process int) (int, error) {
	out, err := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(process)).Output()
	if err != nil {
		return 0, fmt.Errorf("ps: %w", err)
	}
	kib, err := strconv.Atoi(strings.TrimSpace(string(out)))
	return kib >> 10, err
}
