package agents

import (
	"errors"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/frontmatter"
)

// page is a Markdown file. front is nil when it has no frontmatter.
type page struct {
	text  string
	front *yaml.Node
	body  []Line
}

func (r *reader) page(file string) (page, error) {
	text, err := r.text(file)
	if err != nil {
		return page{}, err
	}
	if strings.ContainsRune(text, 0) {
		return page{}, problem(file, 0, "is not a text file", "save it as UTF-8 Markdown")
	}
	read, front := page{text: text}, frontmatter.FindAtTop(text)
	if front.Found() {
		read.front, err = front.Parse(file)
	}
	if front.Unclosed {
		return page{}, err
	}
	if syntax, ok := errors.AsType[*artifacts.Problem](err); ok {
		r.flaw(file, syntax.At.Line, "the frontmatter is not valid YAML, so it was read line by line",
			"write key: value pairs, and quote any value that holds a colon")
		read.front = front.Loose()
	}
	above := strings.Count(text[:front.Body], "\n")
	for n, line := range strings.Split(text[front.Body:], "\n") {
		read.body = append(read.body, Line{Text: line, Number: above + n + 1})
	}
	return read, nil
}

func (r *reader) definePage(kind Kind, file string, read page) *Definition {
	definition := r.define(kind, file, read.front)
	texts := make([]string, len(read.body))
	for n, line := range read.body {
		texts[n] = line.Text
	}
	definition.Lines, definition.Instructions = read.body, strings.TrimSpace(strings.Join(texts, "\n"))
	if definition.Instructions == "" {
		r.flaw(file, 0, "has no instructions", "write them below the frontmatter")
	}
	r.add(definition, read.text)
	return definition
}

// markdown reads a Markdown file if it is a subagent.
func (r *reader) markdown(file string) error {
	if path.Base(file) == "skill.md" && path.Base(path.Dir(path.Dir(file))) == "skills" && len(r.beneath(path.Dir(file), "SKILL.md")) == 0 {
		r.flaw(file, 0, "is not named SKILL.md, so it was not read", "rename it, in capitals")
	}
	home := r.claudeHome(file, "agents")
	if home == "" {
		return nil
	}
	read, err := r.page(file)
	switch {
	case err != nil:
		return err
	case read.front != nil:
		subagent := r.definePage(Subagent, file, read)
		subagent.ClaudeHome, subagent.Tools, subagent.Skills = home, r.names(file, read.front, "tools"), r.names(file, read.front, "skills")
	case !slices.Contains([]string{"readme.md", "claude.md", "agents.md"}, strings.ToLower(path.Base(file))):
		r.flaw(file, 1, "has no frontmatter on its first line, so it is not a subagent", "start it with ---, a name and a description, or move it")
	}
	return nil
}

// prompt reads a file whose name and place say nothing of it. It may still be an agent, as piped text can be.
func (r *reader) prompt(file string) error {
	read, err := r.page(file)
	if err != nil {
		return err
	}
	if strings.TrimSpace(read.text) == "" {
		return problem(file, 0, "is empty", "give the text of a prompt")
	}
	if read.front == nil && strings.HasPrefix(read.text, "spec_version:") {
		return r.agent(file)
	}
	r.definePage(Prompt, file, read)
	return nil
}
