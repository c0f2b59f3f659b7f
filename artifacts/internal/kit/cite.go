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
	for rest := strings.ToLower(strings.TrimLeft(written, "-_ ")); rest != ""; {
		digits := len(rest) - len(strings.TrimLeft(rest, decimal))
		if digits > 0 {
			padded.WriteString(strings.Repeat("0", max(width-digits, 0)))
		}
		padded.WriteString(rest[:max(digits, 1)])
		rest = rest[max(digits, 1):]
	}
	return number(padded.String())
}

const decimal = "0123456789"

// citation is one number as written, or a range when it has a last.
type citation struct {
	first, last string
	// isBare is true of a later entry of a list that has no prefix, and so may be any other number.
	isBare bool
}

// citationSyntax finds the IDs of a kind in a text.
type citationSyntax struct {
	number string
	// cited finds an ID. further reads the rest of a range or a list that follows it.
	cited, further *regexp.Regexp
	// needsNoPrefix is true where IDs are bare numbers.
	needsNoPrefix bool
}

const (
	rangeJoint = ` ?(?:[-–—~〜～…→]|\.{2,3}|--|to|through|thru|à|al?|bis|até|至|到) ?`
	listJoint  = ` ?[/&+] ?|,? (?:and|et|y|e|und|и) |, ?`
)

func newCitationSyntax(prefix, number string) *citationSyntax {
	return &citationSyntax{
		number:        number,
		cited:         regexp.MustCompile(`(?:^|[^A-Za-z\d.]|\.\.)(?:` + prefix + `)(?P<n>` + number + `)`),
		further:       regexp.MustCompile(`^(?:(?P<range>` + rangeJoint + `)|` + listJoint + `)(?P<prefix>` + prefix + `)?(?P<n>` + number + `|\d+)`),
		needsNoPrefix: regexp.MustCompile(`^(?:` + prefix + `)$`).MatchString(""),
	}
}

// syntaxWith is the syntax of a kind's IDs that start with a prefix which the project has taught.
func (k *kind) syntaxWith(word string) *citationSyntax {
	syntax, isKnown := k.learned.Load(word)
	if !isKnown {
		syntax = newCitationSyntax(regexp.QuoteMeta(word), k.citation.number)
		k.learned.Store(word, syntax)
	}
	return syntax.(*citationSyntax)
}

// step is what follows an ID in a range or a list.
type step struct {
	joint, number   string
	isRange, isBare bool
	rest            string
}

func (s *citationSyntax) next(text string) (next step, found bool) {
	match := s.further.FindStringSubmatch(text)
	if match == nil {
		return step{}, false
	}
	prefix, number := match[s.further.SubexpIndex("prefix")], match[s.further.SubexpIndex("n")]
	next = step{number: number, isRange: match[s.further.SubexpIndex("range")] != "", rest: text[len(match[0]):]}
	next.joint = match[0][:len(match[0])-len(prefix)-len(number)]
	next.isBare = prefix == "" && (!s.needsNoPrefix || !strings.Contains(number, "."))
	return next, !startsWord(next.rest) && (!next.isBare || next.isLikelyID())
}

// isLikelyID is false of the 2 in "Story 1 - 2 ways to pay" and in "FR1, 2 at most", and of another kind's ID.
func (s step) isLikelyID() bool {
	word, _, _ := strings.Cut(strings.TrimPrefix(s.rest, " "), " ")
	isBeforeNoun := strings.HasPrefix(s.rest, " ") && startsWord(word) && !words.Among(word, "and et y e und")
	isSpaced := strings.HasSuffix(s.joint, " ")
	switch {
	case isSpaced && isBeforeNoun, strings.HasPrefix(s.rest, "%"), strings.HasSuffix(s.joint, "→ "):
		return false
	case words.IsDigit(s.number[0]):
		return true
	}
	return s.isRange && !isSpaced
}

func startsWord(text string) bool { return text != "" && words.IsLetter(text[0]) }

// goesOn reports whether the text after an ID makes it the start of a range or a list.
func (s *citationSyntax) goesOn(rest string) bool {
	next, found := s.next(rest)
	return found && (!next.isBare || !strings.Contains(next.joint, " "))
}

// citations finds the IDs in a text, with the ranges and the short lists that follow them.
func (s *citationSyntax) citations(text string) (all []citation) {
	group := 2 * s.cited.SubexpIndex("n")
	for match := s.cited.FindStringSubmatchIndex(text); match != nil && match[1] > 0; match = s.cited.FindStringSubmatchIndex(text) {
		first := text[match[group]:match[group+1]]
		if text = text[match[1]:]; startsWord(text) {
			continue
		}
		all = append(all, citation{first: first})
		for next, found := s.next(text); found; next, found = s.next(text) {
			previous, number := &all[len(all)-1], next.number
			if next.isBare && s.needsNoPrefix && !next.isRange {
				break // In "1.2, 3" the 3 is a whole.
			}
			if text = next.rest; next.isBare {
				number = withStemOf(previous.first, number)
			}
			switch {
			case next.isRange && numberOf(number) > numberOf(previous.first):
				previous.last = number
			case !next.isRange || !next.isBare:
				all = append(all, citation{first: number, isBare: next.isBare})
			}
		}
	}
	return all
}

// withStemOf completes the short end of a range or a list: 5 after 1.2 is 1.5, and 4 after P1 is P4.
func withStemOf(first, short string) string {
	if strings.Trim(short, decimal) != "" {
		return short
	}
	return strings.TrimRight(strings.TrimRight(first, "abcdefgh"), decimal) + short
}

// wholeEntry matches an entry of a list that is the number of a whole, with or without its word.
var wholeEntry = sync.OnceValue(func() *regexp.Regexp {
	const word = `(?:(?i:all|every) (?:of )?)?(?:(?i:R|Reqs?\.?|Requi\pL+|US|Story)[- ]?|[^\x00-\x7f]+ ?)?`
	return regexp.MustCompile(`^[ _*]*` + word + `(\d+[A-Z]?)(?:\.[xX*])?(?: ?[-–~〜～] ?` + word + `(\d+)(?:\.[xX*])?)?(?:[ _*.)]*$| ?[(:])`)
})

// wholesIn finds the entries of a list such as "3, 5.1, Requirement 7, 8.x" that stand for a whole.
func wholesIn(text string) (all []citation) {
	depth := 0
	isBreak := func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		return depth <= 0 && (r == ',' || r == ';' || r == '&')
	}
	for entry := range strings.FieldsFuncSeq(strings.ReplaceAll(text, " and ", ","), isBreak) {
		if match := wholeEntry().FindStringSubmatch(entry); match != nil {
			all = append(all, citation{first: match[1], last: match[2]})
		}
	}
	return all
}
