package markup

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/frontmatter"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// reach is how far a mark's partner is looked for. The limit keeps a run of unclosed marks linear.
const reach = 400

type span struct{ start, end int }

// page is a text, and which of the steps have work to do in it.
type page struct {
	decode.Mapped
	// prose holds the runs of whole lines outside the frontmatter, fences and comments.
	prose                                   []span
	hasWrappers, hasBorders, hasDefinitions bool
}

// mayOpen marks the first bytes of the lines that the survey must look at.
var mayOpen = setOf(" \t>`~<+!?=:o\xe2\xc2\xef")

func survey(text decode.Mapped) *page {
	p := &page{Mapped: text}
	start := frontmatter.Find(p.Text).Body
	for at := start; at < len(p.Text); {
		end := lineEnd(p.Text, at)
		line, next := p.Text[at:end], min(end+1, len(p.Text))
		if len(line) > 2 && (mayOpen[line[0]] || line[1] == '-' || line[2] == '`') {
			if hiddenEnd := p.hiddenUntil(line, next); hiddenEnd >= 0 {
				p.prose = append(p.prose, span{start, at})
				start, next = hiddenEnd, hiddenEnd
			} else {
				content := line[indentOf(line):]
				p.hasWrappers = p.hasWrappers || isWrapper(content)
				p.hasDefinitions = p.hasDefinitions || isDefinition(content)
				p.hasBorders = p.hasBorders || isRuler(content) || isGridBorder(content)
			}
		}
		at = next
	}
	p.prose = append(p.prose, span{start, len(p.Text)})
	return p
}

// hiddenUntil returns the end of the fence or the comment of several lines that a line opens, or -1.
func (p *page) hiddenUntil(line string, next int) int {
	margin, _ := blocks.Containers(line)
	content := line[margin:]
	if marker := blocks.FenceMarker(content); marker != "" {
		return p.fenceEnd(marker, next, strings.Contains(line[:margin], ">"))
	}
	if !strings.HasPrefix(content, "<!--") || strings.Contains(content, "-->") {
		return -1
	}
	comment, _, _ := strings.Cut(p.Text[next:], "-->")
	return next + len(comment)
}

func (p *page) fenceEnd(marker string, at int, quoted bool) int {
	open := 1
	for line := range strings.Lines(p.Text[at:]) {
		if quoted && !strings.HasPrefix(line[indentOf(line):], ">") {
			break
		}
		at += len(line)
		content := strings.TrimLeft(line, " \t>")
		if !strings.HasPrefix(content, marker) {
			continue
		}
		if strings.Trim(content, marker[:1]+"\n") != "" {
			open++
			continue
		}
		open--
		if open == 0 {
			break
		}
	}
	return at
}

func (p *page) of(s span) string { return p.Text[s.start:s.end] }

// lines splits a run of the text. No line holds its line end.
func (p *page) lines(run span) []span {
	var lines []span
	for at := run.start; at < run.end; {
		end := lineEnd(p.Text[:run.end], at)
		lines, at = append(lines, span{at, end}), end+1
	}
	return lines
}

func (p *page) trimmed(s span) span {
	s.start += indentOf(p.of(s))
	return span{s.start, s.start + len(strings.TrimRight(p.of(s), " \t"))}
}

func lineEnd(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(text)
}

func indentOf(line string) int {
	n := 0
	for n < len(line) && (line[n] == ' ' || line[n] == '\t') {
		n++
	}
	return n
}

// ahead returns the text within reach from an offset on.
func ahead(text string, at int) string { return text[at:min(at+reach, len(text))] }

// restOfLine is ahead, up to the end of the line.
func restOfLine(text string, at int) string {
	near := ahead(text, at)
	return near[:lineEnd(near, 0)]
}

// lineBefore returns the part of the line that is before an offset and within reach.
func lineBefore(text string, at int) string {
	near := text[max(at-reach, 0):at]
	return near[strings.LastIndexByte(near, '\n')+1:]
}

// byteAt gives a line end outside the text.
func byteAt(text string, at int) byte {
	if at < 0 || at >= len(text) {
		return '\n'
	}
	return text[at]
}

func isAlphanumeric(c byte) bool { return words.IsLetter(c) || words.IsDigit(c) }

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' }

func setOf(members string) (set [256]bool) {
	for n := range len(members) {
		set[members[n]] = true
	}
	return set
}
