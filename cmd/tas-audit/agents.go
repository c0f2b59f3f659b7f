package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts/revision"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/agents"
	"github.com/tas-audit/tas-audit/gates/report"
)

type agentsCommand struct {
	Path    string `arg:"" optional:"" default:"." help:"A folder to search at every depth, one definition, a file with a raw prompt, or - for standard input."`
	Format  string `enum:"${formats}" default:"text" help:"Output format: ${enum}."`
	Strict  bool   `help:"Make warnings block."`
	Verbose bool   `help:"Show every check, finding and table row."`
}

func (c *agentsCommand) Run() error {
	options := agents.Options{Strict: c.Strict, Brief: c.Format == "text" && !c.Verbose}
	audit, prefix, err := c.audit(options)
	if err != nil {
		return err
	}
	if options.Brief {
		abridge(&audit.Gates[0])
	}
	return printAudit(audit, c.Format, report.Options{Verbose: c.Verbose, Prefix: prefix})
}

// audit also returns the path from the repository to the folder that the report's paths start from.
func (c *agentsCommand) audit(options agents.Options) (audit *gates.Audit, prefix string, err error) {
	if c.Path == "-" {
		text, err := io.ReadAll(os.Stdin)
		if err != nil {
			return nil, "", err
		}
		options.File = "stdin"
		audit, err = agents.AuditWith(fstest.MapFS{options.File: {Data: text}}, "", options)
		return audit, "", err
	}
	info, err := os.Stat(c.Path)
	if err != nil {
		return nil, "", fmt.Errorf("%w; name the folder that holds the agents or skills, or one file, or pipe a prompt to -", err)
	}
	dir, err := filepath.Abs(c.Path)
	if err != nil {
		return nil, "", err
	}
	if !info.IsDir() {
		dir, options.File = splitAtProject(dir)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, "", err
	}
	defer root.Close()
	audit, err = agents.AuditWith(root.FS(), filepath.ToSlash(dir), options)
	return audit, revision.Prefix(dir), err
}

// splitAtProject gives the folder in which a file's names resolve, and the file's path from it.
// That folder holds the agents or skills folder that the file is in, or else the file itself.
func splitAtProject(file string) (dir, name string) {
	const deepest = 3
	parts := strings.Split(filepath.ToSlash(file), "/")
	from := len(parts) - 1
	for n := from - 1; n > 0 && n >= len(parts)-1-deepest; n-- {
		if parts[n] == "agents" || parts[n] == "skills" {
			from = n
			break
		}
	}
	// A folder such as .claude belongs to the project around it. The home folder is no project, and too large to search.
	home, _ := os.UserHomeDir()
	if from > 1 && strings.HasPrefix(parts[from-1], ".") && strings.Join(parts[:from-1], "/") != filepath.ToSlash(home) {
		from--
	}
	return filepath.Clean(strings.Join(parts[:from], "/") + "/"), strings.Join(parts[from:], "/")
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
