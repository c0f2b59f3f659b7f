package testjoin

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/evidence"
	"github.com/tas-audit/tas-audit/artifacts/internal/testsource"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// recordedKey is a name from a test case's "Automated test" field. place is the class or file that stands before it:
// empty when there is none, and anyPlace for results that do not say where they are.
type recordedKey struct{ name, place string }

const anyPlace = "*"

// recordNames ties each test case to the source test that it names. A name with no source is kept for the results.
func (j *joiner) recordNames(testCase *artifacts.Item) {
	for _, field := range testCase.Fields {
		if field.Role != artifacts.TestName {
			continue
		}
		for _, name := range recordedNames(field.Value) {
			if !j.tieToSource(testCase, name) {
				j.keepForResults(testCase, name)
			}
		}
	}
}

// recordedNames gives the code spans of a value, or else all of it.
func recordedNames(value string) (names []string) {
	spans := strings.Split(value, "`")
	if len(spans) <= 2 {
		return []string{strings.Trim(value, " \"'")}
	}
	for n := 1; n < len(spans); n += 2 {
		names = append(names, strings.Trim(spans[n], " \"'"))
	}
	return names
}

func (j *joiner) tieToSource(testCase *artifacts.Item, name string) bool {
	named := result{Test: &evidence.Test{Name: name}}
	j.assigner.find(&named)
	// Of several namesakes, only the results can say which are meant. A data row is not the whole test.
	if named.family == nil || named.doubtful || len(named.family.members) > 1 || strings.HasSuffix(name, "]") {
		return false
	}
	test := named.family.members[0]
	if strings.Count(name[len(qualifierOf(name)):], "/") > strings.Count(test.Name, "/") && test.file.Style == testsource.ByGoPackage {
		return false // Nor is a subtest.
	}
	test.cites.cases = appendNew(test.cites.cases, testCase)
	return true
}

func (j *joiner) keepForResults(testCase *artifacts.Item, name string) {
	qualifier := qualifierOf(name)
	keys := []recordedKey{{name: words.NameKey(name)}}
	if own := words.NameKey(name[len(qualifier):]); qualifier != "" && own != "" {
		if testsource.HasSourceExtension(qualifier) {
			qualifier = withoutExtension(qualifier)
		}
		keys = append(keys, recordedKey{own, innermost(segmentsOf(qualifier))}, recordedKey{own, anyPlace})
	}
	for _, key := range keys {
		j.recorded[key] = append(j.recorded[key], testCase)
	}
}

// recordedCases gives the test cases that name a result.
func (j *joiner) recordedCases(r *result) (cases []*artifacts.Item) {
	if len(j.recorded) == 0 {
		return nil
	}
	places := slices.Concat([]string{""}, segmentsOf(r.Suite), segmentsOf(r.File), segmentsOf(qualifierOf(r.Name)))
	if !namesCode(r.Suite) && !testsource.HasSourceExtension(r.Suite) || strings.HasPrefix(r.Name, "Test") && strings.Contains(r.Suite, "/") {
		places = append(places, anyPlace) // A Go result names its package, and never its file.
	}
	for _, form := range nameForms(r) {
		key := words.NameKey(form)
		for _, place := range places {
			cases = appendNew(cases, j.recorded[recordedKey{key, place}]...)
		}
	}
	return cases
}

// nameForms gives a result's name, and what is left of it without its data row, its groups or its subtests.
func nameForms(r *result) []string {
	name := r.Name
	forms := []string{name, r.Method}
	for parent := name; strings.Contains(parent, "/"); {
		parent = parent[:strings.LastIndexByte(parent, '/')]
		forms = append(forms, parent)
	}
	if cut := strings.IndexAny(name, "[({#"); cut > 0 {
		name = strings.TrimSuffix(strings.TrimSpace(name[:cut]), " with data set")
		forms = append(forms, name)
	}
	for _, separator := range [...]string{" › ", " > "} {
		if cut := strings.LastIndex(name, separator); cut >= 0 {
			forms = append(forms, name[cut+len(separator):])
		}
	}
	return slices.DeleteFunc(append(forms, name[len(qualifierOf(name)):]), func(form string) bool { return form == "" })
}
