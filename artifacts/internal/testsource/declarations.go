package testsource

import (
	"slices"
	"strings"
)

// declaration is the head of a class or function, after its annotations.
type declaration struct {
	name    string
	isClass bool
	// start is the offset of the first word, and head the offset after the name.
	start, head int
	// body is the offset inside its opening brace or colon, and end the offset after it.
	body, end int
}

// findDeclarations reads the languages in which a test is a function, marked by its name or an annotation.
func (s *source) findDeclarations() (found File) {
	var open groups
	for i := s.next(0); i < len(s.code); i = s.next(i) {
		open.closeBefore(i)
		first := i
		var marks annotations
		marks, i = s.annotationsAt(i)
		if s.lang == python && wordAt(s.code, i) == "pytestmark" {
			open.open(s.moduleMarks(i, open))
		}
		d, ok := s.declarationAt(i)
		switch {
		case !ok && s.lang == python:
			i = max(s.endOfStatement(i), i+1)
		case !ok:
			i = s.endOfClause(i)
		case d.isClass && s.lang == python && !strings.Contains(s.code[d.start:d.body], "Test") && s.at(d.head) != '(':
			i = d.end // No runner collects it.
		case d.isClass:
			open.open(group{name: d.name, tags: marks.tags, skipped: marks.skipped, end: d.end})
			found.Classes = append(found.Classes, s.class(d, marks, open))
			i = d.body
		default:
			test := Test{Name: d.name, Labels: marks.labels, Tags: marks.tags, Rows: marks.rows, Comment: s.commentAbove(first, d.start), Line: s.line(d.head - 1)}
			if s.isTest(d, marks, test.Comment) {
				code := s.readDocstring(&test, d.body)
				test.Skipped, test.Empty = marks.skipped || s.opensWithSkip(code), s.hasBlankBody(d, code)
				found.Tests = append(found.Tests, open.enclose(test))
			}
			i = d.end
		}
	}
	return found
}

// class describes the class that was opened last.
func (s *source) class(d declaration, marks annotations, open groups) Class {
	class := Class{Path: open.enclose(Test{}).Groups}
	if len(marks.labels) > 0 {
		class.Label = marks.labels[0]
	}
	for _, word := range s.words(d.head, d.body) {
		class.Bases = append(class.Bases, word)
	}
	return class
}

// endOfClause passes over code that declares nothing, up to where a declaration could begin.
func (s *source) endOfClause(i int) int {
	for i < len(s.code) && strings.IndexByte("\n{};", s.code[i]) < 0 {
		i = s.after(i)
	}
	return i + 1
}

// moduleMarks reads pytestmark = …, which marks every test of its module or class.
func (s *source) moduleMarks(start int, open groups) group {
	end := s.endOfStatement(start)
	code := s.code[start:end]
	marks := group{end: len(s.code), skipped: strings.Count(code, "mark.skip") > strings.Count(code, "mark.skipif")}
	if _, value, ok := strings.Cut(s.written(start, end), "="); ok {
		marks.tags = []string{strings.TrimSpace(value)}
	}
	if len(open) > 0 {
		marks.end = open[len(open)-1].end
	}
	return marks
}

// readDocstring adds a docstring to the comment, and gives the offset of the code after it.
func (s *source) readDocstring(test *Test, body int) int {
	start := s.next(body)
	if isOneOf(wordAt(s.code, start), "r", "u") {
		start++
	}
	docstring, ok := s.literal(start)
	if !ok || s.lang != python {
		return body
	}
	test.Comment = strings.TrimSpace(test.Comment + "\n" + strings.TrimSpace(docstring))
	return s.after(start)
}

func (s *source) isTest(d declaration, marks annotations, comment string) bool {
	named := strings.HasPrefix(d.name, "test")
	hidden := slices.ContainsFunc(strings.Fields(s.code[d.start:d.head]), func(word string) bool {
		return isOneOf(word, "private", "fileprivate", "protected", "static", "abstract")
	})
	switch s.lang {
	case python:
		return named && !marks.fixture
	case php:
		return !hidden && (named || marks.test || slices.Contains(strings.Fields(comment), "@test"))
	case swift:
		return marks.test || named && !hidden && strings.HasPrefix(s.code[d.head:], "()")
	case java: // JUnit 3 goes by name.
		return marks.test || named && !hidden && strings.HasPrefix(s.code[d.head:], "()") && s.junit3
	}
	return marks.test
}

func (s *source) declarationAt(start int) (declaration, bool) {
	d := declaration{start: start}
	byKeyword, words := s.lang != java && s.lang != csharp, 0
	for i := start; i < len(s.code) && strings.IndexByte("\n{};=", s.code[i]) < 0; i = s.after(i) {
		word := wordAt(s.code, i)
		isClass := isOneOf(word, "class", "struct", "interface", "object", "extension", "mod", "trait") && s.at(i-1) != '.' && s.at(i-1) != ':'
		switch name := s.next(i + len(word)); {
		case (isClass || byKeyword && isOneOf(word, "def", "fun", "fn", "func", "function")) && (isWordByte(s.at(name)) || s.at(name) == inString):
			if s.lang == python && word != "class" && word != "def" {
				return d, false
			}
			d.name, d.head, d.isClass = strings.Trim(s.text[name:s.after(name)], "`"), s.after(name), isClass
			return d, s.findBody(&d)
		case s.code[i] == '(' && !byKeyword && words >= 2:
			return d, s.findBody(&d)
		case word != "":
			words++
			if s.at(i-1) != '<' { // A type parameter is not the name.
				d.name, d.head = word, i+len(word)
			}
		}
	}
	return d, false
}

// findBody reports false for a class that has no body.
func (s *source) findBody(d *declaration) bool {
	if s.lang == python {
		i := d.head
		for i < len(s.code) && s.code[i] != ':' && s.code[i] != '\n' {
			i = s.after(i)
		}
		d.body, d.end = min(i+1, len(s.code)), s.endOfIndented(d.start)
		return true
	}
	i := d.head
	for i < len(s.code) && strings.IndexByte("{};=", s.code[i]) < 0 {
		// Kotlin needs nothing after a head, so there only a brace or a list of supertypes carries it over a line.
		if s.code[i] == '\n' && s.lang == kotlin {
			if i = s.next(i); s.at(i) != '{' && s.at(i) != ':' && s.code[s.previous(i)] != ',' && s.code[s.previous(i)] != ':' {
				break
			}
			continue
		}
		i = s.after(i)
	}
	switch s.at(i) {
	case '{':
		d.body, d.end = i+1, s.after(i)
		return true
	case '=':
		d.body, d.end = i, s.endOfStatement(i)
	default:
		d.body, d.end = i, i
	}
	return !d.isClass
}
