package main

import (
	"os"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/views"
)

type impactCommand struct {
	IDs     []string `arg:"" name:"id" help:"IDs or names of items. The last may be the project's folder."`
	Drop    bool     `help:"Also run the gates as if the items were gone, and list the new findings."`
	Format  string   `default:"text" enum:"text,json" placeholder:"NAME" help:"One of ${enum}."`
	Results []string `placeholder:"GLOB" sep:"none" help:"Test results to read in place of those in reports/ and test-results/."`
	Config  string   `placeholder:"FILE" help:"Read this in place of the root's tas.yaml."`
}

func (c *impactCommand) Run() error {
	place, names := service.Place{Config: c.Config}, c.IDs
	last := service.Slashed(names[len(names)-1])
	if info, err := os.Stat(last); err == nil && info.IsDir() && len(names) > 1 {
		place.Dir, names = last, names[:len(names)-1]
	}
	impact, err := views.ImpactIn(place, c.Results, names, c.Drop)
	if err != nil {
		return err
	}
	return impact.Write(os.Stdout, c.Format)
}
