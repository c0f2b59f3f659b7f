// Package markup stands between decoding and blocks: what editors and exporters add to Markdown becomes the plain
// Markdown that means the same. Every line keeps its number, and every offset leads back to the saved file.
package markup

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

// Plain rewrites a decoded file. It leaves the frontmatter, code and HTML comments as they are.
func Plain(text decode.Mapped) decode.Mapped {
	p := survey(text)
	if p.hasWrappers {
		p = p.apply(unwrap(p))
	}
	if p.hasBorders {
		p = p.next(pipeTables(p))
	}
	if p.hasDefinitions {
		p = p.apply(definitionLists(p))
	}
	found := scanInline(p)
	p = p.apply(found.changes)
	if found.hasMarkInWord || len(found.changes) > 0 {
		p = p.apply(wholeIDs(p))
	}
	if p.Offsets == text.Offsets {
		return text
	}
	return decode.WithoutTrailingSpace(p.Mapped)
}

// change replaces a run of the text.
type change struct {
	span
	with string
}

// apply makes changes that were found in any order. Of two that overlap, the first wins.
func (p *page) apply(changes []change) *page {
	slices.SortStableFunc(changes, func(a, b change) int { return a.start - b.start })
	out, done := p.Rewrite(), 0
	for _, c := range changes {
		if c.start >= done {
			out.Replace(c.start, c.end, c.with+lineEnds(p.of(c.span)))
			done = c.end
		}
	}
	return p.next(out.Done())
}

// lineEnds is what stays of a run that is removed: its line ends, and the indentation of its last line.
func lineEnds(run string) string {
	count := strings.Count(run, "\n")
	if count == 0 {
		return ""
	}
	last := run[strings.LastIndexByte(run, '\n')+1:]
	return strings.Repeat("\n", count) + last[:indentOf(last)]
}

func (p *page) next(text decode.Mapped) *page {
	if text.Offsets == p.Offsets {
		return p
	}
	return survey(text)
}
