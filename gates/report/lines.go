package report

import (
	"bufio"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/gates"
)

var lineSeverities = [...]string{
	couldNotRun: "error", blocking: "error", warning: "warning", notAudited: "note", toJudge: "note", waived: "note",
}

// writeLines writes each entry as a compiler would, for problem matchers and quickfix lists.
func writeLines(out *bufio.Writer, audit *gates.Audit, options Options) error {
	sources := sourceLines{audit: audit, byFile: map[string][]string{}}
	for _, e := range entries(audit) {
		file, line := anchor(options.Prefix, e.File, e.Line)
		fmt.Fprintln(out, Plain(fmt.Sprintf("%s:%d:%d: %s: %s [%s]", file, line, sources.column(e.Finding), lineSeverities[e.weight], e.message(), e.check.ID)))
	}
	return nil
}

// sourceLines splits each file once.
type sourceLines struct {
	audit  *gates.Audit
	byFile map[string][]string
}

// column is that of the finding's item, in characters, or 1 when its line does not name it.
func (s sourceLines) column(finding gates.Finding) int {
	if s.audit.Source != nil && s.byFile[finding.File] == nil {
		s.byFile[finding.File] = strings.Split(s.audit.Source(finding.File), "\n")
	}
	lines := s.byFile[finding.File]
	if finding.Line < 1 || finding.Line > len(lines) {
		return 1
	}
	// Feature-002/AC-1 is written as AC-1.
	before, _, found := strings.Cut(lines[finding.Line-1], path.Base(finding.Item))
	if !found {
		return 1
	}
	return utf8.RuneCountInString(before) + 1
}
