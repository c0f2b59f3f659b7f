package testjoin

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/wholevalue"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var notPassed = words.Of(words.Failed, words.Skipped)

// takeReportedResult believes the test document, unless a result file has the test.
func (j *joiner) takeReportedResult(test *artifacts.Test) {
	if test.Outcome != artifacts.NoResult {
		return
	}
	var sum tally
	for _, field := range test.Case.Fields {
		if field.Role != artifacts.Result {
			continue
		}
		if said := j.reported(field); said.outcome != artifacts.NoResult {
			sum.add(said)
		}
	}
	if said := sum.worst; said.outcome != artifacts.NoResult {
		test.Outcome, test.ResultAt, test.Message, test.Doubt, test.SelfReported = said.outcome, said.at, said.message, said.doubt, true
	}
}

// reported reads the result that a document gives.
func (j *joiner) reported(field artifacts.Field) verdict {
	said := verdict{at: field.At}
	claim, opening := wholevalue.Read(j.language.Vocabulary, field.Value, words.Passed, notPassed), j.language.Opens(field.Value, notPassed)
	switch {
	case claim == wholevalue.Holds:
		said.outcome = artifacts.Passed
	case claim == wholevalue.Unclear:
		said.outcome, said.doubt = artifacts.Passed, "its result says more than that it passed: “"+words.Excerpt(field.Value)+"”"
	case opening.Has(words.Skipped):
		said.outcome = artifacts.Skipped
	case claim == wholevalue.Denied:
		said.outcome, said.message = artifacts.Failed, words.Excerpt(field.Value)
	case opening.Has(words.Failed) || strings.ContainsAny(field.Value, "❌✗✘"):
		said.outcome = artifacts.Failed
	}
	return said
}
