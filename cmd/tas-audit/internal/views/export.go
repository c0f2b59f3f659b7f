package views

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/report"
	"github.com/tas-audit/tas-audit/trace"
)

// graphCSV writes a row for each link, and one for each item that has none, so that gaps show in a spreadsheet.
func graphCSV(out io.Writer, project *artifacts.Project) error {
	rows := [][]string{{"key", "kind", "title", "file", "line", "parked", "relation", "to", "to_kind", "link_file", "link_line"}}
	graph := trace.New(project.Items, project.Links)
	for _, item := range project.Items {
		own := []string{noFormula(item.Key), item.KindName(), noFormula(item.Title), noFormula(item.At.File), strconv.Itoa(item.At.Line), strconv.FormatBool(item.Parked)}
		links := graph.LinksFrom(item)
		if len(links) == 0 {
			rows = append(rows, append(own, "", "", "", "", ""))
		}
		for _, link := range links {
			rows = append(rows, append(own[:len(own):len(own)], link.Relation, noFormula(link.To.Key), link.To.KindName(), noFormula(link.At.File), strconv.Itoa(link.At.Line)))
		}
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// noFormula keeps a spreadsheet from running a cell.
func noFormula(text string) string {
	if text = strings.TrimSpace(report.Plain(text)); text != "" && strings.ContainsAny(text[:1], "=+-@") {
		return "'" + text
	}
	return text
}

func label(item *artifacts.Item) string {
	return report.Plain(strings.TrimSpace(item.Name() + " " + titleOf(item)))
}

func graphDOT(out io.Writer, project *artifacts.Project) {
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	fmt.Fprintln(out, "digraph chain {\n  rankdir=RL;\n  node [shape=box];")
	for _, item := range project.Items {
		style := ""
		if item.Parked {
			style = ", style=dashed"
		}
		fmt.Fprintf(out, "  n%d [label=\"%s\"%s];\n", item.Index, quoted.Replace(label(item)), style)
	}
	for _, link := range project.Links {
		fmt.Fprintf(out, "  n%d -> n%d [label=%q];\n", link.From.Index, link.To.Index, link.Relation)
	}
	for n, test := range automatedTests(project, nil) {
		fmt.Fprintf(out, "  t%d [label=\"%s\", shape=ellipse];\n", n, quoted.Replace(test.label()))
		for _, item := range test.test.Above() {
			fmt.Fprintf(out, "  t%d -> n%d [label=\"verifies\"];\n", n, item.Index)
		}
	}
	fmt.Fprintln(out, "}")
}

func mermaidText(label string) string {
	var text strings.Builder
	for _, r := range label {
		if strings.ContainsRune("\"#<>&`%;[]{}|\\*_$:", r) {
			fmt.Fprintf(&text, "#%d;", r)
		} else {
			text.WriteRune(r)
		}
	}
	return text.String()
}

func graphMermaid(out io.Writer, project *artifacts.Project) {
	fmt.Fprintln(out, "flowchart RL")
	for _, item := range project.Items {
		fmt.Fprintf(out, "  n%d[\"%s\"]\n", item.Index, mermaidText(label(item)))
	}
	for _, link := range project.Links {
		fmt.Fprintf(out, "  n%d -->|%s| n%d\n", link.From.Index, link.Relation, link.To.Index)
	}
	for n, test := range automatedTests(project, nil) {
		fmt.Fprintf(out, "  t%d([\"%s\"])\n", n, mermaidText(test.label()))
		for _, item := range test.test.Above() {
			fmt.Fprintf(out, "  t%d -->|verifies| n%d\n", n, item.Index)
		}
	}
}
