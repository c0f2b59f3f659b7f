package agents

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts/agents"
	"github.com/tas-audit/tas-audit/gates/agents/internal/wording"
)

// signals are the counts that the evaluator's rules use. Branches and ExactPhrases are heuristic.
type signals struct {
	Lines        int `json:"lines"`
	Characters   int `json:"characters"`
	Tokens       int `json:"tokens"`
	Guidelines   int `json:"guidelines"`
	Constraints  int `json:"constraints"`
	Branches     int `json:"branches"`
	ExactPhrases int `json:"exact_phrases"`
}

func (m *member) measure() {
	m.sentences = wording.Sentences(m.Lines)
	branches := len(wording.Branches(m.sentences)) + len(m.Guidelines)
	for _, guideline := range m.Guidelines {
		m.sentences = append(m.sentences, wording.Sentence{Text: guideline.Condition + ": " + guideline.Action, Line: guideline.Line})
	}
	m.signals = signals{
		Lines: wording.ContentLines(m.Lines), Characters: characters(m.Instructions), Tokens: wording.Tokens(m.Instructions),
		Guidelines: len(m.Guidelines), Constraints: wording.Constraints(m.sentences),
		Branches: branches, ExactPhrases: len(wording.ExactPhrases(m.sentences)),
	}
}

// exceeded counts the thresholds that a value is strictly above.
func exceeded(value int, thresholds ...int) int {
	n := 0
	for _, threshold := range thresholds {
		n += count(value > threshold)
	}
	return n
}

// ceiling is the most that a judge may give on a dimension, from 1 to 5, and the rule that says so.
type ceiling struct {
	Dimension int    `json:"dimension"`
	AtMost    int    `json:"at_most"`
	Rule      string `json:"rule"`
	Heuristic bool   `json:"heuristic"`
}

const dimensions = 5

func (s *system) ceilings(m *member) []ceiling {
	found := []ceiling{}
	add := func(applies bool, limits ...ceiling) {
		if applies {
			found = append(found, limits...)
		}
	}
	overLines, overBranches := exceeded(m.signals.Lines, 150, 200), exceeded(m.signals.Branches, 20, 30, 40)
	add(m.budgeted() && overLines > 0, ceiling{4, 3 - overLines, "E", false})
	add(m.budgeted() && overBranches > 0, ceiling{4, 3 - overBranches, "C", true})
	// Context variables may be the state object that the rule asks for, which only a reader can tell.
	stateless := m.Kind != agents.Agent || len(m.Variables) == 0
	add(stateless && len(wording.HiddenState(m.sentences)) > 0, ceiling{4, 3, "A", true}, ceiling{5, 2, "A", true})
	add(slices.ContainsFunc(s.overlaps, func(o overlap) bool { return o.identical && o.sharedBy(m) }), ceiling{2, 1, "I", false})
	if m.Kind != agents.Skill {
		return found
	}
	assumed, midBody := len(wording.EarlierRuns(m.sentences)), len(midBodyLoads(m))
	inCycle := slices.ContainsFunc(s.loadCycles, func(cycle []*member) bool { return slices.Contains(cycle, m) })
	add(assumed > 0, ceiling{5, 2, "K", true})
	add(midBody > 0, ceiling{3, 2, "K", true})
	add(assumed+midBody > 1 || inCycle, ceiling{5, 1, "K", true})
	if m.platform == watsonx && len(overLimits(m))+len(m.unmatched()) > 0 {
		for dimension := range dimensions {
			found = append(found, ceiling{dimension + 1, 0, "J", false})
		}
	}
	return found
}

// rating is one counted part of the cost of an agent's skills (SK-7) or collaborators (CO-7).
type rating struct {
	Rule    string `json:"rule"`
	Measure string `json:"measure"`
	Value   int    `json:"value"`
	Risk    string `json:"risk"`
}

func ratings(agent *member) []rating {
	found := []rating{}
	rate := func(rule, measure string, value, medium, high int) {
		found = append(found, rating{rule, measure, value, []string{"Low", "Medium", "High"}[exceeded(value, medium, high)]})
	}
	if agent.Kind == agents.Agent && len(agent.skills) > 0 {
		rate("SK-7", "skills", len(agent.skills), 5, 10)
		if skills := targets(agent.skills); len(skills) > 0 {
			rate("SK-7", "most lines", slices.Max(mapped(skills, func(m *member) int { return m.signals.Lines })), 100, 150)
			rate("SK-7", "most tokens", slices.Max(mapped(skills, func(m *member) int { return m.signals.Tokens })), 2000, 4000)
		}
	}
	if len(agent.collaborators) > 0 {
		hops, below := reach(agent, collaboratorsOf)
		rate("CO-7", "collaborators", len(agent.collaborators), 5, 10)
		rate("CO-7", "depth", hops, 1, 2)
		lines, tokens := 0, 0
		for m := range below {
			lines, tokens = max(lines, m.signals.Lines), tokens+m.signals.Tokens
		}
		if len(below) > 0 {
			rate("CO-7", "most lines", lines, 100, 150)
			rate("CO-7", "tokens if all run", tokens, 2000, 4000)
		}
	}
	return found
}
