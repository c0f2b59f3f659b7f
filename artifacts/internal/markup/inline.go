package markup

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// inline finds the markup inside lines. Each of its readers takes the offset of a mark, and returns where to go on.
type inline struct {
	// text ends where the current run of prose does.
	text    string
	changes []change
	// brackets holds the offset of each "[" that is open.
	brackets []int
	// closers holds, for each name of a tag, what the closing tags of the open ones become.
	closers       map[string][]string
	hasMarkInWord bool
}

func scanInline(p *page) *inline {
	s := &inline{}
	for _, run := range p.prose {
		s.text, s.brackets = p.Text[:run.end], s.brackets[:0]
		s.scan(run.start)
	}
	return s
}

func (s *inline) scan(at int) {
	for at = nextMark(s.text, at); at < len(s.text); at = nextMark(s.text, at) {
		at = s.read(at)
	}
}

func (s *inline) read(at int) int {
	switch c := s.text[at]; c {
	case '`':
		return codeEnd(s.text, at)
	case '\\':
		return s.escape(at)
	case '&':
		return s.entity(at)
	case '<':
		return s.tag(at)
	case '[':
		return s.openBracket(at)
	case ']':
		return s.closeBracket(at)
	case '{':
		return s.attributes(at)
	case '*', '_':
		return s.emphasis(at)
	case '-', ':', '=', '%':
		if s.text[at+1] == c {
			return s.doubled(at)
		}
	}
	return s.emphasis(at + 1)
}

// emphasis notes whether the run of stars or underscores around an offset may stand inside an ID.
func (s *inline) emphasis(at int) int {
	end := len(s.text) - len(strings.TrimLeft(s.text[at:], "*_"))
	s.noteMark(len(strings.TrimRight(s.text[:at], "*_")), end)
	return end
}

// doubled reads a run of two or more of one mark.
func (s *inline) doubled(at int) int {
	end := len(s.text) - len(strings.TrimLeft(s.text[at:], s.text[at:at+1]))
	switch s.text[at:end] {
	case "--", "---":
		s.dash(at, end)
	case "::":
		s.inlineField(at)
	case "==":
		s.highlight(at)
	case "%%":
		return s.comment(at)
	}
	return end
}

func (s *inline) replace(start, end int, with string) {
	s.changes = append(s.changes, change{span{start, end}, with})
}

func (s *inline) noteMark(start, end int) {
	s.hasMarkInWord = s.hasMarkInWord || inID[byteAt(s.text, start-1)] && inID[byteAt(s.text, end)]
}

// codeEnd returns the end of the code span that opens at an offset, or of its backticks if nothing closes it.
func codeEnd(text string, at int) int {
	end := len(text) - len(strings.TrimLeft(text[at:], "`"))
	if n := strings.Index(restOfLine(text, end), text[at:end]); n >= 0 {
		return end + n + end - at
	}
	return end
}

// dash reads Pandoc's spelling of dashes: "FR-1--FR-4" and "title --- text". A flag, a rule or a file name is left alone.
func (s *inline) dash(start, end int) {
	before, after := byteAt(s.text, start-1), byteAt(s.text, end)
	isRange := words.IsDigit(before) && (words.IsDigit(after) || words.IsUpper(after))
	isBetweenWords := isSpace(before) && isSpace(after) || end-start == 3 && isAlphanumeric(before) && isAlphanumeric(after)
	if !isRange && !isBetweenWords || strings.Contains(wordAround(s.text, start), "/") {
		return
	}
	if !words.HasWord(lineBefore(s.text, start)) && !words.HasWord(restOfLine(s.text, end)) {
		return
	}
	if end-start == 2 {
		s.replace(start, end, "–")
	} else {
		s.replace(start, end, "—")
	}
}

// wordAround returns the text between the spaces on either side of an offset.
func wordAround(text string, at int) string {
	before := lineBefore(text, at)
	after, _, _ := strings.Cut(restOfLine(text, at), " ")
	return text[at-len(before)+strings.LastIndexByte(before, ' ')+1 : at+len(after)]
}
