package hook

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const prd = "docs/prd.md"

var (
	approve    = replacement{Old: "artifact-status: draft", New: "artifact-status: approved"}
	withdraw   = replacement{Old: approve.New, New: approve.Old}
	breakLink  = replacement{Old: "**BR:** BR-005", New: "**BR:** BR-050"}
	reword     = replacement{Old: "Nothing is imported", New: "No data is imported"}
	addAWaiver = replacement{Old: "workflow:", New: "audit:\n  waivers: [{check: prd.fr-has-br, item: FR-008, reason: later}]\nworkflow:"}
)

// workspace is a copy of the example project, which is approved and passes.
type workspace struct {
	*testing.T
	root string
}

func example(t *testing.T) workspace {
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	w := workspace{t, t.TempDir()}
	w.must(os.CopyFS(w.root, os.DirFS("../../../../examples/tool-library")))
	return w
}

func (w workspace) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w workspace) path(name string) string { return filepath.Join(w.root, name) }

func (w workspace) save(name string, edits ...replacement) {
	w.Helper()
	text := savedText(w.path(name))
	for _, edit := range edits {
		if !strings.Contains(text, edit.Old) {
			w.Fatalf("%s lacks %q", name, edit.Old)
		}
		text = strings.ReplaceAll(text, edit.Old, edit.New)
	}
	w.must(os.WriteFile(w.path(name), []byte(text), 0o600))
}

func (w workspace) send(name, tool string, input toolInput) answer {
	w.Helper()
	input.FilePath = w.path(input.FilePath)
	sent, err := json.Marshal(event{Name: name, Cwd: w.root, Tool: tool, Input: input})
	w.must(err)
	var out strings.Builder
	w.must(Answer(strings.NewReader(string(sent)), &out))
	var printed struct{ HookSpecificOutput answer }
	if out.Len() > 0 {
		w.must(json.Unmarshal([]byte(out.String()), &printed))
	}
	return printed.HookSpecificOutput
}

func (w workspace) edit(name string, edit replacement) answer {
	return w.send(beforeEdit, "Edit", toolInput{FilePath: name, replacement: edit})
}

func (w workspace) write(name, text string) answer {
	return w.send(beforeEdit, "Write", toolInput{FilePath: name, Content: text})
}

func (w workspace) edited(name string) answer {
	return w.send(afterEdit, "Write", toolInput{FilePath: name})
}

func (w workspace) want(got answer, decision string, parts ...string) {
	w.Helper()
	if got.Decision != decision || len(parts) == 0 && got != (answer{}) {
		w.Errorf("got %+v, want the decision %q", got, decision)
	}
	for _, part := range parts {
		if !strings.Contains(got.Reason+got.Context, part) {
			w.Errorf("%q is not in %+v", part, got)
		}
	}
}

func (w workspace) wantSilence(got answer) {
	w.Helper()
	w.want(got, "")
}

func TestOnlyAFailingApprovalIsDenied(t *testing.T) {
	w := example(t)
	w.save(prd, withdraw)
	w.wantSilence(w.edit(prd, approve))
	w.wantSilence(w.edit(prd, breakLink))
	w.want(w.send(beforeEdit, "MultiEdit", toolInput{FilePath: prd, Edits: []replacement{breakLink, approve}}), "deny", "BR-050")
	w.save(prd, breakLink)
	w.want(w.edit(prd, approve), "deny", "BR-050", "docs/prd.md:", "[prd.fr-has-br]")

	approved, _ := approve.applyTo(savedText(w.path(prd)))
	w.must(os.Remove(w.path(prd)))
	w.want(w.write("docs/new/prd.md", approved), "deny", "BR-050")
}

func TestAnEditWithLFFitsAFileWithCRLF(t *testing.T) {
	w := example(t)
	w.save(prd, withdraw, breakLink, replacement{Old: "\n", New: "\r\n"})
	w.want(w.edit(prd, replacement{Old: "draft\n---", New: "approved\n---"}), "deny", "BR-050")
}

func TestAProjectNeedsNoMarker(t *testing.T) {
	w := example(t)
	w.must(os.Remove(w.path("tas.yaml")))
	w.must(os.RemoveAll(w.path(".tas")))
	w.save(prd, withdraw, breakLink)
	w.want(w.edit(prd, approve), "deny", "BR-050")
}

func TestAFeatureAnswersOnlyForItself(t *testing.T) {
	const first, third = "docs/features/Feature-001-find-and-reserve.md", "docs/features/Feature-003-my-loans.md"
	w := example(t)
	w.save(first, withdraw)
	w.save(third, withdraw, replacement{Old: "FR-008", New: "FR-080"})
	w.want(w.edit(third, approve), "deny", "FR-080")
	if got := w.edit(first, approve); strings.Contains(got.Reason, "FR-080") {
		t.Errorf("the fault of another Feature counts: %+v", got)
	}
	// With no status of its own, a Feature takes that of the others.
	w.save(first, approve)
	w.want(w.edit(third, replacement{Old: approve.Old + "\n"}), "deny", "FR-080")
}

func TestAnApprovalThatCannotBeAuditedIsAsked(t *testing.T) {
	w := example(t)
	w.save(prd, withdraw)
	w.want(w.edit(prd, replacement{Old: "artifact-status: pending", New: approve.New}), "ask", "cannot run")
	w.wantSilence(w.edit(prd, replacement{Old: "no such text", New: "other text"}))
	w.must(os.Remove(w.path("docs/brd.md")))
	w.want(w.edit(prd, replacement{Old: approve.Old, New: approve.New + "\nartifact-status: [oops"}), "ask", "cannot run")
	w.save("tas.yaml", replacement{Old: "workflow:", New: "audit: {pardons: []}\nworkflow:"})
	w.want(w.edit(prd, approve), "ask", "cannot run", "pardons")
	w.want(w.edit("docs/sad.md", withdraw), "ask", "withdraws")
	w.wantSilence(w.edit(prd, reword))
	w.wantSilence(w.edited(prd))
}

func TestAPersonsDecisionsAreAsked(t *testing.T) {
	w := example(t)
	w.want(w.edit(prd, withdraw), "ask", "withdraws the approval of docs/prd.md")
	w.want(w.write(prd, ""), "ask", "withdraws")
	w.want(w.write("tas-judgements.yaml", "- {}"), "ask", "tas-judgements.yaml")
	w.want(w.edit("tas.yaml", addAWaiver), "ask", "audit key")
	w.save("tas.yaml", addAWaiver)
	w.want(w.edit("tas.yaml", replacement{Old: "FR-008", New: "[FR-007"}), "ask", "audit key")
	w.wantSilence(w.edit("tas.yaml", replacement{Old: "audit:", New: "audit: # ours"}))
	w.wantSilence(w.edit("tas.yaml", replacement{Old: "name: Toolshed", New: "name: [Shed"}))
}

func TestOrdinaryEditsGetNoAnswer(t *testing.T) {
	w := example(t)
	w.wantSilence(w.edit(prd, breakLink))
	w.wantSilence(w.write("notes.md", "---\nstatus: approved\n---\n# Lunch\n"))
	w.wantSilence(w.write("main.go", "package main"))
	w.wantSilence(w.edited(prd))
	w.wantSilence(w.edited("docs/test-cases.md"))
	w.save(prd, breakLink)
	w.wantSilence(w.edit(prd, reword))
	w.wantSilence(w.edited("notes.md"))
	w.wantSilence(w.send(afterEdit, "Read", toolInput{FilePath: prd}))
}

func TestViolationsAreToldAfterAnEdit(t *testing.T) {
	w := example(t)
	w.save(prd, breakLink)
	w.want(w.edited(prd), "", "block now", "BR-050")
	var extra strings.Builder
	for n := 101; n < 400; n++ {
		fmt.Fprintf(&extra, "### FR-%d Extra\n\n- **BR:** BR-%d\n\n", n, n+400)
	}
	w.save(prd, withdraw, replacement{Old: "## Non-Functional", New: extra.String() + "## Non-Functional"})
	w.want(w.edited(prd), "", "once it is approved", " more, which")
	if size := len(w.edit(prd, approve).Reason); size == 0 || size > 10_000 {
		t.Errorf("the reason has %d bytes", size)
	}
}

func TestAnEditCanMakeAFileAnArtifactOrNone(t *testing.T) {
	w := example(t)
	w.save(prd, breakLink, replacement{Old: "# Toolshed: Product Requirements", New: "# PRD"})
	text := savedText(w.path(prd))
	w.must(os.Remove(w.path(prd)))
	w.want(w.write("notes.md", text), "deny", "BR-050")
	w.must(os.WriteFile(w.path("notes.md"), []byte(text), 0o600))
	w.want(w.edited("notes.md"), "", "BR-050")
	w.want(w.write("notes.md", "# Lunch\n"), "ask", "withdraws")
}

func TestAFileThatALinkMakesAnArtifact(t *testing.T) {
	w := example(t)
	w.save(prd, withdraw, breakLink, replacement{Old: "# Toolshed: Product Requirements", New: "# Toolshed"})
	w.must(os.Rename(w.path(prd), w.path("text.md")))
	if err := os.Symlink("../text.md", w.path(prd)); err != nil {
		t.Skip("this system makes no symbolic links:", err)
	}
	w.want(w.edit(prd, approve), "deny", "BR-050")
	w.want(w.edited(prd), "", "BR-050")
}

func TestViolationsOfAKitAreTold(t *testing.T) {
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	w := workspace{t, t.TempDir()}
	w.must(os.CopyFS(w.root, os.DirFS("../../../../examples/kits/spec-kit")))
	w.want(w.edited("specs/001-seed-swap/tasks.md"), "", "plan.story-has-task")
}
