package main

import (
	"fmt"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/views"
)

type initCommand struct {
	Project projectFlags `embed:""`
}

func (c *initCommand) Run() error {
	project, err := service.ReadWithRivals(c.Project.place())
	if err != nil {
		return err
	}
	_, err = fmt.Print(views.Proposal(project))
	return err
}
