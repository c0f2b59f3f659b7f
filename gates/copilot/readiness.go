package copilot

import (
	"cmp"
	"slices"
	"strings"

	mcs "github.com/tas-audit/tas-audit/artifacts/copilot"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

// FlightCheck's verdicts, and one for files that are no agent or have an unknown layout.
const (
	ready             = "READY"
	readyWithWarnings = "READY_WITH_WARNINGS"
	notReady          = "NOT_READY"
	notAssessed       = "NOT_ASSESSED"
)

// standing is a check's result in FlightCheck's terms, which --strict does not change.
type standing struct {
	ID       string   `json:"id"`
	Priority string   `json:"priority"`
	Status   string   `json:"status"`
	Roles    []string `json:"roles"`
	rank     priority
}

func standingOf(c check, result gates.CheckResult, failed bool) standing {
	status := "Warning"
	switch {
	case failed:
		status = "Failed"
	case result.Status == gates.Pass:
		status = "Passed"
	case result.Status == gates.Skip:
		status = "Skipped"
	case result.Status == gates.Manual:
		status = "Manual"
	}
	return standing{ID: c.ID, Priority: c.priority.String(), Status: status, Roles: c.roles, rank: c.priority}
}

func (s standing) isCheckpoint() bool { return s.rank != noPriority }

// verdict returns the readiness and the report's last line. The warnings of coverage checks do not lower readiness.
func verdict(standings []standing, agent *mcs.Agent) (readiness, line string) {
	standings = slices.Clone(standings)
	slices.SortStableFunc(standings, func(a, b standing) int { return cmp.Compare(a.rank, b.rank) })
	var failed, warned, gaps []string
	manual := 0
	for _, s := range standings {
		switch {
		case s.Status == "Failed":
			failed = append(failed, s.ID)
		case s.Status == "Warning" && s.isCheckpoint():
			warned = append(warned, s.ID)
		case s.Status == "Warning":
			gaps = append(gaps, s.ID)
		case s.Status == "Manual":
			manual++
		}
	}
	scope := "local files only"
	switch {
	case len(failed) > 0:
		readiness = notReady
	case agent.Layout == mcs.UnknownLayout:
		readiness, scope = notAssessed, unknownLayout
	case agent.Loose:
		readiness, scope = notAssessed, "no agent folder"
	case len(warned) > 0:
		readiness = readyWithWarnings
	default:
		readiness = ready
	}
	parts := []string{readiness + " (" + scope + ")"}
	for _, group := range []struct {
		label string
		ids   []string
	}{{"failed: ", failed}, {"warnings: ", warned}, {"also see: ", gaps}} {
		if len(group.ids) > 0 {
			parts = append(parts, group.label+listOf(group.ids))
		}
	}
	if manual > 0 {
		parts = append(parts, phrase.Count(manual, "check")+" to judge")
	}
	return readiness, strings.Join(parts, "; ")
}
