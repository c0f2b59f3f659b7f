package agents

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/agents"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

const nothing = "—"

func (i inventory) tables() []gates.Table {
	sizes := gates.Table{
		Title:  "Measurements (tokens are characters ÷ 4; * is heuristic)",
		Header: []string{"Name", "Kind", "Depth", "Lines", "Tokens", "Tool tokens", "Constraints", "Branches*", "Exact phrases*"},
	}
	caps := gates.Table{
		Title:  "Caps on the scores, with their rules (* is heuristic)",
		Header: []string{"Name", "D1 task", "D2 scope", "D3 tools", "D4 followability", "D5 state"},
	}
	overhead := gates.Table{
		Title:  "Overhead of skills (SK-7) and collaborators (CO-7), in the parts that can be counted",
		Header: []string{"Agent", "Rule", "Counted", "Overall"},
	}
	uses := map[string]int{}
	for _, e := range i.Definitions {
		uses[e.Name]++
	}
	for _, e := range i.Definitions {
		name := e.Name
		if uses[name] > 1 {
			name = e.File
		}
		sizes.Rows = append(sizes.Rows, e.sizeRow(name))
		if len(e.Caps) > 0 {
			caps.Rows = append(caps.Rows, e.capRow(name))
		}
		overhead.Rows = append(overhead.Rows, e.overheadRows(name)...)
	}
	return slices.DeleteFunc([]gates.Table{sizes, caps, overhead}, func(table gates.Table) bool { return len(table.Rows) == 0 })
}

func (e entry) sizeRow(name string) []string {
	depth, tools := "cycle", nothing
	if e.Depth != nil {
		depth = strconv.Itoa(*e.Depth)
	}
	if e.Platform == watsonx {
		tools = strconv.Itoa(e.ToolTokens)
	}
	return []string{
		name, string(e.Kind), depth, strconv.Itoa(e.Signals.Lines), strconv.Itoa(e.Signals.Tokens), tools,
		strconv.Itoa(e.Signals.Constraints), strconv.Itoa(e.Signals.Branches), strconv.Itoa(e.Signals.ExactPhrases),
	}
}

// capRow shows the lowest cap on each dimension, and an exact one before a heuristic one.
func (e entry) capRow(name string) []string {
	row := append([]string{name}, slices.Repeat([]string{nothing}, dimensions)...)
	highestFirst := slices.SortedStableFunc(slices.Values(e.Caps), func(a, b ceiling) int {
		return cmp.Or(b.AtMost-a.AtMost, count(b.Heuristic)-count(a.Heuristic))
	})
	for _, limit := range highestFirst {
		row[limit.Dimension] = fmt.Sprintf("≤%d (%s%s)", limit.AtMost, limit.Rule, strings.Repeat("*", count(limit.Heuristic)))
	}
	return row
}

// overheadRows never say Low overall, because the parts that need a judge can only raise it.
func (e entry) overheadRows(name string) (rows [][]string) {
	for _, rule := range []string{"SK-7", "CO-7"} {
		var parts []string
		risks := map[string]int{}
		for _, part := range e.Ratings {
			if part.Rule == rule {
				parts = append(parts, fmt.Sprintf("%s %d (%s)", part.Measure, part.Value, part.Risk))
				risks[part.Risk]++
			}
		}
		overall := "to judge"
		if risks["High"] > 0 {
			overall = "High"
		} else if risks["Medium"] > 1 {
			overall = "at least Medium"
		}
		if parts != nil {
			rows = append(rows, []string{name, rule, strings.Join(parts, ", "), overall})
		}
	}
	return rows
}

func (s *system) notes() []string {
	var read []string
	for _, kind := range []agents.Kind{agents.Agent, agents.Subagent, agents.Skill, agents.Prompt} {
		if n := len(s.of(kind)); n > 0 {
			read = append(read, phrase.Count(n, string(kind)))
		}
	}
	notes := []string{"read " + strings.Join(read, ", ")}
	if len(s.of(agents.Prompt)) > 0 {
		notes = append(notes, "the scope is partial: a prompt shows no tools, skills or collaborators to check")
	}
	var undefined, bare, handOffs []string
	for _, m := range s.members {
		for _, tool := range slices.Concat(m.Tools, m.KnowledgeBases) {
			if m.Kind == agents.Agent && s.tool(m, tool.Name) == nil {
				undefined = append(undefined, tool.Name)
			}
		}
		if len(m.Tools) > 0 && !slices.ContainsFunc(m.Tools, func(tool agents.Reference) bool { return len(m.shadowers(tool.Name)) == 0 }) {
			bare = append(bare, m.label())
		}
		for _, next := range targets(slices.DeleteFunc(slices.Clone(m.loads), func(load link) bool { return load.unreached != "" })) {
			hops, _ := reach(m, loadsOf)
			handOffs = append(handOffs, fmt.Sprintf("%s → %s (chain depth %d)", m.label(), next.label(), hops))
		}
	}
	slices.Sort(undefined)
	note := func(lead string, items []string) {
		if len(items) > 0 {
			notes = append(notes, lead+": "+series(items))
		}
	}
	note(fmt.Sprintf("tools with no definition here, counted as %d tokens each and not checked for limits", unresolvedToolTokens), slices.Compact(undefined))
	note("agents with no tool until a skill loads", bare)
	note("closing hand-offs", handOffs)
	return notes
}
