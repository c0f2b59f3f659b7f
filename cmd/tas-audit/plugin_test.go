package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// plugin is what Claude Code finds when it follows the marketplace.
type plugin struct {
	folder string
	// server is the name of its MCP server, and toolPrefix what Claude Code puts before each of that server's tools.
	server, toolPrefix string
}

func readPlugin(t *testing.T) plugin {
	t.Helper()
	var marketplace struct {
		Plugins []struct{ Name, Source string }
	}
	var manifest struct{ Name string }
	var setting struct{ MCPServers map[string]struct{} }
	mustDo(t, json.Unmarshal([]byte(textOf(t, checkoutFolder, ".claude-plugin/marketplace.json")), &marketplace))
	found := plugin{folder: filepath.Join(checkoutFolder, marketplace.Plugins[0].Source)}
	mustDo(t, json.Unmarshal([]byte(textOf(t, found.folder, ".claude-plugin/plugin.json")), &manifest))
	mustDo(t, json.Unmarshal([]byte(textOf(t, found.folder, ".mcp.json")), &setting))
	if manifest.Name != marketplace.Plugins[0].Name || len(setting.MCPServers) != 1 {
		t.Fatalf("the marketplace lists %v, but the plugin is %q with the servers %v", marketplace.Plugins, manifest.Name, setting.MCPServers)
	}
	for server := range setting.MCPServers {
		found.server, found.toolPrefix = server, "mcp__plugin_"+manifest.Name+"_"+server+"__"
	}
	return found
}

// "claude plugin validate" does not notice a wrong tool name.
func TestThePluginsSubagentNamesOnlyToolsOfItsServer(t *testing.T) {
	t.Parallel()
	plugin := readPlugin(t)
	listed, err := startServer(t, t.TempDir()).session.ListTools(t.Context(), nil)
	mustDo(t, err)
	var given []string
	for _, tool := range listed.Tools {
		given = append(given, plugin.toolPrefix+tool.Name)
	}
	subagent := textOf(t, plugin.folder, "agents/coverage-auditor.md")
	mustHold(t, subagent, "\ntools: "+plugin.toolPrefix+"review,")
	for _, name := range regexp.MustCompile(`mcp__[\w-]+`).FindAllString(subagent, -1) {
		if !slices.Contains(given, name) {
			t.Errorf("the subagent names %s, but the server gives %v", name, given)
		}
	}
}

func TestThePluginsHooksRun(t *testing.T) {
	t.Parallel()
	var setting struct {
		Hooks map[string][]struct {
			Hooks []struct {
				Command string
				Args    []string
			}
		}
	}
	mustDo(t, json.Unmarshal([]byte(textOf(t, readPlugin(t).folder, "hooks/hooks.json")), &setting))
	dir := exampleCopy(t, t.TempDir())
	editPRD(t, dir, "**BR:** BR-005", "**BR:** BR-050")
	for event, want := range map[string]string{"PreToolUse": "withdraws", "PostToolUse": "BR-050"} {
		hook := setting.Hooks[event][0].Hooks[0]
		command := exec.Command(hook.Command, hook.Args...)
		command.Stdin = strings.NewReader(`{"hook_event_name": "` + event + `", "cwd": "` + filepath.ToSlash(dir) +
			`", "tool_name": "Write", "tool_input": {"file_path": "docs/prd.md", "content": ""}}`)
		out, err := command.Output()
		mustDo(t, err)
		mustHold(t, string(out), event, want)
	}
}

// The example for people who use no plugin is the plugin, with other tool names.
func TestGeneratedDocsOfTheSubagent(t *testing.T) {
	plugin := readPlugin(t)
	for source, copied := range map[string]string{
		"agents/coverage-auditor.md": ".claude/agents/coverage-auditor.md", "hooks/hooks.json": ".claude/settings.json", ".mcp.json": ".mcp.json",
	} {
		want := strings.ReplaceAll(textOf(t, plugin.folder, source), plugin.toolPrefix, "mcp__"+plugin.server+"__")
		if *updateDocs {
			putFile(t, subagentFolder, copied, want)
		}
		if textOf(t, subagentFolder, copied) != want {
			t.Errorf("examples/subagent/%s is stale; edit the plugin's %s, and run: just docs", copied, source)
		}
	}
}
