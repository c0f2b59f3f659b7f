package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts/revision"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/agents"
	"github.com/tas-audit/tas-audit/gates/report"
)

type agentsCommand struct {
	Dir     string `arg:"" optional:"" default:"." help:"The folder to search, at every depth."`
	Format  string `enum:"${formats}" default:"text" help:"Output format: ${enum}."`
	Strict  bool   `help:"Make warnings block."`
	Verbose bool   `help:"Show every check, finding and table row."`
}

func (c *agentsCommand) Run() error {
	root, err := os.OpenRoot(c.Dir)
	if err != nil {
		return fmt.Errorf("%w; name the folder that holds the agents or skills", err)
	}
	defer root.Close()
	location, err := filepath.Abs(c.Dir)
	if err != nil {
		return err
	}
	audit, err := agents.Audit(root.FS(), filepath.ToSlash(location), c.Strict)
	if err != nil {
		return err
	}
	if c.Format == "text" && !c.Verbose {
		abridge(&audit.Gates[0])
	}
	return printAudit(audit, c.Format, report.Options{Verbose: c.Verbose, Prefix: revision.Prefix(c.Dir)})
}

// abridge leaves out what a reader would skim: the checks for other platforms, repeats and long tables.
// The status and the counts stay as they were decided.
func abridge(gate *gates.GateResult) {
	const mostRows = 30
	all := len(gate.Checks)
	gate.Checks = slices.DeleteFunc(gate.Checks, func(check gates.CheckResult) bool { return check.Status == gates.Skip })
	if skipped := all - len(gate.Checks); skipped > 0 {
		gate.Notes = append(gate.Notes, fmt.Sprintf("%d of %d checks had nothing to examine (--verbose lists them)", skipped, all))
	}
	for n := range gate.Checks {
		gate.Checks[n].Findings = foldRepeats(gate.Checks[n].Findings)
	}
	for n := range gate.Tables {
		if table := &gate.Tables[n]; len(table.Rows) > mostRows {
			table.Title += fmt.Sprintf(", first %d of %d rows (--verbose shows all)", mostRows, len(table.Rows))
			table.Rows = table.Rows[:mostRows]
		}
	}
}

// foldRepeats shows a fault that many definitions share once, with their number.
func foldRepeats(findings []gates.Finding) []gates.Finding {
	const mostRepeats = 3
	repeats, shown := map[string]int{}, map[string]bool{}
	for _, finding := range findings {
		repeats[finding.Observed]++
	}
	var kept []gates.Finding
	for _, finding := range findings {
		if n := repeats[finding.Observed]; n > mostRepeats {
			if shown[finding.Observed] {
				continue
			}
			shown[finding.Observed] = true
			finding.Observed += fmt.Sprintf("; likewise %d more, which --verbose lists", n-1)
		}
		kept = append(kept, finding)
	}
	return kept
}
