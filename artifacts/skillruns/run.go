package skillruns

import (
	"bytes"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

// Run is one recorded run of an agent, with the files of its subagents and continuations.
type Run struct {
	// Files are the paths that were read. The first names the run.
	Files []string
	// Format is claude-stream, claude-session, codex or atif.
	Format string
	// Records counts the JSON lines, or the ATIF steps, whether or not they became events.
	Records int
	Events  []Event
	// CutOff is set when the end of the run, or a record inside it, is missing.
	CutOff *artifacts.Problem
	// Stray lists the lines of plain text between the records.
	Stray []artifacts.Position
}

const (
	claudeStream  = "claude-stream"
	claudeSession = "claude-session"
	codex         = "codex"
	atif          = "atif"
)

// EventKind says who an event comes from.
type EventKind uint8

// The kinds of event. The model's reasoning is never one.
const (
	// Context is text that the harness put in: instructions, a skill's body, a summary, a repeat.
	Context EventKind = iota
	UserMessage
	AgentMessage
	// ToolCall is a call with its result. A result that answers no call is one with no Tool.
	ToolCall
)

// Ending says how a tool call ended, where the format tells.
type Ending uint8

// The endings.
const (
	Untold Ending = iota
	Succeeded
	Failed
)

// Event is a message, or a tool call with its result.
type Event struct {
	Kind EventKind
	At   artifacts.Position
	// Text is the message, or the call's arguments, one to a line.
	Text     string
	Tool     string
	Result   string
	ResultAt artifacts.Position
	Ending   Ending
	// Skill is the skill that the event asks for or injects.
	Skill    string
	Subagent bool

	timestamp string
}

// ReadRuns reads each file in whichever format it has, and joins the files that make up one run.
func ReadRuns(files []File) ([]Run, error) {
	logs := make([]*runLog, len(files))
	for n, file := range files {
		data, err := file.read(decode.EvidenceLimit)
		if err != nil {
			return nil, err
		}
		if logs[n], err = parseLog(file, data); err != nil {
			return nil, err
		}
	}
	return join(logs), nil
}

// runLog is one file of a run.
type runLog struct {
	Run
	file File
	// waiting holds, for each call ID, the events that have no result yet. IDs can repeat.
	waiting map[string][]int
	// damaged is set when CutOff is about a broken record, and not about how the agent stopped.
	damaged bool

	// session ties a Claude Code subagent's file, which has no main thread, to its parent's.
	session    string
	mainThread bool
	links      []link
}

func parseLog(file File, data []byte) (*runLog, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, file.problem(0, "is empty", "record the run again, or leave the file out of --runs")
	}
	log := &runLog{Run: Run{Files: []string{file.Path}}, file: file, waiting: map[string][]int{}}
	if isATIF(data) {
		return log, log.readATIF(data)
	}
	log.readLines(data)
	if log.Format == "" {
		return nil, file.problem(0, "is not a Claude Code, Codex or ATIF run", "narrow --runs to the files that hold runs")
	}
	return log, nil
}

func (l *runLog) call(id string, event Event) {
	event.Kind = ToolCall
	if id != "" {
		l.waiting[id] = append(l.waiting[id], len(l.Events))
	}
	l.Events = append(l.Events, event)
}

// answer gives a result to the oldest call that waits for it. Without one, it becomes an event like origin.
func (l *runLog) answer(id string, origin Event, text string, ending Ending) {
	index := len(l.Events)
	if queue := l.waiting[id]; len(queue) > 0 {
		index, l.waiting[id] = queue[0], queue[1:]
	} else {
		l.call("", origin)
	}
	event := &l.Events[index]
	event.Result, event.ResultAt, event.Ending = text, origin.At, ending
}

func (l *runLog) say(kind EventKind, event Event, text string) {
	if text != "" {
		event.Kind, event.Text = kind, text
		l.Events = append(l.Events, event)
	}
}

// cutOff keeps the first reason.
func (l *runLog) cutOff(line int, observed string) {
	if l.CutOff == nil {
		l.CutOff = l.file.problem(line, observed, "record the run again, or leave it out of --runs")
	}
}

func (l *runLog) damage(line int, observed string) {
	l.cutOff(line, observed)
	l.damaged = true
}

// requireClosingMessage is the test for formats with no end mark: an agent that is done has the last word.
func (l *runLog) requireClosingMessage(lastLine int) {
	for n := len(l.Events) - 1; n >= 0; n-- {
		switch event := l.Events[n]; event.Kind {
		case AgentMessage:
			return
		case ToolCall:
			l.cutOff(event.At.Line, "ends on a tool call, with no closing message from the agent")
			return
		}
	}
	l.cutOff(lastLine, "ends before the agent says or does anything")
}
