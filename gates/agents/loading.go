package agents

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/tas-audit/tas-audit/artifacts/agents"
	"github.com/tas-audit/tas-audit/gates/agents/internal/wording"
	"github.com/tas-audit/tas-audit/rules"
)

const (
	longestName        = 64
	longestDescription = 1024
	// longestListing is where Claude Code cuts a skill's description and when_to_use.
	longestListing = 1536
)

func characters(text string) int { return utf8.RuneCountInString(text) }

// each examines the members one by one.
func each(members []*member, examine func(*member) []rules.Finding) rules.Outcome {
	outcome := rules.Outcome{Examined: len(members)}
	for _, m := range members {
		outcome.Findings = append(outcome.Findings, examine(m)...)
	}
	return outcome
}

func (s *system) wellFormed() rules.Outcome {
	var outcome rules.Outcome
	files := map[string]string{}
	for _, m := range s.members {
		files[m.File] = m.label()
	}
	for _, flaw := range s.Flaws {
		if files[flaw.At.File] == "" {
			files[flaw.At.File] = path.Base(flaw.At.File)
		}
		outcome.Findings = append(outcome.Findings, rules.Finding{
			Item: files[flaw.At.File], Kind: "file", At: flaw.At, Observed: flaw.Observed, Fix: flaw.Fix, Other: flaw.At.File,
		})
	}
	outcome.Examined = len(files)
	return outcome
}

func (s *system) requiredFields() rules.Outcome {
	needThem := s.where(func(m *member) bool {
		return m.Kind != agents.Prompt && (m.Kind != agents.Skill || m.platform != claude)
	})
	return each(needThem, func(m *member) (found []rules.Finding) {
		for _, key := range []string{"name", "description"} {
			if field := m.Field(key); strings.TrimSpace(field.Value) == "" {
				found = append(found, m.finding(max(field.Line, 1), key, "has no "+key, "give it a name and a description, as text"))
			}
		}
		if m.Kind == agents.Agent && m.Field("spec_version").Value == "" {
			found = append(found, m.finding(1, "spec_version", "has no spec_version, so the ADK refuses it", "add spec_version: v1"))
		}
		return found
	})
}

func overLimits(skill *member) (found []rules.Finding) {
	limit := func(key, text string, most int) {
		if length := characters(text); length > most {
			observed := fmt.Sprintf("its %s has %d characters, and the limit is %d", key, length, most)
			found = append(found, skill.finding(skill.Field(key).Line, key, observed, "shorten the "+key))
		}
	}
	limit("name", skill.Name, longestName)
	if skill.platform == claude {
		limit("description", skill.Description+skill.Field("when_to_use").Value, longestListing)
	} else {
		limit("description", skill.Description, longestDescription)
	}
	return found
}

// unmatched returns the placeholders that nothing fills. In a skill, watsonx substitutes inside code as well.
func (m *member) unmatched() []agents.Reference {
	lines := append([]agents.Line{{Text: m.Description, Number: m.Field("description").Line}}, m.Lines...)
	placeholders := wording.Placeholders(lines, m.Kind == agents.Skill)
	return slices.DeleteFunc(placeholders, func(placeholder agents.Reference) bool {
		return slices.Contains(names(m.Variables), placeholder.Name)
	})
}

func unfilled(m *member) []rules.Finding {
	holes := m.unmatched()
	if len(holes) == 0 {
		return nil
	}
	fix := "write the value out, or put literal braces in backticks"
	if m.Kind == agents.Skill {
		fix = "add each under params, or write the value out"
	}
	observed := "nothing fills {{" + strings.Join(names(holes), "}}, {{") + "}}"
	return []rules.Finding{m.findingAbout(holes, observed, fix)}
}

// findingAbout is one finding for several lines of a file.
func (m *member) findingAbout(places []agents.Reference, observed, fix string) rules.Finding {
	finding := m.finding(places[0].Line, "", observed, fix)
	for _, place := range places[1:] {
		finding.Related = append(finding.Related, rules.Related{At: m.at(place.Line), Note: place.Name})
	}
	return finding
}

func standardName(skill *member) []rules.Finding {
	name, observed := norm.NFKC.String(skill.Name), ""
	stray := func(r rune) bool {
		return unicode.IsUpper(r) || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-'
	}
	switch {
	case strings.ContainsFunc(name, stray) || strings.Contains("-"+name+"-", "--"):
		observed = "its name is not lower-case words joined by single hyphens"
	case name != norm.NFKC.String(skill.Folder):
		observed = "its folder is named " + skill.Folder
	default:
		return nil
	}
	return []rules.Finding{skill.finding(skill.Field("name").Line, "", observed, "give the skill and its folder one name, such as late-fees")}
}

// meansTools is true of allowed-tools, however it is spelt.
func meansTools(key string) bool { return strings.Join(wording.Words(key), "") == "allowedtools" }

func ignoredToolList(subagent *member) []rules.Finding {
	for _, field := range subagent.Fields {
		if meansTools(field.Key) && subagent.Field("tools").Line == 0 {
			observed := field.Key + " is not a subagent key, so it gets every tool"
			return []rules.Finding{subagent.finding(field.Line, "", observed, "rename the key to tools")}
		}
	}
	return nil
}

const (
	subagentKeys = "name description tools disallowedTools model permissionMode maxTurns skills mcpServers hooks memory " +
		"background effort isolation initialPrompt color"
	skillKeys = "name description license compatibility metadata allowed-tools params when_to_use argument-hint arguments " +
		"disable-model-invocation user-invocable disallowed-tools model effort context agent background hooks paths shell"
)

func unknownKeys(m *member) []rules.Finding {
	known := strings.Fields(skillKeys)
	if m.Kind == agents.Subagent {
		known = strings.Fields(subagentKeys)
	}
	reportedElsewhere := m.Kind == agents.Subagent && ignoredToolList(m) != nil
	var unknown []agents.Reference
	for _, field := range m.Fields {
		if !slices.Contains(known, field.Key) && (!reportedElsewhere || !meansTools(field.Key)) {
			unknown = append(unknown, agents.Reference{Name: field.Key, Line: field.Line})
		}
	}
	if unknown == nil {
		return nil
	}
	return []rules.Finding{m.findingAbout(unknown, "unknown for a "+string(m.Kind)+": "+strings.Join(names(unknown), ", "),
		"correct or remove the key; a skill keeps its own keys under metadata")}
}

func (s *system) namesake(m *member) []rules.Finding {
	for _, other := range s.named[m.Name] {
		if other.index < m.index && m.Name != "" && other.Name == m.Name && other.Kind == m.Kind && other.home() == m.home() {
			finding := m.finding(m.Field("name").Line, "", other.File+" has the same name, so one replaces the other", "rename or remove one")
			finding.Related = []rules.Related{{At: other.at(other.Field("name").Line), Note: "the same name"}}
			return []rules.Finding{finding}
		}
	}
	return nil
}
