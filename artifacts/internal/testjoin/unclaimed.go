package testjoin

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/testsource"
)

// rows are results of one name that cite something themselves.
type rows struct {
	cites   citations
	results []*result
}

// rowGroups gathers the results of each row, in the order of their first appearance.
type rowGroups struct {
	byKey map[rowKey]*rows
	all   []*rows
}

// rowKey holds the first item that is cited, since one name may cite the AC-1 of two Features.
type rowKey struct {
	class, row string
	cited      *artifacts.Item
}

func (g *rowGroups) add(r *result, class string, cites citations) {
	key := rowKey{class: class, row: r.row()}
	if items := cites.items(); len(items) > 0 {
		key.cited = items[0]
	}
	group := g.byKey[key]
	if group == nil {
		if g.byKey == nil {
			g.byKey = map[rowKey]*rows{}
		}
		group = &rows{cites: cites}
		g.byKey[key], g.all = group, append(g.all, group)
	} else {
		group.cites.merge(cites)
	}
	group.results = append(group.results, r)
}

// classOf gives the result's suite if that is a class or file. Any other may be the name of a shard or a browser.
func (j *joiner) classOf(r *result) string {
	if r.Suite != r.Name && j.assigner.book.locate(r.Suite).inCode {
		return r.Suite
	}
	return ""
}

// sortUnclaimed deals with the results that no source test goes by, and returns those that are tests of their own.
func (j *joiner) sortUnclaimed(results []*result) []*rows {
	var citing rowGroups
	var strays []*result
	waiting := waitingTests{}
	for _, r := range results {
		if r.claimed || r.MadeUp {
			continue
		}
		cites := j.citeResult(r, nil)
		if cites.empty() {
			strays = append(strays, r)
		} else if !waiting.adopt(r, &cites, j.assigner.filesAround(r)) {
			citing.add(r, j.classOf(r), cites)
		}
	}
	j.assigner.offerStrays(strays)
	return citing.all
}

// waitingTests holds, for each file, the tests that no result goes by, under the first item that they cite.
type waitingTests map[*sourceFile]map[*artifacts.Item][]*sourceTest

// adopt gives a result to the one test of its file that has no result and cites nothing that the result does not.
func (w waitingTests) adopt(r *result, cites *citations, files []*sourceFile) bool {
	if len(files) != 1 || files[0].Style == testsource.ByGoPackage { // Go reports each test by its own name.
		return false
	}
	file := files[0]
	if w[file] == nil {
		w[file] = map[*artifacts.Item][]*sourceTest{}
		for _, test := range file.tests {
			if items := test.cites.items(); len(test.results) == 0 && len(items) > 0 {
				w[file][items[0]] = append(w[file][items[0]], test)
			}
		}
	}
	for _, item := range cites.items() {
		tests := w[file][item]
		if len(tests) == 1 && tests[0].cites.without(cites).empty() {
			give(tests[0], r)
			return true
		}
	}
	return false
}
