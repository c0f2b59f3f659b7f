package agents

import (
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/agents"
	"github.com/tas-audit/tas-audit/gates/agents/internal/wording"
	"github.com/tas-audit/tas-audit/rules"
)

const claudeTools = "Bash Edit Glob Grep NotebookEdit Read WebFetch WebSearch Write"

// namedToolsAvailable examines each tool that a prompt says to call, once.
func (s *system) namedToolsAvailable() rules.Outcome {
	var outcome rules.Outcome
	for _, m := range s.where((*member).hasToolList) {
		seen := map[string]bool{}
		for _, sentence := range m.sentences {
			for _, call := range wording.Calls(sentence.Text) {
				if sentence.Fenced || seen[call.Name] || !s.isTool(m, call) {
					continue
				}
				seen[call.Name] = true
				outcome.Examined++
				if !m.canCall(call.Name) {
					outcome.Findings = append(outcome.Findings, m.unavailable(sentence, call.Name))
				}
			}
		}
	}
	return outcome
}

// hasToolList is false where any tool may be there: for a subagent with no list, and for a skill outside watsonx.
func (m *member) hasToolList() bool {
	if m.Kind == agents.Subagent {
		return len(m.Tools) > 0
	}
	return m.platform == watsonx && (m.Kind == agents.Agent || len(m.Tools)+len(m.parents) > 0)
}

// isTool tells a tool's name from an ordinary word or a variable.
func (s *system) isTool(m *member, call wording.Call) bool {
	if m.Kind == agents.Subagent {
		return strings.HasPrefix(call.Name, "mcp__") || call.SaysTool && slices.Contains(strings.Fields(claudeTools), call.Name)
	}
	// watsonx adds tools of its own for skills and collaborators.
	if slices.Contains(wording.Words(call.Name), "skill") || strings.HasPrefix(call.Name, "transfer_to_") || strings.HasPrefix(call.Name, "chat_with_") {
		return false
	}
	known := s.tool(m, call.Name) != nil || slices.ContainsFunc(s.members, func(other *member) bool {
		return other.platform == watsonx && slices.ContainsFunc(other.Tools, sameTool(call.Name))
	})
	identifier := strings.Contains(call.Name, "_")
	return known && (identifier || call.SaysTool) || identifier && call.SaysTool
}

func (m *member) canCall(tool string) bool {
	switch {
	case m.Kind == agents.Subagent:
		return slices.ContainsFunc(m.Tools, func(listed agents.Reference) bool {
			name, _, _ := strings.Cut(listed.Name, "(")
			matches, _ := path.Match(name, tool)
			return matches || strings.HasPrefix(tool, name+"__")
		})
	case m.Kind == agents.Skill && len(m.Tools) == 0:
		return slices.ContainsFunc(m.parents, func(parent *member) bool { return parent.declares(tool) })
	}
	// A supervisor may name the tool that a collaborator is to use.
	_, below := reach(m, collaboratorsOf)
	for collaborator := range below {
		if collaborator.declares(tool) {
			return true
		}
	}
	return m.declares(tool) || slices.Contains(names(m.Skills), tool)
}

func (m *member) unavailable(sentence wording.Sentence, tool string) rules.Finding {
	finding := m.finding(sentence.Line, tool, tool+" is not among its tools, yet it says "+wording.Quote(sentence.Text),
		"list the tool, or correct the instruction")
	hasToolkit := func(agent *member) bool { return len(agent.Toolkits) > 0 }
	if hasToolkit(m) || m.Kind == agents.Skill && len(m.Tools) == 0 && slices.ContainsFunc(m.parents, hasToolkit) {
		finding.Manual, finding.Fix = true, "confirm that one of the agent's toolkits provides it"
	}
	return finding
}
