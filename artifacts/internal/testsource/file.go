package testsource

import "strings"

// File is what one source file declares.
type File struct {
	// Header is the comments before the first test or function and on the first line, and a Python module's docstring.
	Header string
	// Package is the package or namespace that the file declares, as written.
	Package string
	Classes []Class
	// Tests are in the order of their lines.
	Tests []Test
	// Style is how the language's runners say where a test is.
	Style Style
}

// Class is a class that may hold tests or inherit them.
type Class struct {
	// Path is the names of the enclosing classes and then its own.
	Path []string
	// Label is its display name, or empty.
	Label string
	// Bases are the names after its own, among which are the classes that it extends.
	Bases []string
}

// Style is a way of naming the place of a test.
type Style uint8

// The styles.
const (
	ByFile      Style = iota // the file's path, and then any class
	ByNamespace              // the declared package and the class
	ByGoPackage              // the import path of the folder
	ByModule                 // a Rust module
	ByFeature                // the title of a Gherkin Feature
)

func styleOf(lang language) Style {
	switch lang {
	case golang:
		return ByGoPackage
	case java, kotlin, csharp, php, swift:
		return ByNamespace
	case rust:
		return ByModule
	case gherkin:
		return ByFeature
	}
	return ByFile
}

// HasSourceExtension reports whether a name ends like a file of a language that is read.
func HasSourceExtension(name string) bool { return languageOf(name) != unknown }

// header must be called after the tests were found, which shows where it ends.
func (s *source) header(tests []Test) string {
	if len(tests) == 0 {
		return ""
	}
	var parts []string
	for _, comment := range s.comments {
		if comment.start >= s.headerEnd && comment.start > 0 {
			break
		}
		parts = append(parts, s.text[comment.start:comment.end])
	}
	if s.lang == python {
		var module Test
		s.readDocstring(&module, 0)
		parts = append(parts, module.Comment)
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

// declaredPackage reads "package a.b" or "namespace A\B". It is empty for a file that has several.
func (s *source) declaredPackage() (declared string) {
	keyword := "namespace"
	if s.lang == java || s.lang == kotlin {
		keyword = "package"
	}
	for start, word := range s.words(0, len(s.code)) {
		if word != keyword || s.lang == swift || !isWordByte(s.at(s.next(start+len(word)))) {
			continue
		}
		if declared != "" {
			return ""
		}
		name := s.code[s.next(start+len(word)):]
		declared = name[:strings.IndexAny(name+"\n", " ;{\n")]
	}
	return declared
}
