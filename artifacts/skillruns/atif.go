package skillruns

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

const deepestSubagent = 16

type atifStep struct {
	Source   string      `json:"source"`
	Message  contentText `json:"message"`
	IsCopied bool        `json:"is_copied_context"`
}

type atifCall struct {
	ID        string          `json:"tool_call_id"`
	Function  string          `json:"function_name"`
	Arguments json.RawMessage `json:"arguments"`
}

type atifResult struct {
	CallID    string      `json:"source_call_id"`
	Content   contentText `json:"content"`
	Subagents []struct {
		ID   string `json:"trajectory_id"`
		Path string `json:"trajectory_path"`
	} `json:"subagent_trajectory_ref"`
}

// atifTrajectory reads one trajectory: the file's own, or one embedded in it.
type atifTrajectory struct {
	*runLog
	depth int
	// embedded holds the subagents that no step has referred to yet.
	embedded   []jsonNode
	embeddedAt map[string]int
	agentActed bool
}

func atifVersion(data []byte) string { return jsonNode{raw: data}.get("schema_version").text() }

func isATIF(data []byte) bool { return strings.HasPrefix(atifVersion(data), "ATIF-") }

func (l *runLog) readATIF(data []byte) error {
	l.Format = atif
	if version := atifVersion(data); !strings.HasPrefix(version, "ATIF-v1.") {
		return l.file.problem(0, "is "+version+", and only ATIF-v1.x is read", "export the run as ATIF-v1")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, &struct{}{})); ok {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		l.damage(line, "is cut short or is not valid JSON ("+syntax.Error()+")")
		return nil
	}
	root := jsonNode{data, 1}
	l.trajectory(root, 0)
	if next := root.get("continued_trajectory_ref"); next.text() != "" {
		l.links = append(l.links, link{path: next.text(), before: len(l.Events), continues: true, line: next.line})
	}
	return nil
}

func (l *runLog) trajectory(node jsonNode, depth int) {
	if depth > deepestSubagent {
		l.damage(node.line, fmt.Sprintf("nests subagents more than %d deep", deepestSubagent))
		return
	}
	t := atifTrajectory{runLog: l, depth: depth, embeddedAt: map[string]int{}}
	for _, subagent := range node.get("subagent_trajectories").members() {
		t.embeddedAt[subagent.get("trajectory_id").text()] = len(t.embedded)
		t.embedded = append(t.embedded, subagent)
	}
	for _, step := range node.get("steps").members() {
		l.Records++
		if t.step(step) != nil {
			l.damage(step.line, "has a step in a shape that cannot be read")
		}
	}
	for n := range t.embedded {
		t.subagent(n)
	}
	if !t.agentActed && depth == 0 {
		l.cutOff(node.line, "ends before the agent says or does anything")
	}
}

func (t *atifTrajectory) subagent(n int) {
	if node := t.embedded[n]; node.raw != nil {
		t.embedded[n].raw = nil
		t.trajectory(node, t.depth+1)
	}
}

func (t *atifTrajectory) origin(node jsonNode) Event {
	return Event{At: t.file.at(node.line), Subagent: t.depth > 0}
}

func (t *atifTrajectory) step(node jsonNode) error {
	var step atifStep
	if err := json.Unmarshal(node.raw, &step); err != nil {
		return err
	}
	event, speaker := t.origin(node.get("message")), Context
	switch {
	case step.IsCopied:
		t.say(Context, event, string(step.Message))
		return nil
	case step.Source == "agent":
		speaker, t.agentActed = AgentMessage, true
	case injectedSkill(string(step.Message)) != "":
		event.Skill = injectedSkill(string(step.Message))
	case step.Source == "user" && t.depth == 0:
		speaker = UserMessage
	}
	t.say(speaker, event, string(step.Message))
	onlyCall, calls := "", 0
	for _, node := range node.get("tool_calls").members() {
		var call atifCall
		if err := json.Unmarshal(node.raw, &call); err != nil {
			return err
		}
		event := t.origin(node)
		event.Tool, event.Text, event.Skill = call.Function, argumentText(call.Arguments), requestedSkill(call.Function, call.Arguments)
		// A result is in its call's step, so an older call with the same ID is owed none.
		delete(t.waiting, call.ID)
		t.call(call.ID, event)
		if onlyCall, calls = call.ID, calls+1; calls > 1 {
			onlyCall = ""
		}
	}
	for _, node := range node.get("observation").get("results").members() {
		if err := t.result(node, onlyCall); err != nil {
			return err
		}
	}
	return nil
}

// result reads one result. If it names no call, it answers the step's only one.
func (t *atifTrajectory) result(node jsonNode, onlyCall string) error {
	result := atifResult{CallID: onlyCall}
	if err := json.Unmarshal(node.raw, &result); err != nil {
		return err
	}
	if result.Content != "" {
		t.answer(result.CallID, t.origin(node), string(result.Content), Untold)
	}
	for _, reference := range result.Subagents {
		if n, found := t.embeddedAt[reference.ID]; found && reference.ID != "" {
			t.subagent(n)
		} else if reference.Path != "" {
			t.links = append(t.links, link{path: reference.Path, before: len(t.Events)})
		}
	}
	return nil
}
