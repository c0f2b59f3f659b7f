package kit

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
)

// Found returns the first path that is the sign, or "".
func (s Sign) Found(fsys fs.FS) string {
	if names := glob(fsys, s.Path); len(names) > 0 {
		return names[0]
	}
	return ""
}

// HasRootAt reports whether the top of fsys has a sign that only the root of a project of the kit has.
func (k *Kit) HasRootAt(fsys fs.FS) bool {
	return slices.ContainsFunc(k.Signs, func(s Sign) bool { return s.Root && s.Found(fsys) != "" })
}

// IsMet reports whether a project has the kinds that the sign needs.
func (s Sign) IsMet(project *artifacts.Project) bool {
	return !slices.ContainsFunc(s.Needs, func(name string) bool {
		return !slices.ContainsFunc(project.Items, func(item *artifacts.Item) bool { return item.KindName() == name })
	})
}

// Files lists the kit's files of an artifact.
func (k *Kit) Files(fsys fs.FS, artifact artifacts.Artifact) (names []string) {
	for _, pattern := range k.Paths[artifact.Key()] {
		names = append(names, glob(fsys, pattern)...)
	}
	return slices.DeleteFunc(names, func(name string) bool {
		return slices.ContainsFunc(k.Ignore, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, name) })
	})
}

func glob(fsys fs.FS, pattern string) []string {
	names, _ := doublestar.Glob(fsys, pattern, doublestar.WithNoFollow()) // The walk of the project has reported a folder that cannot be listed.
	slices.Sort(names)
	return names
}

// Input is a parsed file of the kit.
type Input struct {
	*outline.File
	FoundBy string
}

// file is an input as lines.
type file struct {
	Input
	// scope is the folder in which its IDs are unique, with a closing slash, or "".
	scope string
	lines []line
	// documents has one for the file's own artifact, and for the home of each item in it.
	documents map[artifacts.Artifact]*artifacts.Document
}

// line is a line that is not blank, code or frontmatter.
type line struct {
	text       string
	at         artifacts.Position
	start, end int32
	// level is that of a heading, or 0.
	level, indent int
	// above is the nearest heading over the line. It may be nil.
	above *line
}

var withoutMarks = strings.NewReplacer("**", "", "`", "", "\t", "    ", "\u00a0", " ")

func (k *Kit) newFile(input Input) *file {
	f := &file{Input: input, documents: map[artifacts.Artifact]*artifacts.Document{}}
	if k.Folders != "" {
		f.scope = strings.TrimPrefix(path.Dir(input.Path), k.Folders) + "/"
	}
	skipped := map[int]bool{}
	for node := range input.Root().Descendants() {
		if node.Is(records.Fence) || node.Is(records.Key) {
			for n := node.Position().Line; n <= input.At(max(node.End()-1, node.Start())).Line; n++ {
				skipped[n] = true
			}
		}
	}
	var heading *line
	var start int32
	for n, text := range strings.Split(input.Text, "\n") {
		l := line{text: strings.TrimRight(withoutMarks.Replace(text), " "), at: artifacts.Position{File: input.Path, Line: n + 1}, start: start, end: start + int32(len(text))}
		start = l.end + 1
		if l.text == "" || skipped[n+1] {
			continue
		}
		body := strings.TrimLeft(l.text, " ")
		l.indent, l.above = len(l.text)-len(body), heading
		if rest := strings.TrimLeft(body, "#"); strings.HasPrefix(rest, " ") {
			l.level = len(body) - len(rest)
			for l.above != nil && l.above.level >= l.level {
				l.above = l.above.above
			}
			heading = &l
		}
		f.lines = append(f.lines, l)
	}
	return f
}

// chapter is the highest heading above the line, but for the title. It may be nil.
func (l *line) chapter() (highest *line) {
	for above := l.above; above != nil && above.level > 1; above = above.above {
		highest = above
	}
	return highest
}

// admits asks the headings above a line, but for the title of the file.
func (s section) admits(l *line) bool {
	isUnder := s.Under.Regexp == nil
	for above := l.above; above != nil; above = above.above {
		if above.level > 1 && s.NotUnder.matches(above.text) {
			return false
		}
		isUnder = isUnder || s.Under.matches(above.text)
	}
	return isUnder
}
