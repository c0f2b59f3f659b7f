package markup

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
)

// isDefinition is true of a line of a definition list, as Pandoc, kramdown and MkDocs have them.
func isDefinition(content string) bool {
	return len(content) > len(": ") && content[0] == ':' && indentOf(content[1:]) > 0
}

// definitionLists makes a labelled bullet of each term, and a bullet under it of each definition. The only
// definition of a term with no ID or number is the label's value.
func definitionLists(p *page) (changes []change) {
	for _, run := range p.prose {
		lines, mark := p.lines(run), ""
		for n, line := range lines {
			text := p.of(line)
			switch {
			case p.isTerm(lines, n):
				mark = "  - "
				if !strings.ContainsAny(text, "0123456789") && p.countDefinitions(lines[n+1:]) == 1 && p.of(lines[n+1]) != "" {
					mark = "  "
				}
				changes = append(changes, change{span{line.start, line.start}, "- "})
				if !strings.HasSuffix(strings.TrimRight(text, "*_"), ":") {
					changes = append(changes, change{span{line.end, line.end}, ":"})
				}
			case mark != "" && isDefinition(text[indentOf(text):]):
				colon := line.start + indentOf(text)
				changes = append(changes, change{span{line.start, colon + 1 + indentOf(p.Text[colon+1:])}, mark})
			case text != "" && indentOf(text) == 0 && (n == 0 || p.of(lines[n-1]) == "" || text[0] == '#'):
				mark = ""
			}
		}
	}
	return changes
}

// countDefinitions stops at the next line of plain text at the margin.
func (p *page) countDefinitions(lines []span) (count int) {
	for _, line := range lines {
		text := p.of(line)
		if isDefinition(text[indentOf(text):]) {
			count++
		} else if text != "" && indentOf(text) == 0 {
			break
		}
	}
	return count
}

// isTerm is true of a plain line by itself that a definition follows, at once or after one blank line.
func (p *page) isTerm(lines []span, n int) bool {
	textOf := func(n int) string {
		if n < 0 || n >= len(lines) {
			return ""
		}
		return p.of(lines[n])
	}
	term, above, below := textOf(n), textOf(n-1), n+1
	if textOf(below) == "" {
		below++
	}
	if term == "" || !isDefinition(strings.TrimLeft(textOf(below), " ")) {
		return false
	}
	margin, _ := blocks.Containers(term)
	isPlain := margin == 0 && !strings.ContainsAny(term[:1], "#|:+") && !isRuler(term)
	standsAlone := above == "" || above[0] == '#' || isDefinition(above)
	// Pandoc writes the caption of a table in the same way, with a blank line on both sides.
	isCaption := below > n+1 && textOf(below+1) == "" && opensTable(textOf(below+2), textOf(below+3))
	return isPlain && standsAlone && !isCaption
}

func opensTable(first, second string) bool {
	first, second = strings.TrimSpace(first), strings.TrimSpace(second)
	return strings.HasPrefix(first, "|") || isRuler(first) || isGridBorder(first) || isRuler(second)
}
