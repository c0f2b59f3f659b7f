package testjoin

import (
	"cmp"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts/internal/testsource"
)

// query is a result as the search for its source sees it.
type query struct {
	name resultName
	// suite is the words of its class or suite.
	suite phrase
	place place
}

// match is a title that stands in a result's name.
type match struct {
	family *family
	node   *titleNode
	// explained is true when all words before the title are its groups, or words that runners add.
	explained bool
	// grouped is true when the result names all of the test's groups.
	grouped bool
	// literals counts the words of the title and of the named groups, without placeholders.
	literals, end int
	// doubtful is true when the result may well be that of another test, whose source was not found.
	doubtful bool
}

func (m *match) isBetterThan(other *match) bool {
	return other.family == nil || cmp.Or(compareBools(m.explained, other.explained), cmp.Compare(m.literals, other.literals),
		compareBools(m.grouped, other.grouped), cmp.Compare(m.end, other.end), cmp.Compare(len(other.family.title), len(m.family.title))) > 0
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// search finds the tests of a scope that explain most of a result's name. The family is nil when there are none.
func (q *query) search(within *scope) (best match) {
	titles := within.index()
	for start := range q.name.words {
		titles.titlesFrom(q.name.words, start, func(node *titleNode, end int) {
			endsWell := q.name.mayEndAt(end)
			if !endsWell && !q.name.endsInRowNumber(end) {
				return
			}
			context := slices.Concat(q.suite, q.name.words[:start])
			for _, candidate := range node.candidates(context) {
				found, fits := q.compare(candidate, start, context)
				found.node, found.end = node, end
				if fits && (endsWell || candidate.file.Style == testsource.ByFeature) && found.isBetterThan(&best) {
					best = found
				}
			}
		})
	}
	if best.family != nil && !best.grouped && len(best.node.families) > 1 && q.place.class == "" {
		best.family = best.node.everyFamily()
	}
	return best
}

// compare decides whether a title that starts at a word of the name is that of the result's test.
func (q *query) compare(f *family, start int, context phrase) (m match, fits bool) {
	if !q.mayStartAt(f.form, start) {
		return m, false
	}
	if q.place.class != "" && f.form == function && !slices.Contains(f.classes, q.place.class) {
		return m, false
	}
	m = match{family: f, grouped: true, literals: f.title.literals()}
	for _, group := range f.groups {
		if group.occursIn(context) {
			m.literals += group.literals()
		} else {
			m.grouped = false
		}
	}
	m.explained = f.form != freeText || explains(f.groups, q.name.words[:start], m.grouped)
	if !m.explained && !m.grouped {
		return m, false // The result is in some other group.
	}
	if q.place.scope == nil {
		const shortTitle = 2
		mayEndAnotherTitle := !m.explained && q.name.seams[start] < separated && m.literals <= shortTitle
		namesAnotherFeature := f.file.Style == testsource.ByFeature && !m.grouped && len(q.suite) > 0
		m.doubtful = mayEndAnotherTitle || namesAnotherFeature
	}
	return m, true
}

func (q *query) mayStartAt(f form, start int) bool {
	before := q.name.seams[start]
	switch f {
	case goFunction:
		return start == q.name.own
	case function, suiteMethod:
		return start >= q.name.own && before == separated
	}
	return before == spaced || before == separated || before == glued && (q.place.scope != nil || isRunnersWord(q.name.words[start-1]))
}

// explains reports whether the groups account for the words before a title.
func explains(groups []phrase, before phrase, grouped bool) bool {
	if grouped && slices.ContainsFunc(groups, func(group phrase) bool { return slices.Contains(group, anyWords) }) {
		return true
	}
	return !slices.ContainsFunc(before, func(word string) bool {
		return !isRunnersWord(word) && !slices.ContainsFunc(groups, func(group phrase) bool { return slices.Contains(group, word) })
	})
}

// isRunnersWord knows what Pest, Minitest, Kotest and others put before a title.
func isRunnersWord(word string) bool {
	switch word {
	case "it", "test", "should", "scenario", "outline", "feature", "describe", "context":
		return true
	}
	return false
}
