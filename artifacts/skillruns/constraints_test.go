package skillruns

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts"
)

func fileOf(name, text string) File {
	return File{FS: fstest.MapFS{name: {Data: []byte(text)}}, Name: name, Path: name}
}

func wantProblem(t *testing.T, err error, want string) {
	t.Helper()
	problem, ok := errors.AsType[*artifacts.Problem](err)
	if !ok || problem.Fix == "" || problem.At.File == "" || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a Problem with a file, a fix and %q", err, want)
	}
}

func describeMatchers(matchers ...Matcher) (text string) {
	for _, m := range matchers {
		var parts []string
		for n, pattern := range []*regexp.Regexp{m.Tool, m.Call, m.Result, m.User, m.Agent} {
			if pattern != nil {
				parts = append(parts, []string{"tool", "call", "result", "user", "agent"}[n]+"="+pattern.String())
			}
		}
		if m.Ending != Untold {
			parts = append(parts, fmt.Sprint("failed=", m.Ending == Failed))
		}
		if m.After != nil {
			parts = append(parts, "after="+describeMatchers(*m.After))
		}
		if m.NotAfter != nil {
			parts = append(parts, "not_after="+describeMatchers(*m.NotAfter))
		}
		text += "{" + strings.Join(parts, " ") + "}"
	}
	return text
}

func TestVersion1IsFrozen(t *testing.T) {
	read, err := ReadConstraints(File{FS: os.DirFS("testdata"), Name: "constraints-v1.yaml", Path: "c.yaml"})
	if err != nil {
		t.Fatal(err)
	}
	got := []string{fmt.Sprint("draft at ", read.DraftLine), describeMatchers(read.Loaded...)}
	for _, c := range read.List {
		got = append(got, fmt.Sprintf("%s %s %q", c.ID, c.At, c.Quote), describeMatchers(c.When...), describeMatchers(c.Kept...), describeMatchers(c.Broken...))
	}
	const failing = "{tool=^(?:Bash|shell)$ call=(?m)^make test$ result=(?m)FAIL failed=true}"
	want := []string{
		"draft at 3", "{user=(?m)^/release}",
		`every_key.1 c.yaml:7 "Test before you tag.\n"`, failing, "{agent=(?m)failed after=" + failing + "}{failed=false}",
		"{call=(?m)git tag not_after={call=(?m)make test after={user=(?m)again}}}",
		`bare-é c.yaml:27 "Be kind."`, "", "", "",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestBadConstraints(t *testing.T) {
	const head = "version: 1\nconstraints:\n  - id: a\n    quote: q\n"
	for text, want := range map[string]string{
		"":                                           "c.yaml: is empty",
		"a: [":                                       "is not valid YAML",
		"- a":                                        ":1: has no version",
		"novel: 1\nversion: 2":                       `:2: has version "2"`,
		"version: 1":                                 "lists no constraints",
		"version: 1\nconstraints: [{id: a}]":         ":2: has a constraint with no quote",
		"version: 1\nconstraints: [a]":               ":2: a constraint must be a mapping",
		head + "extra: 1":                            `:5: has the unknown key "extra"`,
		head + "    keep: []":                        `:5: has the unknown key "keep"`,
		head + "    kept:\n    - cal: x":             `:6: has the unknown key "cal"`,
		head + "    quote: r":                        `:5: repeats the key "quote"`,
		head + "  - {id: a, quote: r}":               `:5: repeats the id "a" of line 3`,
		head + "  - {id: a b, quote: r}":             `:5: has the id "a b"`,
		head + "  - {id: b, quote: }":                ":5: quote must be text",
		head + "draft: yes":                          ":5: draft must be true or false",
		head + "    kept: {call: x}":                 ":5: kept must be a list",
		head + "    kept: [{}]":                      ":5: has a matcher that does not describe",
		head + "    kept: [{call: x, user: y}]":      ":5: has a matcher that does not describe",
		head + "    kept: [{call: 'f('}]":            ":5: call is not a regular expression",
		head + "    kept: [{call: 'a|'}]":            ":5: call matches empty text",
		head + `    kept: [{call: "\bx"}]`:           ":5: call holds a backspace",
		head + "    kept: [&m {call: x, after: *m}]": "aliases expand",
		head + "---\n" + head:                        ":5: holds a second YAML document",
	} {
		_, err := ReadConstraints(fileOf("c.yaml", text))
		wantProblem(t, err, want)
	}
}

func TestLabels(t *testing.T) {
	labels, err := ReadLabels(fileOf("l.csv", "\ufeffWhy,Run,Label,Constraint\r\n\"two\r\nlines\",r.jsonl, Broken,a\r\n,r.jsonl,uncovered,b\r\n"))
	if got, want := fmt.Sprint(labels, err), "[{a r.jsonl true l.csv:2} {b r.jsonl false l.csv:4}] <nil>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	const header = "constraint,run,label\n"
	for text, want := range map[string]string{
		"":                   ":1: has no column named constraint",
		header:               "has no labels",
		header + "a,r":       ":2: is not valid CSV",
		header + "a,r,maybe": `:2: has the label "maybe"`,
		header + "a,,kept":   ":2: has a row that names no",
	} {
		_, err := ReadLabels(fileOf("l.csv", text))
		wantProblem(t, err, want)
	}
}
