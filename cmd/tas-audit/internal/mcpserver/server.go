// Package mcpserver offers the audit and its views as read-only tools of the Model Context Protocol.
package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/views"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/report"
)

type auditInput struct {
	Gate    string `json:"gate,omitempty" jsonschema:"BRD, PRD, ui, SAD, plan, coding, Testing, Release or all. Default: each of the first five whose artifact exists."`
	Feature string `json:"feature,omitempty" jsonschema:"Only this Feature, such as Feature-002. Several are separated by commas."`
	Approve bool   `json:"approve,omitempty" jsonschema:"The artifact is being set to approved, so violations block."`
	Verbose bool   `json:"verbose,omitempty" jsonschema:"List every finding and check in the text, which otherwise cuts a check after 20 findings."`
}

type traceInput struct {
	ID string `json:"id" jsonschema:"An ID such as FR-003 or Feature-002/AC-1, or an item's name."`
}

type explainInput struct {
	Check string `json:"check,omitempty" jsonschema:"A check's ID, such as prd.br-has-fr. Default: the list of checks."`
}

// New makes a server for the project in dir. No tool takes a path, so none can read outside it, and each call reads afresh.
func New(dir, version string) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "tas-audit", Version: version}, nil)
	server.AddReceivingMiddleware(inTurns)
	place := service.Place{Dir: dir}
	addTool(server, "audit", "Audit the project's artifact chain at a gate. Returns the COVERAGE AUDIT report and its findings with file:line. "+
		"PASS, FAIL and WARN are decided by code; MANUAL lines quote the evidence for you to judge.",
		func(in auditInput) (*mcp.CallToolResult, error) { return audit(place, version, in) })
	addTool(server, "review", "Audit the project at a gate, for a reader. Returns text: the COVERAGE AUDIT report, then each MANUAL finding "+
		"with the whole text to be judged and its file:line. A long answer comes in pages.",
		func(in reviewInput) (*mcp.CallToolResult, error) { return review(place, in) })
	addTool(server, "impact", "List what must be looked at again if some items are reworded, or what breaks if they are dropped.",
		func(in impactInput) (*mcp.CallToolResult, error) { return impact(place, in) })
	addTool(server, "trace", "Show everything upstream and downstream of one item, with file:line, and its automated tests with their results.",
		func(in traceInput) (*mcp.CallToolResult, error) { return trace(place, in) })
	addTool(server, "explain", "Say how a check decides, with a failing and a passing example.",
		func(in explainInput) (*mcp.CallToolResult, error) {
			text, err := service.Explain(place, in.Check)
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, err
		})
	return server
}

func addTool[In any](server *mcp.Server, name, description string, call func(In) (*mcp.CallToolResult, error)) {
	tool := &mcp.Tool{Name: name, Description: description, Annotations: &mcp.ToolAnnotations{
		ReadOnlyHint: true, IdempotentHint: true, DestructiveHint: new(false), OpenWorldHint: new(false),
	}}
	mcp.AddTool(server, tool, func(_ context.Context, _ *mcp.CallToolRequest, in In) (result *mcp.CallToolResult, _ any, err error) {
		defer func() {
			if fault := recover(); fault != nil {
				result, err = nil, fmt.Errorf("internal error: %v", fault)
			}
		}()
		result, err = call(in)
		return result, nil, err
	})
}

func list(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
}

func audit(place service.Place, version string, in auditInput) (*mcp.CallToolResult, error) {
	audit, _, err := service.Audit(service.Request{
		Place: place, Gates: list(in.Gate), Features: list(in.Feature), Approve: in.Approve,
		Detail: service.DetailFor("json"), Version: version,
	})
	if err != nil {
		return nil, err
	}
	result, err := inBothForms(func(out *strings.Builder, format string) error {
		return report.Write(out, format, audit, report.Options{Verbose: in.Verbose})
	})
	// A gate that blocks is an answer. One that could not run is not.
	result.IsError = audit.Status() == gates.Error
	return result, err
}

func trace(place service.Place, in traceInput) (*mcp.CallToolResult, error) {
	project, err := service.ReadWithTests(place, nil)
	if err != nil {
		return nil, err
	}
	trace, err := views.TraceOf(project, in.ID)
	if err != nil {
		return nil, err
	}
	return inBothForms(func(out *strings.Builder, format string) error { return trace.Write(out, format) })
}

func inBothForms(write func(out *strings.Builder, format string) error) (*mcp.CallToolResult, error) {
	var text, structured strings.Builder
	err := write(&text, "text")
	if err == nil {
		err = write(&structured, "json")
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text.String()}}, StructuredContent: json.RawMessage(structured.String())}, err
}
