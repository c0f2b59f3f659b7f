package skillruns

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"
)

// codexReader reads a Codex rollout. Of event_msg, which repeats the messages, only the marks of a turn are taken.
type codexReader struct {
	*runLog
	// turn is the last of task_started, task_complete and turn_aborted. Older releases write none.
	turn string
}

type codexItem struct {
	Type      string          `json:"type"`
	Role      string          `json:"role"`
	Content   contentText     `json:"content"`
	Name      string          `json:"name"`
	CallID    string          `json:"call_id"`
	Arguments json.RawMessage `json:"arguments"`
	Input     json.RawMessage `json:"input"`
	Action    json.RawMessage `json:"action"`
	Output    contentText     `json:"output"`
}

func (r *codexReader) read(recordType string, data []byte, line int) error {
	switch recordType {
	case "event_msg":
		var record struct {
			Payload struct {
				Type string `json:"type"`
			} `json:"payload"`
		}
		err := json.Unmarshal(data, &record)
		if mark := record.Payload.Type; mark == "task_started" || mark == "task_complete" || mark == "turn_aborted" {
			r.turn = mark
		}
		return err
	case "response_item":
		var record struct {
			Payload codexItem `json:"payload"`
		}
		if err := json.Unmarshal(data, &record); err != nil {
			return err
		}
		r.item(record.Payload, Event{At: r.file.at(line)})
	}
	return nil
}

func (r *codexReader) item(item codexItem, event Event) {
	switch {
	case item.Type == "message":
		r.say(codexSpeaker(item), event, string(item.Content))
	case strings.HasSuffix(item.Type, "_call"):
		if event.Tool = item.Name; event.Tool == "" {
			event.Tool = strings.TrimSuffix(item.Type, "_call")
		}
		event.Text = item.argumentText()
		r.call(item.CallID, event)
	case strings.HasSuffix(item.Type, "_output"):
		text, ending := codexOutput(string(item.Output))
		r.answer(item.CallID, event, text, ending)
	}
}

func (item codexItem) argumentText() string {
	var encoded string
	switch {
	case json.Unmarshal(item.Arguments, &encoded) == nil && json.Valid([]byte(encoded)):
		return argumentText([]byte(encoded))
	case item.Arguments != nil:
		return argumentText(item.Arguments)
	case item.Input != nil:
		return argumentText(item.Input)
	}
	return argumentText(item.Action)
}

// codexSpeaker tells what the user typed from what Codex sends in the user's name, the catalogue of skills included.
func codexSpeaker(item codexItem) EventKind {
	if item.Role == "assistant" {
		return AgentMessage
	}
	for _, opening := range []string{"<environment_context>", "<user_instructions>", "# AGENTS.md instructions", "<skill>", "<turn_aborted>"} {
		if strings.HasPrefix(strings.TrimSpace(string(item.Content)), opening) {
			return Context
		}
	}
	if item.Role == "user" {
		return UserMessage
	}
	return Context
}

var exitCodeLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(?:Process exited with code|Exit code:) (-?\d+)\r?$`)
})

// codexOutput finds the exit code, which is in a header above the output or in a JSON wrapper around it.
func codexOutput(output string) (string, Ending) {
	var wrapper struct {
		Output   *string `json:"output"`
		Metadata struct {
			ExitCode json.Number `json:"exit_code"`
		} `json:"metadata"`
	}
	code := ""
	if json.Unmarshal([]byte(output), &wrapper) == nil && wrapper.Output != nil {
		output, code = *wrapper.Output, wrapper.Metadata.ExitCode.String()
	} else {
		header, _, _ := strings.Cut(output, "\nOutput:")
		if match := exitCodeLine().FindStringSubmatch(header); match != nil {
			code = match[1]
		}
	}
	switch code {
	case "":
		return output, Untold
	case "0":
		return output, Succeeded
	}
	return output, Failed
}

func (r *codexReader) finish(lastLine int) {
	r.Format = codex
	switch r.turn {
	case "task_started":
		r.cutOff(lastLine, "ends in a turn that never completes")
	case "turn_aborted":
		r.cutOff(lastLine, "ends in a turn that was aborted")
	case "":
		r.requireClosingMessage(lastLine)
	}
}
