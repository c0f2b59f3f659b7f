package facts

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	resultAfterID  = reading.Stated("result-after-id", "In a list of results, the word after a test case's ID or title is its result: “TC-1: Passed”.")
	lastRun        = reading.Stated("last-run", "Where a test case has a field for each run, such as “Round 2” or a date, the last one that is filled is its result.")
	resultByTarget = reading.Stated("result-by-target", "A test case's “Pass” or “Fail” under a label that we do not know, such as a browser, is a result too.")
)

var (
	outcomeWords  = words.Of(words.Passed, words.Failed, words.Skipped)
	runLabelWords = words.Of(words.Run, words.Result, words.Status, words.Reference)
	// runNumber matches the labels whose numbers give their order: those with one number, or with a date that starts with its year.
	runNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\D*(\d{4})-(\d\d)-(\d\d)\D*$|^\D*(\d{1,8})\D*$`) })
)

func (r *record) readResults() {
	var runs []outline.Node
	for node := range r.nodes() {
		label := node.Meaning()
		switch {
		case node == r.first && r.DefinitionAt(node) == nil && r.outcomeInLine(node.Value()) != "" && resultAfterID.On():
			r.add(fieldAt(artifacts.Result, node, r.outcomeInLine(node.Value()), resultAfterID))
		case node == r.first || !node.HasLabel() || label.Has(words.TestName):
		case r.namesRun(node.Label()) && lastRun.On():
			runs = append(runs, node)
		case label.Rest <= 1 && label.Has(words.Result) || label.Is(words.Status):
			r.add(fieldAt(artifacts.Result, node, node.Content(), labelledField))
		case label.Empty() && r.saysPassOrFail(node.Value()) && resultByTarget.On():
			r.add(fieldAt(artifacts.Result, node, node.Value(), resultByTarget))
		}
	}
	// Under "Build 2" or "Run 1" there may be other things than results.
	if !slices.ContainsFunc(runs, r.holdsOutcome) {
		return
	}
	if first, last := orderOf(runs[0]), orderOf(runs[len(runs)-1]); last > 0 && first > last {
		slices.Reverse(runs)
	}
	for _, run := range slices.Backward(runs) {
		if r.holdsOutcome(run) || words.HasWord(run.Content()) && r.Language.State(run.Content()) != artifacts.NotApplicable {
			r.add(fieldAt(artifacts.Result, run, run.Content(), lastRun))
			return
		}
	}
}

// namesRun is true of "Round 2", "Retest", "Result (build 41)", "v1.2" and a date, and false of "Run date" and "Run by".
func (r *record) namesRun(label string) bool {
	meaning := r.Language.Mean(label, runLabelWords.With(words.Of(words.Date)))
	isNumbered := strings.ContainsAny(label, "0123456789")
	isAboutRun := meaning.Has(words.Date) && !isNumbered || strings.HasSuffix(strings.ToLower(label), " by")
	otherWords := 0
	for match := range r.Language.Scan(label, runLabelWords) {
		if match.Concepts.Empty() && !strings.ContainsAny(label[match.Start:match.End], "0123456789") {
			otherWords++
		}
	}
	return otherWords == 0 && !isAboutRun && (isNumbered || meaning.Has(words.Run))
}

func (r *record) holdsOutcome(node outline.Node) bool {
	return !r.Language.First(node.Content(), outcomeWords).Concepts.Empty() || strings.ContainsAny(node.Content(), "✅✓✔❌✗✘")
}

// saysPassOrFail leaves out the words that may be test data, such as "OK", "red" and "error".
func (r *record) saysPassOrFail(value string) bool {
	match := r.Language.Opening(value, outcomeWords)
	return words.Among(strings.ToLower(value[match.Start:match.End]), "pass passed fail failed") && words.Count(value, 2) == 1
}

// outcomeInLine finds the result in "Passed, 9 June" and "Book a berth: Passed", and none in "Failed logins are counted".
func (r *record) outcomeInLine(line string) string {
	for line != "" {
		if r.saysPassOrFail(line[:strings.IndexAny(line+".", ".,;:(—–")]) {
			return strings.TrimSpace(line)
		}
		next := strings.IndexAny(line, ":—–")
		if next < 0 {
			break
		}
		line = strings.TrimLeft(line[next:], ":—–")
	}
	return ""
}

// orderOf gives the number in a run's label, or 0.
func orderOf(run outline.Node) int {
	parts := runNumber().FindStringSubmatch(run.Label())
	if parts == nil {
		return 0
	}
	number, _ := strconv.Atoi(strings.Join(parts[1:], "")) // The pattern allows only digits.
	return number
}
