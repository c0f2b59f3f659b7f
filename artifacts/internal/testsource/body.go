package testsource

import "strings"

// isBlank reports whether a range of code holds no statement that does anything.
func (s *source) isBlank(start, end int) bool {
	if start > end {
		return false
	}
	for statement := range strings.FieldsSeq(s.code[start:end]) {
		if !isOneOf(strings.TrimSuffix(statement, ";"), "", "pass", "...", "return", "end") {
			return false
		}
	}
	return true
}

// isBlankBlock reports whether a pair of braces with nothing in it opens at an offset.
func (s *source) isBlankBlock(open int) bool {
	return s.at(open) == '{' && s.brackets[open] > 0 && s.isBlank(open+1, s.after(open)-1)
}

// hasBlankBody is for a declared function. start is the offset after its docstring, if it has one.
func (s *source) hasBlankBody(d declaration, start int) bool {
	if s.lang == python {
		return s.isBlank(start, d.end)
	}
	return s.isBlankBlock(d.body - 1)
}

// isFunction reports whether an argument is a function that is written in place.
func (s *source) isFunction(argument span) bool {
	for i := argument.start; i < argument.end; i = s.after(i) {
		if wordAt(s.code, i) == "function" || strings.HasPrefix(s.code[i:], "=>") {
			return true
		}
	}
	return s.lang == dart && s.at(argument.start) == '('
}

// isBlankFunction reports whether an argument is a function whose body does nothing.
func (s *source) isBlankFunction(argument span) bool {
	last := argument.start
	for i := argument.start; i < argument.end; i = s.next(s.after(i)) {
		last = i
	}
	return s.isFunction(argument) && s.isBlankBlock(last)
}
