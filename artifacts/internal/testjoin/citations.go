package testjoin

import (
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

func (c *citations) empty() bool {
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

func appendNew[T comparable](list []T, values ...T) []T {
	for _, value := range values {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}

func isCitable(kind artifacts.Kind) bool {
	return kind == artifacts.TC || kind == artifacts.AC || kind == artifacts.BRU || kind == artifacts.NFR
}

// nameID is an ID in a test's name. keys are its readings, shortest first: AC_1_2 may be AC-1 or AC-1.2.
type nameID struct {
	keys []string
	kind artifacts.Kind
	// direct is true when the number follows the prefix, so that it is surely meant as an ID.
	direct bool
}

// idsInName reads IDs as programs force people to write them: test_tc_003, TestTC004Sweep, F002_AC1.
func (j *joiner) idsInName(name string) (found []nameID) {
	if !strings.ContainsAny(name, "0123456789") {
		return nil
	}
	parts := make([]string, 0, 16)
	for start, end := range words.Parts(name) {
		parts = append(parts, name[start:end])
	}
	for n := 0; n+1 < len(parts); n++ {
		if len(parts[n]) > 8 || words.IsDigit(parts[n][0]) {
			continue
		}
		kind, stem := j.language.IDs.Prefix(parts[n])
		next := n + 1
		if longer, longerStem := j.language.IDs.Prefix(parts[n] + "-" + parts[next]); longer != artifacts.NoKind {
			kind, stem, next = longer, longerStem, next+1
		}
		if !isCitable(kind) && kind != artifacts.Feature {
			continue
		}
		id := nameID{kind: kind, direct: next < len(parts) && words.IsDigit(parts[next][0])}
		if id.keys = readings(stem, parts[next:]); len(id.keys) > 0 {
			found = append(found, id)
		}
	}
	return found
}

func readings(key string, parts []string) (keys []string) {
	for _, part := range parts[:min(len(parts), 5)] {
		switch isNumber := words.IsDigit(part[0]); {
		case isNumber && len(keys) > 0 && words.IsDigit(key[len(key)-1]):
			key += "." + words.Unpadded(part)
		case isNumber && len(keys) == 0:
			key += "-" + words.Unpadded(part)
		case len(keys) == 0:
			key += "-" + strings.ToUpper(part)
			continue
		case len(part) == 1 && !isNumber:
			key += strings.ToUpper(part)
		default:
			return keys
		}
		keys = append(keys, key)
	}
	return keys
}

func (j *joiner) lookUp(id nameID, owner *artifacts.Item) (item *artifacts.Item, ambiguous bool) {
	for _, key := range slices.Backward(id.keys) {
		if item, ambiguous = j.index.Lookup(key, id.kind, owner); item != nil || ambiguous {
			break
		}
	}
	return item, ambiguous
}

// featureIn returns the first Feature that the texts name.
func (j *joiner) featureIn(texts ...string) *artifacts.Item {
	for _, text := range texts {
		for _, id := range j.idsInName(text) {
			if id.kind == artifacts.Feature {
				if feature, _ := j.lookUp(id, nil); feature != nil {
					return feature
				}
			}
		}
	}
	return nil
}

// citeName adds the IDs of a name or tag. A Feature in it owns the ACs after it.
func (j *joiner) citeName(c *citations, name string, owner func() *artifacts.Item) {
	var named *artifacts.Item
	unknownOwner := ""
	for _, id := range j.idsInName(name) {
		switch {
		case id.kind == artifacts.Feature:
			if named, _ = j.lookUp(id, nil); named == nil && id.direct {
				unknownOwner = id.keys[0] + "/"
			}
		case id.kind == artifacts.AC && named == nil && unknownOwner != "":
			c.add(nil, false, unknownOwner+id.keys[0])
		default:
			if named == nil && (id.kind == artifacts.AC || id.kind == artifacts.TC) {
				named = owner()
			}
			if item, ambiguous := j.lookUp(id, named); item != nil || ambiguous || id.direct {
				c.add(item, ambiguous, id.keys[0])
			}
		}
	}
}

var denials = words.Of(words.Denial)

// citeComment adds the IDs and ranges of a comment, but for those that it denies.
func (j *joiner) citeComment(c *citations, comment string, owner func() *artifacts.Item) {
	var named *artifacts.Item
	for _, token := range j.language.IDs.Scan(comment) {
		before := strings.Fields(comment[max(0, token.Start-24):token.Start])
		if token.Kind == artifacts.Feature {
			named, _ = j.index.Lookup(token.Key, token.Kind, nil)
		}
		if !isCitable(token.Kind) || token.Is(ids.Wildcard|ids.Placeholder) || j.language.Mean(strings.Join(before[max(0, len(before)-2):], " "), denials).Has(words.Denial) {
			continue
		}
		if named == nil {
			named = owner()
		}
		keys := []string{token.Key}
		if token.Last != "" {
			keys = j.index.Between(token.Key, token.Last)
		}
		for _, key := range keys {
			if item, ambiguous := j.index.Lookup(key, token.Kind, named); item != nil || !token.Is(ids.Loose) {
				c.add(item, ambiguous, comment[token.Start:token.End])
			}
		}
	}
}
