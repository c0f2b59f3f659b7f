package project_test

import (
	"os"
	"slices"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts/project"
)

// The fixture is real output of Pandoc. docs/markup.md has the command that makes it again.
func TestAnExportedPRDReadsAsItsOriginal(t *testing.T) {
	const example = "../../examples/tool-library/docs/"
	chainWith := func(prd string) (found []string) {
		files := map[string]string{}
		for name, source := range map[string]string{"brd.md": example + "brd.md", "prd.md": prd} {
			data, err := os.ReadFile(source)
			if err != nil {
				t.Fatal(err)
			}
			files[name] = string(data)
		}
		read := load(t, files, project.Options{})
		for _, item := range read.Items {
			found = append(found, item.Name()+" "+item.Title)
		}
		return slices.Concat(found, linksOf(read), describe(t, read, "lenses"), describe(t, read, "signed"), describe(t, read, "problems"))
	}
	want, got := chainWith(example+"prd.md"), chainWith("testdata/exported/prd.md")
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
