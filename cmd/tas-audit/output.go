package main

import (
	"errors"
	"os"

	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/report"
)

// printAudit writes the report and returns the error that stands for its exit code.
func printAudit(audit *gates.Audit, format string, options report.Options) error {
	options.Color, options.Version = wantsColor(), version()
	if err := report.Write(os.Stdout, format, audit, options); err != nil {
		return err
	}
	return verdictError(audit)
}

func verdictError(audit *gates.Audit) error {
	for _, gate := range audit.Gates {
		if gate.Status == gates.Error {
			return errors.New(gate.Reason)
		}
	}
	if audit.Status() == gates.Fail {
		return errBlocked
	}
	return nil
}

func isTerminal() bool {
	info, err := os.Stdout.Stat()
	null, nullErr := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && (nullErr != nil || !os.SameFile(info, null))
}

func wantsColor() bool {
	return isTerminal() && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
