package agents

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/agents"
	"github.com/tas-audit/tas-audit/gates/agents/internal/wording"
	"github.com/tas-audit/tas-audit/rules"
)

// sameTool ignores a toolkit prefix on either name.
func sameTool(name string) func(agents.Reference) bool {
	return func(other agents.Reference) bool { return bareTool(other.Name) == bareTool(name) }
}

func (m *member) declares(tool string) bool {
	toolkit, _, _ := strings.Cut(tool, ":")
	return slices.ContainsFunc(slices.Concat(m.Tools, m.KnowledgeBases, m.Collaborators), sameTool(tool)) ||
		slices.Contains(names(m.Toolkits), toolkit)
}

// undeclared doubts itself where the tool may come from one of the agent's toolkits, whose contents are not in the tree.
func undeclared(agent *member, line int, tool, user string) rules.Finding {
	finding := agent.finding(line, user+" "+tool, user+" needs "+tool+", which the agent does not declare", "add the tool to the agent's tools, or drop its use")
	if len(agent.Toolkits) > 0 && !strings.Contains(tool, ":") {
		finding.Manual, finding.Fix = true, "confirm that one of the agent's toolkits provides it"
	}
	return finding
}

func (s *system) skillToolsDeclared() rules.Outcome {
	var outcome rules.Outcome
	for _, agent := range s.of(agents.Agent) {
		for _, skill := range targets(agent.skills) {
			for _, tool := range skill.Tools {
				if outcome.Examined++; !agent.declares(tool.Name) {
					finding := undeclared(agent, agent.Field("skills").Line, tool.Name, "the skill "+skill.label())
					finding.Related = []rules.Related{{At: skill.at(tool.Line), Note: "allowed-tools"}}
					outcome.Findings = append(outcome.Findings, finding)
				}
			}
		}
	}
	return outcome
}

func (s *system) guidelineToolsDeclared() rules.Outcome {
	var outcome rules.Outcome
	for _, agent := range s.members {
		for _, guideline := range agent.Guidelines {
			if outcome.Examined += count(guideline.Tool != ""); guideline.Tool != "" && !agent.declares(guideline.Tool) {
				outcome.Findings = append(outcome.Findings, undeclared(agent, guideline.Line, guideline.Tool, "a guideline"))
			}
		}
	}
	return outcome
}

// shadowers are the skills whose allowed-tools hide a tool from a watsonx agent.
func (m *member) shadowers(tool string) []*member {
	return slices.DeleteFunc(targets(m.skills), func(skill *member) bool {
		return m.Kind != agents.Agent || !slices.ContainsFunc(skill.Tools, sameTool(tool))
	})
}

// shadowed returns the tools that the agent has only inside a skill, those of its toolkits included.
func (m *member) shadowed() []string {
	var tools []string
	for _, skill := range targets(m.skills) {
		for _, tool := range skill.Tools {
			if m.Kind == agents.Agent && m.declares(tool.Name) {
				tools = append(tools, bareTool(tool.Name))
			}
		}
	}
	slices.Sort(tools)
	return slices.Compact(tools)
}

func (s *system) shadowedCalls() rules.Outcome {
	var outcome rules.Outcome
	for _, agent := range s.members {
		for _, tool := range agent.shadowed() {
			outcome.Examined++
			skills := agent.shadowers(tool)
			sentence, mention := strongestMention(agent, tool, skills)
			if mention == wording.Unnamed {
				continue
			}
			observed := tool + " works only inside " + series(mapped(skills, (*member).label)) + ", yet the agent says " + wording.Quote(sentence.Text)
			finding := agent.finding(sentence.Line, tool, observed, "move the instruction into the skill, or take the tool out of its allowed-tools")
			if mention == wording.Unclear {
				finding.Manual, finding.Fix = true, "confirm that this does not tell the agent to call the tool itself"
			}
			finding.Related = mapped(skills, func(skill *member) rules.Related {
				return rules.Related{At: skill.at(skill.Field("allowed-tools").Line), Note: "allowed-tools"}
			})
			outcome.Findings = append(outcome.Findings, finding)
		}
	}
	return outcome
}

func strongestMention(agent *member, tool string, skills []*member) (where wording.Sentence, strongest wording.Mention) {
	for _, sentence := range agent.sentences {
		mention, text := wording.Mentions(sentence.Text, tool), strings.ToLower(sentence.Text)
		// "Load the refunds skill, then call refund" is how a shadowed tool is meant to be used.
		if mention == wording.Called && strings.Contains(text, "skill") &&
			slices.ContainsFunc(skills, func(skill *member) bool { return wording.Index(text, strings.ToLower(skill.label())) >= 0 }) {
			mention = wording.Unclear
		}
		if mention > strongest {
			where, strongest = sentence, mention
		}
	}
	for _, guideline := range agent.Guidelines {
		if strongest != wording.Called && bareTool(guideline.Tool) == tool {
			where, strongest = wording.Sentence{Text: "tool: " + guideline.Tool, Line: guideline.Line}, wording.Called
		}
	}
	return where, strongest
}

const (
	retrievalVerbs = "search searches query queries retrieve retrieves lookup find finds fetch fetches"
	retrievalNouns = "knowledge kb rag documents semantic"
	actionVerbs    = "add cancel create delete email insert mail post remove save send share submit update upload write"
	limitNames     = "k topk topn maxresults limit numpassages numresults pagesize perpage maxdocspassedtollm"
)

// retrieves goes by the tool's name and by the verb that opens its description. Later words say what it acts on.
func retrieves(tool *agents.Tool) bool {
	anyOf := func(list string, words []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(strings.Fields(list), word) })
	}
	name, summary := wording.Words(tool.Name), wording.Words(strings.TrimPrefix(tool.Description, "This tool"))
	readsAsRetrieval := anyOf(retrievalVerbs+" "+retrievalNouns, name) || anyOf(retrievalVerbs, summary[:min(len(summary), 1)])
	return tool.Format == "knowledge_base" || readsAsRetrieval && !anyOf(actionVerbs, name[:min(len(name), 1)])
}

func bounded(tool *agents.Tool) bool {
	return slices.ContainsFunc(tool.Parameters, func(parameter string) bool {
		return slices.Contains(strings.Fields(limitNames), strings.Join(wording.Words(parameter), ""))
	})
}

func (s *system) retrievalBounded() rules.Outcome {
	var outcome rules.Outcome
	seen := map[*agents.Tool]bool{}
	for _, agent := range s.of(agents.Agent) {
		for _, name := range slices.Concat(agent.Tools, agent.KnowledgeBases) {
			tool := s.tool(agent, name.Name)
			if tool == nil || seen[tool] || !retrieves(tool) {
				continue
			}
			seen[tool] = true
			if outcome.Examined++; bounded(tool) {
				continue
			}
			finding := rules.Finding{
				Item: tool.Name, Kind: "tool", At: tool.At, Other: tool.At.File, Observed: "reads as retrieval, and has no limit parameter",
				Fix:     "if it can return many results, add a top_k, max_results or limit",
				Related: []rules.Related{{At: agent.at(name.Line), Note: "used by " + agent.label()}},
			}
			if tool.Format == "knowledge_base" {
				finding.Observed, finding.Fix = "sets no limit on the passages it returns", "set max_docs_passed_to_llm"
			}
			outcome.Findings = append(outcome.Findings, finding)
		}
	}
	return outcome
}
