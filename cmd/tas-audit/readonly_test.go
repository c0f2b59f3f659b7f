package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/gates/report"
)

// everyCommand lists runs on a copy of the examples folder, each of which prints a report.
func everyCommand() []string {
	lines := []string{
		"tool-library", "gaps --approve", "trace FR-004 tool-library", "order tool-library", "explain",
		"agents agents", "copilot copilot", "skill-coverage skill-coverage/tag-release --runs skill-coverage/runs/*",
	}
	for _, format := range report.Formats() {
		lines = append(lines, "tool-library --gate all --format "+format, "gaps --format "+format)
	}
	for _, format := range []string{"text", "json", "csv", "dot", "mermaid"} {
		lines = append(lines, "graph tool-library --verbose --format "+format)
	}
	return lines
}

func copyOfExamples(t *testing.T) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func reportOf(t *testing.T, dir, line string, env ...string) []byte {
	command := exec.Command("tas-audit", strings.Fields(line)...)
	command.Dir, command.Env = dir, append(os.Environ(), env...)
	out, err := command.Output()
	if len(out) == 0 || command.ProcessState.ExitCode() == exitCannotAudit {
		t.Fatalf("tas-audit %s: %v, after printing %d bytes", line, err, len(out))
	}
	return out
}

func stateOfTree(t *testing.T, dir string) map[string]string {
	state := map[string]string{}
	err := filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		var content []byte
		if !entry.IsDir() {
			content, err = os.ReadFile(name)
		}
		state[name] = fmt.Sprint(info.Mode(), info.ModTime(), string(content))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func TestNoCommandChangesTheTree(t *testing.T) {
	t.Parallel()
	dir := copyOfExamples(t)
	for _, args := range []string{"init -q", "add -A", "-c user.name=test -c user.email=test@example.invalid -c maintenance.auto=false commit -qm base"} {
		git := exec.Command("git", strings.Fields(args)...)
		git.Dir, git.Env = dir, []string{"GIT_CONFIG_NOSYSTEM=1", "PATH=" + os.Getenv("PATH")}
		if out, err := git.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v: %s", args, err, out)
		}
	}
	before := stateOfTree(t, dir)
	for _, line := range append(everyCommand(), "gaps --base HEAD --only-new") {
		if reportOf(t, dir, line); !maps.Equal(before, stateOfTree(t, dir)) {
			t.Fatalf("tas-audit %s changed the tree", line)
		}
	}
}

func TestOutputDoesNotDependOnTheNumberOfThreads(t *testing.T) {
	t.Parallel()
	dir := copyOfExamples(t)
	for _, line := range everyCommand() {
		if !bytes.Equal(reportOf(t, dir, line, "GOMAXPROCS=1"), reportOf(t, dir, line, "GOMAXPROCS=2")) {
			t.Errorf("tas-audit %s prints other bytes on two threads", line)
		}
	}
}
