// Package agents reads the definitions of watsonx Orchestrate agents and tools, Claude subagents and SKILL.md folders.
package agents

import "github.com/tas-audit/tas-audit/artifacts"

// Kind is what a definition defines.
type Kind string

// The kinds.
const (
	// Agent is a watsonx Orchestrate agent.
	Agent Kind = "agent"
	// Subagent is a Claude Code subagent.
	Subagent Kind = "subagent"
	// Skill is a folder with a SKILL.md.
	Skill Kind = "skill"
	// Prompt is a text of instructions with no definition around it.
	Prompt Kind = "prompt"
)

// Set is everything read from one tree, in path order.
type Set struct {
	Definitions []*Definition
	Tools       []*Tool
	// Flaws are faults that did not stop the reading. A flawed file may or may not have given a definition.
	Flaws []artifacts.Problem

	sources map[string]string
}

// Source returns the text of a definition's or a tool's file, or "".
func (s *Set) Source(file string) string { return s.sources[file] }

// Definition is an agent, a subagent, a skill or a prompt.
type Definition struct {
	Kind Kind
	File string
	// Fields are the top-level keys, in order.
	Fields []Field
	// Name is as written, and may be empty.
	Name, Description string
	// Folder is the name of a skill's folder.
	Folder string
	// ClaudeHome is the .claude or plugin folder from which Claude Code loads the definition, or "".
	ClaudeHome string
	// Instructions are the parsed instructions or the Markdown body. Lines are the same text, with its place.
	Instructions string
	Lines        []Line
	Guidelines   []Guideline
	// Tools are the tools of an agent or subagent, or the allowed-tools of a skill.
	Tools, Toolkits, KnowledgeBases, Collaborators, Skills []Reference
	// Variables are a skill's params or an agent's context variables.
	Variables []Reference
	// Bundle lists the other files in a skill's folder, relative to it.
	Bundle []string
	// Pointers are the files that a skill's body names, and Dangling those of them that do not exist.
	Pointers, Dangling []Reference
}

// Field is a top-level key. Value is empty unless it is a scalar.
type Field struct {
	Key, Value string
	Line       int
}

// Field returns the last field with the key. Its Line is 0 when there is none.
func (d *Definition) Field(key string) (found Field) {
	for _, field := range d.Fields {
		if field.Key == key {
			found = field
		}
	}
	return found
}

// Line is a line of instructions. Number is where it starts in the file.
type Line struct {
	Text   string
	Number int
	// Fenced is set for a fenced code block and its fences.
	Fenced bool
}

// Guideline is a condition with an action, and optionally the tool that carries it out.
type Guideline struct {
	Condition, Action, Tool string
	Line                    int
}

// Reference is a name and the line that uses it.
type Reference struct {
	Name string
	Line int
}

// Tool is the definition of a tool or a knowledge base.
type Tool struct {
	Name, Description string
	// Format is python, flow, langflow, openapi or knowledge_base.
	Format string
	At     artifacts.Position
	// Parameters are the names of the inputs, or of a knowledge base's settings.
	Parameters []string
	// Spec is the text that a model is given: name, description and the inputs as JSON Schema.
	Spec string
}
