package copilot

import mcs "github.com/tas-audit/tas-audit/artifacts/copilot"

// inventory is the "inventory" of the JSON report. Its field names are public.
type inventory struct {
	Agents []agentEntry `json:"agents"`
}

type agentEntry struct {
	Name             string        `json:"name"`
	Dir              string        `json:"dir"`
	Loose            bool          `json:"loose"`
	Layout           mcs.Layout    `json:"layout"`
	Readiness        string        `json:"readiness"`
	InstructionWords int           `json:"instruction_words"`
	Starters         int           `json:"conversation_starters"`
	Topics           []topicEntry  `json:"topics"`
	Knowledge        []sourceEntry `json:"knowledge_sources"`
	Uploads          []string      `json:"uploaded_files"`
	Actions          []string      `json:"actions"`
	Skills           []string      `json:"skills"`
	Variables        []string      `json:"variables"`
	Children         []string      `json:"child_agents"`
	ChildActions     []string      `json:"child_agent_actions"`
	Tests            []string      `json:"tests"`
	Files            []fileEntry   `json:"files"`
	Metrics          metrics       `json:"metrics"`
	Gaps             []string      `json:"gaps"`
	Checkpoints      []standing    `json:"checkpoints"`
}

type topicEntry struct {
	Name             string   `json:"name"`
	File             string   `json:"file"`
	Trigger          string   `json:"trigger"`
	Intentful        bool     `json:"intentful"`
	System           bool     `json:"system"`
	Stock            bool     `json:"stock"`
	Phrases          int      `json:"trigger_phrases"`
	DescriptionWords int      `json:"description_words"`
	ActionNodes      int      `json:"action_nodes"`
	Tests            []string `json:"tests"`
}

type sourceEntry struct {
	Name        string `json:"name"`
	File        string `json:"file"`
	Type        string `json:"type"`
	Located     bool   `json:"located"`
	Conditional bool   `json:"trigger_condition"`
}

type fileEntry struct {
	File   string `json:"file"`
	Kind   string `json:"kind"`
	Parsed bool   `json:"parsed"`
	Valid  bool   `json:"valid"`
}

func (s *subject) inventory() agentEntry {
	path := func(file *mcs.File) string { return file.Path }
	return agentEntry{
		Name: s.Name, Dir: s.Dir, Loose: s.Loose, InstructionWords: wordCount(s.Instructions.Value), Starters: len(s.Starters),
		Uploads: each(s.Uploads, path), Actions: each(s.Actions, path), Variables: each(s.Variables, path),
		Layout: s.Layout, Skills: each(s.Skills, path),
		Children: each(s.Children, path), ChildActions: each(s.ChildActions, path),
		Tests: each(s.Tests, func(test mcs.Test) string { return test.Path }),
		Topics: each(s.Topics, func(topic mcs.Topic) topicEntry {
			return topicEntry{
				Name: topic.Name, File: topic.Path, Trigger: topic.Trigger.Value,
				Intentful: isIntentful(topic), System: isSystem(topic), Stock: hasStockName(topic),
				Phrases: len(topic.Phrases), DescriptionWords: wordCount(topic.Description.Value), ActionNodes: topic.Calls,
				Tests: append([]string{}, s.testsOf[topic.Path]...),
			}
		}),
		Knowledge: each(s.Knowledge, func(source mcs.Source) sourceEntry {
			return sourceEntry{source.Name, source.Path, source.Type.Value, source.Locator.Value != "", source.Conditional}
		}),
		Files: each(s.Files, func(file *mcs.File) fileEntry {
			return fileEntry{file.Path, file.Kind, file.Parsed, len(file.Faults) == 0}
		}),
		Metrics: s.measure(), Gaps: s.gaps(),
	}
}

// each never returns nil, so that an empty list is [] in JSON.
func each[From, To any](all []From, convert func(From) To) []To {
	converted := make([]To, len(all))
	for n, one := range all {
		converted[n] = convert(one)
	}
	return converted
}
