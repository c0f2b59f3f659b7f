package revision

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Commit is one commit, with its author and the author's date as 2027-03-31.
type Commit struct{ ID, Author, Date string }

// mostFollowed bounds the files that are traced through renames, which costs a process each.
const mostFollowed = 50

// LastAdded finds the commit that last added a line to a file, for a map from files under dir to one line of each.
// A file is left out if its line is not committed, or if a shallow clone cannot tell.
func LastAdded(dir string, lines map[string]string) map[string]Commit {
	s := &search{repo: repository{dir: dir}, lines: lines, found: map[string]Commit{}, settled: map[string]bool{}}
	if len(lines) == 0 {
		return s.found
	}
	shallow, _ := s.repo.run("rev-parse", "--is-shallow-repository")
	s.shallow = shallow == "true"
	files := slices.Sorted(maps.Keys(lines))
	s.read(files, "", "--", ".")
	files = slices.DeleteFunc(files, func(file string) bool { return s.settled[file] })
	for _, file := range files[:min(len(files), mostFollowed)] {
		s.read([]string{file}, file, "--follow", "--", ":(literal)"+file)
	}
	return s.found
}

type search struct {
	repo    repository
	shallow bool
	lines   map[string]string
	found   map[string]Commit
	settled map[string]bool
}

// read goes through the history, newest first. If followed is set, every patch is of that file under some name.
func (s *search) read(files []string, followed string, paths ...string) {
	args := []string{
		"-c", "core.quotePath=false", "log", "--format=%x00%H%x01%P%x01%aN%x01%as", "--patch", "--unified=0", "--find-renames", "--root",
		"--relative", "--no-prefix", "--no-ext-diff", "--no-textconv", "--no-color", "--no-show-signature",
	}
	if followed == "" {
		var patterns []string
		for _, file := range files {
			patterns = append(patterns, regexp.QuoteMeta(strings.TrimSpace(s.lines[file])))
		}
		slices.Sort(patterns)
		args = append(args, "-G"+strings.Join(slices.Compact(patterns), "|"))
	}
	log, _ := s.repo.run(append(args, paths...)...) // What git cannot tell is left out.
	for entry := range strings.SplitSeq(log, "\x00") {
		head, patches, _ := strings.Cut(entry, "\n")
		facts := strings.Split(head, "\x01")
		if len(facts) != 4 {
			continue
		}
		isCutOff := s.shallow && facts[1] == ""
		for patch := range strings.SplitSeq(patches, "\ndiff --git ") {
			file := followed
			if file == "" {
				file = fileOf(patch)
			}
			s.settle(file, patch, Commit{facts[0], facts[2], facts[3]}, isCutOff)
		}
	}
}

func (s *search) settle(file, patch string, commit Commit, isCutOff bool) {
	line, wanted := s.lines[file]
	if !wanted || s.settled[file] {
		return
	}
	added := timesAdded(patch, line)
	s.settled[file] = added != 0
	if added > 0 && !isCutOff {
		s.found[file] = commit
	}
}

func fileOf(patch string) string {
	_, name, _ := strings.Cut(patch, "\n+++ ")
	name, _, _ = strings.Cut(name, "\n")
	name = strings.TrimSuffix(name, "\t")
	if unquoted, err := strconv.Unquote(name); err == nil {
		return unquoted
	}
	return name
}

// timesAdded is negative for a patch that removes the line, and 0 for one that only moves or reformats it.
func timesAdded(patch, line string) (count int) {
	wanted := lettersOf(line)
	for changed := range strings.Lines(patch) {
		if len(changed) > 2*len(line)+16 || lettersOf(changed) != wanted {
			continue
		}
		switch changed[0] {
		case '+':
			count++
		case '-':
			count--
		}
	}
	return count
}

func lettersOf(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, line)
}
