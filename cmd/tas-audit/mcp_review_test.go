package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestReviewGivesTheTextToJudgeAndACommandThatSettlesIt(t *testing.T) {
	needBash(t)
	t.Parallel()
	dir := exampleCopy(t, t.TempDir())
	gitIn(t, dir, "init")
	gitIn(t, dir, "config", "user.name", "Product Engineer")
	client, all := startServer(t, dir), toolArguments{Gate: "all"}
	answer := client.answers("review", all, "COVERAGE AUDIT — BRD", "TO JUDGE 1 of", "\n  docs/brd.md:", "A loan is due 7 days after checkout.")
	if answer.structured != "null" {
		t.Errorf("structured content hides the text: %s", answer.structured)
	}
	for line := range strings.Lines(answer.text) {
		command, found := strings.CutPrefix(line, "A person settles it with: ")
		if found {
			mustRun(t, dir, nil, "bash", "-c", command)
		}
	}
	mustLack(t, client.answers("review", all, "Release — PASS").text, "TO JUDGE", "[MANUAL]")
	client.refuses("review", toolArguments{Page: 99}, "no page 99")
}

func TestReviewComparesWithABase(t *testing.T) {
	t.Parallel()
	dir := exampleCopy(t, t.TempDir())
	gitIn(t, dir, "init")
	gitIn(t, dir, "add", ".")
	gitIn(t, dir, "commit", "-m", "start")
	editPRD(t, dir, "artifact-status: approved", "artifact-status: draft")
	client := startServer(t, dir)
	client.answers("review", toolArguments{Gate: "PRD", Base: "HEAD"}, "tas-audit judge change.approval-withdrawn docs/prd.md --base HEAD")
	client.refuses("review", toolArguments{Base: "nowhere"}, "nowhere")
}

func TestReviewPagesHoldEveryFinding(t *testing.T) {
	t.Parallel()
	dir := exampleCopy(t, t.TempDir())
	var rows strings.Builder
	for n := 101; n <= 400; n++ {
		fmt.Fprintf(&rows, "### FR-%d Extra\n\n- **BR:** BR-%d\n\n", n, n+400)
	}
	editPRD(t, dir, "## Non-Functional", rows.String()+"## Non-Functional")
	client, whole := startServer(t, dir), ""
	for page, hasNext := 1, true; hasNext; page++ {
		text := client.answers("review", toolArguments{Gate: "PRD", Page: page}, fmt.Sprintf("Page %d of", page)).text
		if len(text) > 3*8000 {
			t.Errorf("page %d has %d bytes", page, len(text))
		}
		whole, hasNext = whole+text, strings.Contains(text, "gives the next")
	}
	for n := 501; n <= 800; n++ {
		mustHold(t, whole, fmt.Sprintf("BR-%d", n))
	}
}

func TestImpactToolAnswersAsTheCommandDoes(t *testing.T) {
	t.Parallel()
	dir := exampleCopy(t, t.TempDir())
	client := startServer(t, dir)
	answer := client.answers("impact", toolArguments{ID: "BR-001, BR-005", Drop: true}, "New findings after dropping")
	text, _ := outputOf(t, dir, nil, "tas-audit", "impact", "BR-001", "BR-005", "--drop")
	if answer.text != text || answer.structured != "null" {
		t.Errorf("the tool gives\n%+v\nbut the command gives\n%s", answer, text)
	}
	client.refuses("impact", toolArguments{ID: ","}, "id is empty")
	client.refuses("impact", toolArguments{ID: "BR-099"}, "BR-099")
}
