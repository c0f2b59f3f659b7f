package skillruns

import (
	"cmp"
	"encoding/json"
	"strings"
)

// claudeReader reads Claude Code's stream-json and its session files, which wrap the same messages.
type claudeReader struct {
	*runLog
	stream bool
	// closed is true while the stream's last turn has its result record.
	closed bool
	// stoppedBy is the error that the last result record gave.
	stoppedBy  string
	stopReason string
}

type claudeRecord struct {
	Subtype string `json:"subtype"`
	IsError bool   `json:"is_error"`

	StreamSession string `json:"session_id"`
	ParentCall    string `json:"parent_tool_use_id"`
	IsSynthetic   bool   `json:"isSynthetic"`

	Session          string `json:"sessionId"`
	Timestamp        string `json:"timestamp"`
	IsSidechain      bool   `json:"isSidechain"`
	IsMeta           bool   `json:"isMeta"`
	IsCompactSummary bool   `json:"isCompactSummary"`
	IsAPIError       bool   `json:"isApiErrorMessage"`

	Message json.RawMessage `json:"message"`
}

type claudeMessage struct {
	Content    claudeBlocks `json:"content"`
	StopReason string       `json:"stop_reason"`
}

type claudeBlock struct {
	Type      string          `json:"type"`
	Text      string          `json:"text"`
	ID        string          `json:"id"`
	Name      string          `json:"name"`
	Input     json.RawMessage `json:"input"`
	ToolUseID string          `json:"tool_use_id"`
	Content   contentText     `json:"content"`
	IsError   bool            `json:"is_error"`
}

// claudeBlocks takes a bare string as one text block.
type claudeBlocks []claudeBlock

func (b *claudeBlocks) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*[]claudeBlock)(b))
	}
	*b = claudeBlocks{{Type: "text"}}
	return json.Unmarshal(data, &(*b)[0].Text)
}

func (r *claudeReader) read(recordType string, data []byte, line int) error {
	if recordType != "user" && recordType != "assistant" && recordType != "system" && recordType != "result" {
		return nil
	}
	var record claudeRecord
	if err := json.Unmarshal(data, &record); err != nil {
		return err
	}
	r.session = cmp.Or(r.session, record.Session)
	r.stream = r.stream || record.Subtype == "init" || record.StreamSession != "" && record.Session == ""
	switch recordType {
	case "system":
		return nil
	case "result":
		r.stream, r.closed, r.stoppedBy = true, true, ""
		if strings.HasPrefix(record.Subtype, "error") {
			r.stoppedBy = record.Subtype
		} else if record.IsError {
			r.stoppedBy = "an error"
		}
		return nil
	}
	return r.message(recordType == "assistant", record, line)
}

func (r *claudeReader) message(fromAgent bool, record claudeRecord, line int) error {
	var message claudeMessage
	if err := json.Unmarshal(record.Message, &message); err != nil {
		return err
	}
	origin := Event{At: r.file.at(line), Subagent: record.IsSidechain || record.ParentCall != "", timestamp: record.Timestamp}
	if !origin.Subagent {
		r.mainThread, r.closed = true, false
	}
	speaker := UserMessage
	switch {
	case record.IsAPIError:
		speaker, r.stopReason = Context, "api_error"
	case fromAgent:
		speaker, r.stopReason = AgentMessage, message.StopReason
	case origin.Subagent || record.IsSynthetic || record.IsMeta || record.IsCompactSummary:
		speaker = Context
	}
	for _, block := range message.Content {
		event := origin
		switch block.Type {
		case "text":
			if event.Skill = injectedSkill(block.Text); event.Skill != "" && !fromAgent {
				r.say(Context, event, block.Text)
			} else {
				r.say(speaker, origin, block.Text)
			}
		case "tool_use":
			event.Tool, event.Text, event.Skill = block.Name, argumentText(block.Input), requestedSkill(block.Name, block.Input)
			r.call(block.ID, event)
		case "tool_result":
			ending := Succeeded
			if block.IsError {
				ending = Failed
			}
			r.answer(block.ToolUseID, origin, string(block.Content), ending)
		}
	}
	return nil
}

func (r *claudeReader) finish(lastLine int) {
	if !r.stream {
		r.Format = claudeSession
		r.requireClosingMessage(lastLine)
		if r.stopReason == "tool_use" || r.stopReason == "max_tokens" || r.stopReason == "api_error" {
			r.cutOff(lastLine, "ends in the middle of a turn, at "+r.stopReason)
		}
		return
	}
	r.Format = claudeStream
	if !r.closed {
		r.cutOff(lastLine, "ends without its result record")
	} else if r.stoppedBy != "" {
		r.cutOff(lastLine, "was stopped by "+r.stoppedBy)
	}
}
