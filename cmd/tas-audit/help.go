package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

type helpCommand struct {
	Command string `arg:"" optional:"" help:"A command, such as judge."`
}

func (c *helpCommand) Run(context *kong.Context) error {
	isNamed := func(command *kong.Node) bool { return command.Name == c.Command }
	if c.Command != "" && !slices.ContainsFunc(context.Model.Children, isNamed) {
		return fmt.Errorf("there is no command %q; tas-audit help lists them", c.Command)
	}
	asked, err := kong.Trace(context.Kong, strings.Fields(c.Command))
	if err != nil {
		return err
	}
	return asked.PrintUsage(false)
}
