package views

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/report"
	"github.com/tas-audit/tas-audit/trace"
)

// Impact is what must be looked at again if some items are reworded, or what breaks if they are dropped.
type Impact struct {
	Schema int             `json:"schema"`
	Items  []Item          `json:"items"`
	Below  []affected      `json:"below"`
	Tests  []automatedTest `json:"tests"`
	// Findings is set when the items were dropped.
	Findings *[]caused `json:"findings,omitempty"`

	chosen []*artifacts.Item
	unread string
}

type affected struct {
	Item
	Owner    string `json:"owner"`
	Approved bool   `json:"approved"`
	Done     bool   `json:"done"`

	item *artifacts.Item
}

type caused struct {
	Gate  string `json:"gate"`
	Check string `json:"check"`
	gates.Finding
}

// ImpactIn reads a project and gives the impact of some of its items. With drop, it has the findings without them.
func ImpactIn(place service.Place, results, names []string, drop bool) (*Impact, error) {
	project, err := service.ReadWithTests(place, results)
	if err != nil {
		return nil, err
	}
	impact, err := ImpactOf(project, names)
	if err != nil {
		return nil, err
	}
	if drop {
		with, without, err := service.AuditWithout(project, impact.Chosen())
		if err != nil {
			return nil, err
		}
		impact.AddFindings(with, without)
	}
	return impact, nil
}

// ImpactOf walks down from the items that a user names.
func ImpactOf(project *artifacts.Project, names []string) (*Impact, error) {
	graph := trace.New(project.Items, project.Links)
	impact := &Impact{Schema: 1, Below: []affected{}, unread: unreadEvidence(project.Evidence)}
	for _, name := range names {
		item, err := findOne(graph, name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(impact.chosen, item) {
			impact.chosen, impact.Items = append(impact.chosen, item), append(impact.Items, itemOf(item))
		}
	}
	reached, isApproved := below(graph, impact.chosen), gates.Approved(project)
	for _, item := range project.Items {
		if reached[item] && !item.Parked && !slices.Contains(impact.chosen, item) {
			isDone := item.Is(artifacts.Done) || item.Parent != nil && item.Parent.Is(artifacts.Done)
			impact.Below = append(impact.Below, affected{itemOf(item), gates.Of(item.Document.Artifact).Owner(), isApproved(item.Document), isDone, item})
		}
	}
	impact.Tests = testsOf(project, reached)
	return impact, nil
}

// below marks the items, their parts, such as FR-3.1 of FR-3, and all that lies downstream.
func below(graph *trace.Graph, starts []*artifacts.Item) map[*artifacts.Item]bool {
	parts := map[*artifacts.Item][]*artifacts.Item{}
	for _, item := range graph.Items() {
		// A Feature that is merely met has criteria of other FRs too.
		if item.Parent != nil && (item.Parent.Kind != artifacts.Feature || slices.Contains(starts, item.Parent)) {
			parts[item.Parent] = append(parts[item.Parent], item)
		}
	}
	reached := map[*artifacts.Item]bool{}
	for queue := slices.Clone(starts); len(queue) > 0; queue = queue[1:] {
		for _, step := range append(graph.Below(queue[0]), trace.Step{Item: queue[0]}) {
			if !reached[step.Item] {
				reached[step.Item], queue = true, append(queue, parts[step.Item]...)
			}
		}
	}
	return reached
}

// Chosen returns the items that were named.
func (i *Impact) Chosen() []*artifacts.Item { return i.chosen }

// AddFindings lists what the audit without the items finds, and the one with them does not.
func (i *Impact) AddFindings(with, without *gates.Audit) {
	type identity struct {
		fingerprint string
		isManual    bool
	}
	known, findings := map[identity]bool{}, []caused{}
	for _, audit := range []*gates.Audit{with, without} {
		for _, finding := range unfolded(audit) {
			id := identity{finding.Fingerprint, finding.Open}
			if audit == without && !known[id] && finding.Severity != gates.Waived {
				findings = append(findings, finding)
			}
			known[id] = true
		}
	}
	i.Findings = &findings
}

func unfolded(audit *gates.Audit) (all []caused) {
	for _, gate := range audit.Gates {
		for _, check := range gate.Checks {
			for _, finding := range check.Findings {
				if finding.Folded == nil {
					all = append(all, caused{gate.Title, check.ID, finding})
				}
				for _, member := range finding.Folded {
					all = append(all, caused{gate.Title, check.ID, member})
				}
			}
		}
	}
	return all
}

// Write writes the impact as "text" or "json".
func (i *Impact) Write(w io.Writer, format string) error {
	if format == "json" {
		return report.EncodeJSON(w, i)
	}
	out := bufio.NewWriter(w)
	for _, item := range i.chosen {
		fmt.Fprintf(out, "%s @ %s\n", label(item), report.Plain(item.At.String()))
	}
	var owners []string
	for _, one := range i.Below {
		if !slices.Contains(owners, one.Owner) {
			owners = append(owners, one.Owner)
			i.writeOwner(out, one.Owner)
		}
	}
	if len(i.Below)+len(i.Tests) == 0 {
		fmt.Fprintln(out, "\nNothing lies below.")
	}
	writeTests(out, i.Tests, i.unread)
	if i.Findings != nil {
		writeCaused(out, *i.Findings)
	}
	return out.Flush()
}

func (i *Impact) writeOwner(out io.Writer, owner string) {
	owned := slices.DeleteFunc(slices.Clone(i.Below), func(one affected) bool { return one.Owner != owner })
	fmt.Fprintf(out, "\nFor the %s to look at again (%d):\n", owner, len(owned))
	grid := newColumns(out)
	for _, one := range owned {
		name, marks := one.item.Name(), "draft"
		if one.ID == "" {
			name = one.Kind + " " + name
		}
		if one.Approved {
			marks = "approved"
		}
		if one.Done {
			marks += ", Done"
		}
		grid.row(name, one.item.At.String(), marks, titleOf(one.item))
	}
	grid.end()
}

func writeCaused(out io.Writer, findings []caused) {
	if len(findings) == 0 {
		fmt.Fprintln(out, "\nDropping gives no new finding.")
		return
	}
	fmt.Fprintf(out, "\nNew findings after dropping (%d):\n", len(findings))
	for _, f := range findings {
		at := artifacts.Position{File: f.File, Line: f.Line}
		fmt.Fprintln(out, " ", report.Plain(fmt.Sprintf("[%s] %s @ %s (%s) [%s]", strings.ToUpper(string(f.Severity)), f.Item, at, f.Observed, f.Check)))
	}
}
