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
	// homes holds, for a suite whose known results all come from one file, that file. It is nil for several files.
	homes map[block]*sourceFile
}

func newAssigner(files []*sourceFile) *assigner {
	return &assigner{book: newAddressBook(files), everywhere: &scope{files: files}, homes: map[block]*sourceFile{}}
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
}

func (a *assigner) find(r *result) {
	if len(a.everywhere.files) == 0 || r.MadeUp {
		return
	}
	r.place = a.book.placeOf(r.Test)
	names := []string{r.Name}
	if r.Method != "" && r.Method != r.Name {
		names = []string{r.Method, r.Name}
	}
	for _, name := range names {
		q := query{name: nameOf(r.Groups, name), place: r.place}
		if r.Suite != r.Name {
			q.suite = phraseOf(r.Suite)
		}
		var found match
		if r.place.scope != nil {
			found = q.search(r.place.scope)
		}
		// A suite's name may be that of some file by chance.
		if found.family == nil && !r.place.inCode {
			q.place = place{}
			found = q.search(a.everywhere)
		}
		if found.family != nil {
			r.family, r.doubtful = found.family, found.doubtful
			return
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

// share settles the results that several source tests go by.
func (a *assigner) share(results []*result) {
	type sameResult struct {
		block
		family *family
		name   string
	}
	repeats := map[sameResult]int{}
	for _, r := range results {
		repeats[sameResult{r.block(), r.family, r.Name}]++
	}
	var open []*family
	for _, r := range results {
		var owners []*sourceTest
		// If its neighbours' file ran and this is the only such result, it is that file's.
		if repeats[sameResult{r.block(), r.family, r.Name}] == 1 {
			owners = r.family.in(a.homes[r.block()])
		}
		if len(owners) != 1 {
			owners = narrow(r.family.members, r)
		}
		if len(owners) == 1 {
			give(owners[0], r)
			continue
		}
		if len(r.family.results) == 0 {
			open = append(open, r.family)
		}
		r.claimed, r.family.results = true, append(r.family.results, r)
	}
	for _, f := range open {
		f.shareByCount()
	}
}

// narrow tells a few namesakes apart by the exact spelling of their titles, and then by the folders in the report's path.
func narrow(tests []*sourceTest, r *result) []*sourceTest {
	const few = 16
	if len(tests) > few {
		return tests
	}
	tests = keep(tests, func(test *sourceTest) bool { return strings.Contains(r.Name, test.Name) })
	folders := map[string]int{}
	for _, test := range tests {
		for _, folder := range slices.Compact(slices.Sorted(slices.Values(test.folders()))) {
			folders[folder]++
		}
	}
	inReport := strings.FieldsFunc(strings.ToLower(r.report), func(c rune) bool { return strings.ContainsRune("/._-", c) })
	return keep(tests, func(test *sourceTest) bool {
		return slices.ContainsFunc(test.folders(), func(folder string) bool {
			return folders[folder] == 1 && !strings.HasPrefix(folder, "test") && slices.Contains(inReport, folder)
		})
	})
}

func (t *sourceTest) folders() []string {
	parts := strings.Split(strings.ToLower(t.file.Path), "/")
	return parts[:len(parts)-1]
}

// keep gives the tests that pass a filter, or all of them if none does.
func keep(tests []*sourceTest, filter func(*sourceTest) bool) []*sourceTest {
	kept := slices.DeleteFunc(slices.Clone(tests), func(test *sourceTest) bool { return !filter(test) })
	if len(kept) == 0 {
		return tests
	}
	return kept
}

// shareByCount gives the results to all namesakes that have none of their own. They are sure to have passed only if one
// report has a pass for each of them.
func (f *family) shareByCount() {
	waiting := keep(f.members, func(test *sourceTest) bool { return len(test.results) == 0 && !test.Skipped })
	exact := map[*sourceFile]bool{}
	for _, file := range f.exact {
		exact[file] = true
	}
	passes, listed := f.mostRepeats()
	if atAddress := keep(waiting, func(test *sourceTest) bool { return exact[test.file] }); listed <= len(atAddress) {
		waiting = atAddress
	}
	deciding := mostSerious(f.results)
	for _, test := range waiting {
		give(test, deciding)
		if len(waiting) > 1 && (passes < len(waiting) || deciding.Outcome == artifacts.Failed) {
			test.doubt = "other tests have the same name, and the report does not say whose result " + quoted(deciding) + " is"
		}
	}
	if slices.ContainsFunc(waiting, (*sourceTest).isTraced) {
		markTraced(f.results)
	}
}

// mostRepeats counts how often one name passes in one report, and how often one name is listed in all reports.
func (f *family) mostRepeats() (passes, listed int) {
	passed, all := map[[2]string]int{}, map[string]int{}
	for _, r := range f.results {
		all[r.Name]++
		if r.Outcome == artifacts.Passed {
			passed[[2]string{r.report, r.Name}]++
		}
		passes, listed = max(passes, passed[[2]string{r.report, r.Name}]), max(listed, all[r.Name])
	}
	return passes, listed
}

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

// strays are results of one class or file that no source test claims and that cite nothing. They may be the rows of a test
// that has no result.
type strays struct {
	class    string
	results  []*result
	deciding *result
}

// offerStrays gives such results to the traced tests of their class or file that have none.
func (a *assigner) offerStrays(results []*result) {
	type origin struct {
		scope *scope
		home  *sourceFile
		class string
	}
	groups := map[origin]*strays{}
	homeless := &strays{}
	for _, r := range results {
		from := origin{scope: r.place.scope, class: r.place.class}
		if from.scope == nil && !r.place.inCode {
			from.home = a.homes[r.block()]
			homeless.results = append(homeless.results, r)
		}
		if groups[from] == nil {
			groups[from] = &strays{class: from.class}
			for _, file := range a.filesAround(r) {
				file.strays = append(file.strays, groups[from])
			}
		}
		groups[from].results = append(groups[from].results, r)
	}
	for _, file := range a.everywhere.files {
		for _, test := range file.tests {
			if test.isTraced() && len(test.results) == 0 && !test.Skipped {
				test.takeStrays(homeless)
			}
		}
	}
}

// filesAround gives the files that a result may come from.
func (a *assigner) filesAround(r *result) []*sourceFile {
	if r.place.scope != nil {
		return r.place.scope.files
	}
	if home := a.homes[r.block()]; home != nil && !r.place.inCode {
		return []*sourceFile{home}
	}
	return nil
}

func (t *sourceTest) takeStrays(homeless *strays) {
	if t.file.Style == testsource.ByGoPackage {
		return // Go reports each test by its own name.
	}
	offered := t.file.strays
	if patternOf(t.Name).literals() == 0 && len(homeless.results) > 0 {
		offered = append(slices.Clip(offered), homeless) // With no word of its own, any result may be its row.
	}
	for _, group := range offered {
		inAnotherClass := group.class != "" && !t.Titled && group.class != strings.ToLower(innermost(t.Groups))
		if inAnotherClass {
			continue
		}
		if group.deciding == nil {
			group.deciding = mostSerious(group.results)
			markTraced(group.results)
		}
		t.results = append(t.results, group.deciding)
		t.doubt = "no result has its name, but its class or file has results that may be its rows, such as " + quoted(mostSerious(t.results))
	}
}
