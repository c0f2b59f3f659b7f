package facts

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
)

var outlineParameter = reading.Stated("outline-parameter", "A name in angle brackets is no prompt where the record has a table of examples with that column.")

// withoutParameters puts a plain word in the place of each parameter of a scenario outline.
func (r *record) withoutParameters(text string) string {
	if !strings.Contains(text, "<") || !outlineParameter.On() {
		return text
	}
	wasRow := false
	for line := range strings.Lines(r.whole()) {
		isRow := strings.HasPrefix(strings.TrimSpace(line), "|")
		if isRow && !wasRow {
			for column := range strings.SplitSeq(line, "|") {
				text = strings.ReplaceAll(text, "<"+strings.Trim(column, " `")+">", "value")
			}
		}
		wasRow = isRow
	}
	return text
}
