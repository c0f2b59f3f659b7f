package main

import (
	"fmt"

	"github.com/alecthomas/kong"
)

type commands struct {
	Check         checkCommand         `cmd:"" default:"withargs" help:"Audit a project at its gates (the default)."`
	Init          initCommand          `cmd:"" help:"Print an audit key for tas.yaml that fits the project."`
	Judge         judgeCommand         `cmd:"" help:"Print the entry of tas-judgements.yaml that settles a MANUAL finding."`
	Impact        impactCommand        `cmd:"" help:"List what a change to some items would touch, or dropping them would break."`
	Matrix        matrixCommand        `cmd:"" help:"Write the traceability matrix, from objectives to test results."`
	Graph         graphCommand         `cmd:"" help:"Show what was read: files, items and links."`
	Trace         traceCommand         `cmd:"" help:"Show everything above and below one item."`
	Order         orderCommand         `cmd:"" help:"List the Features in dependency order, with the progress of each Product Goal."`
	Explain       explainCommand       `cmd:"" help:"List the checks, or say how one decides."`
	MCP           mcpCommand           `cmd:"" name:"mcp" help:"Serve the audit as tools over the Model Context Protocol."`
	Hook          hookCommand          `cmd:"" help:"Answer a Claude Code hook event, so that no failing artifact is set to approved."`
	LSP           lspCommand           `cmd:"" name:"lsp" help:"Serve findings, navigation and rename to an editor, as a language server."`
	Agents        agentsCommand        `cmd:"" help:"Audit watsonx Orchestrate agents, Claude subagents and skills."`
	Copilot       copilotCommand       `cmd:"" help:"Audit Copilot Studio agents for coverage and readiness."`
	SkillCoverage skillCoverageCommand `cmd:"" help:"Measure which constraints of a skill its recorded runs exercised."`
	Completion    completionCommand    `cmd:"" help:"Print the completion script of a shell."`
	Candidates    candidatesCommand    `cmd:"" name:"__complete" hidden:""`
	Help          helpCommand          `cmd:"" help:"Show this help, or that of a command."`

	Version kong.VersionFlag `help:"Print the version."`
}

const introduction = `Usage: tas-audit [--gate GATE] [DIR | FILE...] [flags]
       tas-audit COMMAND ...

Checks that a chain of Markdown artifacts drops nothing upstream and invents nothing downstream.
Findings warn on a draft and block once it is approved. It never writes a file or uses the network.

Examples:
  tas-audit --gate PRD                  audit the PRD against the BRD
  tas-audit --gate PRD --approve        would it pass if it were approved now?
  tas-audit docs/prd.md                 the gate of that file
  tas-audit --gate coding --feature Feature-002
  tas-audit --base origin/main --only-new --format github
  tas-audit --gate all --format html > report.html
`

// printHelp gives the top-level help the flags of the default command, which kong would hide behind "check".
func printHelp(options kong.HelpOptions, context *kong.Context) error {
	if selected := context.Selected(); selected != nil && selected != context.Model.DefaultCmd {
		return kong.DefaultHelpPrinter(options, context)
	}
	out := context.Stdout
	fmt.Fprint(out, introduction, "\nFlags:\n")
	for _, flag := range append(context.Model.DefaultCmd.Flags, context.Model.Flags...) {
		name := "--" + flag.Name
		if flag.PlaceHolder != "" {
			name += " " + flag.PlaceHolder
		}
		fmt.Fprintf(out, "  %-18s %s\n", name, flag.Help)
	}
	fmt.Fprint(out, "\nCommands:\n")
	for _, command := range context.Model.Children {
		if !command.Hidden {
			fmt.Fprintf(out, "  %-18s %s\n", command.Name, command.Help)
		}
	}
	fmt.Fprint(out, "\nExit codes: 0 nothing blocks, 1 a finding blocks, 2 could not audit.\n")
	return nil
}
