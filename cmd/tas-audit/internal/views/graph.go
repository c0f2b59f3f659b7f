// Package views prints what was read: the graph, the trace of one item, and the order of the Features.
package views

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/report"
	"github.com/tas-audit/tas-audit/trace"
)

// Item is an item in JSON.
type Item struct {
	Key    string `json:"key"`
	ID     string `json:"id"`
	Kind   string `json:"kind"`
	Title  string `json:"title"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Parked bool   `json:"parked,omitempty"`
	basis
}

// basis is the reading behind an item, a link or a reference.
type basis struct {
	Reading  string `json:"reading,omitempty"`
	Inferred bool   `json:"inferred,omitempty"`
}

func basisOf(b artifacts.Basis) basis { return basis{b.Name(), b.Inferred()} }

// note is how text shows it.
func (b basis) note() string {
	switch {
	case b.Reading == "":
		return ""
	case b.Inferred:
		return "[" + b.Reading + ", inferred]"
	}
	return "[" + b.Reading + "]"
}

func itemOf(item *artifacts.Item) Item {
	return Item{item.Key, item.ID, item.KindName(), item.Title, item.At.File, item.At.Line, item.Parked, basisOf(item.Basis)}
}

type link struct {
	From     string `json:"from"`
	To       string `json:"to"`
	Relation string `json:"relation"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Via      string `json:"via"`
	basis
}

func linkOf(l *artifacts.Link) link {
	return link{l.From.Key, l.To.Key, l.Relation, l.At.File, l.At.Line, l.Via.String(), basisOf(l.Basis)}
}

type file struct {
	File     string `json:"file"`
	Artifact string `json:"artifact"`
	FoundBy  string `json:"found_by"`
	Status   string `json:"status"`
}

type reference struct {
	ID   string `json:"id"`
	File string `json:"file"`
	Line int    `json:"line"`
	Use  string `json:"use"`
	Why  string `json:"why"`
	basis
}

// Graph writes the files, items, links and automated tests of a project. verbose adds what became of every ID.
func Graph(w io.Writer, project *artifacts.Project, format string, verbose bool) error {
	out := bufio.NewWriter(w)
	var err error
	switch format {
	case "json":
		err = graphJSON(out, project, verbose)
	case "csv":
		err = graphCSV(out, project)
	case "dot":
		graphDOT(out, project)
	case "mermaid":
		graphMermaid(out, project)
	default:
		graphText(out, project, verbose)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

func references(project *artifacts.Project) []reference {
	sorted := slices.Clone(project.References)
	slices.SortStableFunc(sorted, func(a, b artifacts.Reference) int { return a.At().Compare(b.At()) })
	all := make([]reference, len(sorted))
	for n, r := range sorted {
		all[n] = reference{r.ID, r.Document.Path, int(r.Line), r.Why.Use(), r.Why.String(), basisOf(r.Basis)}
		if r.Target != nil && r.Target.ID != r.ID && r.Why != artifacts.Defines {
			all[n].ID += " = " + r.Target.Name()
		}
	}
	// A range is one ID that stands for many, and several kinds may share one cell.
	return slices.Compact(all)
}

func graphJSON(out io.Writer, project *artifacts.Project, verbose bool) error {
	graph := struct {
		Schema         int             `json:"schema"`
		Files          []file          `json:"files"`
		Items          []Item          `json:"items"`
		Links          []link          `json:"links"`
		Tests          []automatedTest `json:"tests"`
		UnreadEvidence string          `json:"unread_evidence,omitempty"`
		References     []reference     `json:"references,omitempty"`
	}{Schema: 1, Items: []Item{}, Links: []link{}, Tests: automatedTests(project, nil), UnreadEvidence: unreadEvidence(project.Evidence)}
	for _, document := range project.Documents {
		graph.Files = append(graph.Files, file{document.Path, document.Artifact.Key(), document.FoundBy, document.Status.String()})
	}
	for _, item := range project.Items {
		graph.Items = append(graph.Items, itemOf(item))
	}
	for n := range project.Links {
		graph.Links = append(graph.Links, linkOf(&project.Links[n]))
	}
	if verbose {
		graph.References = references(project)
	}
	return report.EncodeJSON(out, graph)
}

// columns writes aligned rows of text from documents.
type columns struct{ *tabwriter.Writer }

func newColumns(out io.Writer) columns { return columns{tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)} }

func (c columns) row(cells ...string) {
	for n, cell := range cells {
		cells[n] = report.Plain(cell)
	}
	fmt.Fprintln(c, "  "+strings.TrimRight(strings.Join(cells, "\t"), "\t"))
}

// end leaves an error to the buffer beneath, which keeps it.
func (c columns) end() { _ = c.Flush() }

func titleOf(item *artifacts.Item) string {
	title := item.Title
	if item.ID == "" {
		title = ""
	}
	if runes := []rune(title); len(runes) > 60 {
		title = string(runes[:59]) + "…"
	}
	if item.Parked {
		title += " (parked)"
	}
	return title
}

func graphText(out io.Writer, project *artifacts.Project, verbose bool) {
	fmt.Fprintln(out, "Files:")
	grid := newColumns(out)
	for _, document := range project.Documents {
		what := document.Artifact.String()
		if document.IsADR {
			what = "ADR"
		}
		grid.row(document.Path, what, document.Status.String(), "found by "+document.FoundBy)
	}
	grid.end()
	graph := trace.New(project.Items, project.Links)
	reading := func(b artifacts.Basis) string {
		if !verbose {
			return ""
		}
		return basisOf(b).note()
	}
	fmt.Fprintf(out, "\nItems (%s):\n", tally(project))
	for _, item := range project.Items {
		grid.row(item.KindName(), item.Name(), item.At.String(), titleOf(item), reading(item.Basis))
	}
	grid.end()
	fmt.Fprintf(out, "\nLinks (%d):\n", len(project.Links))
	for _, item := range project.Items {
		for _, link := range graph.LinksFrom(item) {
			grid.row(item.Name()+" "+link.Relation+" "+link.To.Name(), link.At.String(), "by "+link.Via.String(), reading(link.Basis))
		}
	}
	grid.end()
	writeTests(out, automatedTests(project, nil), unreadEvidence(project.Evidence))
	if verbose {
		fmt.Fprintln(out, "\nEvery ID:")
		for _, r := range references(project) {
			grid.row(artifacts.Position{File: r.File, Line: r.Line}.String(), r.ID, strings.TrimSpace(r.Use+": "+r.Why+" "+r.note()))
		}
		grid.end()
		if len(project.Omissions) > 0 {
			fmt.Fprintln(out, "\nNot read:")
		}
		for _, omission := range project.Omissions {
			grid.row(omission.Name, omission.Observed)
		}
		grid.end()
	}
	for _, document := range project.Documents {
		for _, problem := range document.Hidden {
			fmt.Fprintln(out, "Note:", report.Plain(problem.Error()))
		}
		for _, hint := range document.Hints {
			fmt.Fprintln(out, "Note:", report.Plain(hint))
		}
	}
}

func tally(project *artifacts.Project) string {
	counts := map[artifacts.Kind]int{}
	for _, item := range project.Items {
		counts[item.Kind]++
	}
	var parts []string
	for _, kind := range project.Schema.Kinds() {
		if counts[kind] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[kind], project.Schema.Name(kind)))
		}
	}
	if len(parts) == 0 {
		return "none"
	}
	return strings.Join(parts, ", ")
}
