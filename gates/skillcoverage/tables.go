package skillcoverage

import (
	"fmt"
	"strconv"

	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

const none = "—"

func (c *citation) text() string {
	if c.Tool == "" {
		return c.Excerpt
	}
	return c.Tool + ": " + c.Excerpt
}

func (i *inventory) counted() (runs int) {
	for _, run := range i.Runs {
		if run.Counted {
			runs++
		}
	}
	return runs
}

func (i *inventory) tables() []gates.Table {
	if !i.anyComplete() {
		return []gates.Table{i.runsTable()}
	}
	tables := []gates.Table{i.constraintsTable(), i.runsTable()}
	if i.Agreement != nil {
		tables = append(tables, i.Agreement.table())
	}
	figure := "withheld"
	if i.Percent != nil {
		figure = fmt.Sprintf("%.1f%%", *i.Percent)
	}
	return append(tables, gates.Table{
		Title: "Skill coverage", Header: []string{"Covered", "Coverage", "Runs counted"},
		Rows: [][]string{{
			fmt.Sprintf("%d of %d", i.Covered, i.Total), figure, fmt.Sprintf("%d of %d", i.counted(), len(i.Runs)),
		}},
	})
}

func (i *inventory) constraintsTable() gates.Table {
	table := gates.Table{Title: "Constraints", Header: []string{"Constraint", "Verdict", "Kept", "Broken", "Evidence"}}
	for _, constraint := range i.Constraints {
		evidence := none
		if constraint.Covered {
			cited := constraint.runsWith(constraint.Verdict)[0].Evidence
			evidence = cited.at().String() + " " + cited.text()
		}
		table.Rows = append(table.Rows, []string{
			constraint.ID, string(constraint.Verdict),
			strconv.Itoa(len(constraint.runsWith(kept))), strconv.Itoa(len(constraint.runsWith(broken))), evidence,
		})
	}
	return table
}

func (i *inventory) runsTable() gates.Table {
	table := gates.Table{Title: "Runs", Header: []string{"Run", "Format", "Records", "Calls", "Echoes left out", "Covers"}}
	for _, run := range i.Runs {
		calls := 0
		for _, n := range run.ToolCalls {
			calls += n
		}
		name, covers := run.Run, strconv.Itoa(run.Covered)
		if len(run.Files) > 1 {
			name += " + " + phrase.Count(len(run.Files)-1, "file")
		}
		if !run.Complete {
			covers = "cut off"
		} else if run.Loaded == nil {
			covers = "skill not loaded"
		}
		table.Rows = append(table.Rows, []string{name, run.Format, strconv.Itoa(run.Records), strconv.Itoa(calls), strconv.Itoa(run.Echoes), covers})
	}
	return table
}

func (a *agreement) table() gates.Table {
	kappa := "undefined"
	if a.Kappa != nil {
		kappa = fmt.Sprintf("%.3f", *a.Kappa)
	}
	return gates.Table{
		Title: "Agreement on what is covered", Header: []string{"Pairs", "Both", "Matchers only", "Labels only", "Neither", "Cohen's κ"},
		Rows: [][]string{{
			strconv.Itoa(a.Pairs), strconv.Itoa(a.Both), strconv.Itoa(a.MatchersOnly), strconv.Itoa(a.LabelsOnly), strconv.Itoa(a.Neither), kappa,
		}},
	}
}
