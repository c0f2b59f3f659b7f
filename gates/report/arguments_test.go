package report_test

import (
	"io"
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/report"
	"github.com/tas-audit/tas-audit/trace"
)

func TestWriteNeedsAnAuditAndAWriter(t *testing.T) {
	for _, format := range report.Formats() {
		if report.Write(io.Discard, format, nil, report.Options{}) == nil || report.Write(nil, format, &gates.Audit{}, report.Options{}) == nil {
			t.Errorf("%s gives no error", format)
		}
	}
}

// Another program may build an audit itself, or decode one from the JSON report.
func TestEveryFormatWritesAnAuditWithFieldsLeftOut(t *testing.T) {
	gateWith := func(findings ...gates.Finding) []gates.GateResult {
		return []gates.GateResult{{Status: gates.Fail, Checks: []gates.CheckResult{{Status: gates.Fail, Findings: findings}}}}
	}
	for name, audit := range map[string]*gates.Audit{
		"no gate":             {},
		"blank gates":         {Gates: []gates.GateResult{{}, {}}},
		"a blank check":       {Gates: []gates.GateResult{{Checks: []gates.CheckResult{{}}}}},
		"a fail with nothing": {Gates: gateWith()},
		"a blank finding":     {Gates: gateWith(gates.Finding{Related: []gates.Related{{}}})},
		"a blank graph":       {Gates: gateWith(gates.Finding{}), Graph: &trace.Graph{}},
		"unknown words":       {Gates: []gates.GateResult{{Status: "odd", Checks: []gates.CheckResult{{Status: "odd", Section: "odd", Findings: []gates.Finding{{Severity: "odd"}}}}}}},
		"lines outside the file": {
			Gates:  gateWith(gates.Finding{File: "a.md", Line: 99, Severity: gates.Blocks}, gates.Finding{File: "a.md", Line: -9, Severity: gates.Blocks}),
			Source: func(string) string { return "one line" },
		},
		"ragged tables": {Gates: []gates.GateResult{{Tables: []gates.Table{{}, {Header: []string{"a", "b"}, Rows: [][]string{{}, {"1"}, {"1", "2", "3"}}}}}}},
	} {
		for _, format := range report.Formats() {
			t.Run(name+"/"+format, func(t *testing.T) {
				defer func() {
					if fault := recover(); fault != nil {
						t.Error("panic:", fault)
					}
				}()
				var out strings.Builder
				if err := report.Write(&out, format, audit, report.Options{Color: true, Verbose: true}); err != nil {
					t.Error(err)
				}
			})
		}
	}
}
