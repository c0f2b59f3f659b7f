// Package testjoin makes one test of a test case, its source and its results.
//
// A result finds its source by its place (places.go), and then by its name (titles.go, match.go). namesakes.go,
// unclaimed.go and strays.go settle what that leaves open, and tally.go sums the results of a test.
package testjoin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/facts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

type joiner struct {
	index    *define.Index
	language *outline.Language
	evidence *artifacts.Evidence
	assigner *assigner
	ofCase   map[*artifacts.Item]*artifacts.Test
	tallies  map[*artifacts.Test]*tally
	recorded map[recordedKey][]*artifacts.Item
	// fileOwners holds the Feature that each source file is about.
	fileOwners map[*sourceFile]owner
}

// Join fills in the tests of the project's evidence.
func Join(project *artifacts.Project, index *define.Index, language *outline.Language, sources []Source, reports []Results) {
	files, results := newSourceFiles(sources), newResults(reports)
	j := &joiner{
		index: index, language: language, evidence: project.Evidence, assigner: newAssigner(files),
		ofCase: map[*artifacts.Item]*artifacts.Test{}, tallies: map[*artifacts.Test]*tally{},
		recorded: map[recordedKey][]*artifacts.Item{}, fileOwners: map[*sourceFile]owner{},
	}
	j.addCases(project)
	for _, file := range files {
		for _, test := range file.tests {
			j.citeSource(test)
		}
	}
	j.assigner.assign(results)
	sourceless := j.sortUnclaimed(results)
	for _, file := range files {
		for _, test := range file.tests {
			j.addSource(test)
			if len(reports) == 0 && !test.isTraced() {
				j.evidence.Untagged++
			}
		}
	}
	for _, rows := range sourceless {
		j.addRows(rows, nil)
	}
	j.addUntraced(results)
	for _, test := range j.evidence.Tests {
		if sum := j.tallies[test]; sum != nil {
			sum.writeTo(test)
		}
		if test.Case != nil && (test.Case.Is(artifacts.ManualTest) || len(reports) == 0) {
			j.takeReportedResult(test)
		}
		if test.Case != nil {
			j.doubtReportedFailure(test)
		}
	}
}

func newResults(reports []Results) (all []*result) {
	for _, report := range reports {
		results := make([]result, len(report.Tests))
		for n := range results {
			results[n] = result{Test: &report.Tests[n], report: report.File}
			all = append(all, &results[n])
		}
	}
	return all
}

const levels = artifacts.UnitTest | artifacts.IntegrationTest | artifacts.OtherTest

func (j *joiner) addCases(project *artifacts.Project) {
	for _, item := range project.Items {
		if item.Kind != artifacts.TC || item.Parked {
			continue
		}
		test := &artifacts.Test{Name: item.Name(), Case: item, At: item.At, Levels: item.Traits & levels}
		j.ofCase[item], j.evidence.Tests = test, append(j.evidence.Tests, test)
		j.recordNames(item)
	}
	for _, link := range project.Links {
		if test := j.ofCase[link.From]; test != nil && !link.To.Parked {
			test.Verifies = append(test.Verifies, link.To)
		}
	}
}

// addSource adds a source test, and each of its rows that cites something more.
func (j *joiner) addSource(source *sourceTest) {
	var citing rowGroups
	unseen := source.rowCites
	for _, r := range source.results {
		if r.family != nil && len(r.family.members) == 1 && r.family.members[0] != source && r.family.members[0].parent != nil {
			continue // A subtest answers for what it cites.
		}
		if more := j.citeResult(r, source).without(&source.cites); !more.empty() {
			citing.add(r, "", more)
			unseen = unseen.without(&more)
		}
	}
	cites := source.cites
	if rowsCite := len(unseen.items()) < len(source.rowCites.items()); !rowsCite {
		cites.merge(unseen)
		unseen = citations{}
	}
	found := judge(source.results)
	found.doubt = cmp.Or(source.doubt, found.doubt)
	if j.addCode(source, source.Name, &cites, found) {
		markTraced(source.results)
	}
	for _, row := range citing.all {
		// What a row cites beside a test case of its source belongs to that test case.
		row.cites.cases = appendNew(row.cites.cases, source.cites.cases...)
		j.addRows(row, source)
	}
	j.addCode(source, source.Name+", a row of it", &unseen, verdict{})
}

func (t *sourceTest) at() artifacts.Position {
	return artifacts.Position{File: t.file.Path, Line: t.Line}
}

// addCode adds a source test or a row of one, and reports whether it is traced.
func (j *joiner) addCode(source *sourceTest, name string, cites *citations, found verdict) bool {
	if cites.empty() {
		return false
	}
	// Some runners write a test that is only a to-do as a pass.
	if source.Skipped && found.outcome < artifacts.Skipped {
		found = verdict{outcome: artifacts.Skipped, at: source.at()}
	}
	level := j.levelIn(slices.Concat([]string{source.file.Path, buildConstraint(source.file.Header)}, source.Tags)...)
	tests := j.testsFor(cites, found.of(name, source.at()), level)
	for _, test := range tests {
		sum := j.tallies[test]
		sum.hasBody = sum.hasBody || !source.Empty
		test.Disabled = source.Skipped && test.Case == nil
		if found.outcome == artifacts.NoResult {
			sum.unrun = cmp.Or(sum.unrun, source)
		} else {
			sum.add(found)
		}
	}
	return len(tests) > 0
}

// buildConstraint gives the //go:build line of a Go file's header, which often says what kind its tests are.
func buildConstraint(header string) string {
	_, rest, _ := strings.Cut(header, "//go:build ")
	line, _, _ := strings.Cut(rest, "\n")
	if strings.Contains(line, "!") {
		return ""
	}
	return line
}

// addRows adds results that cite something themselves. source is nil when theirs is not known.
func (j *joiner) addRows(row *rows, source *sourceTest) {
	first, found := row.results[0], judge(row.results)
	if source != nil {
		if j.addCode(source, strings.TrimSpace(first.Name), &row.cites, found) {
			markTraced(row.results)
		}
		return
	}
	level := j.levelIn(append([]string{first.Suite, first.File}, first.Tags...)...)
	for _, test := range j.testsFor(&row.cites, found.of(strings.TrimSpace(first.Name), first.at()), level) {
		j.tallies[test].named = true
		j.tallies[test].add(found)
		markTraced(row.results)
	}
}

// testsFor returns the tests that an automated test is: the test cases that it cites, or else one of its own.
func (j *joiner) testsFor(c *citations, code artifacts.TestCode, level artifacts.Trait) (tests []*artifacts.Test) {
	for _, item := range c.cases {
		if test := j.ofCase[item]; test != nil {
			tests = append(tests, test)
		}
	}
	if len(tests) == 0 && len(c.targets)+len(c.undefined)+len(c.ambiguous) > 0 {
		tests = []*artifacts.Test{{Name: code.Name, At: code.At, Undefined: c.undefined, Ambiguous: c.ambiguous}}
		j.evidence.Tests = append(j.evidence.Tests, tests[0])
	}
	for _, test := range tests {
		test.Verifies, test.Levels, test.Code = appendNew(test.Verifies, c.targets...), cmp.Or(test.Levels, level), append(test.Code, code)
		if j.tallies[test] == nil {
			j.tallies[test] = &tally{}
		}
	}
	return tests
}

func (j *joiner) addUntraced(results []*result) {
	j.evidence.Faults = append(j.evidence.Faults, failuresAround(results)...)
	for _, r := range results {
		if r.traced || r.MadeUp || r.accounted {
			continue
		}
		j.evidence.Untagged++
		if r.Outcome == artifacts.Failed {
			failure := &artifacts.Test{Name: strings.TrimSpace(r.Name), At: r.at(), ResultAt: r.at(), Outcome: r.Outcome, Message: r.Message}
			j.evidence.UntracedFailures = append(j.evidence.UntracedFailures, failure)
		}
	}
}

// levelIn reads a test's kind from its tags, suite or folder.
func (j *joiner) levelIn(texts ...string) artifacts.Trait {
	var spaced []string
	for _, text := range texts {
		for start, end := range words.Parts(text) {
			spaced = append(spaced, text[start:end])
		}
	}
	joined := strings.ReplaceAll(strings.Join(spaced, " "), "e 2 e", "e2e")
	return facts.Levels(j.language.Mean(joined, words.Of(words.Unit, words.Integration)).Set)
}
