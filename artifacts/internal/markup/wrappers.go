package markup

import (
	"strings"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
)

// isWrapper is true of the marks that stand around or before blocks: fenced divs, admonitions and typed bullets.
func isWrapper(content string) bool {
	return isDivFence(content) || isAdmonition(content) || bulletLength(content) > 0
}

func isDivFence(content string) bool { return strings.HasPrefix(content, ":::") }

// isAdmonition is true of the first line of a MkDocs admonition or tab.
func isAdmonition(content string) bool {
	mark, rest, _ := strings.Cut(content, " ")
	switch mark {
	case "!!!", "???", "???+":
		return rest != ""
	case "===", "===+":
		return strings.HasPrefix(rest, `"`)
	}
	return false
}

// bulletLength measures a typed bullet and the space after it. Word types its second level as an "o" and a tab.
func bulletLength(content string) int {
	mark, size := utf8.DecodeRuneInString(content)
	gap := indentOf(content[size:])
	isBullet := strings.ContainsRune("•◦▪▫‣⁃\uf0b7\uf0a7", mark) || gap > 0 && strings.ContainsRune("●○■·", mark)
	if size+gap == len(content) || !isBullet && !strings.HasPrefix(content, "o\t") {
		return 0
	}
	return size + gap
}

// unwrapper walks the lines of a page.
type unwrapper struct {
	*page
	changes []change
	// bodies holds the indentation of the body of each open admonition.
	bodies []int
	// listMargin is the indentation of the first typed bullet of a list, or -1 outside one.
	listMargin int
}

// unwrap drops div fences, moves the bodies of admonitions to the margin, and makes list items of typed bullets.
func unwrap(p *page) []change {
	u := &unwrapper{page: p, listMargin: -1}
	for _, run := range p.prose {
		for _, line := range p.lines(run) {
			if line.end > line.start {
				u.line(line)
			}
		}
	}
	return u.changes
}

func (u *unwrapper) line(line span) {
	text := u.trimmed(line)
	content, margin := u.of(text), span{line.start, text.start}
	indent := len(u.of(margin)) + 3*strings.Count(u.of(margin), "\t")
	for len(u.bodies) > 0 && indent < u.bodies[len(u.bodies)-1] {
		u.bodies = u.bodies[:len(u.bodies)-1]
	}
	inner := indent
	if len(u.bodies) > 0 {
		inner -= u.bodies[len(u.bodies)-1]
	}
	switch bullet := bulletLength(content); {
	case isDivFence(content):
		u.keepTitle(line, divTitle(u.page, text))
	case isAdmonition(content):
		u.keepTitle(line, quotedTitle(u.page, text))
		// An example stays indented, so that it defines nothing.
		if !strings.HasPrefix(strings.TrimLeft(content, "!?+ "), "example") {
			u.bodies = append(u.bodies, indent+4)
		}
	case bullet > 0:
		if u.listMargin < 0 || inner < u.listMargin {
			u.listMargin = inner
		}
		u.replace(span{line.start, text.start + bullet}, strings.Repeat(" ", inner-u.listMargin)+"- ")
	default:
		u.indentText(margin, content, inner, indent)
	}
}

// indentText moves a line as far as the admonition or the typed list that holds it has moved.
func (u *unwrapper) indentText(margin span, content string, inner, indent int) {
	if _, depth := blocks.Containers(content); inner == 0 && depth > 0 {
		u.listMargin = 0
	} else if inner == 0 || inner < u.listMargin {
		u.listMargin = -1
	}
	inner -= max(u.listMargin, 0)
	if inner != indent {
		u.replace(margin, strings.Repeat(" ", inner))
	}
}

func (u *unwrapper) replace(s span, with string) { u.changes = append(u.changes, change{s, with}) }

// keepTitle leaves nothing of a line but its title, in bold.
func (u *unwrapper) keepTitle(line, title span) {
	if title.start >= title.end {
		u.replace(line, "")
		return
	}
	u.replace(span{line.start, title.start}, "**")
	u.replace(span{title.end, line.end}, "**")
}

func quotedTitle(p *page, text span) span {
	content := p.of(text)
	return span{text.start + strings.IndexByte(content, '"') + 1, text.start + strings.LastIndexByte(content, '"')}
}

// divTitle finds the words after the class, as in ":::note Title".
func divTitle(p *page, text span) span {
	_, title, _ := strings.Cut(strings.TrimLeft(p.of(text), ": "), " ")
	if strings.ContainsAny(p.of(text), "{}") || strings.HasSuffix(title, ":::") {
		return span{}
	}
	return span{text.end - len(title), text.end}
}
