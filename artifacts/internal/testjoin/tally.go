package testjoin

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// verdict is the outcome of one automated test, and the result that shows it.
type verdict struct {
	outcome        artifacts.Outcome
	at             artifacts.Position
	message, doubt string
	contradicted   bool
}

func (v verdict) of(name string, at artifacts.Position) artifacts.TestCode {
	return artifacts.TestCode{Name: name, At: at, Outcome: v.outcome, Doubt: v.doubt}
}

// row is the same for the results of one row in several shards or variants, whose name may stand first in brackets.
func (r *result) row() string {
	name := strings.TrimSpace(r.Name)
	variant, rest, _ := strings.Cut(name, "] ")
	if strings.HasPrefix(variant, "[") && rest != "" && !strings.ContainsAny(variant, "0123456789") {
		return rest
	}
	return name
}

// judge sums the results of one automated test. A failure wins. A pass wins over a skip of the same row.
func judge(results []*result) verdict {
	if len(results) == 0 {
		return verdict{}
	}
	deciding := mostSerious(results)
	found := verdict{outcome: deciding.Outcome, at: deciding.at(), message: deciding.Message}
	if found.outcome != artifacts.Passed {
		return found
	}
	if skipped := neverPassed(results); skipped != nil {
		found.at, found.doubt = skipped.at(), "its row "+quoted(skipped)+" was skipped, and its other rows passed"
	} else if skipped, pass := skippedSincePass(results); skipped != nil {
		found.at, found.doubt, found.contradicted = skipped.at(), "its last pass is in an older run, "+pass.report+", and since then it was skipped", true
	}
	return found
}

// neverPassed gives a skipped result whose row passed nowhere, or nil.
func neverPassed(results []*result) *result {
	var passed map[string]bool
	for _, r := range results {
		if r.Outcome != artifacts.Skipped {
			continue
		}
		if passed == nil {
			passed = map[string]bool{}
			for _, other := range results {
				passed[other.row()] = passed[other.row()] || other.Outcome == artifacts.Passed
			}
		}
		if !passed[r.row()] {
			return r
		}
	}
	return nil
}

// seriousness orders the verdicts of the automated tests of one test case.
func (v verdict) seriousness() int {
	switch {
	case v.outcome == artifacts.Failed:
		return 5
	case v.outcome == artifacts.Skipped:
		return 4
	case v.outcome == artifacts.NoResult:
		return 3
	case v.doubt != "":
		return 2
	}
	return 1
}

// tally gathers the automated tests that make up one test.
type tally struct {
	// worst is the most serious verdict of those that have a result, and unrun the first that has none.
	worst verdict
	unrun *sourceTest
	// named is true when a result with no known source cites the test, and hasBody when some source does something.
	named, hasBody bool
}

func (t *tally) add(v verdict) {
	if t.worst.outcome == artifacts.NoResult || v.seriousness() > t.worst.seriousness() {
		t.worst = v
	}
}

func (t *tally) writeTo(test *artifacts.Test) {
	test.Empty = !t.hasBody && !t.named && (test.Case == nil || !test.Case.Is(artifacts.ManualTest))
	// A result that cites a test case is taken for that of its source, whatever their names.
	if t.unrun != nil && !t.named && t.worst.outcome <= artifacts.Passed {
		test.ResultAt = t.unrun.at()
		return
	}
	test.Outcome, test.ResultAt, test.Message, test.Doubt = t.worst.outcome, t.worst.at, t.worst.message, t.worst.doubt
	test.Contradicted = t.worst.contradicted
}
