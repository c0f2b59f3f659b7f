package testsource

import "strings"

// masker blanks comments and the insides of strings, so that what is left is code at the same offsets.
type masker struct {
	*source
	masked []byte
	// heredoc is the word that ends the text which starts on the next line.
	heredoc string
}

// inString fills a string after its opening quote, line ends included, so that its lines do not look like lines of code.
const inString = '"'

// PythonCode masks the comments and strings of any Python text. Offsets stay the same, but line ends in strings do not.
func PythonCode(text string) string { return newSource(python, text).code }

func (s *source) mask() {
	m := masker{source: s, masked: []byte(s.text)}
	for i := 0; i < len(s.text); {
		if strings.IndexByte("/#='\"`<\n", s.text[i]) < 0 {
			i++
		} else if end := m.commentEnd(i); end > i {
			s.comments = append(s.comments, span{i, end})
			m.fill(i, end, ' ')
			i = end
		} else if end := min(m.literalEnd(i), len(s.text)); end > i {
			s.literals[i] = end
			m.fill(i, end, inString)
			i = end
		} else {
			i++
		}
	}
	s.code = string(m.masked)
}

func (m *masker) fill(start, end int, with byte) {
	for i := start; i < end; i++ {
		if with == inString || m.masked[i] != '\n' {
			m.masked[i] = with
		}
	}
}

// past gives the offset after the next closer, or the end of the text.
func (m *masker) past(from int, closer string) int {
	if i := strings.Index(m.text[from:], closer); i >= 0 {
		return from + i + len(closer)
	}
	return len(m.text)
}

func (m *masker) commentEnd(i int) int {
	rest, hashOnly := m.text[i:], m.lang == python || m.lang == ruby
	switch {
	case rest[0] == '#' && (hashOnly || m.lang == php && !strings.HasPrefix(rest, "#[")), !hashOnly && strings.HasPrefix(rest, "//"):
		return endOfLine(m.text, i)
	case m.lang == ruby && strings.HasPrefix(rest, "=begin") && (i == 0 || m.text[i-1] == '\n'):
		return m.past(i, "\n=end")
	case hashOnly || !strings.HasPrefix(rest, "/*"):
		return i
	case m.lang != rust && m.lang != kotlin && m.lang != swift && m.lang != dart:
		return m.past(i+2, "*/")
	}
	for depth := 0; i+1 < len(m.text); i++ {
		switch m.text[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			if depth, i = depth-1, i+1; depth == 0 {
				return i + 1
			}
		}
	}
	return len(m.text)
}

// literalEnd gives the end of the string, character, regular expression or heredoc at i, or i if there is none.
func (m *masker) literalEnd(i int) int {
	switch m.text[i] {
	case '"', '\'':
		return m.quotedEnd(i)
	case '`':
		if m.lang == javascript {
			return m.templateEnd(i, 0)
		}
		return m.closingQuote(i, "`", false)
	case '/':
		if m.lang == javascript || m.lang == ruby {
			return m.patternEnd(i)
		}
	case '<':
		m.noteHeredoc(m.text[i:])
	case '\n':
		return m.heredocEnd(i)
	}
	return i
}

func (m *masker) quotedEnd(i int) int {
	before, rest := m.text[:i], m.text[i:]
	switch {
	case m.lang == rust && rest[0] == '\'':
		if word := wordAt(rest, 1); word != "" && !strings.HasPrefix(rest[1+len(word):], "'") {
			return i // A lifetime.
		}
	case m.lang == rust && strings.HasSuffix(strings.TrimRight(before, "#"), "r"), m.lang == swift && strings.HasSuffix(before, "#"):
		return m.past(i+1, rest[:1]+before[len(strings.TrimRight(before, "#")):])
	case m.lang == csharp && hasSuffix(before, "@", "@$"):
		end := m.past(i+1, `"`)
		for strings.HasPrefix(m.text[end:], `"`) {
			end = m.past(end+1, `"`)
		}
		return end
	case hasPrefix(rest, `"""`, "'''") && (m.lang == kotlin || m.lang == csharp):
		return m.past(i+3, rest[:3])
	case hasPrefix(rest, `"""`, "'''") && (m.lang == python || m.lang == java || m.lang == swift || m.lang == dart):
		return m.closingQuote(i, rest[:3], true)
	}
	return m.closingQuote(i, rest[:1], m.lang == php || m.lang == rust && rest[0] == '"')
}

// closingQuote takes a quote that is never closed for no string at all, such as an apostrophe in JSX text.
func (m *masker) closingQuote(start int, quote string, multiline bool) int {
	for i := start + len(quote); i < len(m.text) && (multiline || m.text[i] != '\n'); i++ {
		if m.text[i] == '\\' {
			i++
		} else if m.text[i] == quote[0] && strings.HasPrefix(m.text[i:], quote) {
			return i + len(quote)
		}
	}
	return start
}

func (m *masker) templateEnd(start, nesting int) int {
	braces := 0
	for i := start + 1; i < len(m.text); i++ {
		switch c := m.text[i]; {
		case c == '\\':
			i++
		case c == '`' && (braces == 0 || nesting == deepest):
			return i + 1
		case c == '`':
			i = m.templateEnd(i, nesting+1) - 1
		case braces > 0 && (c == '"' || c == '\''):
			i = max(i, m.closingQuote(i, m.text[i:i+1], false)-1)
		case c == '{' && (braces > 0 || m.text[i-1] == '$'):
			braces++
		case c == '}' && braces > 0:
			braces--
		}
	}
	return len(m.text)
}

// patternEnd tells a regular expression from a division by what comes before it.
func (m *masker) patternEnd(start int) int {
	const longest = 1000
	before := strings.TrimRight(m.text[:start], " \t\n")
	if !hasSuffix(before, "(", ",", "=", ":", "[", "!", "&", "|", "?", ";", "~", "=>", "return", "match") {
		return start
	}
	inClass := false
	for i := start + 1; i < min(len(m.text), start+longest) && m.text[i] != '\n'; i++ {
		switch m.text[i] {
		case '\\':
			i++
		case '[', ']':
			inClass = m.text[i] == '['
		case '/':
			if !inClass {
				return i + 1
			}
		}
	}
	return start
}

func (m *masker) noteHeredoc(rest string) {
	if m.lang == php && strings.HasPrefix(rest, "<<<") || m.lang == ruby && hasPrefix(rest, "<<~", "<<-") {
		m.heredoc = wordAt(strings.TrimLeft(rest[3:], `'"`), 0)
	}
}

func (m *masker) heredocEnd(newline int) int {
	word, offset := m.heredoc, newline+1
	if m.heredoc = ""; word == "" {
		return newline
	}
	for line := range strings.Lines(m.text[offset:]) {
		if start := len(line) - len(strings.TrimLeft(line, " \t")); wordAt(line, start) == word {
			return offset + start + len(word)
		}
		offset += len(line)
	}
	return len(m.text)
}
