package agents

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts/agents"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/rules"
)

type row struct {
	gates.Check
	severity gates.Severity
	rule     func(*system) rules.Outcome
}

func (r row) check() gates.Check {
	r.Owner = "Agent author"
	return r.Check
}

// every applies a test to each definition of the kinds.
func every(examine func(*member) []rules.Finding, kinds ...agents.Kind) func(*system) rules.Outcome {
	return func(s *system) rules.Outcome { return each(s.of(kinds...), examine) }
}

func table() []row {
	return slices.Concat(missingChecks(), excessChecks(), qualityChecks(), judgedChecks())
}

func missingChecks() []row {
	return []row{
		{gates.Check{
			ID: "agents.required-fields", Section: gates.Missing, Title: "every definition has a name and a description",
			Doc: "Blocks. Agents, subagents and skills do not load without both, nor does a watsonx agent without a spec_version. " +
				"A skill that Claude Code loads needs neither.",
			Fails: "name: loans", Holds: "name: loans\ndescription: Renews library loans.",
		}, gates.Blocks, (*system).requiredFields},
		{gates.Check{
			ID: "agents.placeholder-filled", Section: gates.Missing, Title: "every {{placeholder}} of a watsonx skill has a param",
			Doc: "Blocks (SK-3a). Each {{word}} in a watsonx skill's description or body must be a key of its params. " +
				"On other platforms it is a slot that the model fills.",
			Fails: "Charge {{fee}}.", Holds: "params: {fee: 2}\n---\nCharge {{fee}}.",
		}, gates.Blocks, func(s *system) rules.Outcome { return each(s.watsonxSkills(), unfilled) }},
		{gates.Check{
			ID: "agents.no-template-left", Section: gates.Missing, Title: "no agent has a {{placeholder}} left in its text",
			Doc:   "Warns of a {{word}}, outside code, in an agent, subagent or prompt, unless it names one of the agent's context variables.",
			Fails: "You work for {{company}}.", Holds: "You work for the city library.",
		}, gates.Warns, every(unfilled, agents.Agent, agents.Subagent, agents.Prompt)},
		{gates.Check{
			ID: "agents.collaborator-defined", Section: gates.Missing, Title: "every collaborator is defined",
			Doc: "Warns, since the agent may exist only on the server. A collaborator is the nearest agent of that name. " +
				"Failing that, a file of that name beside the agent is followed, with a warning.",
			Fails: "collaborators: [loan]   # the agent is named loans", Holds: "collaborators: [loans]",
		}, gates.Warns, func(s *system) rules.Outcome { return s.resolved("collaborator", collaboratorsOf) }},
		{gates.Check{
			ID: "agents.skill-defined", Section: gates.Missing, Title: "every skill that is listed or loaded is defined",
			Doc: "Warns. A name under skills, or given to load_skill, is the nearest skill of that name, then of that folder name. " +
				"watsonx needs the declared name. A subagent's plugin:skill is not examined.",
			Fails: "skills: [fee]   # the skill is named fees", Holds: "skills: [fees]",
		}, gates.Warns, func(s *system) rules.Outcome {
			return s.resolved("skill", func(m *member) []link { return slices.Concat(m.skills, m.loads) })
		}},
		{gates.Check{
			ID: "agents.file-exists", Section: gates.Missing, Title: "every script and reference that a skill names exists",
			Doc: "Warns. Relative links, and paths under scripts/, references/ or assets/, are looked for from the skill's folder " +
				"and each folder above it. The bare name of a bundled file is enough, and so is a file of another skill that the body names. " +
				"Paths in examples are left out.",
			Fails: "Run scripts/fee.py.   # no such file", Holds: "Run scripts/fee.py.   # beside SKILL.md",
		}, gates.Warns, (*system).filesExist},
		{gates.Check{
			ID: "agents.skill-tool-declared", Section: gates.Missing, Title: "every tool of a skill is declared by its agent",
			Doc: "Blocks, for watsonx only, where allowed-tools filters the agent's tools and adds none. A toolkit: prefix is ignored. " +
				"A tool that may come from one of the agent's toolkits is left to a person.",
			Fails: "agent: tools: []\nskill: allowed-tools: [waive_fee]", Holds: "agent: tools: [waive_fee]\nskill: allowed-tools: [waive_fee]",
		}, gates.Blocks, (*system).skillToolsDeclared},
		{gates.Check{
			ID: "agents.guideline-tool-declared", Section: gates.Missing, Title: "every tool of a guideline is declared by its agent",
			Doc:   "Warns when a guideline's tool is not among the agent's tools, knowledge bases or collaborators.",
			Fails: "tools: []\nguidelines: [{condition: Asked to renew, tool: renew}]", Holds: "tools: [renew]\nguidelines: [{condition: Asked to renew, tool: renew}]",
		}, gates.Warns, (*system).guidelineToolsDeclared},
		{gates.Check{
			ID: "agents.named-tool-available", Section: gates.Missing, Title: "every tool that a prompt says to call is available (heuristic)",
			Doc: "Warns when a watsonx agent or skill, or a subagent with a list of tools, is told to call or use a tool that it does not have. " +
				"A skill has its allowed-tools, or else its agent's tools. A collaborator's tools count for its supervisor. " +
				"A tool that may come from a toolkit is left to a person.",
			Fails: "tools: []\ninstructions: Call the renew_loan tool.", Holds: "tools: [renew_loan]\ninstructions: Call the renew_loan tool.",
		}, gates.Warns, (*system).namedToolsAvailable},
	}
}

func excessChecks() []row {
	return []row{
		{gates.Check{
			ID: "agents.skill-listed", Section: gates.Excess, Title: "every watsonx skill is listed by an agent",
			Doc:   "Warns of a skill in a watsonx project that no agent lists. Skills in hidden folders, such as .claude, need no listing.",
			Fails: "skills: []   # beside skills/fees/SKILL.md", Holds: "skills: [fees]",
		}, gates.Warns, func(s *system) rules.Outcome {
			if len(s.of(agents.Agent)) == 0 {
				return rules.Outcome{}
			}
			return each(s.watsonxSkills(), unlisted)
		}},
		{gates.Check{
			ID: "agents.name-unique", Section: gates.Excess, Title: "no two definitions that load together share a name",
			Doc:   "Warns of one name used twice for one kind, in a folder of agents, a skills folder or a .claude folder.",
			Fails: "a.yaml: name: loans\nb.yaml: name: loans", Holds: "a.yaml: name: loans\nb.yaml: name: rooms",
		}, gates.Warns, func(s *system) rules.Outcome { return each(s.members, s.namesake) }},
		{gates.Check{
			ID: "agents.known-keys", Section: gates.Excess, Title: "every frontmatter key is a known one",
			Doc:   "Warns of a key of a subagent or skill that is not one of Claude Code, the Agent Skills standard or watsonx.",
			Fails: "max-turns: 5", Holds: "maxTurns: 5",
		}, gates.Warns, every(unknownKeys, agents.Subagent, agents.Skill)},
	}
}

func qualityChecks() []row {
	return []row{
		{gates.Check{
			ID: "agents.well-formed", Section: gates.Quality, Title: "every file is well formed",
			Doc: "Warns of what was read with doubt or not at all: frontmatter that is not valid YAML (then read line by line), " +
				"a repeated key, a list that is none, an empty body, a broken link, or a file among agents that defines none.",
			Fails: "description: Use when: a loan is late", Holds: `description: "Use when: a loan is late"`,
		}, gates.Warns, (*system).wellFormed},
		{gates.Check{
			ID: "agents.load-limits", Section: gates.Quality, Title: "every watsonx skill's name and description are short enough to load",
			Doc:   "Blocks (SK-3a) on a name over 64 characters or a description over 1,024. Agents and subagents have no such limit.",
			Fails: "a description of 1,025 characters", Holds: "a description of 1,024 characters",
		}, gates.Blocks, func(s *system) rules.Outcome { return each(s.watsonxSkills(), overLimits) }},
		{gates.Check{
			ID: "agents.listing-limits", Section: gates.Quality, Title: "every other skill's name and description are within its platform's limits",
			Doc: "Warns of a name over 64 characters. Claude Code loads any description, but cuts it at 1,536 characters, when_to_use included. " +
				"The Agent Skills standard allows 1,024.",
			Fails: "a description of 1,537 characters in .claude/skills", Holds: "a description of 1,536 characters in .claude/skills",
		}, gates.Warns, func(s *system) rules.Outcome {
			return each(s.where(func(m *member) bool { return m.Kind == agents.Skill && m.platform != watsonx }), overLimits)
		}},
		{gates.Check{
			ID: "agents.skill-name", Section: gates.Quality, Title: "every portable skill is named as the standard asks",
			Doc: "Warns, for a skill of neither watsonx nor Claude Code, unless its name is its folder's " +
				"and is lower-case letters and digits joined by single hyphens.",
			Fails: "late-fees/SKILL.md: name: Late Fees", Holds: "late-fees/SKILL.md: name: late-fees",
		}, gates.Warns, func(s *system) rules.Outcome {
			return each(s.where(func(m *member) bool { return m.platform == portable && m.Name != "" }), standardName)
		}},
		{gates.Check{
			ID: "agents.subagent-tools", Section: gates.Quality, Title: "no subagent lists its tools under the wrong key",
			Doc:   "Warns of allowed-tools or allowedTools with no tools. A subagent without tools inherits them all.",
			Fails: "allowed-tools: Read, Grep", Holds: "tools: Read, Grep",
		}, gates.Warns, every(ignoredToolList, agents.Subagent)},
		{gates.Check{
			ID: "agents.collaborator-cycle", Section: gates.Quality, Title: "collaborators form no cycle",
			Doc:   "Blocks (CO-4) when an agent reaches itself through collaborators, at any depth. Two parents may share a child.",
			Fails: "desk → loans → desk", Holds: "desk → loans → fees, desk → fees",
		}, gates.Blocks, func(s *system) rules.Outcome {
			return s.acyclic(s.collaboratorCycles, collaboratorsOf, "remove one of these collaborators")
		}},
		{gates.Check{
			ID: "agents.load-skill-cycle", Section: gates.Quality, Title: "load_skill calls form no cycle (heuristic)",
			Doc: "Blocks (SK-4) when a skill reaches itself through load_skill. A call's target is its argument, " +
				"or else a skill named in the same sentence. A call that is forbidden, or only narrated, is none. Outside watsonx a cycle is left to a person.",
			Fails: "fees: load_skill(\"appeals\")\nappeals: load_skill(\"fees\")", Holds: "fees: load_skill(\"appeals\")",
		}, gates.Blocks, func(s *system) rules.Outcome {
			return s.acyclic(s.loadCycles, loadsOf, "remove one of these calls, and let the agent choose the next skill")
		}},
		{gates.Check{
			ID: "agents.load-skill-last", Section: gates.Quality, Title: "no step follows a load_skill call (heuristic)",
			Doc: "Warns (SK-4), since loading a skill replaces the one that asked. A call is a closing one, and only noted, " +
				"when it says to stop, or only other calls, code, notes, rules or examples follow.",
			Fails: "1. load_skill(\"appeals\")\n2. Send the receipt.", Holds: "1. Send the receipt.\n2. load_skill(\"appeals\")",
		}, gates.Warns, func(s *system) rules.Outcome {
			return each(s.where(func(m *member) bool { return len(m.loads) > 0 }), midBodyLoads)
		}},
		{gates.Check{
			ID: "agents.shadowed-tool", Section: gates.Quality, Title: "no agent calls a tool that its skills hide (heuristic)",
			Doc: "Blocks (SK-6), for watsonx only: a tool in a skill's allowed-tools is hidden from the agent, so its instructions and guidelines " +
				"must not call it. A mention that is negated, names that skill too, or may be a plain word is left to a person.",
			Fails: "agent: Call waive_fee.\nskill: allowed-tools: [waive_fee]", Holds: "agent: Use the fees skill.\nskill: allowed-tools: [waive_fee]",
		}, gates.Blocks, (*system).shadowedCalls},
		{gates.Check{
			ID: "agents.retrieval-bounded", Section: gates.Quality, Title: "every retrieval tool has a limit (heuristic)",
			Doc: "Warns of a knowledge base, or a tool whose name has, or whose description opens with, a word such as search, query or fetch, " +
				"with no parameter such as top_k, max_results or limit. Only tools defined in the tree are examined, " +
				"and none whose name opens with an action such as send.",
			Fails: "def search_catalogue(words: str)", Holds: "def search_catalogue(words: str, limit: int = 5)",
		}, gates.Warns, (*system).retrievalBounded},
	}
}

func judgedChecks() []row {
	return []row{
		{gates.Check{
			ID: "agents.overlap", Section: gates.Excess, Title: "sibling descriptions use different words (heuristic)",
			Doc: "Shows a person (SK-2, CO-2) each description that shares half its words or more with a sibling's, with the closest one. " +
				"Siblings are one agent's collaborators or skills, or one folder's subagents or skills. Meaning is not compared. " +
				"Without --verbose, the text report shows only descriptions that are the same.",
			Fails: "Renews book loans.\nRenews overdue book loans.", Holds: "Renews book loans.\nReserves study rooms.",
		}, gates.ToJudge, (*system).distinctDescriptions},
		{gates.Check{
			ID: "agents.complexity", Section: gates.Quality, Title: "every prompt is within the budgets of Rules B, C and E (heuristic)",
			Doc: "Shows a person each watsonx definition or raw prompt with more than 100 content lines, 10 branches or 5 exact phrases. " +
				"Lines are counted exactly; branches and phrases are found by their English wording.",
			Fails: "101 lines of instructions", Holds: "100 lines of instructions",
		}, gates.ToJudge, func(s *system) rules.Outcome {
			return each(slices.DeleteFunc(s.prompted(), func(m *member) bool { return !m.budgeted() }), overBudget)
		}},
		{gates.Check{
			ID: "agents.hidden-state", Section: gates.Quality, Title: "no wording suggests hidden state (heuristic)",
			Doc: "Quotes for a person (Rules A and K) the English that asks a model to count or remember across turns, " +
				"or that assumes another skill or collaborator has run, as in \"the customer is already authenticated\" (CO-4).",
			Fails: "Never ask the same question twice.", Holds: "Ask for the card number.",
		}, gates.ToJudge, func(s *system) rules.Outcome { return each(s.prompted(), hiddenState) }},
		{gates.Check{
			ID: "agents.single-responsibility", Section: gates.Quality, Title: "every skill, collaborator and subagent has one job",
			Doc:   "Always left to a person (SK-1, CO-1).",
			Fails: "a skill that renews loans and books rooms", Holds: "a reader finds one job",
		}, gates.ToJudge, (*system).singleResponsibility},
		{gates.Check{
			ID: "agents.scores", Section: gates.Quality, Title: "the five dimensions are scored",
			Doc: "Always left to a person: D1 Task Understanding, D2 Scope & Applicability, D3 Execution & Tool Grounding, " +
				"D4 Instruction Followability and D5 State & Conflict Manageability. The report gives only the caps that rules put on them.",
			Fails: "a 4 for D4 on a prompt of 160 lines, which Rule E caps at 2", Holds: "a judge's scores, within the caps",
		}, gates.ToJudge, (*system).scores},
	}
}
