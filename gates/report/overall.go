package report

import (
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

// overall sums up every gate in one status and one line. Unlike Audit.Status, which is for the exit code,
// it tells a pass from a warning and from an audit that examined nothing.
func overall(audit *gates.Audit) (gates.Status, string) {
	switch len(audit.Gates) {
	case 0:
		return gates.Skip, "SKIPPED (" + nothingAudited + ")"
	case 1:
		return audit.Gates[0].Status, headline(audit.Gates[0])
	}
	count := map[gates.Status]int{}
	for _, gate := range audit.Gates {
		count[gate.Status]++
	}
	var worst gates.Status
	var word string
	var parts []string
	for _, outcome := range []struct {
		status     gates.Status
		word, verb string
	}{
		{gates.Error, "ERROR", "could not run"}, {gates.Fail, "FAIL", "failed"}, {gates.Warn, "WARN", "warned"},
		{gates.Pass, "PASS", "passed"}, {gates.Skip, "SKIPPED", "skipped"},
	} {
		switch n := count[outcome.status]; {
		case n == 0:
		case worst == "":
			worst, word = outcome.status, outcome.word
			parts = append(parts, phrase.Count(n, "gate")+" "+outcome.verb)
		default:
			parts = append(parts, fmt.Sprintf("%d %s", n, outcome.verb))
		}
	}
	return worst, word + " (" + strings.Join(parts, ", ") + ")"
}
