package testsource

import "strings"

// findRubyTests reads RSpec and Minitest. Blocks are told by indentation, since "end" cannot be matched without parsing.
func (s *source) findRubyTests() []Test {
	var tests []Test
	var open groups
	for start := s.next(0); start < len(s.code); {
		open.closeBefore(start)
		i, end := start, s.endOfStatement(start)
		for end < len(s.code) && s.at(s.previous(end)) == ',' {
			end = s.endOfStatement(end + 1)
		}
		if strings.HasPrefix(s.code[i:], "RSpec.") {
			i += len("RSpec.")
		}
		if c, ok := s.rubyBlock(i, end); ok && c.isGroup {
			if c.end = end; len(open) < deepest {
				c.end = s.endOfIndented(start)
			}
			open.open(c.group)
		} else if ok {
			skips := s.column(s.next(end)) > s.column(start) && isOneOf(wordAt(s.code, s.next(end)), "skip", "pending") && !s.conditional(s.next(end))
			c.empty = c.empty || wordAt(s.code, s.next(end)) == "end" && s.column(s.next(end)) == s.column(start)
			end = s.endOfIndented(start)
			c.skipped = c.skipped || skips
			test := s.testOf(c, start)
			test.Titled = wordAt(s.code, i) != "def"
			tests = append(tests, open.enclose(test))
		}
		start = s.next(end)
	}
	return tests
}

func (s *source) conditional(statement int) bool {
	code := s.code[statement:s.endOfStatement(statement)]
	return strings.Contains(code, " if ") || strings.Contains(code, " unless ")
}

func (s *source) rubyBlock(start, end int) (call, bool) {
	word := wordAt(s.code, start)
	first := s.next(start + len(word))
	if s.at(first) == '(' {
		first = s.next(first + 1)
	}
	c, ok := blockWord(word)
	switch {
	case first >= end:
		return c, false
	case word == "def":
		c.name = wordAt(s.code, first)
		return c, strings.HasPrefix(c.name, "test_")
	case word == "class":
		c.isGroup = true
	case isOneOf(word, "shared_examples", "shared_examples_for"):
		c.isGroup = true
	case !ok && word != "example":
		return c, false
	}
	rest := s.after(first)
	if c.name, ok = s.literal(first); !ok {
		for isWordByte(s.at(rest)) || s.at(rest) == ':' {
			rest++
		}
		if c.name = s.code[first:rest]; !c.isGroup || !isWordByte(s.code[first]) {
			return c, false
		}
	}
	// What lies between the title and the block is metadata.
	stop := rest
	for stop < end && wordAt(s.code, stop) != "do" && s.code[stop] != '{' {
		stop = s.after(stop)
	}
	if word == "class" {
		return c, true
	}
	if metadata := strings.Trim(s.written(rest, stop), ",() "); metadata != "" {
		c.tags = []string{metadata}
	}
	code := strings.ReplaceAll(s.code[rest:stop], " ", "")
	for _, skip := range []string{",:skip", ",:pending", `skip:"`, "skip:true", `pending:"`, "pending:true"} {
		c.skipped = c.skipped || strings.Contains(code, skip)
	}
	c.skipped = c.skipped || stop >= end
	c.empty = s.isBlankBlock(stop)
	return c, true
}
