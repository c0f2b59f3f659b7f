package blocks

import (
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

const (
	deepestNesting = 100
	// Each unclosed fence or comment costs a search to the end of the file, so only so many are recovered from.
	mostUnclosed = 20
)

// source is a page while it is parsed.
type source struct {
	*Page
	// markdown is what goldmark sees: the text with comments, fences and HTML tables blanked.
	markdown []byte
	comments []Span
	// masked holds the blocks that goldmark does not see.
	masked   []Block
	unclosed int
}

func newSource(page *Page) *source { return &source{Page: page, markdown: []byte(page.Text)} }

func blank(text []byte, s Span) {
	for at := s.Start; at < s.End; at++ {
		if text[at] != '\n' {
			text[at] = ' '
		}
	}
}

// mask finds fences, comments, conflict markers and HTML tables, which all hide or garble what goldmark would see.
func (s *source) mask(start int) error {
	tableStart := -1
	var tables []Span
	for at := start; at < len(s.Text); {
		line, next := lineAt(s.Text, at)
		margin, depth := Containers(line)
		content := line[margin:]
		switch {
		case depth > deepestNesting:
			return s.tooDeep(at)
		case strings.HasPrefix(line, "<<<<<<<"):
			s.hide(at, "a merge conflict is unresolved", "resolve it and remove the markers")
			blank(s.markdown, span(at, next))
		case line == "=======" && len(s.Hidden) > 0:
			blank(s.markdown, span(at, next))
		case FenceMarker(content) != "":
			next = s.fence(at, margin, next)
		case strings.IndexByte(line, '<') >= 0:
			if tableStart < 0 && strings.Contains(strings.ToLower(line), "<table") && strings.HasPrefix(content, "<") {
				tableStart = at
			}
			if tableStart >= 0 && strings.Contains(strings.ToLower(line), "</table") {
				tables, tableStart = append(tables, span(tableStart, next)), -1
			}
			next = s.findComments(at, next)
		}
		at = next
	}
	if tableStart >= 0 {
		s.hide(tableStart, "an HTML table is never closed", "close it with </table>")
	}
	s.blankComments()
	for _, table := range tables {
		s.htmlTable(table)
		blank(s.markdown, table)
	}
	return nil
}

func (s *source) tooDeep(at int) error {
	return s.problem(at, fmt.Sprintf("is nested deeper than the limit of %d levels", deepestNesting), "flatten it")
}

func (s *source) hide(at int, observed, fix string) {
	s.Hidden = append(s.Hidden, *s.problem(at, observed, fix))
}

// Containers measures the indentation, quote marks and list markers that open a line.
func Containers(line string) (margin, depth int) {
	for margin < len(line) {
		end := margin
		for end < len(line) && words.IsDigit(line[end]) {
			end++
		}
		switch c := line[margin]; {
		case c == ' ' || c == '\t':
		case c == '>':
			depth++
		case (c == '-' || c == '*' || c == '+') && spaceAt(line, margin+1):
			depth++
		case end > margin && spaceAt(line, end+1) && (line[end] == '.' || line[end] == ')'):
			depth, margin = depth+1, end
		default:
			return margin, depth
		}
		margin++
	}
	return margin, depth
}

func spaceAt(line string, at int) bool {
	return at < len(line) && (line[at] == ' ' || line[at] == '\t')
}

// FenceMarker returns the backticks or tildes that open or close a fence, or "".
func FenceMarker(content string) string {
	if !strings.HasPrefix(content, "```") && !strings.HasPrefix(content, "~~~") {
		return ""
	}
	info := strings.TrimLeft(content, content[:1])
	if strings.Contains(info, content[:1]) {
		return ""
	}
	return content[:len(content)-len(info)]
}

// fence masks the fence that opens on a line, and returns where reading goes on. After an unclosed one that is the
// next line, so that one typo gives one finding and not one for each item below it.
func (s *source) fence(lineStart, margin, bodyStart int) int {
	opener, _ := lineAt(s.Text, lineStart+margin)
	marker := FenceMarker(opener)
	language := trimmed(s.Text, lineStart+margin+len(marker), bodyStart)
	quoted := strings.Contains(s.Text[lineStart:lineStart+margin], ">")
	bodyEnd, next, closed := s.closeFence(marker, strings.ToLower(s.Of(language)), bodyStart, quoted)
	if !closed {
		s.hide(lineStart, "a code fence is never closed, which hides the text below it", "close it with "+marker[:3])
		if s.unclosed++; s.unclosed < mostUnclosed {
			blank(s.markdown, span(lineStart, bodyStart))
			return bodyStart
		}
		bodyEnd, next = len(s.Text), len(s.Text)
	}
	if strings.EqualFold(s.Of(language), "mermaid") {
		s.findDiagramComments(bodyStart, bodyEnd)
	}
	s.masked = append(s.masked, Block{Form: Fence, Span: span(bodyStart, bodyEnd), Label: language, Level: uint8(min(margin, 1))})
	blank(s.markdown, span(lineStart, next))
	return next
}

func (s *source) findDiagramComments(at, end int) {
	for at < end {
		line, next := lineAt(s.Text, at)
		if strings.HasPrefix(strings.TrimLeft(line, " \t>"), "%%") {
			s.comments = append(s.comments, span(at, at+len(line)))
		}
		at = next
	}
}

func (s *source) closeFence(marker, language string, at int, quoted bool) (bodyEnd, next int, closed bool) {
	nested, firstEnd, firstNext := 0, -1, 0
	for ; at < len(s.Text); at = next {
		var line string
		line, next = lineAt(s.Text, at)
		if quoted && !strings.HasPrefix(strings.TrimLeft(line, " \t"), ">") {
			return at, at, true
		}
		content := strings.TrimLeft(line, " \t>")
		found := FenceMarker(content)
		switch {
		case !strings.HasPrefix(found, marker):
		case found == content && nested == 0:
			return at, next, true
		case found == content:
			if nested--; firstEnd < 0 {
				firstEnd, firstNext = at, next
			}
		case language == "markdown" || language == "md":
			nested++
		default:
			// A second opener: the closer further down is its own.
			return at, at, false
		}
	}
	if firstEnd >= 0 && s.unclosed < mostUnclosed {
		s.unclosed++
		return firstEnd, firstNext, true
	}
	return at, at, false
}

// findComments notes the comments that open on a line, and returns the start of the first line after them.
func (s *source) findComments(at, lineEnd int) int {
	for inCode := false; at < lineEnd; at++ {
		if s.Text[at] == '`' {
			inCode = !inCode
		}
		if inCode || !strings.HasPrefix(s.Text[at:], "<!--") {
			continue
		}
		length := commentLength(s.Text[at:])
		if length < 0 {
			s.hide(at, "an HTML comment is never closed, which hides the text below it", "close it with -->")
			if s.unclosed++; s.unclosed < mostUnclosed {
				return lineEnd
			}
			length = len(s.Text) - at
		}
		s.comments = append(s.comments, span(at, at+length))
		if at += length - 1; at >= lineEnd {
			_, lineEnd = lineAt(s.Text, at)
		}
	}
	return lineEnd
}

// commentLength is -1 when there is no end, or when the end plainly belongs to a later comment or to a diagram's arrow.
func commentLength(text string) int {
	end := strings.Index(text[2:], "-->")
	if end < 0 {
		return -1
	}
	body := text[min(4, end+2) : end+2]
	if strings.Count(body, "\n```")%2 == 1 || strings.Contains(body, "<!--") && strings.Contains(body, "\n#") {
		return -1
	}
	return end + 5
}

func (s *source) blankComments() {
	if len(s.comments) == 0 {
		return
	}
	text := []byte(s.Text)
	for _, comment := range s.comments {
		blank(text, comment)
		blank(s.markdown, comment)
	}
	s.Text = string(text)
}
