package project_test

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
)

func exampleFiles(t testing.TB) map[string]string {
	t.Helper()
	files, example := map[string]string{}, os.DirFS("../../examples/tool-library")
	err := fs.WalkDir(example, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(example, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// summary is all that checks go by, in lower case.
func summary(read *artifacts.Project) (lines []string) {
	for _, document := range read.Documents {
		lines = append(lines, fmt.Sprint(document.Path, document.Status, document.Failure, document.Hidden, len(document.Dispositions), len(document.Versions), len(document.ContextRefs)))
	}
	for _, item := range read.Items {
		lines = append(lines, fmt.Sprint(item.Key, " ", item.Title, item.At, item.Traits, len(item.Fields)))
	}
	for _, link := range read.Links {
		lines = append(lines, fmt.Sprint(link.From.Key, " ", link.To.Key, link.At))
	}
	return strings.Split(strings.ToLower(strings.Join(lines, "\n")), "\n")
}

func TestEveryWayOfSavingReadsAlike(t *testing.T) {
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	encode := func(encoder interface{ String(string) (string, error) }) func(string) string {
		return func(text string) string {
			encoded, err := encoder.String(text)
			if err != nil {
				return text
			}
			return encoded
		}
	}
	ways := map[string]func(string) string{
		"BOM": func(text string) string { return "\ufeff" + text }, "CRLF": replace("\n", "\r\n"), "CR": replace("\n", "\r"),
		"UTF-16LE": encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()), "UTF-16BE": encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder()),
		"Windows-1252": encode(charmap.Windows1252.NewEncoder()), "decomposed": norm.NFD.String,
		"trailing spaces": replace("\n", " \t\n"), "no final newline": func(text string) string { return strings.TrimRight(text, "\n") },
		"non-breaking": replace(" ", "\u00a0", "R-", "R\u2011"), "closed with dots": replace("approved\n---", "approved\n..."),
		"colour codes": replace("BR-00", "\x1b[1;31mBR-00"),
		"capital headings": func(text string) (changed string) {
			for line := range strings.Lines(text) {
				if strings.HasPrefix(line, "#") {
					line = strings.ToUpper(line)
				}
				changed += line
			}
			return changed
		},
	}
	clean := exampleFiles(t)
	clean["docs/brd.md"] += "\n## Stakeholders\n\n- Café comité\n"
	want := summary(load(t, clean, project.Options{}))
	for name, save := range ways {
		files := map[string]string{}
		for file, text := range clean {
			if files[file] = text; path.Ext(file) == ".md" || file == "tas.yaml" {
				files[file] = save(text)
			}
		}
		got := summary(load(t, files, project.Options{}))
		for n := range max(len(got), len(want)) {
			if n >= len(got) || n >= len(want) || got[n] != want[n] {
				t.Errorf("%s: differs from line %d:\n got: %q\nwant: %q", name, n, got[min(n, len(got)-1)], want[min(n, len(want)-1)])
				break
			}
		}
	}
}

func TestLimitsAreRefusedByName(t *testing.T) {
	bomb := "---\na: &a [x, x, x, x, x, x, x, x]\n"
	for name := 'b'; name < 'j'; name++ {
		bomb += fmt.Sprintf("%c: &%c [%s]\n", name, name, strings.Repeat(fmt.Sprintf("*%c, ", name-1), 8))
	}
	var stairs, many strings.Builder
	for depth := range 120 {
		stairs.WriteString(strings.Repeat("  ", depth) + "- a\n")
	}
	for n := range 1000 {
		fmt.Fprintf(&many, "- FR-%d: Renew a loan (FR-1..FR-999)\n", n)
	}
	for name, limit := range map[string][2]string{
		"quotes": {strings.Repeat(">", 101) + " deep\n", "100 levels"}, "indentation": {stairs.String(), "100 levels"},
		"one range": {"- FR-1: Renew (BR-1..BR-20000)\n", "10000 IDs"}, "all ranges": {many.String(), "500000 links"},
		"aliases": {bomb + "---\n", "100000 nodes"}, "size": {strings.Repeat("a", 64<<20+1), "64 MiB"}, "binary": {"PK\x03\x04\x00\x00", "not a text file"},
	} {
		failure := load(t, map[string]string{"prd.md": limit[0]}, project.Options{}).Documents[0].Failure
		if failure == nil || !strings.Contains(failure.Error(), limit[1]) || !strings.HasPrefix(failure.Error(), "prd.md") {
			t.Errorf("%s: got %v, want a failure that names the file and %q", name, failure, limit[1])
		}
	}
}

func TestSymbolicLinksStayInsideTheRoot(t *testing.T) {
	outside := t.TempDir()
	dir := filepath.Join(outside, "project")
	for name, text := range map[string]string{"secret.md": "- FR-1: Leak it", "project/store/one.md": "- BR-1: Lend tools", "project/docs/sad.md": ""} {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(outside, name)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(outside, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for link, target := range map[string]string{"docs/brd.md": "../store/one.md", "docs/prd.md": "../../secret.md", "docs/loop": "..", "again": "docs", "self": "self"} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip("this system has no symbolic links:", err)
		}
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	read, err := project.Load(root.FS(), project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, document := range read.Documents {
		got = append(got, fmt.Sprintf("%s %t", document.Path, document.Failure == nil))
	}
	if want := []string{"docs/brd.md true", "docs/prd.md false", "docs/sad.md true"}; !slices.Equal(got, want) || len(read.Items) != 1 {
		t.Errorf("got %v and %d items, want %v and 1", got, len(read.Items), want)
	}
}
