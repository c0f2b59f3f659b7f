package skillcoverage

import (
	"slices"
	"sort"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/skillruns"
	"github.com/tas-audit/tas-audit/gates/skillcoverage/internal/echo"
	"github.com/tas-audit/tas-audit/gates/skillcoverage/internal/prose"
)

// measurement is all that the checks look at.
type measurement struct {
	inventory
	input    Input
	flat     flatText
	compared comparison
}

func measure(input Input) *measurement {
	m := &measurement{input: input, flat: flatten(input.Skill.Text)}
	m.inventory = inventory{Skill: input.Skill.Name, Draft: input.Constraints.DraftLine > 0, Total: len(input.Constraints.List)}
	for _, constraint := range input.Constraints.List {
		m.Constraints = append(m.Constraints, m.locate(constraint))
	}
	filter := echo.New(input.Skill)
	for _, run := range input.Runs {
		m.Runs = append(m.Runs, m.judgeRun(run, filter.Clean(run.Events)))
	}
	for n := range m.Constraints {
		result := &m.Constraints[n]
		if result.Covered = result.Verdict.covers(); result.Covered {
			m.Covered++
		}
	}
	m.setFigure()
	m.compareLabels()
	return m
}

// locate gives a constraint the verdict that it has before any run is looked at.
func (m *measurement) locate(constraint skillruns.Constraint) constraintResult {
	result := constraintResult{
		ID: constraint.ID, Quote: prose.Flatten(constraint.Quote), File: constraint.At.File, Line: constraint.At.Line,
		Verdict: staleQuote, Runs: []runVerdict{}, definedAt: constraint.At,
	}
	from := strings.Index(m.flat.text, result.Quote)
	if from < 0 || result.Quote == "" {
		return result
	}
	result.from, result.to = from, from+len(result.Quote)
	result.File, result.Line, result.Verdict = m.input.Skill.Path, m.flat.lineAt(from), notApplicable
	if len(constraint.Kept)+len(constraint.Broken) == 0 {
		result.Verdict = noMatcher
	}
	return result
}

func (m *measurement) judgeRun(run skillruns.Run, cleaned echo.Cleaned) runSummary {
	summary := summarise(run)
	summary.Echoes = cleaned.Echoes
	load := earliest(m.input.Constraints.Loaded, cleaned.Events, 0)
	if cleaned.Load >= 0 && (load == nil || cleaned.Load <= load.event) {
		event := run.Events[cleaned.Load]
		load = &hit{spot{event: cleaned.Load}, citation{File: event.At.File, Line: event.At.Line, Tool: event.Tool}}
	}
	if load == nil {
		return summary
	}
	if summary.Loaded, summary.Counted = &load.citation, summary.Complete; !summary.Counted {
		return summary
	}
	for n, constraint := range m.input.Constraints.List {
		result := &m.Constraints[n]
		if result.Verdict == staleQuote || result.Verdict == noMatcher {
			continue
		}
		judged := judge(constraint, cleaned.Events, load)
		judged.Run = summary.Run
		result.Runs = append(result.Runs, judged)
		if slices.Index(precedence, judged.Verdict) < slices.Index(precedence, result.Verdict) {
			result.Verdict = judged.Verdict
		}
		if judged.Verdict.covers() {
			summary.Covered++
		}
	}
	return summary
}

// judge looks for the condition in the whole run, and for evidence only once the agent has the skill.
func judge(constraint skillruns.Constraint, events []skillruns.Event, load *hit) runVerdict {
	condition := load
	if len(constraint.When) > 0 {
		condition = earliest(constraint.When, events, 0)
	}
	if condition == nil {
		return runVerdict{Verdict: notApplicable}
	}
	if evidence := earliest(constraint.Broken, events, load.event); evidence != nil {
		return runVerdict{Verdict: broken, Condition: &condition.citation, Evidence: &evidence.citation}
	}
	if evidence := earliest(constraint.Kept, events, load.event); evidence != nil {
		return runVerdict{Verdict: kept, Condition: &condition.citation, Evidence: &evidence.citation}
	}
	return runVerdict{Verdict: noEvidence, Condition: &condition.citation}
}

func summarise(run skillruns.Run) runSummary {
	summary := runSummary{
		Run: run.Files[0], Files: run.Files, Format: run.Format, Complete: run.CutOff == nil, Records: run.Records,
		ToolCalls: map[string]int{}, SkillsLoaded: []string{},
	}
	for _, event := range run.Events {
		if event.Kind == skillruns.Context && event.Skill != "" && !slices.Contains(summary.SkillsLoaded, event.Skill) {
			summary.SkillsLoaded = append(summary.SkillsLoaded, event.Skill)
		}
		if event.Tool == "" {
			continue
		}
		summary.ToolCalls[event.Tool]++
		if event.Subagent {
			summary.SubagentToolCalls++
		}
		if event.Ending == skillruns.Failed {
			if summary.FailedToolCalls++; event.Tool == "Skill" {
				summary.FailedSkillCalls++
			}
		}
	}
	return summary
}

// flatText is a file on one line, as quotes are, with the offset at which each of its lines starts.
type flatText struct {
	text   string
	starts []int
}

func flatten(text string) flatText {
	var flat strings.Builder
	var starts []int
	for line := range strings.Lines(text) {
		starts = append(starts, flat.Len())
		if words := prose.Flatten(line); words != "" {
			flat.WriteString(words + " ")
		}
	}
	return flatText{flat.String(), starts}
}

func (f flatText) lineAt(offset int) int { return sort.SearchInts(f.starts, offset+1) }
