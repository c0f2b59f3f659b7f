package copilot

import (
	mcs "github.com/tas-audit/tas-audit/artifacts/copilot"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

const (
	leastInstructionWords = 50
	leastStarters         = 3
	leastTopics           = 5
)

const (
	agentFolderCheckID = "LOCAL-001"
	unknownLayout      = "the layout is not a known one"
)

// localChecks are FlightCheck's checks of the agent as a whole.
func localChecks() []check {
	return []check{
		{priority: high, needsAgent: true, rule: agentFolder, Check: gates.Check{
			ID: agentFolderCheckID, Section: gates.Missing, Title: "there is an agent folder",
			Doc: "An agent folder holds agent.mcs.yml or settings.mcs.yml, or lies in workspace/agents. " +
				"For files outside one, this is skipped and no agent is called ready. A folder in a layout that is not known is left to a person.",
			Fails: "Skipped for a gallery of topic.yaml files", Holds: "A folder with agent.mcs.yml",
		}},
		{priority: critical, needsAgent: true, rule: instructions, Check: gates.Check{
			ID: "CONFIG-007", Section: gates.Missing, Title: "the agent has ≥50 words of instructions",
			Doc: "Failed when agent.mcs.yml (settings.mcs.yml in the cliagent layout) is missing, does not parse or has no instructions. " +
				"A Warning under 50 words, split at white space.",
			Fails: "instructions: Be helpful.", Holds: "Instructions of 50 words",
		}},
		{priority: high, needsAgent: true, rule: starters, Check: gates.Check{
			ID: "CONFIG-005", Section: gates.Missing, Title: "the agent has ≥3 conversation starters",
			Doc:   "Counts the entries of conversationStarters that have a text. Fewer than 3 is a Warning.",
			Fails: "Two starters", Holds: "Three starters, each with a text",
		}},
		{priority: medium, needsAgent: true, rule: topicCount, Check: gates.Check{
			ID: "TOPIC-011", Section: gates.Missing, Title: "the agent has ≥5 topics",
			Doc:   "Counts the files in topics/, stock topics included. Fewer than 5 is a Warning, and with none the check is skipped.",
			Fails: "Four topic files", Holds: "Five topic files",
		}},
		{priority: critical, needsAgent: true, rule: variables, Check: gates.Check{
			ID: "CONFIG-012", Section: gates.Missing, Title: "the agent has a global variable",
			Doc:   "FlightCheck expects the user's context to be kept in variables. No file in variables/ is a Warning. The cliagent layout is left out.",
			Fails: "No variables folder", Holds: "variables/MemberName.mcs.yml",
		}},
		{priority: medium, needsAgent: true, rule: templates, Check: gates.Check{
			ID: "LOCAL-TC-001", Section: gates.Quality, Title: "no template config is empty or broken",
			Doc: "Counts template-configs/*.xml and *.meta.json. An empty file, or metadata that is not JSON, is a Warning. " +
				"The XML is not parsed.",
			Fails: "An empty template-configs/GetLeave.xml", Holds: "GetLeave.xml with content and a GetLeave.meta.json that parses",
		}},
	}
}

func agentFolder(s *subject) outcome {
	result := examined(1)
	if s.Layout == mcs.UnknownLayout {
		finding := s.aboutAgent(0, "no agent.mcs.yml, and no instructions in a known form in the settings, so nothing was assessed",
			"clone the agent again if files are missing, or else review it in Copilot Studio")
		finding.Manual = true
		result.warn(finding)
	}
	return result
}

func instructions(s *subject) outcome {
	const write = "say in instructions what the agent is for, what it must not do and how it answers"
	result := examined(1)
	switch words := wordCount(s.Instructions.Value); {
	case s.Definition == nil:
		result.fail(s.aboutAgent(0, "the agent file is missing", "clone the agent again"))
	case !s.Definition.Parsed:
		result.fail(s.aboutAgent(0, "the agent file cannot be parsed", "fix what "+validFilesCheckID+" reports"))
	case words == 0:
		result.fail(s.aboutAgent(s.Instructions.Line, "has no instructions", write))
	case words < leastInstructionWords:
		result.warn(s.aboutAgent(s.Instructions.Line, "has "+phrase.Count(words, "word"), write))
	default:
		result.note(phrase.Count(words, "word"))
	}
	return result
}

func starters(s *subject) outcome {
	if s.Definition == nil || !s.Definition.Parsed {
		return skipped("no readable agent file")
	}
	return s.atLeast(leastStarters, len(s.Starters), "starter", "add conversationStarters, each with a title and a text; 6 to 12 is advised")
}

func topicCount(s *subject) outcome {
	if len(s.Topics) == 0 {
		return skipped("no topic files")
	}
	return s.atLeast(leastTopics, len(s.Topics), "topic", "check that the clone is complete, and add a topic for each task that needs fixed steps")
}

func variables(s *subject) outcome {
	if s.Layout == mcs.CLILayout {
		return skipped("the cliagent layout has no topics to share variables")
	}
	return s.atLeast(1, len(s.Variables), "variable", "if topics share facts about the user, declare them in variables/")
}

func (s *subject) atLeast(least, found int, noun, fix string) outcome {
	result := examined(1)
	if found < least {
		result.warn(s.aboutAgent(0, "has "+phrase.Count(found, noun), fix))
	} else {
		result.note(phrase.Count(found, noun))
	}
	return result
}

func templates(s *subject) outcome {
	result := examinedOr(len(s.Templates), "no template configs")
	for _, file := range s.Templates {
		for _, fault := range file.Faults {
			result.warn(fromProblem(file, fault))
		}
	}
	return result
}
