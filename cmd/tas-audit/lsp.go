package main

import (
	"os"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/lsp"
)

type lspCommand struct {
	Stdio bool `hidden:"" help:"Changes nothing. Some editors always add it."`
}

func (lspCommand) Run() error { return lsp.Serve(os.Stdin, os.Stdout, version()) }
