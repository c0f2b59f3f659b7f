package copilot

import (
	"strconv"

	mcs "github.com/tas-audit/tas-audit/artifacts/copilot"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

// Options are the choices that change the result.
type Options struct {
	// Strict makes warnings block.
	Strict bool
	// ESS adds the checks that apply only to Employee Self-Service agents.
	ESS bool
}

// Audit gives one gate result for each agent.
func Audit(workspace *mcs.Workspace, options Options) *gates.Audit {
	severity := gates.Warns
	if options.Strict {
		severity = gates.Blocks
	}
	audit, found, checks := &gates.Audit{Source: workspace.Text}, inventory{}, checksFor(options.ESS)
	for _, agent := range workspace.Agents {
		s := study(agent)
		entry := s.inventory()
		var results []gates.CheckResult
		var standings []standing
		for _, check := range checks {
			outcome := check.run(s)
			result := check.Decide(outcome.Outcome, severity)
			results, standings = append(results, result), append(standings, standingOf(check, result, outcome.failed))
		}
		gate := gates.Conclude("copilot", title(agent, len(workspace.Agents) > 1), results, "advisory")
		entry.Checkpoints = where(standings, standing.isCheckpoint)
		entry.Readiness, gate.Verdict = verdict(standings, agent)
		gate.Tables = []gates.Table{s.inventoryTable(), metricsTable(entry.Metrics)}
		audit.Gates, found.Agents = append(audit.Gates, gate), append(found.Agents, entry)
	}
	audit.Inventory = found
	return audit
}

func title(agent *mcs.Agent, several bool) string {
	switch {
	case agent.Loose:
		return "Copilot Studio " + agent.Name
	case several:
		return "Copilot Studio agent " + agent.Name + " (" + agent.Dir + ")"
	}
	return "Copilot Studio agent " + agent.Name
}

func (s *subject) inventoryTable() gates.Table {
	row := func(name string, n, part int, remark string) []string {
		if part == 0 {
			return []string{name, strconv.Itoa(n)}
		}
		return []string{name, strconv.Itoa(n) + " (" + remark + ")"}
	}
	intentful := strconv.Itoa(len(s.intentful)) + " intentful"
	if stock := len(s.stock); stock > 0 {
		intentful += ", " + strconv.Itoa(stock) + " of them stock"
	}
	table := gates.Table{Title: "Inventory", Header: []string{"Component", "Count"}, Rows: [][]string{
		row("Topics", len(s.Topics), len(s.Topics), intentful),
		row("Actions", len(s.Actions), len(s.ChildActions), "and "+strconv.Itoa(len(s.ChildActions))+" in child agents"),
		row("Knowledge sources", len(s.Knowledge), len(s.Uploads), "and "+phrase.Count(len(s.Uploads), "uploaded file")),
		row("Variables", len(s.Variables), 0, ""),
		row("Child agents", len(s.Children), 0, ""),
		row("Test files", len(s.Tests), len(s.Tests)-len(s.tests), strconv.Itoa(len(s.Tests)-len(s.tests))+" malformed"),
	}}
	if len(s.Skills) > 0 {
		table.Rows = append(table.Rows, row("Skills", len(s.Skills), 0, ""))
	}
	return table
}

// metricsTable has the title and columns of the table that CIRCE keeps in circe-memory.md.
func metricsTable(measured metrics) gates.Table {
	table := gates.Table{Title: "Coverage Metrics", Header: []string{"Metric", "Value", "Status"}}
	for _, m := range measured.all() {
		value, status := m.Value, m.Band.mark()
		if m.Band != notApplicable {
			if m.Heuristic {
				m.basis += ", heuristic"
			}
			value, status = value+" ("+m.basis+")", status+" "+string(m.Band)
		}
		table.Rows = append(table.Rows, []string{m.Name, value, status})
	}
	return table
}
