package markup

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var anchor = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{(?:[^{}]*[\s:])?#([^\s{}]+)[^{}]*\}|<\w+\s(?:[^<>]*\s)?(?:id|name)=["']?([^\s"'<>]+)[^<>]*>`)
})

// Anchors returns, by line number, the explicit anchors of a decoded file, which Plain drops.
// An anchor on a line of its own belongs to the next line with text.
func Anchors(text string) map[int][]string {
	mayHaveAnchor := func(text string) bool { return strings.Contains(text, "{") || strings.Contains(text, "<") }
	if !mayHaveAnchor(text) {
		return nil
	}
	byLine, number := map[int][]string{}, 0
	var waiting []string
	for line := range strings.Lines(text) {
		number++
		if mayHaveAnchor(line) {
			for _, match := range anchor().FindAllStringSubmatch(line, -1) {
				waiting = append(waiting, match[1]+match[2])
			}
		}
		if len(waiting) > 0 && words.HasWord(anchor().ReplaceAllString(line, "")) {
			byLine[number], waiting = waiting, nil
		}
	}
	return byLine
}
