package testjoin

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// citations is what an automated test cites.
type citations struct {
	cases, targets       []*artifacts.Item
	undefined, ambiguous []string
}

func (c citations) empty() bool {
	return len(c.cases)+len(c.targets)+len(c.undefined)+len(c.ambiguous) == 0
}

func (c *citations) add(item *artifacts.Item, ambiguous bool, spelling string) {
	switch {
	case ambiguous:
		c.ambiguous = appendNew(c.ambiguous, spelling)
	case item == nil:
		c.undefined = appendNew(c.undefined, spelling)
	case item.Kind == artifacts.TC:
		c.cases = appendNew(c.cases, item)
	case !item.Parked:
		c.targets = appendNew(c.targets, item)
	}
}

func (c citations) items() []*artifacts.Item { return slices.Concat(c.cases, c.targets) }

func (c *citations) merge(more citations) {
	c.cases, c.targets = appendNew(slices.Clip(c.cases), more.cases...), appendNew(slices.Clip(c.targets), more.targets...)
	c.undefined, c.ambiguous = appendNew(slices.Clip(c.undefined), more.undefined...), appendNew(slices.Clip(c.ambiguous), more.ambiguous...)
}

// without leaves out what others cite. If they cite anything, faulty IDs go too: beside a traced test they are only data.
func (c citations) without(others *citations) citations {
	rest := citations{cases: withoutItems(c.cases, others.cases), targets: withoutItems(c.targets, others.targets)}
	if others.empty() {
		rest.undefined, rest.ambiguous = c.undefined, c.ambiguous
	}
	return rest
}

func withoutItems(items, others []*artifacts.Item) []*artifacts.Item {
	return slices.DeleteFunc(slices.Clone(items), func(item *artifacts.Item) bool { return slices.Contains(others, item) })
}

func appendNew[T comparable](list []T, values ...T) []T {
	for _, value := range values {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}

// isCitable is true of a test case, and of what one may verify.
func (j *joiner) isCitable(kind artifacts.Kind) bool {
	schema := j.index.Kinds.Schema
	isFreeForm := schema.IsFreeForm() && schema.Relation(artifacts.TC, kind) != ""
	return kind == artifacts.TC || artifacts.Relation(artifacts.TC, kind) != "" || isFreeForm
}

// owner is the Feature that a bare AC-1 belongs to. undefined is the key of one that is named and not defined.
type owner struct {
	feature   *artifacts.Item
	undefined string
}

// featuresIn lists the Features that the texts name.
func (j *joiner) featuresIn(texts ...string) (named []owner) {
	for _, text := range texts {
		for _, id := range j.idsInName(text) {
			if id.kind != artifacts.Feature {
				continue
			}
			feature, _ := j.lookUp(id, nil)
			if feature != nil {
				named = appendNew(named, owner{feature: feature})
			} else if id.plain {
				named = appendNew(named, owner{undefined: id.keys[0]})
			}
		}
	}
	return named
}

func first(owners []owner) owner {
	if len(owners) == 0 {
		return owner{}
	}
	return owners[0]
}

// ownerOf gives the Feature that is named nearest to a source test.
func (j *joiner) ownerOf(test *sourceTest) owner {
	near := first(j.featuresIn(slices.Concat([]string{test.Name}, test.Tags, test.Groups, []string{test.Comment})...))
	switch {
	case near != owner{}:
		return near
	case test.parent != nil:
		return j.ownerOf(test.parent)
	}
	found, isKnown := j.fileOwners[test.file]
	if !isKnown {
		if inHeader := j.featuresIn(test.file.Header); len(inHeader) == 1 {
			found = inHeader[0]
		}
		found = cmp.Or(found, first(j.featuresIn(path.Base(test.file.Path), path.Dir(test.file.Path))))
		j.fileOwners[test.file] = found
	}
	return found
}

func (j *joiner) citeSource(test *sourceTest) {
	nearest := func() owner { return j.ownerOf(test) }
	for _, text := range slices.Concat([]string{test.Name}, test.Tags, test.Groups) {
		j.citeName(&test.cites, text, nearest)
	}
	if j.language.Opens(test.Comment, words.Of(words.Unfilled)) == (words.Set{}) {
		j.citeComment(&test.cites, test.Comment, nearest)
	}
	for _, row := range test.Rows {
		j.citeName(&test.rowCites, row, nearest)
	}
	test.rowCites = test.rowCites.without(&test.cites)
}

// citeResult gives what a result cites itself. source is nil when it is not known.
func (j *joiner) citeResult(r *result, source *sourceTest) (c citations) {
	texts := slices.Concat([]string{r.Name, r.Method}, r.Tags, r.Groups, []string{r.Suite})
	nearest := func() owner {
		found := first(j.featuresIn(texts...))
		if found == (owner{}) && source != nil {
			found = j.ownerOf(source)
		}
		if found == (owner{}) {
			found.feature = first(j.featuresIn(r.File, r.report)).feature // A report may be named after a branch.
		}
		return found
	}
	for _, text := range texts {
		j.citeName(&c, text, nearest)
	}
	c.cases = appendNew(c.cases, j.recordedCases(r)...)
	return c
}

// citeName adds the IDs of a name or tag. A Feature in it owns the ACs after it.
func (j *joiner) citeName(c *citations, name string, nearest func() owner) {
	var named owner
	for _, id := range j.idsInName(name) {
		if id.kind == artifacts.Feature {
			feature, _ := j.lookUp(id, nil)
			if feature != nil {
				named = owner{feature: feature}
			} else if id.direct {
				named = owner{undefined: id.keys[0]}
			}
			continue
		}
		if named == (owner{}) && (id.kind == artifacts.AC || id.kind == artifacts.TC) {
			named = nearest()
		}
		item, ambiguous := j.lookUp(id, named.feature)
		switch {
		case item == nil && !ambiguous && !id.direct:
		case id.kind == artifacts.AC && named.undefined != "":
			c.add(nil, false, named.undefined+"/"+id.keys[0])
		default:
			c.add(item, ambiguous, id.keys[0])
		}
	}
}

var denials = words.Of(words.Denial)

// citeComment adds the IDs and ranges of a comment, but for those that it denies.
func (j *joiner) citeComment(c *citations, comment string, nearest func() owner) {
	var named owner
	for _, token := range j.language.IDs.Scan(comment) {
		spelling := comment[token.Start:token.End]
		if token.Kind == artifacts.Feature {
			feature, _ := j.index.Lookup(token.Key, token.Kind, nil)
			if feature != nil {
				named = owner{feature: feature}
			} else if !token.Is(ids.Loose) {
				named = owner{undefined: spelling}
			}
		}
		if !j.isCitable(token.Kind) || token.Is(ids.Wildcard|ids.Placeholder) || j.isDenied(comment[:token.Start]) {
			continue
		}
		if named == (owner{}) {
			named = nearest()
		}
		if token.Kind == artifacts.AC && named.undefined != "" {
			c.add(nil, false, named.undefined+"/"+spelling)
			continue
		}
		keys := []string{token.Key}
		if token.Last != "" {
			keys = j.index.Between(token.Key, token.Last)
		}
		for _, key := range keys {
			item, ambiguous := j.index.Lookup(key, token.Kind, named.feature)
			if item != nil || !token.Is(ids.Loose) {
				c.add(item, ambiguous, spelling)
			}
		}
	}
}

// isDenied reports whether the last two words before an ID deny it.
func (j *joiner) isDenied(before string) bool {
	last := strings.Fields(before[max(0, len(before)-24):])
	return j.language.Mean(strings.Join(last[max(0, len(last)-2):], " "), denials).Has(words.Denial)
}
