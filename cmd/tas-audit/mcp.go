package main

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/mcpserver"
)

type mcpCommand struct{}

func (mcpCommand) Run() error {
	return mcpserver.New(".", version()).Run(context.Background(), &mcp.StdioTransport{})
}
