// Package wholevalue recognises a good status, such as "passed" or "fixed", by all of its words and not by its first.
package wholevalue

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Claim is what a value says of a good status.
type Claim uint8

// The claims.
const (
	Unsaid  Claim = iota // it has neither the word nor a tick
	Holds                // it has the word, with at most a mark, a date, a version or a reference
	Unclear              // it has other words too, so a person must judge
	Denied               // it has a denial, an exception or a time to come
)

var (
	struckOut = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`~~[^~]*~~|<(s|del)>[^<]*</(s|del)>`) })
	// reference matches a link, and a code, date or version, which has a digit.
	reference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`https?://\S+|@\w+|[\w./-]*\d[\w./:-]*`) })
	// hedge matches what looks like a reference and is a share, a quarter or a question.
	hedge    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b\d{1,2}([.,]\d+)? ?%|\b[QH][1-4]\b|\?(\s|$)|⚠`) })
	fraction = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[^\w/])([1-9]\d*) ?/ ?([1-9]\d*)(?:$|[^\w/])`) })
)

// Read says what a value claims. good is the status that is looked for, and bad the words for its opposites.
func Read(vocabulary *words.Vocabulary, value string, good words.Concept, bad words.Set) Claim {
	text := words.Clean(struckOut().ReplaceAllString(value, " "))
	bad = bad.With(words.Of(words.Negation))
	matches := slices.Collect(vocabulary.Scan(text, bad.With(words.Of(good, words.Reservation, words.Reference, words.Findings))))
	first := slices.IndexFunc(matches, func(match words.Match) bool { return match.Concepts.Has(good) })
	if first < 0 && !strings.ContainsAny(text, "✅✓✔☑") {
		return Unsaid
	}
	claim, references := Holds, reference().FindAllStringIndex(text, -1)
	for n := 0; n < len(matches); n++ {
		match, rest := matches[n], matches[n+1:]
		for len(references) > 0 && references[0][1] <= match.Start {
			references = references[1:]
		}
		isNone := match.Concepts.Has(words.Negation) || text[match.Start:match.End] == "0"
		switch {
		case match.Concepts.Has(good):
		case isNone && len(rest) > 0 && !rest[0].Concepts.Has(good) && rest[0].Concepts.Meets(bad.With(words.Of(words.Findings))):
			n++ // "0 failed" and "no issues" take nothing back.
		case match.Concepts.Has(words.Reservation):
			return Denied
		case match.Concepts.Meets(bad) && (n < first || first < 0 || standsAlone(text, match, rest) && !isNegated(matches[:n])):
			return Denied
		case match.Concepts.Has(words.Reference), len(references) > 0 && references[0][0] <= match.Start:
		default:
			claim = Unclear
		}
	}
	switch {
	case strings.ContainsAny(text, "❌✗✘"):
		return Denied
	case hedge().MatchString(text) || hasShortfall(text):
		return Unclear
	case first < 0 && claim == Unclear:
		return Unsaid // A tick before other words, as in "✅ Automated", is about those words.
	}
	return claim
}

// standsAlone tells a status, as in "fixed on web, open on iOS", from a word of a remark, as in "fixed the open redirect".
func standsAlone(text string, match words.Match, rest []words.Match) bool {
	return len(rest) == 0 || rest[0].Concepts.Has(words.Reference) || strings.ContainsAny(text[match.End:rest[0].Start], ",;:.()")
}

// isNegated is true after "no longer", as in "fixed; no longer possible".
func isNegated(before []words.Match) bool {
	return slices.ContainsFunc(before[max(len(before)-2, 0):], func(match words.Match) bool { return match.Concepts.Has(words.Negation) })
}

// hasShortfall is true of "3/5", and false of "5/5".
func hasShortfall(text string) bool {
	parts := fraction().FindStringSubmatch(text)
	return parts != nil && parts[1] != parts[2]
}
