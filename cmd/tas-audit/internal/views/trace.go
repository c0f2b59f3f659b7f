package views

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/report"
	"github.com/tas-audit/tas-audit/trace"
)

// Trace is everything above and below one item.
type Trace struct {
	Schema int    `json:"schema"`
	Item   Item   `json:"item"`
	Above  []step `json:"above"`
	Below  []step `json:"below"`
	// Goals are the paths by which a Feature reaches a Product Goal, or fails to.
	Goals []string `json:"goals,omitempty"`
	// Tests are the automated tests of the item and of all below it.
	Tests          []automatedTest `json:"tests"`
	UnreadEvidence string          `json:"unread_evidence,omitempty"`

	item *artifacts.Item
}

type step struct {
	Item
	Depth int  `json:"depth"`
	Link  link `json:"link"`

	item *artifacts.Item
}

// TraceOf finds the item that a user names, and walks from it.
func TraceOf(project *artifacts.Project, name string) (*Trace, error) {
	graph := trace.New(project.Items, project.Links)
	item, err := findOne(graph, name)
	if err != nil {
		return nil, err
	}
	t := &Trace{Schema: 1, Item: itemOf(item), Above: steps(graph.Above(item)), Below: steps(graph.Below(item)), item: item}
	if item.Kind == artifacts.Feature {
		t.Goals = goalPaths(graph, item)
	}
	reached := map[*artifacts.Item]bool{item: true}
	for _, below := range t.Below {
		reached[below.item] = true
	}
	t.Tests, t.UnreadEvidence = testsOf(project, reached), unreadEvidence(project.Evidence)
	return t, nil
}

func steps(walked []trace.Step) []step {
	all := make([]step, len(walked))
	for n, s := range walked {
		all[n] = step{itemOf(s.Item), s.Depth, linkOf(s.Link), s.Item}
	}
	return all
}

func goalPaths(graph *trace.Graph, feature *artifacts.Item) (texts []string) {
	for _, path := range graph.GoalPaths(feature) {
		switch {
		case path.BR == nil:
			texts = append(texts, path.FR.Name()+" → no BR")
		case path.Goal == nil:
			texts = append(texts, path.FR.Name()+" → "+path.BR.Name()+" → no PG")
		default:
			texts = append(texts, path.FR.Name()+" → "+path.BR.Name()+" → "+path.Goal.Name())
		}
	}
	return texts
}

// deepestIndent keeps a long chain of Features from running off the page.
const deepestIndent = 12

// Write writes the trace as "text" or "json".
func (t *Trace) Write(w io.Writer, format string) error {
	if format == "json" {
		return report.EncodeJSON(w, t)
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%s @ %s\n", label(t.item), report.Plain(t.item.At.String()))
	for _, side := range []struct {
		title string
		steps []step
	}{{"Above", t.Above}, {"Below", t.Below}} {
		fmt.Fprintf(out, "\n%s:\n", side.title)
		grid := newColumns(out)
		for _, s := range side.steps {
			name := s.item.Name()
			if s.ID == "" {
				name = s.Kind + " " + name
			}
			grid.row(strings.Repeat("· ", min(s.Depth-1, deepestIndent))+name, s.item.At.String(), titleOf(s.item))
		}
		if len(side.steps) == 0 && side.title == "Below" && len(t.Tests) > 0 {
			grid.row("only the automated tests")
		} else if len(side.steps) == 0 {
			grid.row("nothing")
		}
		grid.end()
	}
	writeTests(out, t.Tests, t.UnreadEvidence)
	if len(t.Goals) > 0 {
		fmt.Fprintf(out, "\nProduct Goals:\n")
	}
	for _, path := range t.Goals {
		fmt.Fprintln(out, " ", report.Plain(path))
	}
	return out.Flush()
}

func findOne(graph *trace.Graph, name string) (*artifacts.Item, error) {
	found := graph.Find(name)
	if len(found) == 0 {
		return nil, fmt.Errorf("no item is called %q; tas-audit graph lists those that were read", name)
	} else if len(found) > 1 {
		var keys []string
		for _, item := range found[:min(len(found), 10)] {
			keys = append(keys, item.Key)
		}
		return nil, fmt.Errorf("%q could be any of %d items; give one of %s", name, len(found), strings.Join(keys, ", "))
	}
	return found[0], nil
}
