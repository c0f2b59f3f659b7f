package testjoin

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var outcomes = words.Of(words.Passed, words.Failed, words.Skipped)

// mentionsFailure is true of "passed on iOS, failed on Android", and false of "passed, 0 failed".
func (j *joiner) mentionsFailure(text string) bool {
	negated := false
	for match := range j.language.Scan(text, words.Of(words.Failed, words.Negation)) {
		if match.Concepts.Has(words.Failed) && !negated && strings.HasPrefix(strings.ToLower(text[match.Start:]), "fail") {
			return true
		}
		negated = match.Concepts.Has(words.Negation) || text[match.Start:match.End] == "0"
	}
	return false
}

// takeReportedResult believes the test document, unless a result file has the test.
func (j *joiner) takeReportedResult(test *artifacts.Test) {
	for _, field := range test.Case.Fields {
		if field.Role != artifacts.Result || test.Outcome != artifacts.NoResult && !test.SelfReported {
			continue
		}
		outcome := artifacts.NoResult
		switch said := j.language.Opens(field.Value, outcomes); {
		case said.Has(words.Failed) || j.mentionsFailure(field.Value) || strings.ContainsAny(field.Value, "❌✗"):
			outcome = artifacts.Failed
		case said.Has(words.Skipped):
			outcome = artifacts.Skipped
		case said.Has(words.Passed) || strings.ContainsAny(field.Value, "✅✓✔") && !words.HasWord(field.Value):
			outcome = artifacts.Passed
		}
		if outcome > test.Outcome {
			test.Outcome, test.ResultAt, test.SelfReported = outcome, field.At, true
		}
	}
}
