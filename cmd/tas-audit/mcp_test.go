package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const subagentFolder = "../../examples/subagent"

// toolArguments is what a client may send to any of the tools, and Dir what it may not.
type toolArguments struct {
	Gate    string `json:"gate,omitempty"`
	Feature string `json:"feature,omitempty"`
	Approve bool   `json:"approve,omitempty"`
	Verbose bool   `json:"verbose,omitempty"`
	ID      string `json:"id,omitempty"`
	Check   string `json:"check,omitempty"`
	Base    string `json:"base,omitempty"`
	Page    int    `json:"page,omitempty"`
	Drop    bool   `json:"drop,omitempty"`
	Dir     string `json:"dir,omitempty"`
}

type toolAnswer struct {
	text, structured string
	isError          bool
}

type mcpClient struct {
	t       *testing.T
	session *mcp.ClientSession
}

// startServer starts the program in dir as the example's .mcp.json says to.
func startServer(t *testing.T, dir string) mcpClient {
	t.Helper()
	var setting struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
		}
	}
	mustDo(t, json.Unmarshal([]byte(textOf(t, subagentFolder, ".mcp.json")), &setting))
	server := setting.MCPServers["tas-audit"]
	command := exec.Command(server.Command, server.Args...)
	command.Dir = dir
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	mustDo(t, err)
	t.Cleanup(func() {
		if err := session.Close(); err != nil {
			t.Errorf("the server did not end cleanly with its input: %v", err)
		}
	})
	return mcpClient{t, session}
}

func (c mcpClient) call(tool string, arguments toolArguments) toolAnswer {
	c.t.Helper()
	result, err := c.session.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	mustDo(c.t, err)
	structured, err := json.Marshal(result.StructuredContent)
	mustDo(c.t, err)
	answer := toolAnswer{structured: string(structured), isError: result.IsError}
	for _, content := range result.Content {
		answer.text += content.(*mcp.TextContent).Text
	}
	return answer
}

func (c mcpClient) answers(tool string, arguments toolArguments, parts ...string) toolAnswer {
	c.t.Helper()
	answer := c.call(tool, arguments)
	if answer.isError {
		c.t.Errorf("%s %+v is an error: %s", tool, arguments, answer.text)
	}
	mustHold(c.t, answer.text, parts...)
	return answer
}

func (c mcpClient) refuses(tool string, arguments toolArguments, parts ...string) toolAnswer {
	c.t.Helper()
	answer := c.call(tool, arguments)
	if !answer.isError {
		c.t.Errorf("%s %+v is no error: %s", tool, arguments, answer.text)
	}
	mustHold(c.t, answer.text, parts...)
	return answer
}

func TestMCPToolsAreReadOnlyAndTheSubagentHasThem(t *testing.T) {
	t.Parallel()
	listed, err := startServer(t, t.TempDir()).session.ListTools(t.Context(), nil)
	mustDo(t, err)
	names := []string{"Grep", "Read"}
	for _, tool := range listed.Tools {
		// The model would see only the JSON of audit, which has no bound.
		if tool.Name != "audit" {
			names = append(names, "mcp__tas-audit__"+tool.Name)
		}
		hints, err := json.Marshal(tool.Annotations)
		mustDo(t, err)
		mustHold(t, string(hints), `"readOnlyHint":true`, `"idempotentHint":true`, `"destructiveHint":false`, `"openWorldHint":false`)
	}
	_, rest, _ := strings.Cut(textOf(t, subagentFolder, ".claude/agents/coverage-auditor.md"), "\ntools: ")
	line, _, _ := strings.Cut(rest, "\n")
	granted := strings.Split(strings.TrimSpace(line), ", ")
	slices.Sort(names)
	if slices.Sort(granted); !slices.Equal(granted, names) {
		t.Errorf("the subagent has the tools %v, want %v", granted, names)
	}
}

func TestMCPAnswersAsTheCommandLineDoes(t *testing.T) {
	t.Parallel()
	dir := exampleCopy(t, t.TempDir())
	editPRD(t, dir, "**BR:** BR-005", "**BR:** BR-050")
	client := startServer(t, dir)
	for _, c := range []struct {
		tool      string
		arguments toolArguments
		command   []string
		part      string
	}{
		{"audit", toolArguments{}, nil, "[MANUAL] no two BRUs"},
		{"audit", toolArguments{Gate: "PRD"}, []string{"--gate=PRD"}, "PRD — FAIL"},
		{"audit", toolArguments{Gate: "all", Verbose: true}, []string{"--gate=all", "--verbose"}, "Release — "},
		{"audit", toolArguments{Gate: "coding", Feature: "Feature-001, Feature-002"}, []string{"--gate=coding", "--feature=Feature-001,Feature-002"}, "2 of 2"},
		{"trace", toolArguments{ID: "FR-004"}, []string{"trace", "FR-004"}, "BR-003"},
	} {
		answer := client.answers(c.tool, c.arguments, c.part)
		if text, _ := outputOf(t, dir, nil, "tas-audit", c.command...); answer.text != text {
			t.Errorf("%+v gives\n%s\nbut the command gives\n%s", c.arguments, answer.text, text)
		}
		printed, _ := outputOf(t, dir, nil, "tas-audit", append(c.command, "--format=json")...)
		var value any
		mustDo(t, json.Unmarshal([]byte(printed), &value))
		if want, _ := json.Marshal(value); answer.structured != string(want) {
			t.Errorf("%+v gives\n%s\nbut the command gives\n%s", c.arguments, answer.structured, want)
		}
	}
	client.answers("explain", toolArguments{}, "prd.br-has-fr", "sad.")
	client.answers("explain", toolArguments{Check: "prd.br-has-fr"}, "every BR has")
}

func TestMCPReadsAfreshAtEachCall(t *testing.T) {
	t.Parallel()
	dir := exampleCopy(t, t.TempDir())
	client, prd := startServer(t, dir), toolArguments{Gate: "PRD"}
	client.answers("audit", prd, "PRD — PASS")
	editPRD(t, dir, "**BR:** BR-005", "**BR:** BR-050")
	client.answers("audit", prd, "PRD — FAIL", "BR-050")
	editPRD(t, dir, "artifact-status: approved", "artifact-status: draft")
	client.answers("audit", prd, "PRD — WARN")
	client.answers("audit", toolArguments{Gate: "PRD", Approve: true}, "PRD — FAIL")
	editPRD(t, dir, "See my loans", "See my history")
	client.answers("trace", toolArguments{ID: "FR-008"}, "See my history")
}

func TestMCPVerboseTextCutsNoFinding(t *testing.T) {
	t.Parallel()
	dir := exampleCopy(t, t.TempDir())
	var rows strings.Builder
	for n := 101; n <= 125; n++ {
		fmt.Fprintf(&rows, "### FR-%d Extra\n\n- **BR:** BR-%d\n\n", n, n+400)
	}
	editPRD(t, dir, "## Non-Functional", rows.String()+"## Non-Functional")
	client := startServer(t, dir)
	mustHold(t, client.answers("audit", toolArguments{Gate: "PRD"}, "… and 5 more").structured, "BR-525")
	mustLack(t, client.answers("audit", toolArguments{Gate: "PRD", Verbose: true}, "BR-525").text, "… and 5 more")
}

func TestMCPErrorsSayWhatToDoAndLeaveTheServerUp(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	client := startServer(t, dir)
	client.refuses("audit", toolArguments{}, "no artifact was found")
	exampleCopy(t, dir)
	client.refuses("audit", toolArguments{Gate: "PDR"}, `no gate "PDR"`, "use BRD, PRD")
	client.refuses("audit", toolArguments{Gate: "coding", Feature: "Feature-009"}, `no Feature "Feature-009"`)
	client.refuses("audit", toolArguments{Dir: ".."}, "dir")
	client.refuses("trace", toolArguments{}, "id")
	client.refuses("trace", toolArguments{ID: "FR-099"}, "FR-099")
	client.refuses("explain", toolArguments{Check: "prd.nothing"}, "prd.nothing")
	mustDo(t, os.Remove(filepath.Join(dir, "docs/sad.md")))
	mustHold(t, client.refuses("audit", toolArguments{Gate: "SAD"}, "SAD — ERROR").structured, `"status":"error"`)
	client.answers("audit", toolArguments{Gate: "BRD"}, "BRD — PASS")
	putFile(t, dir, "tas.yaml", "audit:\n  pardons: []\n")
	client.refuses("audit", toolArguments{}, "tas.yaml:2", "pardons")
}

func TestMCPIgnoresAProjectAboveItsFolder(t *testing.T) {
	t.Parallel()
	above := exampleCopy(t, t.TempDir())
	putFile(t, above, "notes/todo.txt", "")
	notes := filepath.Join(above, "notes")
	// The command line does look upward, so the project is there to be found.
	text, _ := outputOf(t, notes, nil, "tas-audit")
	mustHold(t, text, "PRD — PASS")
	client := startServer(t, notes)
	client.refuses("audit", toolArguments{}, "no artifact was found")
	client.refuses("trace", toolArguments{ID: "FR-001"}, "no artifact was found")

	putFile(t, above, "tas.yaml", "audit: [broken\n")
	startServer(t, filepath.Join(above, "docs")).answers("trace", toolArguments{ID: "FR-001"}, "BR-001")
}

func TestMCPReadsNothingOutsideItsFolder(t *testing.T) {
	t.Parallel()
	const marker = "Elsewhere"
	for _, name := range []string{"docs/prd.md", "docs", "tas.yaml", "reports/junit.xml", ""} {
		t.Run(name, func(t *testing.T) {
			top := t.TempDir()
			dir, outside := exampleCopy(t, filepath.Join(top, "project")), exampleCopy(t, filepath.Join(top, "outside"))
			editPRD(t, outside, "### FR-008 See my loans", "### FR-099 "+marker+"\n\n### FR-008 "+marker)
			putFile(t, outside, "tas.yaml", "audit:\n  "+marker+": true\n")
			putFile(t, outside, "reports/junit.xml", `<testsuite><testcase name="`+marker+`"><failure/></testcase></testsuite>`)
			if name == "" {
				putFile(t, dir, "tas.yaml", "audit:\n  documents:\n    prd: [../outside/docs/prd.md]\n")
			} else {
				link := filepath.Join(dir, name)
				mustDo(t, os.RemoveAll(link))
				target, err := filepath.Rel(filepath.Dir(link), filepath.Join(outside, name))
				mustDo(t, err)
				if err := os.Symlink(target, link); err != nil {
					t.Skip("no symbolic links here:", err)
				}
			}
			client := startServer(t, dir)
			audit, trace := client.call("audit", toolArguments{Gate: "all"}), client.call("trace", toolArguments{ID: "FR-008"})
			mustLack(t, audit.text+audit.structured+trace.text+trace.structured, marker, "FR-099")
			if !audit.isError && !strings.Contains(audit.text, "— FAIL") {
				t.Errorf("the audit passes without %q:\n%s", name, audit.text)
			}
		})
	}
}
