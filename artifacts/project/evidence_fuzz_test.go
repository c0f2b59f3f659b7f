package project_test

import (
	"html"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
)

// FuzzJoin checks that no name breaks the join or a Markdown scan, and that a failed result is never lost.
func FuzzJoin(f *testing.F) {
	f.Add("door %s", "a.test.js", "door left [1]")
	f.Add("${x}", "A\\B::c", "a > b/c (1) 2")
	f.Add("AC-1 <n>", "test", "Critical: (fixed, 9.1) — AC-2")
	f.Add("", "/", "::.#")
	f.Fuzz(func(t *testing.T, title, class, name string) {
		files := fstest.MapFS{
			"Feature-1.md":       {Data: []byte(threeCriteria)},
			"test-cases.md":      {Data: []byte("- TC-1: One\n  - Automated test: " + title + "\n  - Run 1: " + name)},
			"security-report.md": {Data: []byte("## High\n- S-1: " + name + "\n\n" + title)},
			"a.test.js":          {Data: []byte("describe(`" + class + "`, () => {\n// AC-1\nit(`" + title + "`, () => check()); });")},
			"a_test.go":          {Data: []byte("package a\n// AC-2\nfunc TestA(t *testing.T) { t.Run(`" + title + "`, run) }")},
			"reports/a.xml":      {Data: []byte(`<testsuite><testcase classname="` + html.EscapeString(class) + `" name="` + html.EscapeString(name) + `"><failure/></testcase></testsuite>`)},
		}
		read, err := project.Load(files, project.Options{Evidence: true})
		if err != nil {
			return
		}
		found := read.Evidence
		shown := found.Failure != nil || len(found.Faults)+len(found.UntracedFailures) > 0
		for _, test := range found.Tests {
			shown = shown || test.Outcome == artifacts.Failed
		}
		if !shown {
			t.Error("the failure is lost")
		}
	})
}
