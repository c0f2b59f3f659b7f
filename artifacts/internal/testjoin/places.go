package testjoin

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts/internal/evidence"
	"github.com/tas-audit/tas-audit/artifacts/internal/testsource"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// An address is how a runner may say where a test is, as segments: tests/test_door.py has the address [tests test_door],
// and a Java class [com example doortest]. A runner may leave out the first segments, or put more before them.

// scope is the source files whose addresses end in the same segments.
type scope struct {
	files []*sourceFile
	// whole holds those of the files for which the segments are a whole address.
	whole []*sourceFile
	// isClass is true when the last segment names a class.
	isClass bool
	titles  *titleIndex
}

// place is where a result says that its test is.
type place struct {
	// scope is nil when no source file has that address.
	scope *scope
	// class is the innermost class that the result names, in lower case, or empty.
	class string
	// inCode is true when the result surely names a place in code, so that no test elsewhere can be its source.
	inCode bool
}

type addressBook struct {
	scopes map[string]*scope
	// wholeScopes holds, for results that say more than an address does, the files of each whole address.
	wholeScopes map[*scope]*scope
	// goRoot is the Go package at the root, when no go.mod gives its import path.
	goRoot *scope
	known  map[string]place
}

func newAddressBook(files []*sourceFile) *addressBook {
	book := &addressBook{scopes: map[string]*scope{}, wholeScopes: map[*scope]*scope{}, known: map[string]place{}}
	for _, file := range files {
		book.addFile(file)
	}
	return book
}

func segmentsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return strings.ContainsRune(`/\.$+:`, c) })
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

func (b *addressBook) addFile(file *sourceFile) {
	stem := segmentsOf(withoutExtension(path.Base(file.Path)))
	byPath := segmentsOf(withoutExtension(file.Path))
	b.add(file, byPath, len(stem), false)
	owner := byPath
	switch file.Style {
	case testsource.ByGoPackage:
		b.addGoFile(file)
	case testsource.ByNamespace:
		owner = segmentsOf(file.Package)
		b.add(file, slices.Concat(owner, stem), len(stem), false)
	case testsource.ByModule:
		if slices.Equal(stem, []string{"mod"}) {
			stem = segmentsOf(path.Base(path.Dir(file.Path)))
		}
		b.add(file, stem, len(stem), false)
	case testsource.ByFile:
		b.addClassLikeGroups(file)
	case testsource.ByFeature:
		if len(file.Tests) > 0 && len(file.Tests[0].Groups) > 0 {
			b.addLabel(file, file.Tests[0].Groups[0])
		}
	}
	for _, class := range file.Classes {
		if len(class.Path) == 1 && file.Style != testsource.ByModule {
			b.add(file, slices.Concat(owner, segmentsOf(class.Path[0])), 1, true)
		}
		b.addLabel(file, class.Label)
	}
}

// addClassLikeGroups is for a Minitest class, and for describe("CartTest"), which a runner may report as a class.
func (b *addressBook) addClassLikeGroups(file *sourceFile) {
	if len(file.Classes) > 0 {
		return
	}
	previous := ""
	for _, test := range file.Tests {
		if len(test.Groups) > 0 && test.Groups[0] != previous {
			previous = test.Groups[0]
			if namesCode(previous) {
				b.add(file, segmentsOf(previous), 1, true)
			}
		}
	}
}

func (b *addressBook) addGoFile(file *sourceFile) {
	address := segmentsOf(file.ImportPath)
	if file.ImportPath == "" {
		address = segmentsOf(path.Dir(file.Path))
	}
	if len(address) > 0 {
		b.add(file, address, 1, false)
		return
	}
	if b.goRoot == nil {
		b.goRoot = &scope{}
	}
	b.goRoot.files = append(b.goRoot.files, file)
}

// addLabel adds an address that is free text: a display name, or the title of a Gherkin Feature.
func (b *addressBook) addLabel(file *sourceFile, label string) {
	if label != "" {
		b.add(file, []string{labelKey(label)}, 1, false)
	}
}

func labelKey(label string) string { return " " + words.NameKey(label) }

// add lists a file under each ending of an address that has at least so many segments.
func (b *addressBook) add(file *sourceFile, address []string, least int, isClass bool) {
	for start := len(address) - max(least, 1); start >= 0; start-- {
		key := strings.Join(address[start:], "/")
		found := b.scopes[key]
		if found == nil {
			found = &scope{}
			b.scopes[key] = found
		}
		found.files, found.isClass = appendOnce(found.files, file), found.isClass || isClass
		if start == 0 {
			found.whole = appendOnce(found.whole, file)
		}
	}
}

// appendOnce relies on files being added one after another.
func appendOnce(files []*sourceFile, file *sourceFile) []*sourceFile {
	if len(files) > 0 && files[len(files)-1] == file {
		return files
	}
	return append(files, file)
}

// placeOf tries the result's class, its file, and then what stands before its name.
func (b *addressBook) placeOf(result *evidence.Test) place {
	var found place
	// Jest and Mocha repeat the title as the class, and node:test has one class for all.
	isTitle := strings.HasSuffix(result.Name, result.Suite) && !testsource.HasSourceExtension(result.Suite)
	if !isTitle && result.Suite != "test" {
		found = b.locate(result.Suite)
	}
	if result.File != "" {
		byFile := b.locate(result.File)
		// A class says more than its file. It also says where an inherited test ran, while the file says where it is written.
		if byFile.scope != nil && (found.scope == nil || found.class == "") {
			return byFile
		}
		found.inCode = found.inCode || byFile.inCode
	}
	if qualifier := qualifierOf(result.Name); found.scope == nil && qualifier != "" {
		byName := b.locate(qualifier)
		if byName.scope != nil || !found.inCode {
			return byName
		}
	}
	return found
}

// qualifierOf gives the place in a name such as tests/test_a.py::test_b, Shop.CartTests.Pays(1) or "a.spec.ts › pays".
func qualifierOf(name string) string {
	head, _, _ := strings.Cut(name, " ")
	if testsource.HasSourceExtension(head) && head != name {
		return head
	}
	if cut := strings.IndexAny(head, "(["); cut >= 0 {
		head = head[:cut]
	}
	if cut := strings.LastIndex(head, "::"); cut >= 0 {
		return head[:cut]
	}
	if strings.HasPrefix(head, "Test") && strings.Contains(head, "/") {
		return "" // A Go subtest.
	}
	return head[:max(strings.LastIndexAny(head, ".#"), 0)]
}

func (b *addressBook) locate(text string) place {
	found, isKnown := b.known[text]
	if !isKnown {
		found = b.search(text)
		b.known[text] = found
	}
	return found
}

func (b *addressBook) search(text string) place {
	if labelled := b.scopes[labelKey(text)]; labelled != nil {
		return place{scope: labelled}
	}
	file, classes, _ := strings.Cut(strings.ReplaceAll(text, `\`, "/"), "::")
	isFile := testsource.HasSourceExtension(file)
	if isFile {
		text = withoutExtension(file) + "/" + classes
	} else if cut := strings.IndexAny(text, "([<`"); cut > 0 {
		text = text[:cut] // The arguments of a fixture.
	}
	segments := segmentsOf(text)
	found, longest := place{inCode: isFile || namesCode(text)}, 0
	for end := len(segments); end > 0 && end > len(segments)-deepestClass; end-- {
		match, length := b.endingAt(segments[:end], isFile && hasForeignStart(file))
		if length > longest {
			found.scope, found.class, longest = match, "", length
			if end < len(segments) || match.isClass {
				found.class = segments[len(segments)-1]
			}
		}
	}
	if found.scope == nil && found.inCode && !isFile && strings.Contains(text, "/") {
		found.scope = b.goRoot
	}
	return found
}

// hasForeignStart is true of a path whose first folders are not those of the source: it is absolute, or in a build folder.
func hasForeignStart(file string) bool {
	top, _, _ := strings.Cut(strings.TrimPrefix(file, "./"), "/")
	return top == "" || strings.HasSuffix(top, ":") || words.Among(top, "dist build out lib")
}

// deepestClass is the most segments that may follow an address.
const deepestClass = 8

// endingAt finds the files whose address agrees with the last of the segments, as far as both go, and says how far that is.
func (b *addressBook) endingAt(segments []string, foreignStart bool) (match *scope, length int) {
	const longestAddress = 40
	for start := len(segments) - 1; start >= max(0, len(segments)-longestAddress); start-- {
		found := b.scopes[strings.Join(segments[start:], "/")]
		switch {
		case found == nil:
		case len(found.whole) > 0 && start > 0:
			match, length = b.wholeOf(found), len(segments)-start
		case start == 0 || foreignStart:
			match, length = found, len(segments)-start
		}
	}
	return match, length
}

func (b *addressBook) wholeOf(all *scope) *scope {
	if len(all.whole) == len(all.files) {
		return all
	}
	if b.wholeScopes[all] == nil {
		b.wholeScopes[all] = &scope{files: all.whole, whole: all.whole, isClass: all.isClass}
	}
	return b.wholeScopes[all]
}

var testClassOrModule = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[./\\:$+])([Tt]est[A-Z_]\w+|\w+(Tests?|TestCase|IT|Specs?|_tests?|_spec))($|[./\\:$+])|^[\w-]+(\.[\w-]+)*/[\w./-]+$`)
})

// namesCode is true of the name of a test class or test module, and of an import path.
func namesCode(text string) bool {
	return !strings.Contains(text, " ") && testClassOrModule().MatchString(text)
}
