package main

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/completion"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish,powershell" help:"One of ${enum}."`
}

func (c *completionCommand) Run() error {
	script, err := completion.Script(c.Shell)
	fmt.Print(script)
	return err
}

// candidatesCommand is what the scripts call at each Tab.
type candidatesCommand struct {
	// The first is the word under the cursor, after a "=" that keeps a shell from dropping an empty one. The earlier words follow.
	Words []string `arg:"" passthrough:"all"`
}

func (c *candidatesCommand) Run(context *kong.Context) error {
	out := bufio.NewWriter(context.Stdout)
	for _, word := range completion.Candidates(context.Model.Node, c.Words[1:], strings.TrimPrefix(c.Words[0], "=")) {
		fmt.Fprintln(out, word)
	}
	return out.Flush()
}
