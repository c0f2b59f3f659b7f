package main

import (
	"os"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/hook"
)

type hookCommand struct {
	Ignored []string `arg:"" optional:"" passthrough:"all" help:"Arguments are ignored, so that a wrong setting blocks no edit."`
}

func (hookCommand) Run() error { //nolint:unparam // kong asks for this signature.
	answerHook()
	return nil
}

// answerHook never fails, since Claude Code takes exit code 2 as an order to block the edit.
func answerHook() {
	err := hook.Answer(os.Stdin, os.Stdout)
	if err != nil {
		complain(err)
	}
}
