// Command tas-audit checks that a chain of Markdown artifacts drops nothing upstream and invents nothing downstream.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tas-audit/tas-audit/gates/report"
)

// The exit codes are public.
const (
	exitClear       = 0
	exitBlocked     = 1
	exitCannotAudit = 2
)

// errBlocked ends a command whose report has already said what blocks.
var errBlocked = errors.New("a finding blocks")

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) (code int) {
	defer func() {
		if fault := recover(); fault != nil {
			code = complain(fmt.Errorf("internal error: %v; please report it with the input that caused it", fault))
		}
	}()
	// The hook runs twice at every edit, and building the parser would take longer than most of its answers.
	if len(args) == 1 && args[0] == "hook" {
		answerHook()
		return exitClear
	}
	parser := kong.Must(&commands{}, kong.Name("tas-audit"), kong.Help(printHelp),
		kong.Vars{"version": "tas-audit " + version(), "formats": strings.Join(report.Formats(), ",")})
	context, err := parser.Parse(args)
	if err != nil {
		return complain(fmt.Errorf("%w; see tas-audit --help", err))
	}
	switch err := context.Run(); {
	case err == nil:
		return exitClear
	case errors.Is(err, errBlocked):
		return exitBlocked
	default:
		return complain(err)
	}
}

func complain(err error) int {
	fmt.Fprintln(os.Stderr, "tas-audit:", report.Plain(err.Error()))
	return exitCannotAudit
}
