//go:build neovim

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestNeovim edits the example in a real Neovim, which is set up with the lines of the manual.
func TestNeovim(t *testing.T) {
	const title = "Run the desk without paper"
	for name, rewrite := range map[string]*strings.Replacer{
		"as it is":             strings.NewReplacer(),
		"Vietnamese with CRLF": strings.NewReplacer("\n", "\r\n", title, "Quầy mượn 📚 không cần giấy", "Tools come back on time", "Trả dụng cụ đúng hạn"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := filepath.Join(copyOfExamples(t), "tool-library")
			wanted := map[string]string{}
			for _, name := range []string{"docs/brd.md", "docs/prd.md"} {
				text := rewrite.Replace(savedText(t, filepath.Join(root, name)))
				if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
				wanted[name] = strings.ReplaceAll(text, "BR-004", "BR-044")
			}
			runNeovim(t, root)
			for name, text := range wanted {
				if got := savedText(t, filepath.Join(root, name)); got != text {
					t.Errorf("more or less than the ID changed in %s:\n%s", name, got)
				}
			}
			if out, err := exec.Command("tas-audit", "--gate", "all", root).CombinedOutput(); err != nil {
				t.Errorf("after the rename, the audit gives %v:\n%s", err, out)
			}
		})
	}
}

func runNeovim(t *testing.T, root string) {
	_, setUp, _ := strings.Cut(savedText(t, "../../docs/editors.md"), "```lua\n")
	setUp, _, _ = strings.Cut(setUp, "```")
	script, err := filepath.Abs("testdata/neovim/session.lua")
	if err != nil {
		t.Fatal(err)
	}
	neovim := exec.CommandContext(t.Context(), "nvim", "--clean", "--headless", "-n", "-l", script, setUp)
	neovim.Dir, neovim.Env = root, append(os.Environ(), "XDG_STATE_HOME="+t.TempDir())
	if out, err := neovim.CombinedOutput(); err != nil {
		t.Fatalf("nvim: %v\n%s", err, out)
	}
}

func savedText(t *testing.T, name string) string {
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
