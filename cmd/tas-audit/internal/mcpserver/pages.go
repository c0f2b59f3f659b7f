package mcpserver

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// pageSize is 7,000 tokens, in the thirds that sizeOf counts.
const pageSize = 7000 * 3

// sizeOf estimates tokens, in thirds. It errs on the high side, since the model's tokenizer is not at hand.
func sizeOf(text string) (size int) {
	for _, r := range text {
		switch {
		case r >= utf8.RuneSelf:
			size += 2 * utf8.RuneLen(r)
		case r == ' ' || unicode.IsLetter(r):
			size++
		default:
			size += 3
		}
	}
	return size
}

// pagesOf breaks a text after an empty line. Only what is too long for a page is broken after a line, a word or a letter.
func pagesOf(text string) (pages []string) {
	var page strings.Builder
	used := 0
	var add func(text string, breaks ...string)
	add = func(text string, breaks ...string) {
		size := sizeOf(text)
		if size > pageSize {
			for part := range strings.SplitAfterSeq(text, breaks[0]) {
				add(part, breaks[1:]...)
			}
			return
		}
		if used+size > pageSize {
			pages, used = append(pages, page.String()), 0
			page.Reset()
		}
		page.WriteString(text)
		used += size
	}
	add(text, "\n\n", "\n", " ", "")
	return append(pages, page.String())
}

// pageResult is text alone: Claude Code hides the text of a result that has structured content.
func pageResult(text string, number int) (*mcp.CallToolResult, error) {
	pages := pagesOf(text)
	if number == 0 {
		number = 1
	}
	if number < 1 || number > len(pages) {
		return nil, fmt.Errorf("there is no page %d; the pages are 1 to %d", number, len(pages))
	}
	text = pages[number-1]
	switch {
	case number < len(pages):
		text += fmt.Sprintf("\nPage %d of %d. The same call with page: %d gives the next.\n", number, len(pages), number+1)
	case number > 1:
		text += fmt.Sprintf("\nPage %d of %d.\n", number, len(pages))
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil
}
