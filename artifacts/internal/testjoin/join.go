// Package testjoin makes one test of a test case, its source and its results.
package testjoin

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/evidence"
	"github.com/tas-audit/tas-audit/artifacts/internal/facts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/testsource"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Source is the tests of one source file.
type Source struct {
	File  string
	Tests []testsource.Test
}

// Results is the tests of one result file.
type Results struct {
	File  string
	Tests []evidence.Test
}

type joiner struct {
	index    *define.Index
	language *outline.Language
	evidence *artifacts.Evidence
	ofCase   map[*artifacts.Item]*artifacts.Test
	// byName holds the tests that a result of some name belongs to.
	byName map[string][]named
	// automated holds the tests that only results know, by suite and name, so that repeats are one.
	automated map[[2]string]*artifacts.Test
}

// named is a test that goes by a name, or nil for one that cites nothing. home is the stem of its source file and its groups, when those are known.
type named struct {
	test *artifacts.Test
	home []string
}

// Join fills in the tests of the project's evidence.
func Join(project *artifacts.Project, index *define.Index, language *outline.Language, sources []Source, results []Results) {
	j := &joiner{index, language, project.Evidence, map[*artifacts.Item]*artifacts.Test{}, map[string][]named{}, map[[2]string]*artifacts.Test{}}
	j.addCases(project)
	for _, source := range sources {
		for n := range source.Tests {
			j.addSource(source.File, &source.Tests[n], len(results) == 0)
		}
	}
	for _, file := range results {
		for n := range file.Tests {
			j.addResult(file.File, &file.Tests[n])
		}
	}
	for _, test := range j.evidence.Tests {
		if test.Case != nil && (test.Case.Is(artifacts.ManualTest) || len(results) == 0) {
			j.takeReportedResult(test)
		}
	}
}

func (j *joiner) addCases(project *artifacts.Project) {
	for _, item := range project.Items {
		if item.Kind != artifacts.TC || item.Parked {
			continue
		}
		test := &artifacts.Test{Name: item.Name(), Case: item, At: item.At, Levels: item.Traits & levels}
		j.ofCase[item], j.evidence.Tests = test, append(j.evidence.Tests, test)
		for _, field := range item.Fields {
			if field.Role == artifacts.TestName {
				for _, name := range recordedNames(field.Value) {
					j.byName[words.NameKey(name)] = append(j.byName[words.NameKey(name)], named{test: test})
				}
			}
		}
	}
	for _, link := range project.Links {
		if test := j.ofCase[link.From]; test != nil && !link.To.Parked {
			test.Verifies = append(test.Verifies, link.To)
		}
	}
}

const levels = artifacts.UnitTest | artifacts.IntegrationTest | artifacts.OtherTest

// recordedNames takes the test's own name from each of `a.py::TestA::test_b`, `Suite.Method` and "a title".
func recordedNames(value string) (names []string) {
	parts := []string{value}
	if spans := strings.Split(value, "`"); len(spans) > 2 {
		parts = nil
		for n := 1; n < len(spans); n += 2 {
			parts = append(parts, spans[n])
		}
	}
	for _, part := range parts {
		names = append(names, nameForms(strings.Trim(part, " \"'"))...)
	}
	return names
}

// nameForms returns a name, and what is left of it without its parameters and its path or class.
func nameForms(name string) []string {
	forms := []string{name}
	if cut := strings.IndexAny(name, "[(#"); cut > 0 {
		name = strings.TrimSpace(name[:cut])
		forms = append(forms, name)
	}
	for _, separator := range [...]string{"::", " › ", " > ", "."} {
		if cut := strings.LastIndex(name, separator); cut >= 0 && (separator != "." || !strings.Contains(name, " ") && len(name)-cut > 5) {
			name = name[cut+len(separator):]
			forms = append(forms, name)
		}
	}
	return forms
}

// testsFor returns the tests that an automated test is: the test cases that it cites, or else one of its own.
func (j *joiner) testsFor(c *citations, own func() *artifacts.Test, level artifacts.Trait) (tests []*artifacts.Test) {
	for _, item := range c.cases {
		if test := j.ofCase[item]; test != nil {
			tests = append(tests, test)
		}
	}
	if len(tests) == 0 && len(c.targets)+len(c.undefined)+len(c.ambiguous) > 0 {
		test := own()
		test.Undefined, test.Ambiguous = appendNew(test.Undefined, c.undefined...), appendNew(test.Ambiguous, c.ambiguous...)
		tests = append(tests, test)
	}
	for _, test := range tests {
		test.Verifies, test.Levels = appendNew(test.Verifies, c.targets...), cmp.Or(test.Levels, level)
	}
	return tests
}

func (j *joiner) newTest(name string, at artifacts.Position) *artifacts.Test {
	test := &artifacts.Test{Name: name, At: at}
	j.evidence.Tests = append(j.evidence.Tests, test)
	return test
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

func (j *joiner) addSource(file string, source *testsource.Test, countUntagged bool) {
	var c citations
	texts := slices.Concat([]string{source.Name}, source.Tags, source.Groups)
	owner := sync.OnceValue(func() *artifacts.Item {
		return cmp.Or(j.featureIn(texts...), j.featureIn(source.Comment, path.Base(file), path.Dir(file)))
	})
	for _, text := range texts {
		j.citeName(&c, text, owner)
	}
	if j.language.Opens(source.Comment, words.Of(words.Unfilled)) == (words.Set{}) {
		j.citeComment(&c, source.Comment, owner)
	}
	key := words.NameKey(source.Name)
	for _, recorded := range j.byName[key] {
		if recorded.home == nil {
			c.cases = appendNew(c.cases, recorded.test.Case)
		}
	}
	home := append([]string{strings.TrimSuffix(path.Base(file), path.Ext(file)), path.Base(path.Dir(file))}, source.Groups...)
	if c.empty() {
		// Its result must not pass for that of a traced test of the same name.
		if j.byName[key] = append(j.byName[key], named{home: home}); countUntagged {
			j.evidence.Untagged++
		}
		return
	}
	at := artifacts.Position{File: file, Line: source.Line}
	for _, test := range j.testsFor(&c, func() *artifacts.Test { return j.newTest(source.Name, at) }, j.levelIn(append([]string{file}, source.Tags...)...)) {
		// Some runners write a test that is only a to-do as a pass.
		if source.Skipped {
			test.Outcome, test.ResultAt, test.Disabled = artifacts.Skipped, at, test.Case == nil
		}
		j.byName[key] = append(j.byName[key], named{test, home})
		if len(source.Groups) > 0 {
			full := words.NameKey(strings.Join(source.Groups, " ") + " " + source.Name)
			j.byName[full] = append(j.byName[full], named{test, home})
		}
	}
}

// known returns the test cases and source tests that a result belongs to by its name. Where several source files have
// a test of that name, the suite says which.
func (j *joiner) known(result *evidence.Test) (tests []*artifacts.Test) {
	if len(j.byName) == 0 {
		return nil
	}
	forms := append(nameForms(result.Name), result.Tags...)
	// A Go subtest's failure is its parent's.
	for name := result.Name; strings.Contains(name, "/"); {
		name = name[:strings.LastIndexByte(name, '/')]
		forms = append(forms, name)
	}
	for _, form := range forms {
		candidates := j.byName[words.NameKey(form)]
		best, scores := 0, make([]int, len(candidates))
		for n, candidate := range candidates {
			for _, part := range candidate.home {
				if len(candidates) > 1 && strings.Contains(words.NameKey(result.Suite+" "+result.Name), words.NameKey(part)) {
					scores[n]++
				}
			}
			best = max(best, scores[n])
		}
		for n, candidate := range candidates {
			if candidate.test != nil && (candidate.home == nil || scores[n] == best) {
				tests = appendNew(tests, candidate.test)
			}
		}
	}
	return tests
}

func (j *joiner) addResult(file string, result *evidence.Test) {
	at := artifacts.Position{File: file, Line: result.Line}
	tests := j.known(result)
	var c citations
	texts := slices.Concat([]string{result.Name}, result.Tags, []string{result.Suite})
	owner := func() *artifacts.Item { return cmp.Or(j.featureIn(texts...), j.featureIn(file)) }
	for _, text := range texts {
		j.citeName(&c, text, owner)
	}
	own := func() *artifacts.Test {
		key := [2]string{result.Suite, result.Name}
		if len(tests) > 0 {
			return tests[0]
		} else if j.automated[key] == nil {
			j.automated[key] = j.newTest(result.Name, at)
		}
		return j.automated[key]
	}
	if !c.empty() {
		tests = appendNew(tests, j.testsFor(&c, own, j.levelIn(texts[1:]...))...)
	}
	if len(tests) == 0 {
		if j.evidence.Untagged++; result.Outcome == artifacts.Failed {
			j.evidence.UntracedFailures = append(j.evidence.UntracedFailures, &artifacts.Test{Name: result.Name, At: at, ResultAt: at, Outcome: result.Outcome, Message: result.Message})
		}
	}
	for _, test := range tests {
		if result.Outcome > test.Outcome {
			test.Outcome, test.ResultAt, test.Message = result.Outcome, at, result.Message
		}
	}
}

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
