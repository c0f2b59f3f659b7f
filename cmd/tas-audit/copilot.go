package main

import (
	"cmp"
	"fmt"
	"os"
	"time"

	mcs "github.com/tas-audit/tas-audit/artifacts/copilot"
	"github.com/tas-audit/tas-audit/artifacts/revision"
	"github.com/tas-audit/tas-audit/gates/copilot"
	"github.com/tas-audit/tas-audit/gates/report"
)

type copilotCommand struct {
	Dir     string `arg:"" optional:"" default:"." help:"An agent's folder, or any folder above it."`
	Format  string `default:"text" enum:"${formats},circe,circe-summary" help:"The report's format: ${enum}."`
	Strict  bool   `help:"Make warnings block (exit 1)."`
	Profile string `default:"none" enum:"none,ess" help:"With ess, add the checks for Employee Self-Service agents."`
	Verbose bool   `help:"Show every finding of a long list."`
	AsOf    string `placeholder:"YYYY-MM-DD" help:"The date in the circe report (default: today)."`
}

func (c *copilotCommand) Run() error {
	date, err := time.Parse(time.DateOnly, cmp.Or(c.AsOf, time.Now().Format(time.DateOnly)))
	if err != nil {
		return fmt.Errorf("--as-of %q is not a date; write it as YYYY-MM-DD", c.AsOf)
	}
	root, err := os.OpenRoot(c.Dir)
	if err != nil {
		return fmt.Errorf("%w; name the folder that holds agent.mcs.yml, or one above it", err)
	}
	defer root.Close()
	workspace, err := mcs.Read(root.FS())
	if err != nil {
		return fmt.Errorf("in %q: %w", c.Dir, err)
	}
	audit := copilot.Audit(workspace, copilot.Options{Strict: c.Strict, ESS: c.Profile == "ess"})
	switch c.Format {
	case "circe":
		err = copilot.WriteCirce(os.Stdout, audit, date)
	case "circe-summary":
		err = copilot.WriteCirceSummary(os.Stdout, audit)
	default:
		return printAudit(audit, c.Format, report.Options{Verbose: c.Verbose, Prefix: revision.Prefix(c.Dir)})
	}
	return cmp.Or(err, verdictError(audit))
}
