package main

import (
	"flag"
	"os"
	"testing"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/reference"
)

var updateDocs = flag.Bool("update", false, "rewrite docs/checks.md")

func TestGeneratedDocs(t *testing.T) {
	const page = "../../docs/checks.md"
	if *updateDocs {
		if err := os.WriteFile(page, []byte(reference.Markdown()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if text, err := os.ReadFile(page); err != nil || string(text) != reference.Markdown() {
		t.Errorf("docs/checks.md is stale (%v); run: go test ./cmd/tas-audit -run TestGeneratedDocs -update", err)
	}
}
