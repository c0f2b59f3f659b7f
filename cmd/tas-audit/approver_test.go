package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// TestApproversPage runs the page's commands in order. One that is to fail ends in "# exit 1".
func TestApproversPage(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands need a shell")
	}
	page, err := os.ReadFile("../../docs/approver.md")
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(copyOfExamples(t), "tool-library")
	lines := []string{"git init -q -b main && git config user.name Approver && git config user.email approver@example.invalid && git config maintenance.auto false && git add -A && git commit -qm start"}
	for _, block := range regexp.MustCompile("(?s)```sh\r?\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		lines = slices.AppendSeq(lines, strings.Lines(block[1]))
	}
	for _, line := range lines {
		line, want := strings.TrimSpace(line), exitClear
		if strings.Contains(line, "# exit 1") {
			want = exitBlocked
		}
		command := exec.Command("sh", "-c", line)
		command.Dir, command.Env = dir, append(os.Environ(), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull)
		if out, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != want {
			t.Fatalf("%s: exit %d, want %d\n%s", line, command.ProcessState.ExitCode(), want, out)
		}
	}
	judged, err := os.ReadFile(filepath.Join(dir, "tas-judgements.yaml"))
	if err != nil || bytes.Contains(judged, []byte("AC-004")) || bytes.Contains(judged, []byte("TC-005")) {
		t.Errorf("the page signs a criterion or test that names the old period (%v):\n%s", err, judged)
	}
	record, err := os.ReadFile(filepath.Join(dir, "record.html"))
	if err != nil || !bytes.Contains(record, []byte("with no changes")) || !bytes.Contains(record, []byte("judged to hold by Approver")) {
		t.Errorf("the page leads to no record of a committed, judged project (%v)", err)
	}
}

func TestWorkbook(t *testing.T) {
	t.Parallel()
	book, err := excelize.OpenReader(bytes.NewReader(reportOf(t, copyOfExamples(t), "matrix gaps --format xlsx")))
	if err != nil {
		t.Fatal(err)
	}
	for sheet, want := range map[string]string{"Matrix": "no FR", "Findings": "prd.br-has-fr", "Record": "Commit", "Files read": "docs/prd.md"} {
		rows, err := book.GetRows(sheet)
		if err != nil || !slices.Contains(slices.Concat(rows...), want) {
			t.Errorf("the sheet %s lacks %q (%v)", sheet, want, err)
		}
		if panes, err := book.GetPanes(sheet); err != nil || !panes.Freeze {
			t.Errorf("the header of %s is not frozen (%v)", sheet, err)
		}
	}
	if filters := book.GetDefinedName(); len(filters) != book.SheetCount {
		t.Errorf("%d sheets have the filters %v", book.SheetCount, filters)
	}
}
