package agents

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

// sizeLimit is far above any prompt, and keeps data files from being loaded only to be set aside.
const sizeLimit = 8 << 20

type reader struct {
	fsys     fs.FS
	location string
	files    []string
	// only is the file that was asked for, if any. The others are read for their names, and their errors stop nothing.
	only string
	set  *Set
}

// Read reads every definition in the tree. location is the root's own path, with forward slashes: it names a skill
// whose folder is the root, and tells when the root is inside .claude.
// A file that is plainly a definition and cannot be read gives an *artifacts.Problem.
func Read(fsys fs.FS, location string) (*Set, error) {
	return newReader(fsys, location).tree()
}

// ReadFile reads one file. A definition comes with the rest of the tree, in which its names resolve.
// Any other text is a prompt, and comes alone.
func ReadFile(fsys fs.FS, location, file string) (*Set, error) {
	r := newReader(fsys, location)
	r.only = file
	if isSpec(file) || path.Base(file) == "SKILL.md" || path.Ext(file) == ".md" && r.claudeHome(file, "agents") != "" {
		return r.tree()
	}
	return r.set, r.prompt(file)
}

func newReader(fsys fs.FS, location string) *reader {
	return &reader{fsys: fsys, location: location, set: &Set{sources: map[string]string{}}}
}

func isSpec(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return extension == ".yaml" || extension == ".yml" || extension == ".json"
}

func (r *reader) tree() (*Set, error) {
	files, err := r.list()
	if err != nil {
		return nil, err
	}
	r.files = files
	for _, file := range files {
		var err error
		switch {
		case path.Base(file) == "SKILL.md":
			err = r.skill(file)
		case strings.EqualFold(path.Ext(file), ".md"):
			err = r.markdown(file)
		case isSpec(file):
			err = r.agent(file)
		}
		if err != nil && (r.only == "" || r.only == file) {
			return nil, err
		}
		r.tolerate(err)
	}
	r.tools()
	return r.set, nil
}

// text keeps every character but the line ends, because limits are counted on it.
func (r *reader) text(file string) (string, error) {
	data, err := decode.ReadFile(r.fsys, file, sizeLimit)
	if err != nil {
		return "", err
	}
	return decode.LF(string(decode.UTF8(data))), nil
}

func (r *reader) add(definition *Definition, text string) {
	markFences(definition.Lines)
	r.set.Definitions = append(r.set.Definitions, definition)
	r.set.sources[definition.File] = text
}

func (r *reader) flaw(file string, line int, observed, fix string) {
	r.set.Flaws = append(r.set.Flaws, *problem(file, line, observed, fix))
}

// tolerate records a Problem as a flaw.
func (r *reader) tolerate(err error) {
	if found, ok := errors.AsType[*artifacts.Problem](err); ok {
		r.set.Flaws = append(r.set.Flaws, *found)
	}
}

func problem(file string, line int, observed, fix string) *artifacts.Problem {
	return &artifacts.Problem{At: artifacts.Position{File: file, Line: line}, Observed: observed, Fix: fix}
}

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func markFences(lines []Line) {
	fence := ""
	for n := range lines {
		text := strings.TrimSpace(lines[n].Text)
		lines[n].Fenced = fence != ""
		switch {
		case fence != "":
			if strings.HasPrefix(text, fence) && strings.Trim(text, fence[:1]) == "" {
				fence = ""
			}
		case strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~"):
			// More backticks on the line make it a code span.
			if info := strings.TrimLeft(text, text[:1]); !strings.Contains(info, "`") {
				fence, lines[n].Fenced = text[:len(text)-len(info)], true
			}
		}
	}
}
