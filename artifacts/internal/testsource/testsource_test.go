package testsource

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

type example struct{ file, text, want string }

func examples(t testing.TB) []example {
	archive, err := txtar.ParseFile("testdata/sources.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var all []example
	for _, file := range archive.Files {
		text, want, _ := strings.Cut(strings.ReplaceAll(string(file.Data), "\r\n", "\n"), "\n=>\n")
		all = append(all, example{file.Name, text, want})
	}
	return all
}

func describe(file File) string {
	var out strings.Builder
	if file.Header != "" {
		fmt.Fprintf(&out, "header %q\n", file.Header)
	}
	for _, test := range file.Tests {
		fmt.Fprintf(&out, "%d ", test.Line)
		for _, name := range test.Groups {
			out.WriteString(name + " > ")
		}
		out.WriteString(test.Name)
		if len(test.Tags) > 0 {
			fmt.Fprintf(&out, " %q", test.Tags)
		}
		if len(test.Rows) > 0 {
			fmt.Fprintf(&out, " rows %q", test.Rows)
		}
		if len(test.Labels) > 0 {
			fmt.Fprintf(&out, " as %q", test.Labels)
		}
		if test.Empty {
			out.WriteString(" empty")
		}
		if test.Skipped {
			out.WriteString(" skipped")
		}
		if test.Comment != "" {
			fmt.Fprintf(&out, " // %q", test.Comment)
		}
		out.WriteString("\n")
	}
	return out.String()
}

func TestFind(t *testing.T) {
	for _, example := range examples(t) {
		for _, newline := range []string{"\n", "\r\n"} {
			if got := describe(Read(example.file, strings.ReplaceAll(example.text, "\n", newline))); got != example.want {
				t.Errorf("%s with %q: got\n%swant\n%s", example.file, newline, got, example.want)
				break
			}
		}
	}
}

func TestIs(t *testing.T) {
	for want, files := range map[bool]string{
		true: `a_test.go test_a.py a_test.py app/tests.py a.test.ts a.spec.jsx a.cy.js src/__tests__/a.js test/a.mjs CartTest.java CartIT.java
			src/test/kotlin/A.kt Shop.Tests/A.cs a_spec.rb test_a.rb src/lib.rs tests/A.php ShopTests/A.swift a_test.dart features/a.feature`,
		false: `a.go test/a.go testdata/a_test.go tests/conftest.py latest.py contest.js test/a.d.ts Testimony.java src/main/A.kt spec/support/a.rb
			lib/a.dart tests/README.md a.test.json`,
	} {
		for _, file := range strings.Fields(files) {
			if Is(file) != want {
				t.Errorf("Is(%s) is not %v", file, want)
			}
		}
	}
}

func checkLines(t *testing.T, file, text string) {
	last := strings.Count(text, "\n") + strings.Count(text, "\r") + 1
	for _, test := range Read(file, text).Tests {
		if test.Line < 1 || test.Line > last {
			t.Fatalf("%s: line %d is outside 1 to %d", file, test.Line, last)
		}
	}
}

func TestHalfWrittenFiles(t *testing.T) {
	for _, example := range examples(t) {
		for cut := range len(example.text) {
			checkLines(t, example.file, example.text[:cut])
			checkLines(t, example.file, example.text[cut:])
		}
	}
}

func FuzzFind(f *testing.F) {
	all := examples(f)
	for _, example := range all {
		f.Add(example.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, example := range all {
			checkLines(t, example.file, text)
		}
	})
}

func BenchmarkFind(b *testing.B) {
	for _, example := range examples(b) {
		b.Run(example.file, func(b *testing.B) {
			text := strings.Repeat(example.text+"\n", 1000)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Read(example.file, text)
			}
		})
	}
}
