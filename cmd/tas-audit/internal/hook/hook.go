// Package hook answers the events that Claude Code sends before and after it edits a file.
package hook

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
)

const (
	beforeEdit = "PreToolUse"
	afterEdit  = "PostToolUse"

	// patience is less than the timeout of the hook's setting, after which Claude Code would let an approval through.
	patience  = 20 * time.Second
	mostBytes = 64 << 20
)

type event struct {
	Name  string    `json:"hook_event_name"`
	Cwd   string    `json:"cwd"`
	Tool  string    `json:"tool_name"`
	Input toolInput `json:"tool_input"`
}

// answer has no way to say "allow", which would pass over the user's own permissions. Its zero value says nothing.
type answer struct {
	Event    string `json:"hookEventName"`
	Decision string `json:"permissionDecision,omitempty"`
	Reason   string `json:"permissionDecisionReason,omitempty"`
	Context  string `json:"additionalContext,omitempty"`
}

func deny(reason string) answer { return answer{Event: beforeEdit, Decision: "deny", Reason: reason} }

func ask(reason string) answer {
	return answer{Event: beforeEdit, Decision: "ask", Reason: "tas-audit: " + oneLine(reason)}
}

// Answer reads one event, and writes the answer to it if there is one.
func Answer(in io.Reader, out io.Writer) (err error) {
	defer catch(&err)
	var e event
	err = json.NewDecoder(io.LimitReader(in, mostBytes)).Decode(&e)
	if err != nil {
		return fmt.Errorf("standard input holds no hook event of Claude Code: %w", err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	given := e.answer(ctx)
	if given == (answer{}) {
		return nil
	}
	return json.NewEncoder(out).Encode(struct {
		Answer answer `json:"hookSpecificOutput"`
	}{given})
}

func catch(err *error) {
	fault := recover()
	if fault != nil {
		*err = fmt.Errorf("internal error: %v", fault)
	}
}

func (e event) answer(ctx context.Context) answer {
	if !slices.Contains([]string{"Edit", "Write", "MultiEdit"}, e.Tool) {
		return answer{}
	}
	name := strings.ToLower(filepath.Base(e.path()))
	isMarkdown := slices.Contains([]string{".md", ".markdown", ".mdx"}, filepath.Ext(name))
	switch {
	case e.Name == beforeEdit && name == artifacts.JudgementFile:
		return guardJudgements(e.proposal())
	case e.Name == beforeEdit && name == "tas.yaml":
		return guardSettings(e.proposal())
	case e.Name == beforeEdit && isMarkdown:
		edit := e.proposal()
		if file := e.file().AsArtifact([]byte(edit.before), []byte(edit.after)); file != nil || edit.isPartial {
			return guardApproval(ctx, cmp.Or(file, e.file()), edit)
		}
	case e.Name == afterEdit && isMarkdown:
		if file := e.file().AsArtifact([]byte(savedText(e.path()))); file != nil {
			return tellViolations(ctx, file)
		}
	}
	return answer{}
}

func (e event) path() string {
	path := service.Slashed(e.Input.FilePath)
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(service.Slashed(e.Cwd), path)
}

// file prefers the folder in which Claude Code started, since the event's own follows each "cd" of the agent.
func (e event) file() *service.EditedFile {
	return service.Edited(e.path(), service.Slashed(cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), e.Cwd)))
}
