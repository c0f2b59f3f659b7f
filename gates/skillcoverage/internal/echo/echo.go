// Package echo takes a skill's own text out of a run. Left in, it would make every constraint match its own wording.
package echo

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts/skillruns"
	"github.com/tas-audit/tas-audit/gates/skillcoverage/internal/prose"
)

// A text is a copy of the skill, code examples and all, once it has this many of its sentences or resource lines.
// The agent is allowed more, since it may quote the skill in comments around code that it really runs.
const (
	sentencesInCopyToAgent = 2
	sentencesInCopyByAgent = 3
	resourceLinesInCopy    = 3
)

var (
	quotation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|“[^”]*”`) })
	// linePrefix is what Read, cat -n and grep put before a line.
	linePrefix = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\S+\.\w+[:-])?\s*(?:L?\d+\s*[→\t:|-])?`)
	})
	lineOrEscapedLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`.*?(?:\\n|\n|$)`) })
	shellCommand      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`.*?(?:&&|\|\||;|\n|$)`) })
	namedArgument     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(?:[\w-]+: |$)`) })
)

// Filter knows one skill's text.
type Filter struct {
	skill                    *skillruns.Skill
	sentences, resourceLines phrases
	// everything and bodyLines are canonical.
	everything string
	bodyLines  []string
	// ownFile matches arguments that name this skill's SKILL.md: by its path, or bare beside a mention of its folder.
	ownFile *regexp.Regexp
}

// New learns the skill's text.
func New(skill *skillruns.Skill) *Filter {
	f := &Filter{skill: skill, sentences: phrases{}, resourceLines: phrases{}}
	folder := `(?:^|[^\w.-])(?:` + literal(skill.Folder) + `|` + literal(skill.Name) + `)`
	bare := `(?:\./)?SKILL\.md`
	f.ownFile = regexp.MustCompile(`(?s)` + folder + `(?:/SKILL\.md|/?["']?(?:[\s;&].*)?[\s"']` + bare + `)|[\s"']` + bare + `.*` + folder + `/?(?:\s|$)`)
	f.sentences.add(skill.Description)
	for _, passage := range skill.Passages {
		f.addPassage(passage.Text)
	}
	for line := range strings.Lines(skill.Body) {
		if words, _ := split(line); len(words) > 1 {
			f.bodyLines = append(f.bodyLines, canonical(line))
		}
	}
	texts := []string{canonical(skill.Text)}
	for _, name := range slices.Sorted(maps.Keys(skill.Resources)) {
		texts = append(texts, canonical(skill.Resources[name]))
		for line := range strings.Lines(skill.Resources[name]) {
			f.resourceLines.add(line)
		}
	}
	f.everything = strings.Join(texts, "\n")
	return f
}

func literal(text string) string { return regexp.QuoteMeta(strings.ToValidUTF8(text, "\uFFFD")) }

func (f *Filter) addPassage(text string) {
	// An agent's own work repeats a table's names, ranges and header, but not its whole rows.
	if strings.HasPrefix(text, "|") {
		for _, row := range strings.Split(text, "\n")[1:] {
			f.addSentence(row)
		}
		return
	}
	for _, sentence := range prose.Sentences(text) {
		f.addSentence(sentence.Text)
		// Line numbers come between the lines of a wrapped sentence.
		for line := range strings.Lines(sentence.Text) {
			f.addSentence(line)
		}
	}
}

// addSentence leaves out what is little but a command or a set phrase: an agent that obeys repeats those.
func (f *Filter) addSentence(text string) {
	if words, _ := split(quotation().ReplaceAllString(prose.WithoutCode(text), " ")); len(words) > 1 {
		f.sentences.add(text)
	}
}

// Cleaned is a run's events without the skill's text.
type Cleaned struct {
	Events []skillruns.Event
	// Load is the index of the first event that shows the skill loaded, or -1.
	Load int
	// Echoes counts the events that held some of the skill's text.
	Echoes int
}

// Clean keeps every event in its place. One that is nothing but the skill's loading becomes Context.
func (f *Filter) Clean(events []skillruns.Event) Cleaned {
	cleaned := Cleaned{Events: slices.Clone(events), Load: -1}
	for n, before := range events {
		event := &cleaned.Events[n]
		loads := false
		switch event.Kind {
		case skillruns.ToolCall:
			loads = f.cleanCall(event)
		case skillruns.AgentMessage:
			event.Text = f.byAgent(event.Text)
		default:
			loads = f.isNamed(event.Skill) || event.Skill == "" && f.holdsBody(event.Text)
			event.Text = f.toAgent(event.Text, loads)
		}
		if loads && cleaned.Load < 0 {
			cleaned.Load = n
		}
		if event.Text != before.Text || event.Result != before.Result {
			cleaned.Echoes++
		}
	}
	return cleaned
}

// isNamed allows for a plugin's prefix.
func (f *Filter) isNamed(name string) bool {
	name = strings.TrimPrefix(name[strings.LastIndex(name, ":")+1:], "/")
	return name != "" && (name == f.skill.Name || name == f.skill.Folder)
}

func (f *Filter) cleanCall(event *skillruns.Event) (loads bool) {
	loads = f.holdsBody(event.Result)
	if f.isNamed(event.Skill) {
		event.Kind = skillruns.Context
		return loads || event.Ending == skillruns.Succeeded || strings.HasPrefix(event.Result, "Launching skill")
	}
	arguments := strings.ReplaceAll(event.Text, `\`, "/")
	if strings.Contains(arguments, "SKILL.md") && (loads || f.ownFile.MatchString(arguments)) {
		loads = loads || f.bodyLinesIn(event.Result) > 0
		dropSkillCommands(event)
	}
	event.Text = f.byAgent(event.Text)
	event.Result = f.toAgent(event.Result, loads || f.opensMarkdown(arguments) || strings.Contains(event.Result, "SKILL.md:"))
	return loads
}

// opensMarkdown is true of arguments that name SKILL.md or a document of the skill. Naming a script is mostly running it.
func (f *Filter) opensMarkdown(arguments string) bool {
	for name := range f.skill.Resources {
		if path.Ext(name) == ".md" && strings.Contains(arguments, name) {
			return true
		}
	}
	return strings.Contains(arguments, "SKILL.md") || strings.Contains(arguments, f.skill.Folder+"/*")
}

// dropSkillCommands keeps what else a command line does: "cat SKILL.md && make" still ran make.
func dropSkillCommands(event *skillruns.Event) {
	doesMore := false
	event.Text = shellCommand().ReplaceAllStringFunc(event.Text, func(command string) string {
		if strings.Contains(command, "SKILL.md") {
			return ""
		}
		doesMore = doesMore || !namedArgument().MatchString(command)
		return command
	})
	if !doesMore {
		event.Kind = skillruns.Context
	}
}

// holdsBody is true of a text with most of the body's lines.
func (f *Filter) holdsBody(text string) bool {
	if _, sentences := f.sentences.find(text); sentences == 0 {
		return false
	}
	return 2*f.bodyLinesIn(text) > len(f.bodyLines)
}

func (f *Filter) bodyLinesIn(text string) (count int) {
	text = canonical(text)
	for _, line := range f.bodyLines {
		if strings.Contains(text, line) {
			count++
		}
	}
	return count
}

func (f *Filter) toAgent(text string, isCopy bool) string {
	_, sentences := f.sentences.find(text)
	_, resourceLines := f.resourceLines.find(text)
	return f.without(text, sentences, isCopy || sentences >= sentencesInCopyToAgent || resourceLines >= resourceLinesInCopy)
}

func (f *Filter) byAgent(text string) string {
	_, sentences := f.sentences.find(text)
	return f.without(text, sentences, sentences >= sentencesInCopyByAgent)
}

// without removes the skill's sentences and, from a copy, every line that is found anywhere in the skill.
func (f *Filter) without(text string, sentences int, isCopy bool) string {
	if isCopy {
		text = lineOrEscapedLine().ReplaceAllStringFunc(text, func(line string) string {
			if f.contains(line) || f.contains(linePrefix().ReplaceAllString(line, "")) {
				return ""
			}
			return line
		})
	}
	if sentences > 0 {
		text = f.sentences.remove(text)
	}
	return text
}

// contains lets a line stop in the middle of a word, as cut-down output does.
func (f *Filter) contains(line string) bool {
	words := strings.TrimRight(canonical(line), " ")
	return words != "" && strings.Contains(f.everything, words)
}
