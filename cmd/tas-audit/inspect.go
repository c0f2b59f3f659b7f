package main

import (
	"fmt"
	"os"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/views"
)

// projectFlags say which project a command reads.
type projectFlags struct {
	Dir    string `arg:"" optional:"" help:"The project's folder."`
	Config string `placeholder:"FILE" help:"Read this in place of the root's tas.yaml."`
}

func (f projectFlags) place() service.Place {
	return service.Place{Dir: service.Slashed(f.Dir), Config: f.Config}
}

type graphCommand struct {
	Project projectFlags `embed:""`
	Format  string       `default:"text" enum:"text,json,csv,dot,mermaid" placeholder:"NAME" help:"One of ${enum}."`
	Results []string     `placeholder:"GLOB" sep:"none" help:"Test results to read in place of those in reports/ and test-results/."`
	Verbose bool         `help:"Also say what became of every ID, and why (text and json)."`
}

func (c *graphCommand) Run() error {
	project, err := service.ReadWithTests(c.Project.place(), c.Results)
	if err != nil {
		return err
	}
	return views.Graph(os.Stdout, project, c.Format, c.Verbose)
}

type traceCommand struct {
	ID      string       `arg:"" help:"An ID such as FR-003 or Feature-002/AC-1, or an item's name."`
	Project projectFlags `embed:""`
	Format  string       `default:"text" enum:"text,json" placeholder:"NAME" help:"One of ${enum}."`
	Results []string     `placeholder:"GLOB" sep:"none" help:"Test results to read in place of those in reports/ and test-results/."`
}

func (c *traceCommand) Run() error {
	project, err := service.ReadWithTests(c.Project.place(), c.Results)
	if err != nil {
		return err
	}
	trace, err := views.TraceOf(project, c.ID)
	if err != nil {
		return err
	}
	return trace.Write(os.Stdout, c.Format)
}

type orderCommand struct {
	Project projectFlags `embed:""`
	Results []string     `placeholder:"GLOB" sep:"none" help:"Test results to read in place of those in reports/ and test-results/."`
	Format  string       `default:"text" enum:"text,json" placeholder:"NAME" help:"One of ${enum}."`
}

func (c *orderCommand) Run() error {
	project, err := service.ReadWithTests(c.Project.place(), c.Results)
	if err != nil {
		return err
	}
	order, err := views.OrderOf(project)
	if err != nil {
		return err
	}
	if err := order.Write(os.Stdout, c.Format); err != nil || len(order.Cycles) == 0 {
		return err
	}
	return errBlocked
}

type explainCommand struct {
	Check   string       `arg:"" optional:"" help:"A check's ID, or the start of some, such as prd."`
	Project projectFlags `embed:""`
}

func (c *explainCommand) Run() error {
	text, err := service.Explain(c.Project.place(), c.Check)
	if err == nil {
		_, err = fmt.Print(text)
	}
	return err
}
