package rules

import (
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// OrBaseline lets an item that is marked origin: baseline do without the link, and counts those that do.
func (l Linked) OrBaseline() Rule {
	l.excused |= artifacts.Baseline
	return asking(l.routes(), func(s *Scope) Outcome {
		outcome, excused := l.Apply(s), 0
		for _, item := range s.items(l.kind) {
			if item.Is(artifacts.Baseline) && l.surestLink(s, item) == nil {
				excused++
			}
		}
		if excused > 0 {
			outcome.Note = strings.TrimPrefix(fmt.Sprintf("%s, %d baseline", outcome.Note, excused), ", ")
		}
		return outcome
	})
}
