package skillruns

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// contentText is content that all three families write as a string or as a list of parts. Parts with no text are dropped.
type contentText string

func (c *contentText) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, (*string)(c))
	case '[':
		var parts []struct {
			Text string `json:"text"`
		}
		if json.Unmarshal(data, &parts) == nil {
			var texts []string
			for _, part := range parts {
				if part.Text != "" {
					texts = append(texts, part.Text)
				}
			}
			*c = contentText(strings.Join(texts, "\n"))
			return nil
		}
	}
	*c = contentText(argumentText(data))
	return nil
}

// argumentText writes a call's arguments one to a line, unescaped, so that a pattern is written as the command was typed.
func argumentText(arguments json.RawMessage) string {
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.UseNumber()
	var value any // Each tool has arguments of its own.
	if decoder.Decode(&value) != nil {
		return string(arguments)
	}
	if object, ok := value.(map[string]any); ok {
		// What an edit removes, and what the agent says a command is for, are not what it did.
		delete(object, "old_string")
		delete(object, "old_str")
		if object["command"] != nil || object["cmd"] != nil {
			delete(object, "description")
			delete(object, "justification")
		}
	}
	return strings.Join(appendArguments(nil, "", value), "\n")
}

func appendArguments(lines []string, name string, value any) []string {
	isCommand := name == "command" || name == "cmd"
	label := name + ": "
	if name == "" || isCommand {
		label = ""
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			lines = appendArguments(lines, key, value[key])
		}
	case []any:
		var items []string
		for _, item := range value {
			items = appendArguments(items, name, item)
		}
		if isCommand {
			return append(lines, commandLine(items))
		}
		return append(lines, items...)
	case string:
		return append(lines, label+withoutPatchMarks(value))
	case json.Number:
		return append(lines, label+value.String())
	case bool:
		return append(lines, label+map[bool]string{true: "true", false: "false"}[value])
	}
	return lines
}

// withoutPatchMarks keeps, of each Codex patch in a text, the names of the files and the lines that it adds.
func withoutPatchMarks(text string) string {
	const begin, end = "*** Begin Patch", "*** End Patch"
	if !strings.Contains(text, begin) {
		return text
	}
	var kept strings.Builder
	inPatch := false
	for line := range strings.Lines(text) {
		switch {
		case !inPatch:
			inPatch = strings.HasSuffix(strings.TrimSpace(line), begin)
			kept.WriteString(line)
		case strings.HasPrefix(line, "***"):
			inPatch = !strings.HasPrefix(line, end)
			kept.WriteString(line)
		case strings.HasPrefix(line, "+"):
			kept.WriteString(line[1:])
		}
	}
	return kept.String()
}

// commandLine joins an argument vector, without the shell that only wraps a script.
func commandLine(words []string) string {
	if len(words) == 3 && strings.HasSuffix(words[0], "sh") && (words[1] == "-c" || words[1] == "-lc") {
		return words[2]
	}
	return strings.Join(words, " ")
}

// requestedSkill is the skill that a call of the Skill tool names.
func requestedSkill(tool string, arguments json.RawMessage) string {
	var input struct {
		Skill string `json:"skill"`
	}
	if tool != "Skill" || json.Unmarshal(arguments, &input) != nil {
		return ""
	}
	return input.Skill
}

// injectedSkill is the folder's name, if the text is a skill's body as Claude Code injects it.
func injectedSkill(text string) string {
	rest, found := strings.CutPrefix(text, "Base directory for this skill:")
	if !found {
		return ""
	}
	folder, _, _ := strings.Cut(rest, "\n")
	folder = strings.TrimRight(strings.TrimSpace(folder), `/\`)
	return folder[strings.LastIndexAny(folder, `/\`)+1:]
}
