package discover

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
)

func TestTemplatesAreListed(t *testing.T) {
	want := []string{".claude/skills/plan/templates/a.md", ".specify/templates/spec.md", ".tas/templates/PRD.md", "docs/_templates/more/b.md", "docs/prd-template.md"}
	files := fstest.MapFS{}
	for _, name := range slices.Concat(want, []string{"docs/prd.md", ".tas/rules/a.md", "node_modules/x/templates/a.md", "archive/vendor/templates/a.md", "templates/a.html"}) {
		files[name] = &fstest.MapFile{Data: []byte("Text\n")}
	}
	listing, err := Walk(t.Context(), files, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	settings := &config.Config{}
	if _, err := listing.Sources(t.Context(), files, settings, outline.NewLanguage(kinds.TAS(), settings.Words, settings.Prefixes)); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(listing.Templates, want) {
		t.Errorf("got %q, want %q", listing.Templates, want)
	}
}
