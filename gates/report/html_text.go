package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
)

const (
	excerptContext = 2
	mostInExcerpt  = 300
	// longestUnbroken is the longest word of a command that fits a narrow screen.
	longestUnbroken = 26
	// mostPassageBytes keeps the page usable when thousands of findings each point at a long document.
	mostPassageBytes = 20 << 20
)

var idShape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[A-Za-z]{1,12}(-[A-Z]{1,6})?-\d{1,8}\b`) })

func escaped(text string) string { return htmlText.Replace(visible(text)) }

// unbroken escapes a text, and keeps each ID in it on one line.
func unbroken(text string) markup {
	return markup(idShape().ReplaceAllString(escaped(text), `<span class="id">$0</span>`))
}

// openSource starts a block of source. Common fixed-width fonts misplace stacked accents, so text with them gets another.
func (p *page) openSource(lines []string) {
	isStacked := func(r rune) bool { return r >= 'Ạ' && r <= 'ỹ' || unicode.Is(unicode.Mn, r) }
	if slices.ContainsFunc(lines, func(line string) bool { return strings.ContainsFunc(line, isStacked) }) {
		p.write(`<pre class="accented">`)
	} else {
		p.write("<pre>")
	}
}

// source writes the figure beside a finding: all that a person must judge, or else the lines at its places.
func (p *page) source(e entry) {
	if e.File == "" && len(e.Passages) == 0 {
		return
	}
	size := 0
	for _, passage := range e.Passages {
		size += len(passage.Text)
	}
	p.write("<figure>")
	if size > 0 && p.passageBytes+size <= mostPassageBytes {
		p.passageBytes += size
		p.passages(e)
	} else {
		p.write("<figcaption>%s</figcaption>", place(e.File, e.Line))
		p.excerpt(e.File, e.Line, excerptContext)
		p.relatedLines(e)
		if size > 0 {
			p.write(`<p class="note">The page has no room for the whole text. The judge command prints it.</p>`)
		}
	}
	p.write("</figure>")
}

func (p *page) relatedLines(e entry) {
	shown, _ := cut(e.Related, mostHTMLRelated)
	for _, other := range shown {
		isInExcerpt := other.File == e.File && max(other.Line-e.Line, e.Line-other.Line) <= excerptContext
		if !isInExcerpt && other.Line > 0 && other.Line <= len(p.linesOf(other.File)) {
			p.write("<figcaption>%s</figcaption>", place(other.File, other.Line))
			p.excerpt(other.File, other.Line, 0)
		}
	}
}

func (p *page) linesOf(file string) []string {
	lines, read := p.lines[file]
	if !read && p.audit.Source != nil {
		lines = slices.Collect(strings.Lines(p.audit.Source(file)))
		p.lines[file] = lines
	}
	return lines
}

func (p *page) excerpt(file string, line, context int) {
	lines := p.linesOf(file)
	if line < 1 || line > len(lines) {
		return
	}
	first := max(line-context, 1)
	lines = lines[first-1 : min(line+context, len(lines))]
	p.openSource(lines)
	for n, text := range lines {
		p.sourceLine(first+n, clip(text, mostInExcerpt), first+n == line)
	}
	p.write("</pre>")
}

// sourceLine shows no number for line 0.
func (p *page) sourceLine(number int, text string, marked bool) {
	tag, shown := markup("span"), ""
	if marked {
		tag = "mark"
	}
	if number > 0 {
		shown = fmt.Sprint(number)
	}
	p.write(`<%s data-line="%s">%s</%[1]s>`, tag, shown, strings.TrimRightFunc(text, unicode.IsSpace))
}

// passages gives those that follow each other in one file, or one table, one caption.
func (p *page) passages(e entry) {
	var previous gates.Passage
	for n, passage := range e.Passages {
		lines := strings.Split(passage.Text, "\n")
		startsGroup := n == 0 || passage.File != previous.File || passage.Earlier != previous.Earlier || passage.Header != previous.Header
		if startsGroup {
			when := ""
			if passage.Earlier {
				when = ", at the base"
			}
			p.write("<figcaption>%s%s</figcaption>", place(passage.File, passage.Line), when)
		}
		p.openSource(lines)
		if startsGroup && passage.Header != "" {
			p.sourceLine(0, passage.Header, false)
		}
		for offset, line := range lines {
			number := passage.Line + offset
			p.sourceLine(number, line, number == e.Line && passage.File == e.File && !passage.Earlier)
		}
		p.write("</pre>")
		previous = passage
	}
}

// judgeCommand is the command that settles a finding.
func (p *page) judgeCommand(e entry) markup {
	words := []string{"tas-audit judge", e.check.ID, shellWord(e.Item)}
	if changes := p.audit.Changes; changes != nil && strings.HasPrefix(e.check.ID, "change.") {
		words = append(words, "--base", shellWord(changes.Base))
	}
	for _, gate := range p.audit.Gates {
		if gate.Title != e.gates[0] {
			continue
		}
		for _, feature := range gate.Only {
			words = append(words, "--feature", shellWord(feature))
		}
	}
	words = append(words, "--holds", `--reason "…"`, ">>", artifacts.JudgementFile)
	for n, word := range words {
		words[n] = escaped(word)
		if len(word) <= longestUnbroken {
			words[n] = `<span class="id">` + words[n] + "</span>"
		}
	}
	return markup(strings.Join(words, " "))
}

func shellWord(text string) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./", r)
	}
	if text != "" && !strings.ContainsFunc(text, isSpecial) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
