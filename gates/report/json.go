package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/gates"
)

func writeJSON(out *bufio.Writer, audit *gates.Audit, _ Options) error {
	report := jsonReport{Schema: 1, Record: audit.Record, Changes: audit.Changes, Gates: withoutNulls(audit.Gates), Inventory: audit.Inventory}
	if audit.Record != nil {
		report.Exceptions, report.Inputs = new(exceptionsOf(audit)), audit.Record.Inputs
	}
	return EncodeJSON(out, report)
}

type jsonReport struct {
	Schema     int                `json:"schema"`
	Record     *gates.Record      `json:"record,omitempty"`
	Exceptions *exceptions        `json:"exceptions,omitempty"`
	Changes    *gates.Changes     `json:"changes,omitempty"`
	Gates      []gates.GateResult `json:"gates"`
	Inputs     []gates.Input      `json:"inputs,omitempty"`
	Inventory  any                `json:"inventory,omitempty"`
}

// withoutNulls copies the results so that every list is written as a list, as the schema promises.
func withoutNulls(results []gates.GateResult) []gates.GateResult {
	return copied(results, func(gate *gates.GateResult) {
		gate.Tables = copied(gate.Tables, func(table *gates.Table) {
			table.Header = orEmpty(table.Header)
			table.Rows = copied(table.Rows, func(row *[]string) { *row = orEmpty(*row) })
		})
		gate.Checks = copied(gate.Checks, func(check *gates.CheckResult) {
			check.Findings = copied(check.Findings, func(finding *gates.Finding) { finding.Related = orEmpty(finding.Related) })
		})
	})
}

func copied[T any](list []T, change func(*T)) []T {
	list = append([]T{}, list...)
	for n := range list {
		change(&list[n])
	}
	return list
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// EncodeJSON writes indented JSON that is safe to print on a terminal, and in a CI log, where "##[" counts anywhere in a line.
func EncodeJSON(w io.Writer, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	_, err = w.Write(append(printable(data), '\n'))
	return err
}

// printable escapes what encoding/json leaves raw and a terminal or a CI runner acts on. The value stays the same.
func printable(data []byte) []byte {
	safe := make([]byte, 0, len(data)+1)
	for at := 0; at < len(data); {
		if b := data[at]; b < 0x7f && b != '#' {
			safe = append(safe, b)
			at++
			continue
		}
		r, size := utf8.DecodeRune(data[at:])
		if steers(r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector) || r == '#' && data[at-1] == '#' {
			for _, unit := range utf16.AppendRune(nil, r) {
				safe = fmt.Appendf(safe, `\u%04x`, unit)
			}
		} else {
			safe = append(safe, data[at:at+size]...)
		}
		at += size
	}
	return safe
}
