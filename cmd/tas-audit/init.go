package main

import (
	"fmt"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/views"
)

type initCommand struct {
	Project projectFlags `embed:""`
	CI      *string      `name:"ci" enum:"github,gitlab" placeholder:"NAME" help:"Print the workflow for github or gitlab instead."`
}

func (c *initCommand) Run() error {
	text, err := c.text()
	if err == nil {
		_, err = fmt.Print(text)
	}
	return err
}

func (c *initCommand) text() (string, error) {
	if c.CI != nil {
		return views.Workflow(*c.CI)
	}
	project, err := service.ReadWithRivals(c.Project.place())
	if err != nil {
		return "", err
	}
	return views.Proposal(project, service.Nested(c.Project.place())), nil
}
