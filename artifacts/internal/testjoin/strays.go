package testjoin

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/testsource"
)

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
