package testjoin

import (
	"iter"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// suiteCase is a case of a report that stands for a suite: "door" beside "door > locks", or TestDoor beside TestDoor/TestLocks.
type suiteCase struct{ report, suite, name string }

// enclosing yields the cases that would hold a result, and whether each is a Go parent.
func (r *result) enclosing() iter.Seq2[suiteCase, bool] {
	return func(yield func(suiteCase, bool) bool) {
		for i := range len(r.Name) {
			if r.Name[i] == '/' && !yield(suiteCase{r.report, r.Suite, r.Name[:i]}, true) {
				return
			}
		}
		// Vitest names a suite by its own title, without those around it.
		groups := strings.Split(r.Name, " > ")
		for n, group := range groups[:len(groups)-1] {
			if !yield(suiteCase{r.report, r.Suite, group}, false) || !yield(suiteCase{r.report, r.Suite, strings.Join(groups[:n+1], " > ")}, false) {
				return
			}
		}
	}
}

// failuresAround finds the untraced failures that are those of a suite's set-up or teardown around a traced test.
func failuresAround(results []*result) (faults []artifacts.Problem) {
	failed := map[suiteCase]*result{}
	for _, r := range results {
		if r.Outcome == artifacts.Failed && !r.traced && !r.MadeUp {
			failed[suiteCase{r.report, r.Suite, r.Name}] = r
		}
	}
	if len(failed) == 0 {
		return nil
	}
	for _, r := range results {
		for outer, isGo := range r.enclosing() {
			// A Go parent fails with any subtest, so then its failure says nothing more.
			if isGo && r.Outcome == artifacts.Failed && failed[outer] != nil {
				failed[outer].accounted = true
				delete(failed, outer)
			}
		}
	}
	for _, r := range results {
		for outer := range r.enclosing() {
			suite := failed[outer]
			if suite == nil || !r.traced {
				continue
			}
			observed := "the set-up or teardown of " + quoted(suite) + " failed around the traced test " + quoted(r)
			if suite.Message != "" {
				observed += ": " + suite.Message
			}
			faults = append(faults, artifacts.Problem{At: suite.at(), Observed: observed, Fix: "fix the cause and run the tests again"})
			suite.accounted = true
			delete(failed, outer)
		}
	}
	return faults
}
