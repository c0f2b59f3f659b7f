package agents

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts/agents"
	"github.com/tas-audit/tas-audit/gates/agents/internal/wording"
)

// unresolvedToolTokens stands in for a tool whose definition is not in the tree.
const unresolvedToolTokens = 200

// inventory is what was read and measured. Its JSON names are public.
type inventory struct {
	Definitions []entry       `json:"definitions"`
	Overlaps    []overlapPair `json:"overlaps"`
}

type entry struct {
	Name        string      `json:"name"`
	Kind        agents.Kind `json:"kind"`
	Platform    platform    `json:"platform"`
	File        string      `json:"file"`
	AgentKind   string      `json:"agent_kind,omitempty"`
	Model       string      `json:"model,omitempty"`
	Description string      `json:"description"`
	Keys        []string    `json:"keys"`
	Depth       *int        `json:"depth"`
	Parents     []target    `json:"parents"`

	Collaborators  []target    `json:"collaborators"`
	Skills         []target    `json:"skills"`
	Loads          []target    `json:"loads"`
	Tools          []toolEntry `json:"tools"`
	KnowledgeBases []toolEntry `json:"knowledge_bases"`
	Toolkits       []string    `json:"toolkits"`
	Variables      []string    `json:"variables"`
	Files          []string    `json:"files"`

	Signals signals `json:"signals"`
	// RoutingTokens is what the name and description cost whoever chooses the definition.
	RoutingTokens int       `json:"routing_tokens"`
	ToolTokens    int       `json:"tool_tokens"`
	Caps          []ceiling `json:"caps"`
	Ratings       []rating  `json:"ratings"`
}

// target has no file when the name is unresolved.
type target struct {
	Name string `json:"name"`
	File string `json:"file,omitempty"`
}

type toolEntry struct {
	target
	Format     string   `json:"format,omitempty"`
	Tokens     int      `json:"tokens,omitempty"`
	ShadowedBy []string `json:"shadowed_by,omitempty"`
}

type overlapPair struct {
	First       target `json:"first"`
	Second      target `json:"second"`
	SharedWords int    `json:"shared_words_percent"`
	Identical   bool   `json:"identical"`
}

func (m *member) target() target { return target{m.label(), m.File} }

func (l link) target() target {
	if l.to == nil {
		return target{Name: l.Name}
	}
	return target{l.Name, l.to.File}
}

func (s *system) inventory() inventory {
	return inventory{mapped(s.members, s.entry), mapped(s.overlaps, func(o overlap) overlapPair {
		return overlapPair{o.earlier.target(), o.later.target(), o.likeness, o.identical}
	})}
}

func (s *system) entry(m *member) entry {
	describe := func(name agents.Reference) toolEntry { return s.toolEntry(m, name.Name) }
	e := entry{
		Name: m.label(), Kind: m.Kind, Platform: m.platform, File: m.File, Description: m.Description,
		Model: m.Field("model").Value, Keys: mapped(m.Fields, func(field agents.Field) string { return field.Key }),
		Parents: mapped(m.parents, (*member).target), Collaborators: mapped(m.collaborators, link.target),
		Skills: mapped(m.skills, link.target), Loads: mapped(m.loads, link.target),
		Tools: mapped(m.Tools, describe), KnowledgeBases: mapped(m.KnowledgeBases, describe),
		Toolkits: names(m.Toolkits), Variables: names(m.Variables), Files: append([]string{}, m.Bundle...),
		Signals: m.signals, RoutingTokens: wording.Tokens(m.Name + m.Description), Caps: s.ceilings(m), Ratings: ratings(m),
	}
	if m.Kind == agents.Agent {
		e.AgentKind, e.Model = m.Field("kind").Value, m.Field("llm").Value
	}
	if m.depth >= 0 {
		e.Depth = &m.depth
	}
	for _, tool := range slices.Concat(e.Tools, e.KnowledgeBases) {
		e.ToolTokens += tool.Tokens
	}
	return e
}

// toolEntry gives no estimate for Claude's tools, which the host defines.
func (s *system) toolEntry(m *member, name string) toolEntry {
	e := toolEntry{target: target{Name: name}}
	if m.platform != watsonx {
		return e
	}
	e.Tokens, e.ShadowedBy = unresolvedToolTokens, mapped(m.shadowers(name), (*member).label)
	if tool := s.tool(m, name); tool != nil {
		e.File, e.Format, e.Tokens = tool.At.File, tool.Format, wording.Tokens(tool.Spec)
	}
	return e
}
