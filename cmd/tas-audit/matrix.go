package main

import (
	"errors"
	"os"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/matrix"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
)

type matrixCommand struct {
	Project projectFlags `embed:""`
	Format  string       `default:"text" enum:"text,markdown,csv,json,xlsx" placeholder:"NAME" help:"One of ${enum}."`
	Results []string     `placeholder:"GLOB" sep:"none" help:"Test results to read in place of those in reports/ and test-results/."`
	Scan    []string     `placeholder:"GLOB" sep:"none" help:"Scan reports, for the workbook's findings."`
	AsOf    string       `placeholder:"DATE" help:"The date of the record, against which waivers expire. Default: today, in UTC."`
}

func (c *matrixCommand) Run() error {
	if c.Format == "xlsx" && isTerminal() {
		return errors.New("a workbook cannot be shown in a terminal; add > matrix.xlsx")
	}
	audit, err := service.AuditWhole(service.Request{
		Place: c.Project.place(), Results: c.Results, Scans: c.Scan, AsOf: c.AsOf, Version: version(), Detail: service.DetailFor(c.Format),
	})
	if err != nil {
		return err
	}
	return matrix.Write(os.Stdout, c.Format, audit)
}
