package mcpserver

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func served(t *testing.T, protocol string, lines ...string) string {
	t.Helper()
	opening := `{"jsonrpc":"2.0","id":"first","method":"initialize","params":{"protocolVersion":"` + protocol +
		`","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}` + "\n" + `{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n"
	var out strings.Builder
	err := Serve(t.Context(), New("../../../../examples/gaps", "test"), strings.NewReader(opening+strings.Join(lines, "\n")), &out)
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func auditCall(id int) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"audit","arguments":{"gate":"BRD"}}}`, id)
}

func wantCount(t *testing.T, out, part string, want int) {
	t.Helper()
	if got := strings.Count(out, part); got != want {
		t.Errorf("%q is there %d times, want %d:\n%.2000s", part, got, want, out)
	}
}

func TestEveryCallIsAnsweredAfterTheInputEnds(t *testing.T) {
	calls := []string{auditCall(0)} // The next one has this ID too.
	for id := range 3 * mostOpenCalls {
		calls = append(calls, auditCall(id))
	}
	wantCount(t, served(t, "2025-06-18", calls...), "COVERAGE AUDIT", len(calls))
}

func TestABadLineGetsAnErrorAndTheServerGoesOn(t *testing.T) {
	for line, refusal := range map[string]string{
		`{oops`:                    `"id":null,"error":{"code":-32700`,
		`42`:                       `"id":null,"error":{"code":-32600`,
		`[]`:                       `"id":null,"error":{"code":-32600`,
		`{"id":7,"method":"ping"}`: `"id":7,"error":{"code":-32600`,
		`{"jsonrpc":"2.0","id":7,"method":"nothing"}`: `"id":7,"error"`,
		"[" + auditCall(7) + "]":                      "has no batches",
		strings.Repeat("x", mostBytesInLine+10):       "longer than",
	} {
		out := served(t, "2025-06-18", line, "", auditCall(1))
		wantCount(t, out, refusal, 1)
		wantCount(t, out, "COVERAGE AUDIT", 1)
	}
}

func TestAnOlderClientMaySendABatch(t *testing.T) {
	out := served(t, "2025-03-26", "["+auditCall(1)+","+auditCall(1)+"]", "["+auditCall(1)+","+auditCall(2)+"]")
	wantCount(t, out, "have one ID", 1)
	wantCount(t, out, "COVERAGE AUDIT", 2)
}

func TestOnlyAFewToolsRunAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const callers = 10
		var started atomic.Int32
		finish := make(chan struct{})
		handler := inTurns(func(context.Context, string, mcp.Request) (mcp.Result, error) {
			started.Add(1)
			<-finish
			return nil, nil
		})
		var group sync.WaitGroup
		for range callers {
			group.Go(func() { _, _ = handler(t.Context(), "tools/call", nil) })
		}
		synctest.Wait()
		together := started.Load()
		close(finish)
		group.Wait()
		if together != mostRunningTools || started.Load() != callers {
			t.Errorf("%d ran at once, and %d in all", together, started.Load())
		}
	})
}

func TestPagesLoseNothingAndStaySmall(t *testing.T) {
	for _, piece := range []string{"A finding\nwith its text\n\n", "| FR-001 | 12 |\n", "Người ", "貸"} {
		text := strings.Repeat(piece, 8000)
		pages := pagesOf(text)
		if len(pages) < 2 || strings.Join(pages, "") != text {
			t.Errorf("the %d pages of %q are not the text", len(pages), piece)
		}
		for _, page := range pages {
			if sizeOf(page) > pageSize || !strings.HasSuffix(page, piece) {
				t.Errorf("a page of %q has the size %d, and ends in %q", piece, sizeOf(page), page[len(page)-9:])
			}
		}
	}
}

func TestShellWord(t *testing.T) {
	for text, want := range map[string]string{"Feature-002/AC-1": "Feature-002/AC-1", "": "''", "Member's $loan": `'Member'\''s $loan'`} {
		if got := shellWord(text); got != want {
			t.Errorf("%q gives %s", text, got)
		}
	}
}
