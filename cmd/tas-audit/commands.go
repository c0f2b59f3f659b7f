package main

import "github.com/alecthomas/kong"

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Agents agentsCommand `cmd:"" help:"Audit watsonx Orchestrate agents, Claude subagents and skills."`
}
