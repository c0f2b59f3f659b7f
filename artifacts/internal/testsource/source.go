package testsource

import (
	"iter"
	"slices"
	"strings"
)

type span struct{ start, end int }

// source is a file's text beside its code, which is the same text with comments and strings masked.
type source struct {
	lang       language
	text, code string
	comments   []span
	// literals and brackets give, for the offset at which one opens, the offset after it closes.
	literals, brackets map[int]int
	lineStarts         []int
	junit3             bool
	// headerEnd is where the first test or function starts, with its own comment.
	headerEnd int
}

func newSource(lang language, text string) *source {
	s := &source{lang: lang, text: text, literals: map[int]int{}, brackets: map[int]int{}, lineStarts: lineStartsOf(text), headerEnd: len(text)}
	s.mask()
	s.junit3 = lang == java && strings.Contains(s.code, "junit.framework.")
	var open [3][]int
	for i := range len(text) {
		switch c := s.code[i]; c {
		case '(', '[', '{':
			kind := strings.IndexByte("([{", c)
			open[kind] = append(open[kind], i)
		case ')', ']', '}':
			if stack := &open[strings.IndexByte(")]}", c)]; len(*stack) > 0 {
				s.brackets[(*stack)[len(*stack)-1]] = i + 1
				*stack = (*stack)[:len(*stack)-1]
			}
		}
	}
	return s
}

func lineStartsOf(text string) []int {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' {
			starts = append(starts, i+1)
		}
	}
	return starts
}

func (s *source) line(offset int) int {
	line, _ := slices.BinarySearch(s.lineStarts, offset+1)
	return line
}

// at gives the byte of code at an offset, or 0 outside the file.
func (s *source) at(offset int) byte {
	if offset < 0 || offset >= len(s.code) {
		return 0
	}
	return s.code[offset]
}

// next gives the first offset from i on that is not blank.
func (s *source) next(i int) int {
	for i < len(s.code) && s.code[i] <= ' ' {
		i++
	}
	return min(i, len(s.code))
}

// previous gives the last offset before i that is not blank, or -1.
func (s *source) previous(i int) int {
	for i--; i >= 0 && s.code[i] <= ' '; {
		i--
	}
	return i
}

// after gives the offset after the bracketed text, string, word or byte at i.
func (s *source) after(i int) int {
	end := 0
	switch s.at(i) {
	case '(', '[', '{':
		end = s.brackets[i]
	case inString, '\n':
		end = s.literals[i]
	default:
		end = i + len(wordAt(s.code, i))
	}
	return min(max(end, i+1), len(s.code))
}

// endOfStatement is the end of the line, once every bracket opened on the way is closed.
func (s *source) endOfStatement(i int) int {
	for i < len(s.code) && s.code[i] != '\n' {
		i = s.after(i)
	}
	return i
}

// endOfIndented gives the start of the first statement after the one at i that is indented no deeper.
func (s *source) endOfIndented(i int) int {
	indent := s.column(i)
	for {
		if i = s.next(s.endOfStatement(i)); i == len(s.code) || s.column(i) <= indent {
			return i
		}
	}
}

func (s *source) column(offset int) int { return offset - s.lineStarts[s.line(offset)-1] }

// words yields the offset and text of each word of code in a range.
func (s *source) words(start, end int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i := start; i < end; i++ {
			if word := wordAt(s.code, i); word != "" {
				if !yield(i, word) {
					return
				}
				i += len(word)
			}
		}
	}
}

// arguments splits what is in the bracket at open by its commas.
func (s *source) arguments(open int) []span {
	var all []span
	end := s.after(open) - 1
	for start := s.next(open + 1); start < end; {
		i := start
		for i < end && s.code[i] != ',' {
			i = s.after(i)
		}
		all, start = append(all, span{start, min(i, end)}), s.next(i+1)
	}
	return all
}

// literal gives the string at an offset without its quotes. Strings joined by + or by nothing are one.
func (s *source) literal(offset int) (value string, ok bool) {
	var joined strings.Builder
	for s.at(offset) == inString && s.literals[offset] > 0 && strings.IndexByte("\"'`", s.text[offset]) >= 0 {
		raw, width := s.text[offset:s.literals[offset]], 1
		if len(raw) >= 6 && raw[1] == raw[0] && raw[2] == raw[0] {
			width = 3
		}
		inside := raw[width:max(width, len(raw)-width)]
		joined.WriteString(strings.ReplaceAll(inside, `\`+raw[:1], raw[:1]))
		ok, offset = true, s.literals[offset]
		if s.lang == python || s.lang == ruby {
			break // The next line's string is another statement.
		}
		if offset = s.next(offset); s.at(offset) == '+' {
			offset = s.next(offset + 1)
		}
	}
	return joined.String(), ok
}

// title gives an argument as a title. Each term of a sum that is no string becomes a placeholder.
func (s *source) title(argument span) (title string, hasText bool) {
	var joined strings.Builder
	for start := argument.start; start < argument.end; {
		text, isString := s.literal(start)
		end := start
		for end < argument.end && (s.code[end] != '+' || isString && s.at(s.next(end+1)) == inString) {
			end = s.after(end)
		}
		if !isString {
			text = "${" + s.written(start, min(end, argument.end)) + "}"
		}
		joined.WriteString(text)
		hasText, start = hasText || isString, s.next(end+1)
	}
	return joined.String(), hasText
}

// literalsIn lists the strings in a range.
func (s *source) literalsIn(start, end int) []string {
	var values []string
	for i := start; i < end; i++ {
		if value, ok := s.literal(i); ok {
			values, i = append(values, value), s.after(i)-1
		}
	}
	return values
}

// written is a range of the text on one line.
func (s *source) written(start, end int) string {
	return strings.Join(strings.Fields(s.text[start:end]), " ")
}

// opensWithSkip reports whether a body's first statement, at or after an offset, skips the test.
func (s *source) opensWithSkip(offset int) bool {
	return hasPrefix(s.code[s.next(offset):], "pytest.skip(", "pytest.xfail(", "self.skipTest(", "raise unittest.SkipTest",
		"$this->markTestSkipped(", "$this->markTestIncomplete(", "self::markTestSkipped(", "throw XCTSkip(",
		"Assert.Ignore(", "Assert.Inconclusive(", "Assert.Skip(", "this.skip()", "test.skip()", "test.fixme()", "pending(")
}

func wordAt(text string, start int) string {
	end := start
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	if end == start {
		return ""
	}
	return text[start:end]
}

func isWordByte(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_' || c == '$' || c >= 0x80
}

func endOfLine(text string, offset int) int {
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i
	}
	return len(text)
}
