package testjoin

import (
	"slices"
	"strings"
	"time"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// longestRun is the most time between the shards or variants of one run. It allows for reports in different time zones.
const longestRun = 24 * time.Hour

// skippedSincePass gives a skipped result and the last pass of its row, where that is of an earlier run. Both may be nil.
func skippedSincePass(results []*result) (skipped, pass *result) {
	isDatedSkip := func(r *result) bool { return r.Outcome == artifacts.Skipped && r.Started != 0 }
	if !slices.ContainsFunc(results, isDatedSkip) {
		return nil, nil
	}
	lastPass := map[string]*result{}
	for _, r := range results {
		// A pass with no time may be of any run, so it counts as the last.
		if last := lastPass[r.row()]; r.Outcome == artifacts.Passed && (last == nil || r.Started == 0 || last.Started != 0 && r.Started > last.Started) {
			lastPass[r.row()] = r
		}
	}
	for _, r := range results {
		if last := lastPass[r.row()]; isDatedSkip(r) && last != nil && last.Started != 0 && r.Started-last.Started > int64(longestRun.Seconds()) {
			return r, last
		}
	}
	return nil, nil
}

// doubtReportedFailure is for a test case that passed in a result file, and that a test document records as failed.
func (j *joiner) doubtReportedFailure(test *artifacts.Test) {
	if test.Outcome != artifacts.Passed || test.SelfReported {
		return
	}
	for _, field := range test.Case.Fields {
		if field.Role == artifacts.Result && j.reported(field).outcome == artifacts.Failed && !describesError(field.Value) {
			test.Doubt = "it passed in " + test.ResultAt.File + ", but the test document records “" + words.Excerpt(field.Value) + "”"
			test.ResultAt, test.Contradicted = field.At, true
			return
		}
	}
}

// describesError is true of "Error 403 is shown", which is what a test expects.
func describesError(value string) bool {
	first, _, goesOn := strings.Cut(words.Fold(value), " ")
	return goesOn && words.Among(first, "error errors red lỗi")
}
