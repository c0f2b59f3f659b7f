package agents

import (
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

func (r *reader) skill(file string) error {
	read, err := r.page(file)
	if err != nil {
		return err
	}
	skill, folder := r.definePage(Skill, file, read), path.Dir(file)
	skill.Folder, skill.ClaudeHome = path.Base(path.Join(r.location, folder)), r.claudeHome(file, "skills")
	skill.Tools = r.names(file, read.front, "allowed-tools")
	if skill.ClaudeHome != "" && skill.Description == "" && skill.Field("disable-model-invocation").Value != "true" {
		r.flaw(file, 1, "has no description to be chosen by", "say in the frontmatter what it does and when to use it")
	}
	if params := yamltree.Get(read.front, "params"); params != nil && params.Kind == yaml.MappingNode {
		for key := range yamltree.Pairs(params) {
			skill.Variables = append(skill.Variables, Reference{key.Value, key.Line})
		}
	} else {
		skill.Variables = r.names(file, read.front, "params")
	}
	skill.Bundle = slices.DeleteFunc(r.beneath(folder, ""), func(name string) bool { return name == "SKILL.md" })
	for _, pointer := range pointers(skill.Lines) {
		// What lies above the root cannot be looked at, so it is not counted as examined.
		if !fs.ValidPath(path.Join(folder, pointer.Name)) {
			continue
		}
		skill.Pointers = append(skill.Pointers, pointer)
		if !r.reachable(skill, pointer.Name) && !r.inNamedSkill(skill, pointer.Name) {
			skill.Dangling = append(skill.Dangling, pointer)
		}
	}
	return nil
}

// beneath returns the files under a folder whose paths from it begin with start.
func (r *reader) beneath(folder, start string) []string {
	prefix := strings.TrimPrefix(folder+"/", "./")
	var names []string
	first, _ := slices.BinarySearch(r.files, prefix+start)
	for _, file := range r.files[first:] {
		if !strings.HasPrefix(file, prefix+start) {
			break
		}
		names = append(names, file[len(prefix):])
	}
	return names
}

// reachable accepts a path from the skill's folder or any folder above it, and the bare name of a bundled file.
func (r *reader) reachable(skill *Definition, name string) bool {
	for folder := skill.File; folder != "."; {
		if folder = path.Dir(folder); r.exists(path.Join(folder, name)) {
			return true
		}
	}
	return slices.ContainsFunc(skill.Bundle, func(file string) bool { return path.Base(file) == name })
}

// inNamedSkill accepts a file of another skill that the body names.
func (r *reader) inNamedSkill(skill *Definition, name string) bool {
	return slices.ContainsFunc(r.files, func(file string) bool {
		folder := path.Dir(file)
		return path.Base(file) == "SKILL.md" && strings.Contains(skill.Instructions, path.Base(folder)) && r.exists(path.Join(folder, name))
	})
}

var (
	exampleHeading = pattern(`(?i)^#+\s.*\bexamples?\b`)
	// exampleText runs from the words that bring in an example to the end of their sentence.
	exampleText = pattern(`(?i)(?:\be\.g\.|\bfor (?:example|instance)\b|\bsuch as\b|\bexamples?\**:).*?(?:\.\s|$)`)
	codeSpan    = pattern("`[^`]*`")
	fileLink    = pattern(`\]\(([^()\s:#?<>{}$*~/][^()\s:#?<>{}$*]*\.\w+)(?:#[^()\s]*)?(?:\s+"[^"]*")?\)`)
	bundledPath = pattern("(?:^|[\\s`'\"(=]|SKILL_DIR\\}?/)(?:\\./)?((?:scripts|references|assets)/[\\pL\\pN_./-]*\\.[A-Za-z]\\w*)")
)

// pointers are the relative links, and the paths into the three standard subfolders, each at its first use.
// A path in an example need not exist, and is left out.
func pointers(lines []Line) []Reference {
	var found []Reference
	seen := map[string]bool{}
	inExample := false
	for _, line := range lines {
		if !line.Fenced && strings.HasPrefix(line.Text, "#") {
			inExample = exampleHeading().MatchString(line.Text)
		}
		if inExample || !strings.ContainsAny(line.Text, "/]") {
			continue
		}
		line.Text = exampleText().ReplaceAllString(line.Text, " ")
		matches := bundledPath().FindAllStringSubmatch(line.Text, -1)
		if !line.Fenced && strings.Contains(line.Text, "](") {
			matches = append(matches, fileLink().FindAllStringSubmatch(codeSpan().ReplaceAllString(line.Text, ""), -1)...)
		}
		for _, match := range matches {
			name := path.Clean(match[1])
			if unescaped, err := url.PathUnescape(name); err == nil {
				name = unescaped
			}
			if !seen[name] {
				seen[name] = true
				found = append(found, Reference{name, line.Number})
			}
		}
	}
	return found
}
