package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	"github.com/tas-audit/tas-audit/gates"
)

func writeJSON(out *bufio.Writer, audit *gates.Audit, _ Options) error {
	return EncodeJSON(out, struct {
		Schema    int                `json:"schema"`
		Gates     []gates.GateResult `json:"gates"`
		Inventory any                `json:"inventory,omitempty"`
	}{1, append([]gates.GateResult{}, audit.Gates...), audit.Inventory})
}

// EncodeJSON writes indented JSON that is safe to print in a CI log, where "##[" counts anywhere in a line.
func EncodeJSON(w io.Writer, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	_, err = w.Write(append(bytes.ReplaceAll(data, []byte("##"), []byte(`#\u0023`)), '\n'))
	return err
}
