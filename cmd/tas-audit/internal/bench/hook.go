//go:build bench

package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// hook measures the answer to a Write in the example project. A shell gives it the event, and so starts --version too.
func (b bench) hook() error {
	root, err := filepath.Abs("examples/tool-library")
	if err != nil {
		return err
	}
	eventFile := filepath.Join(b.scratch, "event.json")
	withEvent := func(argument string) []string {
		return []string{"sh", "-c", `exec "$0" "$1" <"$2"`, b.audit, argument, eventFile}
	}
	fmt.Print("\n| The hook, before a Write in the example | Against `--version` |\n|---|---|\n")
	for _, file := range []struct{ title, name string }{
		{"Source code", "main.go"}, {"Markdown that is no artifact", "notes.md"}, {"The PRD", "docs/prd.md"},
	} {
		path := filepath.Join(root, file.name)
		saved, _ := os.ReadFile(path) // Only the PRD exists.
		event := fmt.Sprintf(`{"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": {"file_path": %q, "content": %q}}`, path, string(saved)+"\nOne more line.\n")
		err := os.WriteFile(eventFile, []byte(event), 0o600)
		if err != nil {
			return err
		}
		m, err := compare(20**rounds, false, withEvent("hook"), withEvent("--version"))
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %s |\n", file.title, m[0].against(m[1]))
	}
	return nil
}
