package testsource

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// commentAbove gives the comments that end on the line above start, or lie between it and end, among a test's annotations.
func (s *source) commentAbove(start, end int) string {
	next, _ := slices.BinarySearchFunc(s.comments, start, func(comment span, offset int) int { return comment.start - offset })
	first, code := next, s.previous(start)
	top := start
	for ; first > 0; first-- {
		comment := s.comments[first-1]
		// One that follows code on its line belongs to that code.
		if comment.start < code || code >= 0 && s.line(code) == s.line(comment.start) || s.line(top)-s.line(comment.end-1) > 1 {
			break
		}
		top = comment.start
	}
	s.headerEnd = min(s.headerEnd, top)
	for next < len(s.comments) && s.comments[next].start < end {
		next++
	}
	var lines []string
	for _, comment := range s.comments[first:next] {
		for line := range strings.SplitSeq(strings.TrimSuffix(s.text[comment.start:comment.end], "*/"), "\n") {
			lines = append(lines, strings.TrimSpace(strings.TrimLeft(line, " \t/*#")))
		}
	}
	return prose(lines)
}

var opensTest = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(` +
		`[xf]?(it|test|testWidgets|specify|describe|context)(\.\w+)*(\(\s*(['"\x60]|$)| ['"].*( do|\})$)|\w+\.Run\(|` +
		`(\w+ )*(func|def|fn|fun|void|function|Task) (\(.*\) )?(\w+|\x60.*\x60) ?\(|def test\w*$|` +
		`@(Test|ParameterizedTest)\b|\[(Fact|Theory|Test|TestCase|TestMethod|test)[\](]|(Scenario|Scenario Outline):)`)
})

// prose drops a commented-out test, whose IDs must not pass to the live test below it.
func prose(lines []string) string {
	for i, line := range slices.Backward(lines) {
		if !opensTest().MatchString(line) {
			continue
		}
		rest := len(lines)
		for j := i; j < len(lines); j++ {
			if lines[j] == "end" || hasSuffix(lines[j], "}", "})", ");") {
				rest = j + 1
			}
		}
		lines = lines[rest:]
		break
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
