// Package sample builds chains and their audits in memory, for the tests of the formats.
package sample

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/rules"
	"github.com/tas-audit/tas-audit/trace"
)

// Chain is a project under construction.
type Chain struct {
	items     []*artifacts.Item
	links     []artifacts.Link
	named     map[string]*artifacts.Item
	documents map[string]*artifacts.Document
	lines     map[string][]string
}

// Sound returns one BO and so many BRs, each of which leads through an FR, a Component, a Feature and an AC to a TC.
// The items of the third are BR-3, FR-3 and so on.
func Sound(strands int) *Chain {
	c := &Chain{named: map[string]*artifacts.Item{}, documents: map[string]*artifacts.Document{}, lines: map[string][]string{}}
	c.Add(artifacts.BO, "BO-1", "Lend more books")
	for n := 1; n <= strands; n++ {
		id := func(prefix string) string { return fmt.Sprintf("%s-%d", prefix, n) }
		c.Add(artifacts.BR, id("BR"), "Members can borrow", "BO-1")
		c.Add(artifacts.FR, id("FR"), "Record a loan", id("BR"))
		c.Add(artifacts.Component, id("CMP"), "Loan service", id("FR"))
		c.Add(artifacts.Feature, id("Feature"), "Borrowing", id("FR"), id("CMP"))
		c.Add(artifacts.AC, id("AC"), "The loan is listed", id("Feature"), id("FR"))
		c.Add(artifacts.TC, id("TC"), "Borrow one book", id("AC"))
	}
	return c
}

// Add defines an item on the next line of its document, and links it to the upstream items.
func (c *Chain) Add(kind artifacts.Kind, id, title string, upstream ...string) *artifacts.Item {
	file := "docs/" + kind.Home().Key() + ".md"
	if c.documents[file] == nil {
		c.documents[file] = &artifacts.Document{Path: file, Artifact: kind.Home(), Status: artifacts.Approved}
		c.lines[file] = []string{"| ID | Title | Traces to |", "|---|---|---|"}
	}
	c.lines[file] = append(c.lines[file], fmt.Sprintf("| %s | %s | %s |", id, title, strings.Join(upstream, ", ")))
	item := &artifacts.Item{Index: len(c.items), Key: id, ID: id, Title: title, Kind: kind,
		Document: c.documents[file], At: artifacts.Position{File: file, Line: len(c.lines[file])}}
	c.items, c.named[id] = append(c.items, item), item
	for _, to := range upstream {
		c.links = append(c.links, artifacts.Link{From: item, To: c.named[to], At: item.At})
	}
	return item
}

var checks = []struct {
	gate, id    string
	each, needs artifacts.Kind
	section     gates.Section
}{
	{"PRD", "prd.br-has-fr", artifacts.BR, artifacts.FR, gates.Missing},
	{"PRD", "prd.fr-has-br", artifacts.FR, artifacts.BR, gates.Excess},
	{"SAD", "sad.fr-has-component", artifacts.FR, artifacts.Component, gates.Missing},
	{"Testing", "test.ac-tested", artifacts.AC, artifacts.TC, gates.Missing},
}

// Audit runs small likenesses of the gates PRD, SAD and Testing, giving each violation the severity.
func (c *Chain) Audit(severity gates.Severity, titles ...string) *gates.Audit {
	graph := trace.New(c.items, c.links)
	audit := &gates.Audit{Graph: graph, Source: func(file string) string { return strings.Join(c.lines[file], "\n") }}
	for _, title := range titles {
		var results []gates.CheckResult
		for _, check := range checks {
			if check.gate != title {
				continue
			}
			outcome := rules.Outcome{Examined: len(graph.Live(check.each))}
			for _, item := range graph.Live(check.each) {
				if slices.Collect(graph.Up(item, check.needs)) == nil && slices.Collect(graph.Down(item, check.needs)) == nil {
					outcome.Findings = append(outcome.Findings, rules.Finding{Item: item.Name(), Kind: item.Kind.String(), At: item.At,
						Observed: fmt.Sprintf("no %s is linked to it", check.needs), Fix: fmt.Sprintf("link one %s, or cut it", check.needs)})
				}
			}
			results = append(results, gates.Check{ID: check.id, Section: check.section, Owner: title + " owner",
				Title: fmt.Sprintf("every %s has ≥1 %s", check.each, check.needs)}.Decide(outcome, severity))
		}
		audit.Gates = append(audit.Gates, gates.Conclude(strings.ToLower(title), title, results, "draft"))
	}
	return audit
}
