//go:build bench

package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// hook measures the answer to a Write in the example projects. A shell gives it the event, and so starts --version too.
func (b bench) hook() error {
	examples, err := filepath.Abs("examples")
	if err != nil {
		return err
	}
	eventFile := filepath.Join(b.scratch, "event.json")
	withEvent := func(argument string) []string {
		return []string{"sh", "-c", `exec "$0" "$1" <"$2"`, b.audit, argument, eventFile}
	}
	fmt.Print("\n| The hook, before a Write in an example | Against `--version` |\n|---|---|\n")
	for _, file := range []struct{ title, project, name string }{
		{"Source code", "tool-library", "main.go"},
		{"Markdown that is no artifact", "tool-library", "docs/loans.md"},
		{"The same in a project that may be of another kit", "kits/kiro", "docs/loans.md"},
		{"The PRD", "tool-library", "docs/prd.md"},
	} {
		root := filepath.Join(examples, file.project)
		path := filepath.Join(root, file.name)
		saved, _ := os.ReadFile(path) // Only the PRD exists.
		event := fmt.Sprintf(`{"hook_event_name": "PreToolUse", "cwd": %q, "tool_name": "Write", "tool_input": {"file_path": %q, "content": %q}}`,
			root, path, string(saved)+"\nOne more line.\n")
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
