package blocks

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	// leadingID matches a text that starts with what may be an ID, whatever the project's prefixes are.
	leadingID = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[*_\[#` + "`" + ` ]|<\w+>)*(?:[A-Z][A-Za-z-]*-|[A-Z]{2,})[0-9]`)
	})
	writtenLabel = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\*\*\pL|\p{Lu}[\pL ]{0,30}:(?: |$))`) })
	keyOfData    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[a-z_]+:(?: |$)|["{])`) })
)

// isCode reports whether the indented w.lines are code. People also indent lists, tables and requirements.
func (w *walker) isCode() bool {
	if len(w.lines) == 0 {
		return false
	}
	first := w.Of(w.lines[0])
	margin, depth := Containers(first)
	isList := depth > 0 && !keyOfData().MatchString(first[margin:])
	isTable := first[0] == '|' || slices.ContainsFunc(w.lines, func(line Span) bool { return isDelimiter(w.Of(line)) })
	isHTML := words.TagName(first) != ""
	isHeading := strings.HasPrefix(first, "##")
	return !isList && !isTable && !isHTML && !isHeading && !leadingID().MatchString(first) && !writtenLabel().MatchString(first)
}

// code makes a fence with no language of w.lines.
func (w *walker) code(in nesting) {
	start, end := w.lines[0].Start, w.lines[len(w.lines)-1].End
	w.Blocks = append(w.Blocks, Block{Form: Fence, Span: Span{start, end}, Label: Span{start, start}, Level: uint8(min(in.lists, 1))})
}
