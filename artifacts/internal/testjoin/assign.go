package testjoin

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/evidence"
	"github.com/tas-audit/tas-audit/artifacts/internal/testsource"
)

// Results is the tests of one result file.
type Results struct {
	File  string
	Tests []evidence.Test
}

// result is one result, and what was found out about it.
type result struct {
	*evidence.Test
	report string
	place  place
	// family holds the source tests that go by its place and name, and is nil when there are none.
	family   *family
	doubtful bool
	// claimed is true once a source test has it, and traced once a traced test does.
	claimed, traced bool
	// accounted is true of a suite's failure that another finding reports.
	accounted bool
}

func (r *result) at() artifacts.Position { return artifacts.Position{File: r.report, Line: r.Line} }

// block is the results that one suite of a report lists.
type block struct {
	report string
	number int
}

func (r *result) block() block { return block{r.report, r.Block} }

// assigner gives each result to its source test: by its place first, and then by its name.
type assigner struct {
	book *addressBook
	// everywhere is for results that do not say where they are.
	everywhere *scope
	// titled holds the files that have tests whose name is free text.
	titled *scope
	// homes holds, for a suite whose known results all come from one file, that file. It is nil for several files.
	homes map[block]*sourceFile
}

func newAssigner(files []*sourceFile) *assigner {
	titled := slices.DeleteFunc(slices.Clone(files), func(file *sourceFile) bool {
		return !slices.ContainsFunc(file.Tests, func(test testsource.Test) bool { return test.Titled })
	})
	return &assigner{book: newAddressBook(files), everywhere: &scope{files: files}, titled: &scope{files: titled}, homes: map[block]*sourceFile{}}
}

func (a *assigner) assign(results []*result) {
	var shared []*result
	for _, r := range results {
		a.find(r)
		switch {
		case r.family == nil:
		case len(r.family.members) == 1:
			a.noteHome(r, r.family.file)
			give(r.family.members[0], r)
		default:
			shared = append(shared, r)
		}
	}
	a.share(shared)
	if len(a.titled.files) > 0 {
		a.findShared(results)
	}
}

func (a *assigner) find(r *result) {
	if len(a.everywhere.files) == 0 || r.MadeUp {
		return
	}
	r.place = a.book.placeOf(r.Test)
	found := match{}
	if r.Method != "" && r.Method != r.Name {
		found = a.search(r, nameOf(nil, r.Method))
	}
	if found.family == nil {
		found = a.search(r, nameOf(r.Groups, r.Name))
	}
	// A suite that is named as a test holds its subtests.
	if found.family == nil && len(r.Suites) > len(r.Groups) {
		name := nameOf(r.Suites, r.Name)
		if holder := a.search(r, name); holder.end == name.own {
			found = holder
		}
	}
	r.family, r.doubtful = found.family, found.doubtful
}

func queryOf(r *result, name resultName, at place) *query {
	q := &query{name: name, place: at}
	if r.Suite != r.Name {
		q.suite = phraseOf(r.Suite)
	}
	return q
}

func (a *assigner) search(r *result, name resultName) (found match) {
	if r.place.scope != nil {
		found = queryOf(r, name, r.place).search(r.place.scope)
	}
	// A suite's name may be that of some file by chance.
	if found.family == nil && !r.place.inCode {
		found = queryOf(r, name, place{}).search(a.everywhere)
	}
	return found
}

// findShared is for the tests that run in another place than they are written, and have no other result: a Gherkin
// scenario under the class that runs it, or a test that a helper file gives to those that import it.
func (a *assigner) findShared(results []*result) {
	borrowing := map[*sourceTest]bool{}
	for _, r := range results {
		if r.claimed || !r.place.inCode || strings.HasSuffix(r.File, ".feature") {
			continue
		}
		found := queryOf(r, nameOf(nil, r.Name), place{}).search(a.titled)
		if found.family == nil || len(found.family.members) > 1 {
			continue
		}
		test := found.family.members[0]
		isScenario := test.file.Style == testsource.ByFeature
		if test.Titled && (isScenario || r.place.scope != nil) && (len(test.results) == 0 || borrowing[test]) {
			borrowing[test], r.doubtful = true, found.doubtful || !isScenario
			give(test, r)
		}
	}
}

func (a *assigner) noteHome(r *result, file *sourceFile) {
	home, isNoted := a.homes[r.block()]
	if isNoted && home != file {
		file = nil
	}
	a.homes[r.block()] = file
}

// give hands a result to a test, and to the Go tests above it.
func give(test *sourceTest, r *result) {
	r.claimed = true
	if r.doubtful && len(test.results) == 0 {
		test.doubt = "the result " + quoted(r) + " has its title, and may be that of another test"
	} else if !r.doubtful {
		test.doubt = ""
	}
	for ; test != nil; test = test.parent {
		test.results = append(test.results, r)
	}
}

func quoted(r *result) string { return "“" + strings.TrimSpace(r.Name) + "”" }

// mostSerious gives a failure, or else a pass, or else a skip.
func mostSerious(results []*result) *result {
	for _, outcome := range [...]artifacts.Outcome{artifacts.Failed, artifacts.Passed} {
		if n := slices.IndexFunc(results, func(r *result) bool { return r.Outcome == outcome }); n >= 0 {
			return results[n]
		}
	}
	return results[0]
}

func markTraced(results []*result) {
	for _, r := range results {
		r.traced = true
	}
}
