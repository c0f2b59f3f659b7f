package main

import "github.com/alecthomas/kong"

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Copilot copilotCommand `cmd:"" help:"Audit Copilot Studio agents for coverage and readiness."`
}
