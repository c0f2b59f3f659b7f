package project_test

import (
	"io/fs"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
)

func TestMayReadAgreesWithLoad(t *testing.T) {
	const spec = "\n\n## Acceptance Criteria\n\n- AC-1: Given a, when b, then c.\n"
	for _, c := range []struct {
		title, name, text string
		others            map[string]string
		isArtifact        bool
	}{
		{"notes", "docs/notes.md", "# Notes\n\nBR-001 needs UTF-8.\n", map[string]string{".tas/x": ""}, false},
		{"a readme", "README.md", "# Toolshed\n", nil, false},
		{"an archived PRD", "archive/prd.md", "# PRD\n", nil, false},
		{"an excluded PRD", "a/prd.md", "# PRD\n", map[string]string{"tas.yaml": "audit: {exclude: [a]}"}, false},
		{"by title", "docs/notes.md", "# Product Requirements Document\n", nil, true},
		{"by folder", "docs/prd/loans.md", "# Loans\n\n- FR-001: Lend a tool\n", nil, true},
		{"by frontmatter", "notes.md", "---\nimplements_frs: [FR-1]\n---\n# Feature-001\n", nil, true},
		{"by configuration", "archive/x.md", "# Loans\n", map[string]string{"tas.yaml": "audit: {documents: {prd: [archive/*.md]}}"}, true},
		{"by the prefix of other files", "notes/lend.md", "# FT-002 Lend" + spec, map[string]string{"features/FT-001.md": "# FT-001 Find" + spec}, true},
		{"by that prefix in its folder", "FT-002/lend.md", "# Lend" + spec, map[string]string{"features/FT-001.md": "# FT-001 Find" + spec}, true},
		{"by its headings", "docs/loans.md", "# Loans\n\n## Functional Requirements\n\n- REQ-1: Lend a tool\n", nil, true},
		{"as a story", "US-001.md", "# Lend\n\n## US-001 Lend a tool\n", nil, true},
		{"of a kit", ".kiro/specs/a/tasks.md", "- [ ] 1. Build\n", map[string]string{".kiro/specs/a/requirements.md": "### Requirement 1\n"}, true},
		{"where a kit's settings say", "plans/a/spec.md", "### User Story 1\n", map[string]string{".specify/feature.json": `{"feature_directory": "plans/a"}`}, true},
		{"of a chosen kit", "specs/a/tasks.md", "- [ ] T001 Build\n", map[string]string{"tas.yaml": "audit: {kit: spec-kit}"}, true},
		{"of a kit in a TAS project", "specs/a/tasks.md", "- [ ] T001 Build\n", map[string]string{".tas/x": ""}, false},
	} {
		fsys := fstest.MapFS{c.name: {Data: []byte(c.text)}}
		for name, text := range c.others {
			fsys[name] = &fstest.MapFile{Data: []byte(text)}
		}
		read, err := project.Load(fsys, project.Options{})
		if err != nil {
			t.Fatal(c.title, err)
		}
		isRead := slices.ContainsFunc(read.Documents, func(document *artifacts.Document) bool { return document.Path == c.name })
		if mayRead := project.MayRead(fsys, c.name, []byte(c.text)); isRead != c.isArtifact || mayRead != c.isArtifact {
			t.Errorf("%s: Load gives %v and MayRead %v, want %v", c.title, isRead, mayRead, c.isArtifact)
		}
	}
}

func TestMayReadMissesNoArtifactOfTheExamples(t *testing.T) {
	for _, example := range []string{"tool-library", "gaps", "kits/spec-kit", "kits/kiro", "kits/bmad", "kits/generic", "kits/own"} {
		fsys := os.DirFS("../../examples/" + example)
		read, err := project.Load(fsys, project.Options{})
		if err != nil || len(read.Documents) == 0 {
			t.Fatal(example, err)
		}
		for _, document := range read.Documents {
			text, err := fs.ReadFile(fsys, document.Path)
			if err != nil || !project.MayRead(fsys, document.Path, text) {
				t.Errorf("%s of %s is missed: %v", document.Path, example, err)
			}
		}
	}
}
