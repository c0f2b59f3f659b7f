// Package testsource finds the tests in source files, without running them. Go is parsed, and other languages are scanned.
package testsource

import (
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

// Test is a test as its source declares it.
type Test struct {
	// Name is the function's name or the title. A Go subtest is "TestParent/title", with its spaces.
	// A part of a title that is worked out at run time is a placeholder, such as %s or ${x}.
	Name string
	// Titled is true when the name is free text, and false when it is a function's.
	Titled bool
	// Labels are display names, which a runner may report in place of the name.
	Labels []string
	// Groups are the enclosing classes, modules, describe blocks or Gherkin Feature and Rule, outermost first.
	Groups []string
	// Tags are annotations, markers and tags as written, those of the groups included.
	Tags []string
	// Rows are the annotations that give data rows, and the tags of Gherkin Examples. Each may be about one row only.
	Rows []string
	// Comment is the comment directly above, and a Python docstring.
	Comment string
	Line    int
	// Skipped is set when the test never runs. A skip that has a condition does not count.
	Skipped bool
	// Empty is set when its body does nothing.
	Empty bool
}

type language uint8

const (
	unknown language = iota
	golang
	python
	javascript
	java
	kotlin
	csharp
	ruby
	rust
	php
	swift
	dart
	gherkin
)

func languageOf(file string) language {
	switch path.Ext(file) {
	case ".go":
		return golang
	case ".py":
		return python
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return javascript
	case ".java":
		return java
	case ".kt":
		return kotlin
	case ".cs":
		return csharp
	case ".rb":
		return ruby
	case ".rs":
		return rust
	case ".php":
		return php
	case ".swift":
		return swift
	case ".dart":
		return dart
	case ".feature":
		return gherkin
	}
	return unknown
}

// Is reports whether a slash-separated path is one where its language keeps tests.
func Is(file string) bool {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	switch languageOf(file) {
	case unknown:
		return false
	case gherkin, rust: // Rust keeps unit tests in the file that they test.
		return true
	case golang:
		return strings.HasSuffix(stem, "_test") && !strings.Contains("/"+file, "/testdata/")
	case dart:
		return strings.HasSuffix(stem, "_test")
	case python:
		return hasPrefix(stem, "test") || hasSuffix(stem, "_test", "_tests")
	case ruby:
		return hasPrefix(stem, "test_") || hasSuffix(stem, "_test", "_spec")
	case javascript:
		return stem == "test" || hasSuffix(stem, ".test", ".spec", ".cy", ".e2e", "_test", "_spec", "-test", "-spec") ||
			!strings.HasSuffix(stem, ".d") && inTestFolder(file)
	}
	return hasSuffix(stem, "Test", "Tests", "TestCase", "IT", "Spec", "Specs") || hasWordPrefix(stem, "Test") || inTestFolder(file)
}

func inTestFolder(file string) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if isOneOf(folder, "test", "tests", "__tests__", "spec", "e2e") || hasSuffix(folder, "Test", "Tests") {
			return true
		}
	}
	return false
}

// Read finds the tests of a file. Its path tells the language.
func Read(file, text string) File {
	lang := languageOf(file)
	if lang == unknown || lang == rust && !strings.Contains(text, "test") {
		return File{}
	}
	text = decode.LF(strings.TrimPrefix(text, "\ufeff"))
	var found File
	switch lang {
	case gherkin:
		found = readGherkin(text)
	case golang:
		found = readGo(text)
	default:
		found = newSource(lang, text).read()
	}
	found.Style = styleOf(lang)
	slices.SortStableFunc(found.Tests, func(a, b Test) int { return a.Line - b.Line })
	return found
}

func (s *source) read() File {
	var found File
	switch s.lang {
	case javascript, dart:
		found.Tests = s.findCalls()
	case ruby:
		found.Tests = s.findRubyTests()
	case kotlin, php, swift:
		found = s.findDeclarations()
		found.Tests = append(found.Tests, s.findCalls()...)
	default:
		found = s.findDeclarations()
	}
	if styleOf(s.lang) == ByNamespace {
		found.Package = s.declaredPackage()
	}
	found.Header = s.header(found.Tests)
	return found
}

// group is a class or block, and what the tests in it inherit.
type group struct {
	name    string
	tags    []string
	skipped bool
	// end is the offset at which it closes.
	end int
}

// groups are those that are open, outermost first.
type groups []group

// deepest bounds nesting, which each test copies.
const deepest = 50

func (g *groups) open(inner group) {
	if len(*g) < deepest {
		*g = append(*g, inner)
	}
}

func (g *groups) closeBefore(offset int) {
	for len(*g) > 0 && (*g)[len(*g)-1].end <= offset {
		*g = (*g)[:len(*g)-1]
	}
}

func (g *groups) enclose(test Test) Test {
	var inherited []string
	for _, outer := range *g {
		if outer.name != "" {
			test.Groups = append(test.Groups, outer.name)
		}
		inherited = append(inherited, outer.tags...)
		test.Skipped = test.Skipped || outer.skipped
	}
	test.Tags = append(inherited, test.Tags...)
	return test
}

func isOneOf(word string, words ...string) bool { return slices.Contains(words, word) }

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func hasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// hasWordPrefix tells TestCart from Testimony.
func hasWordPrefix(name, prefix string) bool {
	rest, found := strings.CutPrefix(name, prefix)
	return found && (rest == "" || rest[0] < 'a' || rest[0] > 'z')
}
