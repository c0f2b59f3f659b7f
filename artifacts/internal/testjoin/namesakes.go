package testjoin

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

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
