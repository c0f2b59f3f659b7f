package skillruns

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const streamRun = `{"type":"system","subtype":"init"}
{"type":"assistant","message":{"content":[{"type":"thinking","thinking":"hm"},{"type":"tool_use","id":"1","name":"Skill","input":{"skill":"ship"}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"1","content":"Launching"}]}}
{"type":"user","message":{"content":[{"type":"text","text":"Base directory for this skill: /s/ship\nBody"}]}}
{"type":"novel","message":7}
{"type":"user","parent_tool_use_id":"9","message":{"content":"delegated"}}
{"type":"assistant","parent_tool_use_id":"9","message":{"content":[{"type":"tool_use","id":"2","name":"Bash","input":{"command":"echo \"a\"","description":"why","timeout":5}}]}}
{"type":"user","parent_tool_use_id":"9","message":{"content":[{"type":"tool_result","tool_use_id":"2","is_error":true,"content":[{"type":"text","text":"no"},{"type":"image"}]}]}}
{"type":"assistant","message":{"content":[{"type":"text","text":"done"}]}}
{"type":"result","subtype":"success","result":"done"}`

const sessionRun = `{"type":"summary","summary":"s"}
{"type":"user","sessionId":"s","timestamp":"1","message":{"content":"go"}}
{"type":"assistant","sessionId":"s","timestamp":"2","message":{"content":[{"type":"tool_use","id":"1","name":"Edit","input":{"old_string":"a","new_string":"b"}}]}}
{"type":"user","sessionId":"s","timestamp":"4","isCompactSummary":true,"message":{"content":"so far"}}
{"type":"assistant","sessionId":"s","timestamp":"5","message":{"content":"done","stop_reason":"end_turn"}}`

const codexRun = `{"type":"response_item","payload":{"type":"message","role":"user","content":[{"text":"<environment_context>"}]}}
{"type":"response_item","payload":{"type":"message","role":"user","content":[{"text":"go"}]}}
{"type":"event_msg","payload":{"type":"user_message","message":"go"}}
{"type":"response_item","payload":{"type":"function_call","name":"exec_command","call_id":"1","arguments":"{\"cmd\":\"make\"}"}}
{"type":"response_item","payload":{"type":"function_call","name":"shell","call_id":"1","arguments":"{\"command\":[\"bash\",\"-lc\",\"ls\"]}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"1","output":"Process exited with code 2\nOutput:\nx"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"1","output":"{\"output\":\"a\",\"metadata\":{\"exit_code\":0}}"}}
{"type":"response_item","payload":{"type":"custom_tool_call","name":"apply_patch","call_id":"2","input":"*** Begin"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"3","output":"orphan"}}
{"type":"response_item","payload":{"type":"message","role":"assistant","content":[{"text":"done"}]}}`

const atifRun = `{"steps": [
 {"source": "agent", "message": "old", "is_copied_context": true},
 {"source": "user", "message": [{"type": "text", "text": "go"}]},
 {"source": "agent", "reasoning_content": "hm",
  "tool_calls": [
   {"tool_call_id": "1", "function_name": "delegate", "arguments": {"to": ["a", "b"], "wait": true}}],
  "observation": {"results": [
   {"content": "ok", "subagent_trajectory_ref": [{"trajectory_id": "t"}]}]}},
 {"source": "agent",
  "message": "done"}],
 "subagent_trajectories": [{"trajectory_id": "t", "steps": [{"source": "user", "message": "delegated"}]}],
 "schema_version": "ATIF-v1.7"}`

// readAll takes names and texts in turn.
func readAll(t testing.TB, namesAndTexts ...string) []Run {
	t.Helper()
	var files []File
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files = append(files, fileOf(pair[0], pair[1]))
	}
	runs, err := ReadRuns(files)
	if err != nil {
		t.Fatal(err)
	}
	return runs
}

func describeEvents(run Run) (lines []string) {
	for _, e := range run.Events {
		line := fmt.Sprintf("%s %s%s %q", e.At, []string{"context", "user", "agent", "call:"}[e.Kind], e.Tool, e.Text)
		if e.ResultAt.Line > 0 {
			line += fmt.Sprintf(" -> %d %q%s", e.ResultAt.Line, e.Result, []string{"", " ok", " failed"}[e.Ending])
		}
		if e.Skill != "" {
			line += " skill=" + e.Skill
		}
		if e.Subagent {
			line += " sub"
		}
		lines = append(lines, line)
	}
	return lines
}

func TestFormats(t *testing.T) {
	for _, c := range []struct {
		format, text string
		records      int
		events       []string
	}{
		{claudeStream, streamRun, 10, []string{
			`r:2 call:Skill "skill: ship" -> 3 "Launching" ok skill=ship`, `r:4 context "Base directory for this skill: /s/ship\nBody" skill=ship`,
			`r:6 context "delegated" sub`, `r:7 call:Bash "echo \"a\"\ntimeout: 5" -> 8 "no" failed sub`, `r:9 agent "done"`,
		}},
		{claudeSession, sessionRun, 5, []string{`r:2 user "go"`, `r:3 call:Edit "new_string: b"`, `r:4 context "so far"`, `r:5 agent "done"`}},
		{codex, codexRun, 10, []string{
			`r:1 context "<environment_context>"`, `r:2 user "go"`, `r:4 call:exec_command "make" -> 6 "Process exited with code 2\nOutput:\nx" failed`,
			`r:5 call:shell "ls" -> 7 "a" ok`, `r:8 call:apply_patch "*** Begin"`, `r:9 call: "" -> 9 "orphan"`, `r:10 agent "done"`,
		}},
		{atif, atifRun, 5, []string{
			`r:2 context "old"`, `r:3 user "go"`, `r:6 call:delegate "to: a\nto: b\nwait: true" -> 8 "ok"`, `r:11 context "delegated" sub`, `r:10 agent "done"`,
		}},
	} {
		for _, text := range []string{c.text, "\ufeff" + strings.ReplaceAll(c.text, "\n", "\r\n") + "\r\n"} {
			run := readAll(t, "r", text)[0]
			if got := describeEvents(run); run.Format != c.format || run.Records != c.records || run.CutOff != nil || !slices.Equal(got, c.events) {
				t.Errorf("%s: got %s, %d records, cut off: %v\n%s", c.format, run.Format, run.Records, run.CutOff, strings.Join(got, "\n"))
			}
		}
	}
}

func TestNoPrefixOfARunIsComplete(t *testing.T) {
	versionFirst := `{"schema_version": "ATIF-v1.7", ` + atifRun[1:]
	for _, text := range []string{streamRun, sessionRun, codexRun, atifRun, versionFirst} {
		for length := range len(text) {
			if runs, err := ReadRuns([]File{fileOf("r", text[:length])}); err == nil && runs[0].CutOff == nil {
				t.Fatalf("read as complete:\n%s", text[:length])
			}
		}
	}
}

func TestWhyARunIsCutOff(t *testing.T) {
	mark := func(name string) string { return "\n" + `{"type":"event_msg","payload":{"type":"` + name + `"}}` }
	for text, want := range map[string]string{
		strings.Replace(streamRun, `"success"`, `"error_max_turns"`, 1):         "r:10: was stopped by error_max_turns",
		strings.Replace(streamRun, `"success"`, `"success","is_error":true`, 1): "r:10: was stopped by an error",
		strings.Replace(streamRun, `"message":7}`, `"mess`, 1):                  "r:5: has a record that is cut short",
		strings.Replace(streamRun, `"novel"`, `"user"`, 1):                      "r:5: has a record of type user",
		streamRun + "\n" + `{"type":"user","message":{"content":"more"}}`:       "r:11: ends without its result record",
		strings.Replace(sessionRun, "end_turn", "tool_use", 1):                  "r:5: ends in the middle of a turn",
		codexRun + mark("task_started"):                                         "r:11: ends in a turn that never completes",
		codexRun + mark("turn_aborted"):                                         "r:11: ends in a turn that was aborted",
		"{\"schema_version\": \"ATIF-v1.5\",\n\"steps\": [":                     "r:2: is cut short",
		`{"schema_version": "ATIF-v1.5", "steps": []}`:                          "r:1: ends before the agent",
		`{"schema_version": "ATIF-v1.5", "steps": [7]}`:                         "r:1: has a step in a shape",
	} {
		if cut := readAll(t, "r", text)[0].CutOff; cut == nil || !strings.HasPrefix(cut.Error(), want) {
			t.Errorf("got %v, want %s", cut, want)
		}
	}
}

func TestStrayAndLongLines(t *testing.T) {
	long := strings.Repeat("x", 1<<20)
	run := readAll(t, "r", "[warn] slow\n"+strings.Replace(streamRun, "Launching", long, 1))[0]
	if run.CutOff != nil || fmt.Sprint(run.Stray) != "[r:1]" || run.Events[0].Result != long {
		t.Errorf("cut off: %v, stray: %v, result of %d bytes", run.CutOff, run.Stray, len(run.Events[0].Result))
	}
}

func TestFilesThatAreNoRun(t *testing.T) {
	for text, want := range map[string]string{
		" \n": "r: is empty", "# Notes": "r: is not a Claude Code", `{"reward": 1}`: "r: is not a Claude Code",
		`{"type":"user","name":"x"}`: "r: is not a Claude Code", `{"schema_version": "ATIF-v2.0"}`: "r: is ATIF-v2.0",
	} {
		_, err := ReadRuns([]File{fileOf("r", text)})
		wantProblem(t, err, want)
	}
}

func TestSubagentFileJoinsItsSession(t *testing.T) {
	const child = `{"type":"assistant","sessionId":"s","isSidechain":true,"timestamp":"3","message":{"content":"found"}}`
	runs := readAll(t, "s/subagents/a", child, "s.jsonl", sessionRun, "other", strings.Replace(child, `"s"`, `"t"`, 1))
	if len(runs) != 2 || runs[0].Records != 6 || describeEvents(runs[0])[2] != `s/subagents/a:1 agent "found" sub` {
		t.Errorf("got %+v", runs)
	}
	if cut := readAll(t, "s/subagents/a", child+"\n{", "s.jsonl", sessionRun)[0].CutOff; cut == nil {
		t.Error("a subagent's broken record left the run complete")
	}
}

func TestATIFContinuation(t *testing.T) {
	continued := func(next string) string { return `{"continued_trajectory_ref": "` + next + `", ` + atifRun[1:] }
	if runs := readAll(t, "d/a", atifRun, "d/b", continued("a")); len(runs) != 1 || runs[0].CutOff != nil || !slices.Equal(runs[0].Files, []string{"d/b", "d/a"}) {
		t.Errorf("got %+v", runs)
	}
	for _, files := range [][]string{{"a", continued("gone")}, {"a", continued("b"), "b", continued("a")}} {
		if runs := readAll(t, files...); len(runs) != 1 || runs[0].CutOff == nil || !strings.Contains(runs[0].CutOff.Observed, "continues in") {
			t.Errorf("got %+v", runs)
		}
	}
}

func TestATIFSubagentFile(t *testing.T) {
	parent := strings.Replace(atifRun, `[{"trajectory_id": "t"}]`, `[{"trajectory_path": "sub/c"}]`, 1)
	runs := readAll(t, "p", parent, "sub/c", atifRun)
	if len(runs) != 1 || describeEvents(runs[0])[4] != `sub/c:3 context "go" sub` {
		t.Errorf("got %+v", runs)
	}
}
