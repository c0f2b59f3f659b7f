package decode

import (
	"encoding/csv"
	"strings"
)

// CSV reads a table whose separator is the one that its header uses most. Where the comma is the decimal mark,
// spreadsheets save with semicolons. Lines above the header may be blank or start with #.
func CSV(text string) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.TrimLeadingSpace = true
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#") {
			continue
		}
		if strings.Count(line, ";") > strings.Count(line, ",") {
			reader.Comma = ';'
		}
		break
	}
	return reader
}
