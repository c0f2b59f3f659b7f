package lsp

import (
	"strings"
	"testing"
)

func TestAKitsIDsAreFoundInTheirLines(t *testing.T) {
	const spec, tasks = "specs/001-swap/spec.md", "specs/001-swap/tasks.md"
	const stories = "# Swap\n\n### User Story 1 - Offer\n\n1. Given a, when b, then c.\n\n## Requirements\n\n- **FR-001**: List each packet\n"
	const work = "# Tasks\n\n- [ ] T001 [US1] Build 1 form (FR-001)\n"
	e := start(t, project(t, false, map[string]string{spec: stories, tasks: work, "specs/002-sow/spec.md": stories + "- **FR-002**: Sow\n"}))
	same(t, e.places("definition", e.at(tasks, "US‸1")), spec+":3 1")
	same(t, e.places("definition", e.at(tasks, "FR-‸001")), spec+":9 FR-001")
	if err := e.rename(tasks, "FR-‸001", "FR-009"); err == nil || !strings.Contains(err.Error(), "no rename") {
		t.Errorf("a rename gives %v", err)
	}

	e.replace(tasks, "US1", "US7")
	same(t, []string{e.under(tasks, e.await(tasks, "chain.refs-resolve", true).Range)}, "US7")
	e.quickFix(tasks, "US‸7")
	same(t, []string{e.content(tasks)}, work)

	var list struct{ Items []struct{ Label string } }
	e.ask("textDocument/completion", e.at(tasks, "(FR-‸"), &list)
	same(t, list.Items, struct{ Label string }{"US1"}, struct{ Label string }{"FR-001"})
}
