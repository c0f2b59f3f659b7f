package agents

import (
	"errors"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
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
	read, lines, start := page{text: text}, strings.Split(text, "\n"), 0
	isRule := func(line string) bool { return strings.TrimRight(line, " \t") == "---" }
	if isRule(lines[0]) {
		end := 1 + slices.IndexFunc(lines[1:], isRule)
		if end == 0 {
			return page{}, problem(file, 1, "the frontmatter is never closed", "end it with a line of ---")
		}
		read.front, start = r.frontmatter(file, lines[:end]), end+1
	}
	for n := start; n < len(lines); n++ {
		read.body = append(read.body, Line{Text: lines[n], Number: n + 1})
	}
	return read, nil
}

// frontmatter is given the opening rule too, so that the parser's line numbers are the file's.
func (r *reader) frontmatter(file string, lines []string) *yaml.Node {
	root, err := yamltree.Parse(file, []byte(strings.Join(lines, "\n")+"\n"))
	if err == nil && (root.Kind == yaml.MappingNode || yamltree.IsNull(root)) {
		return root
	}
	line := 1
	if syntax, ok := errors.AsType[*artifacts.Problem](err); ok {
		line = syntax.At.Line
	}
	r.flaw(file, line, "the frontmatter is not valid YAML, so it was read line by line",
		"write key: value pairs, and quote any value that holds a colon")
	return looseMapping(lines)
}

var looseKey = pattern(`^([A-Za-z_][\w-]*):(?:[ \t]+(.*))?$`)

// looseMapping reads each key on its own: as YAML where that part is valid, and else as plain text.
func looseMapping(lines []string) *yaml.Node {
	root := &yaml.Node{Kind: yaml.MappingNode}
	for start := 1; start < len(lines); start++ {
		match := looseKey().FindStringSubmatch(lines[start])
		if match == nil {
			continue
		}
		end := start + 1
		for end < len(lines) && !looseKey().MatchString(lines[end]) {
			end++
		}
		value := &yaml.Node{Kind: yaml.ScalarNode, Line: start + 1, Value: strings.Join(append([]string{match[2]}, lines[start+1:end]...), "\n")}
		if part, err := yamltree.Parse("", []byte(strings.Join(lines[start:end], "\n"))); err == nil && len(part.Content) >= 2 {
			value = part.Content[1]
			shiftLines(value, start)
		}
		root.Content = append(root.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: match[1], Line: start + 1}, value)
	}
	return root
}

func shiftLines(node *yaml.Node, by int) {
	node.Line += by
	for _, child := range node.Content {
		shiftLines(child, by)
	}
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
