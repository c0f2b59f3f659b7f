package skillcoverage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/skillruns"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

// setFigure gives 0% only when every constraint could be looked for in every run that counts.
func (m *measurement) setFigure() {
	unseen := m.blindSpots()
	switch {
	case !m.anyComplete():
		m.Withheld = "no run is complete; record the runs again"
	case m.counted() == 0:
		m.Withheld = "no complete run loads the skill; add one that does, or a loaded matcher"
	case m.Covered == 0 && unseen != "":
		m.Withheld = unseen
	default:
		// Rounded down, so that a figure below the minimum never reads as equal to it.
		m.Percent = new(float64(1000*m.Covered/m.Total) / 10)
	}
}

func (m *measurement) notes() []string {
	notes := []string{"Coverage says which constraints were exercised, not whether a task succeeded."}
	switch unseen := m.blindSpots(); {
	case m.Withheld != "":
		notes = append(notes, "There is no coverage figure: "+m.Withheld+".")
	case unseen != "" && m.Covered < m.Total:
		notes = append(notes, "The true figure may be higher: "+unseen+".")
	}
	return notes
}

// blindSpots says what the matchers could not look at, or is empty.
func (m *measurement) blindSpots() string {
	var reasons []string
	unmatchable := 0
	for _, constraint := range m.Constraints {
		if constraint.Verdict == noMatcher || constraint.Verdict == staleQuote {
			unmatchable++
		}
	}
	if unmatchable > 0 {
		reasons = append(reasons, fmt.Sprintf("no matcher, or a stale quote, in %d of %s", unmatchable, phrase.Count(m.Total, "constraint")))
	}
	if runs := m.runsWithoutCalls(); len(runs) > 0 && slices.ContainsFunc(m.input.Constraints.List, looksAtCalls) {
		reasons = append(reasons, "no tool calls in "+phrase.List(runs, 3)+" (commands inside messages need an agent matcher)")
	}
	return strings.Join(reasons, "; ")
}

func (i *inventory) anyComplete() bool {
	return slices.ContainsFunc(i.Runs, func(run runSummary) bool { return run.Complete })
}

func (i *inventory) runsWithoutCalls() (names []string) {
	for _, run := range i.Runs {
		if run.Counted && len(run.ToolCalls) == 0 {
			names = append(names, run.Run)
		}
	}
	return names
}

func looksAtCalls(constraint skillruns.Constraint) bool {
	return slices.ContainsFunc(slices.Concat(constraint.When, constraint.Kept, constraint.Broken), func(matcher skillruns.Matcher) bool {
		return matcher.User == nil && matcher.Agent == nil
	})
}
