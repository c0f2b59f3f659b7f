package markup

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// tag drops the HTML tags that only colour text or mark a place. One that strikes text out becomes <s>.
func (s *inline) tag(at int) int {
	near := ahead(s.text, at)
	if strings.HasPrefix(near, "<!--") {
		comment, _, _ := strings.Cut(near, "-->")
		return at + min(len(comment), lineEnd(near, 0))
	}
	name := words.TagName(near)
	length := strings.IndexAny(near[1:], "<>") + 2
	if name == "" || near[length-1] != '>' {
		return at + 1
	}
	tag, end := near[:length], at+length
	switch {
	case !words.Among(name, "a span font mark u ins small"):
		s.noteMark(at, end)
	case tag[1] == '/':
		s.closeTag(name, at, end)
	case strings.Contains(tag, "href"):
		s.expect(name, "</a>")
	case strings.HasSuffix(tag, "/>"):
		s.replace(at, end, "")
	case strikesOut(tag):
		s.replace(at, end, "<s>")
		s.expect(name, "</s>")
	default:
		s.replace(at, end, "")
		s.expect(name, "")
	}
	return end
}

func (s *inline) expect(name, closer string) {
	if s.closers == nil {
		s.closers = map[string][]string{}
	}
	s.closers[name] = append(s.closers[name], closer)
}

func (s *inline) closeTag(name string, start, end int) {
	if open := s.closers[name]; len(open) > 0 {
		s.replace(start, end, open[len(open)-1])
		s.closers[name] = open[:len(open)-1]
	}
}

func strikesOut(attributes string) bool {
	return strings.Contains(attributes, "line-through") || strings.Contains(attributes, "strike") || strings.Contains(attributes, "deletion")
}

func (s *inline) openBracket(at int) int {
	if end := s.wikiLink(at); end > at {
		return end
	}
	s.brackets = append(s.brackets, at)
	return at + 1
}

// closeBracket passes over a link's destination, and leaves only the text of "[text]{.class}".
func (s *inline) closeBracket(at int) int {
	if len(s.brackets) == 0 {
		return at + 1
	}
	open := s.brackets[len(s.brackets)-1]
	s.brackets = s.brackets[:len(s.brackets)-1]
	attributes := attributesAt(s.text, at+1)
	if attributes == "" {
		return at + max(words.Markup(ahead(s.text, at)), 1)
	}
	mark, end := "", at+1+len(attributes)
	if strikesOut(attributes) {
		mark = "~~"
	}
	s.replace(open, open+1, mark)
	s.replace(at, end, mark)
	return end
}

var attributeList = sync.OnceValue(func() *regexp.Regexp {
	const one = `(?:[#.][\pL\pN_][^\s{}]*|[\w-]+=(?:"[^"]*"|'[^']*'|[^\s{}"']+)|-)`
	return regexp.MustCompile(`^\{:?\s*` + one + `(?:\s+` + one + `)*\s*\}`)
})

// attributesAt returns the "{#id .class key=value}" that starts at an offset, or "".
func attributesAt(text string, at int) string {
	if byteAt(text, at) != '{' {
		return ""
	}
	near := ahead(text, at)
	length := strings.IndexAny(near[1:], "{}") + 2
	if near[length-1] != '}' || !strings.ContainsAny(near[:length], "#.=-") {
		return ""
	}
	return attributeList().FindString(near[:length])
}

// attributes drops a list of them. One with only values, as in "{limit=5}", may be the writer's own text.
func (s *inline) attributes(at int) int {
	list := attributesAt(s.text, at)
	if list == "" {
		return at + 1
	}
	end, before := at+len(list), lineBefore(s.text, at)
	hasName := strings.ContainsAny(strings.TrimLeft(list, "{ ")[:1], "#.:")
	followsElement := strings.HasSuffix(before, ")") || strings.HasSuffix(before, "`")
	endsHeading := byteAt(s.text, end) == '\n' && (before == "" || before[0] == '#')
	if hasName || followsElement || endsHeading {
		s.replace(at, end, "")
	}
	return end
}

// highlight drops the marks of "==text==", but not those of "a==b".
func (s *inline) highlight(at int) {
	text, after, isClosed := strings.Cut(restOfLine(s.text, at+2), "==")
	if !isClosed || text == "" || text != strings.TrimSpace(text) {
		return
	}
	if !isAlphanumeric(byteAt(s.text, at-1)) && !isAlphanumeric(byteAt(after, 0)) {
		s.replace(at, at+2, "")
		s.replace(at+2+len(text), at+4+len(text), "")
	}
}
