package main

import (
	"context"
	"os"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/mcpserver"
)

type mcpCommand struct{}

func (mcpCommand) Run() error {
	return mcpserver.Serve(context.Background(), mcpserver.New(".", version()), os.Stdin, os.Stdout)
}
