package testjoin

import (
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/testsource"
)

// Source is one source file.
type Source struct {
	Path string
	// ImportPath is that of a Go file's package, when a go.mod gives it.
	ImportPath string
	testsource.File
}

type sourceFile struct {
	*Source
	tests []*sourceTest
	// inherited are the tests that the file's classes have from their bases.
	inherited []inheritedTest
	// strays are the results from this file that no test claims.
	strays []*strays
}

type inheritedTest struct {
	test *sourceTest
	by   []string
}

// sourceTest is a test of a source file, with what it cites and the results that were found for it.
type sourceTest struct {
	*testsource.Test
	file *sourceFile
	// parent is the Go test whose subtest it is.
	parent *sourceTest
	// cites is what the whole test cites, and rowCites what its data rows do.
	cites, rowCites citations
	results         []*result
	// doubt says why the results may not be its own.
	doubt string
}

func (t *sourceTest) isTraced() bool { return !t.cites.empty() || !t.rowCites.empty() }

func newSourceFiles(sources []Source) []*sourceFile {
	files := make([]*sourceFile, len(sources))
	for n := range sources {
		file := &sourceFile{Source: &sources[n]}
		tests := make([]sourceTest, len(file.Tests))
		for i := range tests {
			tests[i] = sourceTest{Test: &file.Tests[i], file: file}
			file.tests = append(file.tests, &tests[i])
		}
		if file.Style == testsource.ByGoPackage {
			file.linkSubtests()
		}
		files[n] = file
	}
	inherit(files)
	return files
}

func (f *sourceFile) linkSubtests() {
	byName := map[string]*sourceTest{}
	for _, test := range f.tests {
		byName[strings.Join(test.Groups, "")+"."+test.Name] = test
	}
	for _, test := range f.tests {
		name := strings.Join(test.Groups, "") + "." + test.Name
		for test.parent == nil && strings.Contains(name, "/") {
			name = name[:strings.LastIndexByte(name, '/')]
			test.parent = byName[name]
		}
	}
}

// declaredClass is a class with the tests that are written in it.
type declaredClass struct {
	testsource.Class
	file  *sourceFile
	tests []*sourceTest
}

// inherit gives each class the tests of its bases, which a runner reports under the class that runs them.
func inherit(files []*sourceFile) {
	type classInFile struct {
		file *sourceFile
		name string
	}
	var all []*declaredClass
	inFile, byName := map[classInFile]*declaredClass{}, map[string][]*declaredClass{}
	for _, file := range files {
		for _, class := range file.Classes {
			if len(class.Path) > 0 {
				declared, name := &declaredClass{Class: class, file: file}, class.Path[len(class.Path)-1]
				all, inFile[classInFile{file, name}], byName[name] = append(all, declared), declared, append(byName[name], declared)
			}
		}
		for _, test := range file.tests {
			if class := inFile[classInFile{file, innermost(test.Groups)}]; class != nil {
				class.tests = append(class.tests, test)
			}
		}
	}
	for _, heir := range all {
		const mostAncestors = 8
		ancestors := []*declaredClass{heir}
		for n := 0; n < len(ancestors) && n < mostAncestors; n++ {
			for _, name := range ancestors[n].Bases {
				base := inFile[classInFile{ancestors[n].file, name}]
				if base == nil && len(byName[name]) == 1 {
					base = byName[name][0]
				}
				if base != nil && !slices.Contains(ancestors, base) {
					ancestors = append(ancestors, base)
				}
			}
		}
		heir.takeTestsOf(ancestors)
	}
}

// takeTestsOf takes the tests that no nearer class overrides. The first ancestor is the class itself.
func (c *declaredClass) takeTestsOf(ancestors []*declaredClass) {
	if len(ancestors) == 1 {
		return
	}
	taken := map[string]bool{}
	for _, ancestor := range ancestors {
		for _, test := range ancestor.tests {
			if ancestor != c && !taken[test.Name] {
				c.file.inherited = append(c.file.inherited, inheritedTest{test, c.Path})
			}
			taken[test.Name] = true
		}
	}
}

func innermost(groups []string) string {
	if len(groups) == 0 {
		return ""
	}
	return groups[len(groups)-1]
}

// listings gives every way in which the file's tests may be reported.
func (f *sourceFile) listings() (all []listing) {
	labels := map[string]string{}
	for _, class := range f.Classes {
		if class.Label != "" {
			labels[innermost(class.Path)] = class.Label
		}
	}
	for _, test := range f.tests {
		all = f.appendListings(all, test, test.Groups, labels)
	}
	for _, inherited := range f.inherited {
		all = f.appendListings(all, inherited.test, inherited.by, labels)
	}
	return all
}

func (f *sourceFile) appendListings(all []listing, test *sourceTest, groups []string, labels map[string]string) []listing {
	if f.Style == testsource.ByGoPackage {
		return appendGoListings(all, test)
	}
	base := listing{test: test, file: f, form: function}
	if test.Titled {
		base.form = freeText
	}
	for _, group := range groups {
		base.classes = append(base.classes, innermost(segmentsOf(group)))
	}
	for _, names := range f.groupings(groups, labels) {
		base.groups = nil
		for _, name := range names {
			base.groups = append(base.groups, patternOf(name))
		}
		all = appendTitle(all, base, test.Name)
		for _, label := range test.Labels {
			labelled := base
			labelled.form = freeText
			all = appendTitle(all, labelled, label)
		}
	}
	return all
}

// groupings gives the ways in which a runner may name the groups around a test.
func (f *sourceFile) groupings(groups []string, labels map[string]string) [][]string {
	all := [][]string{groups}
	switch {
	case f.Style == testsource.ByFeature && len(groups) > 1:
		all = append(all, groups[:1]) // Cucumber JSON leaves out the Rule.
	case f.Style == testsource.ByModule:
		all = append(all, append([]string{withoutExtension(path.Base(f.Path))}, groups...))
	case len(labels) > 0:
		labelled := slices.Clone(groups)
		for n, group := range groups {
			if labels[group] != "" {
				labelled[n] = labels[group]
			}
		}
		all = append(all, labelled, labelled[max(len(labelled)-1, 0):])
	}
	return all
}

func appendGoListings(all []listing, test *sourceTest) []listing {
	listed := listing{test: test, file: test.file, form: goFunction}
	for _, label := range test.Labels {
		all = appendTitle(all, listed, label)
	}
	if len(test.Labels) > 0 {
		return all
	}
	if len(test.Groups) > 0 {
		listed.form = suiteMethod
	}
	return appendTitle(all, listed, test.Name)
}

// appendTitle lists a title as it is written and as a pattern, since "<b>" or "5%d" may be meant as they stand.
func appendTitle(all []listing, listed listing, title string) []listing {
	written, pattern := phraseOf(title), patternOf(title)
	if listed.title = written; len(written) > 0 {
		all = append(all, listed)
	}
	if slices.Equal(written, pattern) {
		return all
	}
	// A title that is only a placeholder would match any result, so its group must stand in for it.
	if pattern.literals() == 0 && len(listed.groups) > 0 {
		last := len(listed.groups) - 1
		pattern, listed.groups = slices.Concat(listed.groups[last], phrase{anyWords}), listed.groups[:last]
	}
	if listed.title = pattern; pattern.literals() > 0 {
		all = append(all, listed)
	}
	return all
}
