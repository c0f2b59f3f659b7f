package lsp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/trace"
)

// mostListed keeps a hover within a screen.
const mostListed = 12

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	read, file := s.snapshotOf(params.TextDocument.URI)
	here := read.spellingsAt(file, params.Position)
	if len(here) == 0 {
		return nil, nil
	}
	page := read.describe(here[0].item)
	if len(here) > 1 {
		var labels []string
		for _, one := range here {
			labels = append(labels, labelOf(one.item))
		}
		page = listOf("Items", labels)
	}
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: page}, Range: new(read.rangeOf(here[0].place))}, nil
}

// labelOf is an item's ID and title.
func labelOf(item *artifacts.Item) string {
	return cmp.Or(strings.TrimSpace(item.ID+" "+item.Title), item.KindName())
}

func (s *snapshot) describe(item *artifacts.Item) string {
	graph := trace.New(s.Items, s.Links)
	below := graph.Below(item)
	state := item.KindName()
	if item.Parked {
		state += ", parked"
	}
	// In a fence, the editor shows the text as it is written, and loads no picture that it names.
	fence := "```"
	for strings.Contains(item.Text, fence) {
		fence += "`"
	}
	return fmt.Sprintf("**%s** (%s, %s)\n\n%smarkdown\n%s\n%s\n", escaped(item.Name()), state, escaped(item.At.String()), fence, strings.TrimSpace(item.Text), fence) +
		listOf("Above", labelsOf(graph.Above(item))) + listOf("Below", labelsOf(below)) + listOf("Tests", s.resultsOf(item, below))
}

// labelsOf puts the nearest items first.
func labelsOf(steps []trace.Step) (labels []string) {
	for _, step := range slices.SortedStableFunc(slices.Values(steps), func(a, b trace.Step) int { return a.Depth - b.Depth }) {
		labels = append(labels, labelOf(step.Item))
	}
	return labels
}

// resultsOf words the tests of an item and of all below it. Those that did not pass come first, so that none is cut off.
func (s *snapshot) resultsOf(item *artifacts.Item, below []trace.Step) []string {
	reached := map[*artifacts.Item]bool{item: true}
	for _, step := range below {
		reached[step.Item] = true
	}
	var failed, unsure, passed []string
	for _, test := range s.Evidence.Tests {
		if !reached[test.Case] && !slices.ContainsFunc(test.Verifies, func(verified *artifacts.Item) bool { return reached[verified] }) {
			continue
		}
		line := test.Name + ": " + test.Outcome.String()
		if test.SelfReported {
			line += ", self-reported"
		}
		switch {
		case test.Outcome == artifacts.Failed:
			failed = append(failed, line)
		case test.Doubt != "":
			unsure = append(unsure, line+", to judge")
		case test.Outcome != artifacts.Passed:
			unsure = append(unsure, line)
		default:
			passed = append(passed, line)
		}
	}
	if s.Evidence.Failure != nil {
		failed = append(failed, "results may be missing: "+s.Evidence.Failure.Error())
	}
	return slices.Concat(failed, unsure, passed)
}

func listOf(title string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	list := "\n**" + title + "**\n"
	for _, line := range lines[:min(len(lines), mostListed)] {
		list += "- " + escaped(line) + "\n"
	}
	if len(lines) > mostListed {
		list += fmt.Sprintf("- and %d more\n", len(lines)-mostListed)
	}
	return list
}

func escaped(words string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "`", "\\`", "[", `\[`, "<", `\<`, "\n", " ").Replace(words)
}
