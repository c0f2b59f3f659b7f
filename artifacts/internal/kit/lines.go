package kit

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// line is a line that is not blank, frontmatter or the head of a table.
type line struct {
	text       string
	at         artifacts.Position
	start, end int32
	// level is that of a heading, or 0.
	level, indent int
	// isTitle is true of a file's only heading of level 1.
	isTitle, isCode bool
	// above is the nearest heading over the line, or the label of its list. It may be nil.
	above *line
	// header holds the names of the columns, for a row of a table.
	header []string
	// record is the innermost one that holds the line. It may be nil.
	record *record
	// matched remembers which patterns a heading or a label matches, since every line below it asks.
	matched map[*regexp.Regexp]bool
}

// syntax is the Markdown that lines are told by.
var syntax = sync.OnceValue(func() (s struct{ listEntry, tableRule, linkTarget *regexp.Regexp }) {
	s.listEntry = regexp.MustCompile(`^ *(?:[-*+•]|\d+[a-z]?[.)]) `)
	s.tableRule = regexp.MustCompile(`^[ |:]*-[- :]*\|[- |:]*$`)
	s.linkTarget = regexp.MustCompile(`\[([^\[\]]{2,})\]\([^() ]*[#/.][^() ]*\)`)
	return s
})

var withoutMarks = strings.NewReplacer(
	"**", "", "__", "", "`", "", "<b>", "", "</b>", "", "<strong>", "", "</strong>", "",
	`\[`, "[", `\]`, "]", `\_`, "_", `\*`, "*", `\.`, ".", `\-`, "-",
	"\t", "    ", "\u00a0", " ", "\u3000", " ", "\u2011", "-", "：", ":", "（", "(", "）", ")", "，", ",", "、", ",", "．", ".",
	"０", "0", "１", "1", "２", "2", "３", "3", "４", "4", "５", "5", "６", "6", "７", "7", "８", "8", "９", "9",
)

// plain spells a line as the patterns expect it.
func plain(text string) string {
	if strings.Contains(text, "](") {
		text = syntax().linkTarget.ReplaceAllString(text, "$1")
	}
	return strings.TrimRight(withoutMarks.Replace(strings.TrimPrefix(text, "> ")), " ")
}

func linesOf(file *outline.File) []*line {
	inFence, inFrontmatter := linesIn(file, records.Fence), linesIn(file, records.Key)
	var all splitter
	var start int32
	for n, written := range strings.Split(file.Text, "\n") {
		l := &line{text: plain(written), at: artifacts.Position{File: file.Path, Line: n + 1}, start: start, end: start + int32(len(written)), isCode: inFence[n+1]}
		start = l.end + 1
		if strings.Trim(l.text, " -=~>") != "" && !inFrontmatter[n+1] {
			all.add(l, written)
		}
	}
	return all.lines
}

func linesIn(file *outline.File, shape records.Form) map[int]bool {
	lines := map[int]bool{}
	for node := range file.Root().Descendants() {
		if node.Is(shape) {
			for n := node.Position().Line; n <= file.At(max(node.End()-1, node.Start())).Line; n++ {
				lines[n] = true
			}
		}
	}
	return lines
}

// splitter gives each line its place under headings, labels and the head of a table.
type splitter struct {
	lines []*line
	title *line
	// above is the latest heading or label.
	above  *line
	header []string
}

func (s *splitter) add(l *line, written string) {
	body := strings.TrimLeft(l.text, " ")
	l.indent = len(l.text) - len(body)
	if rest := strings.TrimLeft(body, "#"); strings.HasPrefix(rest, " ") && !l.isCode {
		l.level, l.text = len(body)-len(rest), body
	}
	if !l.isCode && len(s.lines) > 0 && s.absorbs(s.lines[len(s.lines)-1], l) {
		return
	}
	if !strings.Contains(l.text, "|") {
		s.header = nil
	}
	for s.above != nil && !s.above.holds(l) {
		s.above = s.above.above
	}
	l.above, l.header = s.above, s.header
	if l.level > 0 || !l.isCode && isLabel(l, written) {
		s.above = l
	}
	switch {
	case l.level == 1 && s.title == nil:
		s.title, l.isTitle = l, true
	case l.level == 1:
		s.title.isTitle = false
	}
	s.lines = append(s.lines, l)
}

// absorbs takes a line that is none by itself: the rule under a table's header, or the rest of a list of IDs.
func (s *splitter) absorbs(previous, l *line) bool {
	if strings.Contains(previous.text, "|") && syntax().tableRule.MatchString(l.text) {
		s.header, s.lines = cellsOf(previous.text), s.lines[:len(s.lines)-1]
		return true
	}
	const longest = 1000
	before, isCut := strings.CutSuffix(previous.text, ",")
	isCut = isCut && before != "" && words.IsDigit(before[len(before)-1]) && len(before) < longest && previous.level == 0
	if isCut && l.start == previous.end+1 && l.level == 0 && !l.isListed() {
		previous.text, previous.end = previous.text+" "+strings.TrimSpace(l.text), l.end
		return true
	}
	return false
}

// isLabel is true of a short line that ends in a colon, or is all bold.
func isLabel(l *line, written string) bool {
	const longest = 100
	written = strings.TrimSpace(written)
	isBold := strings.HasPrefix(written, "**") && strings.HasSuffix(written, "**") && strings.Count(written, "**") == 2
	return len(l.text) <= longest && (isBold || strings.HasSuffix(l.text, ":"))
}

// holds reports whether a heading or a label reaches down to a line. A label holds only the list that follows it.
func (l *line) holds(below *line) bool {
	switch {
	case l.level > 0:
		return below.level == 0 || below.level > l.level
	case below.level > 0:
		return false
	}
	return below.indent > l.indent || !l.isListed() && (below.isListed() || below.isCode)
}

// isListed is true of an entry of a list, and of a row.
func (l *line) isListed() bool { return l.isRow() || syntax().listEntry.MatchString(l.text) }

func (l *line) isRow() bool { return strings.HasPrefix(strings.TrimLeft(l.text, " "), "|") }

func cellsOf(row string) []string {
	cells := strings.Split(strings.TrimPrefix(strings.TrimSpace(row), "|"), "|")
	for n := range cells {
		cells[n] = strings.TrimSpace(cells[n])
	}
	return cells
}

// cells returns those of a row whose header passes a test.
func (l *line) cells(isWanted func(header string) bool) (found []string) {
	if l.header == nil {
		return nil
	}
	for n, cell := range cellsOf(l.text) {
		if n < len(l.header) && isWanted(l.header[n]) {
			found = append(found, cell)
		}
	}
	return found
}

// chapter is the highest heading above the line, but for the title. It may be nil.
func (l *line) chapter() (highest *line) {
	for above := l.above; above != nil; above = above.above {
		if above.level > 0 && !above.isTitle {
			highest = above
		}
	}
	return highest
}

// isUnder reports whether a heading or a label above the line matches. The title counts only if asked.
func (l *line) isUnder(wanted *pattern, orTitle bool) bool {
	for above := l.above; above != nil && wanted != nil; above = above.above {
		if (orTitle || !above.isTitle) && above.matches(wanted) {
			return true
		}
	}
	return false
}

func (l *line) matches(wanted *pattern) bool {
	isMatch, isKnown := l.matched[wanted.Regexp]
	if !isKnown {
		if l.matched == nil {
			l.matched = map[*regexp.Regexp]bool{}
		}
		isMatch = wanted.matches(l.text)
		l.matched[wanted.Regexp] = isMatch
	}
	return isMatch
}

// admits leaves the title out of NotUnder, since a title names the product, in any words.
func (s section) admits(l *line) bool {
	return (s.Under == nil || l.isUnder(s.Under, true)) && !l.isUnder(s.NotUnder, false)
}
