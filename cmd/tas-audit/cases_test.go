package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/gates"
)

func TestEveryCheckHasAFailingAndAHoldingCase(t *testing.T) {
	scripts, err := filepath.Glob("testdata/script/gates/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	fails, holds := map[string]bool{}, map[string]bool{}
	for _, script := range scripts {
		text, err := os.ReadFile(script)
		if err != nil {
			t.Fatal(err)
		}
		commands, _, _ := strings.Cut(string(text), "\n-- ")
		for line := range strings.Lines(commands) {
			switch words := strings.Fields(line); {
			case len(words) < 2:
			case words[0] == "finds" && !strings.Contains(line, " waived"):
				fails[words[1]] = true
			case words[0] == "holds":
				holds[words[1]] = true
			}
		}
	}
	checks := gates.CommonChecks()
	for _, gate := range gates.All() {
		checks = append(checks, gate.Checks()...)
	}
	for _, check := range checks {
		if !fails[check.ID] {
			t.Errorf("no script in testdata/script/gates has a line \"finds %s …\"", check.ID)
		}
		if !holds[check.ID] {
			t.Errorf("no script in testdata/script/gates has a line \"holds %s\"", check.ID)
		}
	}
}
