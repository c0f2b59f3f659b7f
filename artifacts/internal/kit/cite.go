package kit

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// number is the number of an ID in a form that is equal for its spellings, and sorts in their order.
type number string

func numberOf(written string) number {
	const width = 9
	var padded strings.Builder
	for rest := strings.ToLower(strings.TrimPrefix(written, "-")); rest != ""; {
		digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
		if digits > 0 {
			padded.WriteString(strings.Repeat("0", max(width-digits, 0)))
		}
		padded.WriteString(rest[:max(digits, 1)])
		rest = rest[max(digits, 1):]
	}
	return number(padded.String())
}

// citation is one number as written, or a range when it has a last.
type citation struct{ first, last string }

// citations finds the IDs of the kind in a text, with the ranges and the short lists that follow them.
func (k *kind) citations(text string) (all []citation) {
	for {
		match := k.cited.FindStringSubmatchIndex(text)
		if match == nil {
			return all
		}
		all, text = append(all, citation{first: text[match[2]:match[3]]}), text[match[1]:]
		if text != "" && words.IsLetter(text[0]) {
			all = all[:len(all)-1]
			continue
		}
		for more := k.further.FindStringSubmatch(text); more != nil; more = k.further.FindStringSubmatch(text) {
			text = text[len(more[0]):]
			last, isRange, isBare := &all[len(all)-1], more[1] != "", more[2] == ""
			switch {
			case isBare && strings.HasSuffix(more[1], "- ") && k.ID != "#":
				// In "Story 1 - 2 ways to pay", the dash starts the title.
			case isRange && numberOf(more[3]) > numberOf(last.first):
				last.last = more[3]
			case !isRange || !isBare:
				all = append(all, citation{first: more[3]})
			}
		}
	}
}

var (
	// anyID finds the IDs whose numbers are no quantities.
	anyID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[A-Z]+(?:-[A-Z]*\d+|R\d+|S\d+)\b`) })
	// bareNumber matches an entry of a list that is the number of a whole, with or without its word.
	bareNumber = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[ _]*(?:\pL+\.? ?)?(\d+[A-Z]?)(?: ?[-–] ?(\d+))?[ _.)]*(?:$|\(.*)`)
	})
)

// wholesIn finds the entries of a list such as "3, 5.1, Requirement 7" that have no dot.
func wholesIn(text string) (all []citation) {
	for entry := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;、，", r) }) {
		if match := bareNumber().FindStringSubmatch(entry); match != nil {
			all = append(all, citation{match[1], match[2]})
		}
	}
	return all
}
