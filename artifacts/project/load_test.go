package project_test

import (
	"context"
	"encoding/binary"
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unsafe"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
)

const (
	renewals = "# PRD\n## Functional Requirements\n- FR-1: Renew a loan (BR-001)\n"
	returns  = "- FR-2: Return a loan (BR-002)\n"
)

func wantLinks(t *testing.T, read *artifacts.Project, want ...string) {
	t.Helper()
	if got := linksOf(read); !slices.Equal(got, want) {
		t.Errorf("got the links %q, want %q", got, want)
	}
}

func TestAnOverlayReplacesAndAddsFiles(t *testing.T) {
	files := map[string]string{"brd.md": upstream, "docs/prd.md": renewals}
	read := load(t, files, project.Options{Overlay: map[string][]byte{
		"docs/prd.md":           []byte(strings.Replace(renewals, "BR-001", "BR-003", 1)),
		"docs/prd/new/later.md": []byte("## Functional Requirements\n" + returns),
		"../outside.md":         []byte(returns),
	}})
	wantLinks(t, read, "FR-1>BR-003", "FR-2>BR-002")
	wantLinks(t, load(t, files, project.Options{}), "FR-1>BR-001")
}

func TestACancelledLoadStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	fsys := cancellingFS{mapFS(map[string]string{"brd.md": upstream, "prd.md": renewals}), cancel}
	if read, err := project.LoadContext(ctx, fsys, project.Options{}); read != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v and %v", read, err)
	}
}

// cancellingFS cancels the load when a document is opened.
type cancellingFS struct {
	fs.FS
	cancel func()
}

func (c cancellingFS) Open(name string) (fs.File, error) {
	if strings.HasSuffix(name, ".md") {
		c.cancel()
	}
	return c.FS.Open(name)
}

func TestACacheParsesOnlyWhatChanged(t *testing.T) {
	options := project.Options{Cache: &project.Cache{}}
	before := load(t, map[string]string{"brd.md": upstream, "prd.md": renewals}, options)
	after := load(t, map[string]string{"brd.md": upstream, "prd.md": renewals + returns}, options)
	wantLinks(t, before, "FR-1>BR-001")
	wantLinks(t, after, "FR-1>BR-001", "FR-2>BR-002")
	if unsafe.StringData(before.Documents[0].Text) != unsafe.StringData(after.Documents[0].Text) {
		t.Error("the unchanged BRD was parsed again")
	}
	renamed := map[string]string{"brd.md": upstream, "prd.md": strings.ReplaceAll(renewals, "FR-", "REQ-"), signOfTAS: ""}
	wantLinks(t, load(t, renamed, options))
	renamed["tas.yaml"] = "audit: {ids: {REQ: FR}}"
	wantLinks(t, load(t, renamed, options), "REQ-1>BR-001")
}

// Link must leave a parsed file as it was, or the second project to use it would differ from the first.
func TestACachedFileReadsTheSameEveryTime(t *testing.T) {
	for _, c := range readingCases(t) {
		options := project.Options{Cache: &project.Cache{}, Wording: true}
		if first := load(t, c.files, options); !reflect.DeepEqual(first, load(t, c.files, options)) {
			t.Errorf("%s reads differently the second time", c.name)
		}
	}
}

func TestARangeIsInTheFileAsSaved(t *testing.T) {
	const item = "FR\u20111: Gia ha\u0323n 📚 (BR-001)"
	text := "# PRD  \r\n\x1b[1mCafé\u00a0one\x1b[0m\r\n## Functional Requirements\r\n- " + item + " \r\n"
	for name, save := range map[string]func(string) string{
		"UTF-8":     func(text string) string { return text },
		"UTF-16 LE": func(text string) string { return asUTF16(text, binary.LittleEndian) },
		"UTF-16 BE": func(text string) string { return asUTF16(text, binary.BigEndian) },
	} {
		saved := save("\ufeff" + text)
		link := load(t, map[string]string{"brd.md": upstream, "prd.md": saved}, project.Options{}).Links[0]
		for want, where := range map[string]artifacts.Range{item: link.From.Basis.Range, "BR-001": link.Basis.Range} {
			if got := saved[where.Start:where.End]; got != save(want) {
				t.Errorf("%s: the range holds %q, not %q", name, got, save(want))
			}
		}
	}
}

func asUTF16(text string, order binary.AppendByteOrder) string {
	var saved []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		saved = order.AppendUint16(saved, unit)
	}
	return string(saved)
}

func TestParsedIsCalledOnceInATASAndInAFreeFormProject(t *testing.T) {
	for _, files := range []map[string]string{{"tas.yaml": "audit: {kit: tas}", "prd.md": renewals}, {"prd.md": renewals}} {
		calls := 0
		load(t, files, project.Options{Parsed: func() { calls++ }})
		if calls != 1 {
			t.Errorf("%d files gave %d calls", len(files), calls)
		}
	}
}
