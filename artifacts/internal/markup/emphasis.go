package markup

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var inID = setOf("-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")

var idShape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[A-Z][A-Za-z]*(?:-[A-Z][A-Za-z]*)*-|[A-Z]{2,})[0-9]+`)
})

func startsWithID(text string) bool { return idShape().MatchString(text) }

// wholeIDs moves emphasis from inside an ID to its ends: "BR-**002**" becomes "**BR-002**".
func wholeIDs(p *page) []change {
	var changes []change
	for _, run := range p.prose {
		text := p.Text[:run.end]
		for at := run.start; at < run.end; {
			switch {
			case text[at] == '`':
				at = codeEnd(text, at)
			case words.IsUpper(text[at]) && !isAlphanumeric(byteAt(text, at-1)):
				id := splitIDAt(text, at)
				changes = append(changes, id.joined(text)...)
				at = max(id.end, at+1)
			default:
				at++
			}
		}
	}
	return changes
}

// splitID is an ID with marks of emphasis inside it.
type splitID struct {
	span
	marks []span
}

// splitIDAt returns no marks when no such ID starts at the offset.
func splitIDAt(text string, start int) splitID {
	const longest = 32
	var marks []span
	var offsets [longest]int
	bare := make([]byte, 0, longest)
	for at := start; at < len(text) && len(bare) < longest && len(marks) < longest; {
		if length := markLength(text, at); length > 0 {
			marks, at = append(marks, span{at, at + length}), at+length
			continue
		}
		if !inID[text[at]] {
			break
		}
		offsets[len(bare)] = at
		bare, at = append(bare, text[at]), at+1
	}
	if len(marks) == 0 {
		return splitID{}
	}
	length := len(idShape().FindString(string(bare)))
	if length == 0 {
		return splitID{}
	}
	id := splitID{span: span{start, offsets[length-1] + 1}}
	for _, mark := range marks {
		// In "**Source**BR-1" and "**Covers**-FR-1" the mark ends a label.
		endsLabel := mark.start-start > 2 && startsWithID(strings.TrimPrefix(ahead(text, mark.end), "-"))
		if mark.start < id.end && endsLabel {
			return splitID{}
		} else if mark.start < id.end {
			id.marks = append(id.marks, mark)
		}
	}
	return id
}

// markLength measures the emphasis at an offset. An underscore between letters or digits is part of a name.
func markLength(text string, at int) int {
	switch c := text[at]; c {
	case '*', '_':
		near := ahead(text, at)
		length := len(near) - len(strings.TrimLeft(near, near[:1]))
		if c == '*' || byteAt(text, at-1) == '-' || byteAt(text, at+length) == '-' {
			return length
		}
	case '<':
		if near := ahead(text, at); words.Among(words.TagName(near), "b i em strong") {
			return words.Markup(near)
		}
	}
	return 0
}

// joined drops the marks that pair up inside the ID, and moves a last one out to the side of its partner.
func (id splitID) joined(text string) []change {
	var changes []change
	var unpaired []string
	for _, mark := range id.marks {
		changes = append(changes, change{mark, ""})
		written := text[mark.start:mark.end]
		switch last := len(unpaired) - 1; {
		case written == "****": // One bold run ends where the next begins.
		case last >= 0 && strings.Trim(unpaired[last], "</>") == strings.Trim(written, "</>"):
			unpaired = unpaired[:last]
		default:
			unpaired = append(unpaired, written)
		}
	}
	for _, mark := range unpaired {
		isTag := mark[0] == '<'
		switch {
		case strings.HasPrefix(mark, "</"), !isTag && strings.Count(lineBefore(text, id.start), mark)%2 == 1:
			changes = append(changes, change{span{id.end, id.end}, mark})
		case isTag, strings.Contains(restOfLine(text, id.end), mark):
			changes = append(changes, change{span{id.start, id.start}, mark})
		default:
			return nil // A lone star multiplies.
		}
	}
	return changes
}
