package views

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/report"
	"github.com/tas-audit/tas-audit/trace"
)

// Order is the Features in dependency order, and the Product Goals that they serve.
type Order struct {
	Schema   int              `json:"schema"`
	Features []orderedFeature `json:"features"`
	Goals    []goal           `json:"goals"`
	// Cycles makes the order unusable.
	Cycles [][]string `json:"cycles"`

	unread string
}

type orderedFeature struct {
	Item
	Position  int      `json:"position"`
	DependsOn []string `json:"depends_on"`
	Goals     []string `json:"goals"`
}

type goal struct {
	Item
	Features []string `json:"features"`
	progress
}

// OrderOf orders a project's Features.
func OrderOf(project *artifacts.Project) (*Order, error) {
	if !project.Schema.HasMatrix() {
		return nil, fmt.Errorf("the project is read as %s, which has no Features that depend on each other; tas-audit matrix shows what covers each item", project.Schema.Kit())
	}
	graph := trace.New(project.Items, project.Links)
	if len(graph.Live(artifacts.Feature)) == 0 {
		return nil, errors.New("no Feature spec was found; write one, or name the files under audit.documents.feature in tas.yaml")
	}
	order, served := &Order{Schema: 1, Goals: []goal{}, Cycles: [][]string{}}, map[*artifacts.Item][]string{}
	green, reached := greenItems(project.Evidence), map[*artifacts.Item]progress{}
	order.unread = unreadEvidence(project.Evidence)
	for n, feature := range graph.Order() {
		entry := orderedFeature{itemOf(feature), n + 1, []string{}, []string{}}
		for dependency := range graph.Up(feature, artifacts.Feature) {
			entry.DependsOn = append(entry.DependsOn, dependency.Key)
		}
		for _, goal := range graph.Goals(feature) {
			entry.Goals, served[goal] = append(entry.Goals, goal.Key), append(served[goal], feature.Key)
			soFar := reached[goal]
			soFar.add(graph, feature, green)
			reached[goal] = soFar
		}
		order.Features = append(order.Features, entry)
	}
	for _, item := range graph.Live(artifacts.PG) {
		order.Goals = append(order.Goals, goal{itemOf(item), append([]string{}, served[item]...), reached[item]})
	}
	for _, cycle := range graph.DependencyCycles() {
		var keys []string
		for _, feature := range cycle {
			keys = append(keys, feature.Key)
		}
		order.Cycles = append(order.Cycles, keys)
	}
	return order, nil
}

// Write writes the order as "text" or "json".
func (o *Order) Write(w io.Writer, format string) error {
	if format == "json" {
		return report.EncodeJSON(w, o)
	}
	out := bufio.NewWriter(w)
	groups := map[string][]orderedFeature{}
	for _, feature := range o.Features {
		if len(feature.Goals) == 0 {
			groups[""] = append(groups[""], feature)
		}
		for _, goal := range feature.Goals {
			groups[goal] = append(groups[goal], feature)
		}
	}
	for _, goal := range o.Goals {
		writeGroup(out, goal.heading(), groups[goal.Key])
	}
	if len(groups[""]) > 0 {
		writeGroup(out, "No Product Goal", groups[""])
	}
	if len(o.Cycles) == 0 {
		fmt.Fprintln(out, "The numbers are one order of work: each Feature comes after those that it depends on.")
	}
	for _, cycle := range o.Cycles {
		fmt.Fprintln(out, "No order is possible until this cycle is broken:", report.Plain(strings.Join(cycle, " → ")+" → "+cycle[0]))
	}
	writeTests(out, nil, o.unread)
	return out.Flush()
}

func writeGroup(out io.Writer, title string, features []orderedFeature) {
	fmt.Fprintln(out, report.Plain(title))
	grid := newColumns(out)
	for _, feature := range features {
		after := ""
		if len(feature.DependsOn) > 0 {
			after = "after " + strings.Join(feature.DependsOn, ", ")
		}
		grid.row(strconv.Itoa(feature.Position)+".", feature.Key, feature.Title, artifacts.Position{File: feature.File, Line: feature.Line}.String(), after)
	}
	if len(features) == 0 {
		grid.row("no Feature serves it")
	}
	grid.end()
	fmt.Fprintln(out)
}
