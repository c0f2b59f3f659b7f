package markup

import (
	"path"
	"strings"
)

// inlineField makes "Label: value" of "Label:: value". The square brackets around one become round.
func (s *inline) inlineField(at int) {
	after := byteAt(s.text, at+2)
	if isSpace(byteAt(s.text, at-1)) || !isSpace(after) && after != '[' && !startsWithID(ahead(s.text, at+2)) {
		return
	}
	if isSpace(after) {
		s.replace(at+1, at+2, "")
	} else {
		s.replace(at+1, at+2, " ")
	}
	if len(s.brackets) == 0 || s.brackets[len(s.brackets)-1] < at-len(lineBefore(s.text, at)) {
		return
	}
	depth := 1
	for n, c := range []byte(restOfLine(s.text, at)) {
		switch c {
		case '[':
			depth++
		case ']':
			depth--
		}
		if depth == 0 {
			open := s.brackets[len(s.brackets)-1]
			s.replace(open, open+1, "(")
			s.replace(at+n, at+n+1, ")")
			return
		}
	}
}

// wikiLink leaves the text of "[[note#heading|alias]]", and returns its end. An embed, "![[note]]", is no link.
func (s *inline) wikiLink(at int) int {
	before := byteAt(s.text, at-1)
	if byteAt(s.text, at+1) != '[' || before == '!' || isAlphanumeric(before) {
		return at
	}
	start := at + 2
	inside, after, isClosed := strings.Cut(restOfLine(s.text, start), "]]")
	if !isClosed || strings.ContainsAny(inside, "[]") || strings.HasPrefix(after, "(") {
		return at
	}
	end := start + len(inside)
	target, alias, hasAlias := strings.Cut(inside, "|")
	target = strings.TrimSuffix(target, `\`)
	note, heading, hasHeading := strings.Cut(target, "#")
	heading = strings.TrimPrefix(heading, "^")
	headingStart := start + len(target) - len(heading)
	// An alias must not hide the ID or the file that the link points at.
	kept := span{start, start + len(target)}
	switch {
	case startsWithID(alias):
		kept = span{end - len(alias), end}
	case hasHeading && (note == "" || startsWithID(heading) && !startsWithID(path.Base(note))):
		kept.start = headingStart
	case hasHeading:
		s.replace(start+len(note), headingStart, " ")
	case startsWithID(path.Base(note)) && path.Ext(note) == "":
		kept.start += strings.LastIndexByte(note, '/') + 1
	case hasAlias && path.Ext(note) == "":
		kept = span{end - len(alias), end}
	}
	s.replace(at, kept.start, "")
	s.replace(kept.end, end+2, "")
	return end + 2
}

// comment drops "%% text %%". One of several lines must open a line and close one, so that two stray marks hide nothing.
func (s *inline) comment(at int) int {
	text, after, isClosed := strings.Cut(s.text[at+2:], "%%")
	if !isClosed || isAlphanumeric(byteAt(s.text, at-1)) {
		return at + 2
	}
	if strings.Contains(text, "\n") && (!s.opensBlock(at) || byteAt(after, 0) != '\n') {
		return at + 2
	}
	end := len(s.text) - len(after)
	s.replace(at, end+indentOf(after), "")
	return end
}
