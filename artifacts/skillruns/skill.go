package skillruns

import (
	"io/fs"
	"sort"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/frontmatter"
)

const skillFileLimit = 1 << 20

// Skill is a SKILL.md with the files that come with it.
type Skill struct {
	// Name is the frontmatter's, or else Folder, the name of the skill's folder.
	Name, Folder, Description string
	// Path and Text are those of SKILL.md. Body is the text with blank lines in place of the frontmatter.
	Path, Text, Body string
	// Passages are the body's prose, without headings and code blocks.
	Passages []Passage
	// Resources holds the text of the other Markdown files, references and scripts, by path in the folder.
	Resources map[string]string
}

// Passage is a paragraph, the text of a list item, or a table.
type Passage struct {
	// Text is the source, from Line on, without the list marker.
	Text string
	Line int
	// Lead is the paragraph just before the list that the passage is an item of.
	Lead string
	// Command is the first line of the shell code block that follows.
	Command string
}

// ReadSkill reads the skill in a folder. The name is the folder's own, which a path such as "." does not tell.
func ReadSkill(folder File, name string) (*Skill, error) {
	file := folder.Child("SKILL.md")
	if file.missing() {
		return nil, folder.problem(0, "has no SKILL.md", "give the folder of one skill")
	}
	data, err := file.read(skillFileLimit)
	if err != nil {
		return nil, err
	}
	skill := &Skill{Name: name, Folder: name, Path: file.Path, Text: decode.Text(data), Resources: readResources(folder)}
	skill.Body = skill.takeFrontmatter()
	if strings.TrimSpace(skill.Body) == "" {
		return nil, file.problem(0, "has no instructions", "write the skill's body below its frontmatter")
	}
	skill.Passages = passages([]byte(skill.Body))
	return skill, nil
}

// takeFrontmatter returns the text with blank lines in the frontmatter's place.
func (s *Skill) takeFrontmatter() string {
	front := frontmatter.FindAtTop(s.Text)
	if front.Unclosed {
		return s.Text
	}
	keys, _ := front.Keys(s.Path) // Claude Code loads frontmatter that is not valid YAML.
	fields := map[string]*string{"name": &s.Name, "description": &s.Description}
	for _, key := range keys {
		value := strings.Trim(key.Value, " \t\n\"'")
		if key.Depth == 0 && fields[key.Name] != nil && value != "" {
			*fields[key.Name] = value
		}
	}
	return strings.Repeat("\n", strings.Count(s.Text[:front.Body], "\n")) + s.Text[front.Body:]
}

// readResources skips what it cannot read: these files only help to recognise the skill's text in a run.
func readResources(folder File) map[string]string {
	resources := map[string]string{}
	inside, err := fs.Sub(folder.FS, folder.Name)
	if err != nil {
		return resources
	}
	names, _ := doublestar.Glob(inside, "{*.md,reference/**,references/**,scripts/**}", doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	for _, name := range names {
		data, err := folder.Child(name).read(skillFileLimit)
		if content := string(data); err == nil && name != "SKILL.md" && !strings.Contains(content, "\x00") {
			resources[name] = content
		}
	}
	return resources
}

func passages(source []byte) []Passage {
	var found []Passage
	var lineEnds []int
	for offset, b := range source {
		if b == '\n' {
			lineEnds = append(lineEnds, offset)
		}
	}
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || !isProse(node) {
			return ast.WalkContinue, nil
		}
		passage := Passage{Text: span(node, source), Line: 1 + sort.SearchInts(lineEnds, node.Lines().At(0).Start)}
		if item := node.Parent(); item.Kind() == ast.KindListItem && node.PreviousSibling() == nil {
			if lead := item.Parent().PreviousSibling(); isProse(lead) {
				passage.Lead = span(lead, source)
			}
		}
		if code, ok := node.NextSibling().(*ast.FencedCodeBlock); ok {
			passage.Command = firstCommand(code, source)
		}
		found = append(found, passage)
		return ast.WalkSkipChildren, nil
	})
	return found
}

func isProse(node ast.Node) bool {
	return node != nil && (node.Kind() == ast.KindParagraph || node.Kind() == ast.KindTextBlock) && node.Lines().Len() > 0
}

func span(node ast.Node, source []byte) string {
	lines := node.Lines()
	return string(source[lines.At(0).Start:lines.At(lines.Len()-1).Stop])
}

func firstCommand(code *ast.FencedCodeBlock, source []byte) string {
	switch string(code.Language(source)) {
	case "sh", "bash", "zsh", "shell", "console":
		for line := range strings.Lines(string(code.Lines().Value(source))) {
			line = strings.Trim(strings.TrimPrefix(line, "$ "), " \t\n\\")
			if line != "" && line[0] != '#' && !strings.HasPrefix(line, "cd ") {
				return line
			}
		}
	}
	return ""
}
