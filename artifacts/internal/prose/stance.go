// Package prose says what the words around an ID or a name make of it.
package prose

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// A denial or verb further back than this is about something else.
const longestReach = 80

// Stance is what the words before an ID say of it.
type Stance uint8

// The stances.
const (
	Neutral Stance = iota
	Denied
	// Pointed is after a linking verb or an arrow.
	Pointed
)

var (
	// A denial or verb reaches an ID over these: "does not serve the objective BO-1".
	transparent = words.Of(words.Filler, words.Statement, words.And).With(words.Kinds)
	stanceWords = transparent.With(words.Of(words.Denial, words.LinkVerb, words.Link))
	connectors  = words.Of(words.And)
)

// StanceAfter reads the text that leads up to an ID or a name.
func StanceAfter(vocabulary *words.Vocabulary, before string) Stance {
	before = before[max(0, len(before)-longestReach):]
	bare := strings.TrimRight(before, " *_`[")
	for _, arrow := range [...]string{"->", "<-", "→", "←", "=>"} {
		if strings.HasSuffix(bare, arrow) {
			return Pointed
		}
	}
	clause := before[strings.LastIndexAny(strings.TrimRight(before, " *_`(["), ".;,()|")+1:]
	// In "is not refused (BR-1)" the denial is about the sentence, and not about its tag.
	opensBracket := strings.HasSuffix(strings.TrimRight(clause, " *_`"), "(")
	stance, spareWords := Neutral, 0
	for match := range vocabulary.Scan(clause, stanceWords) {
		switch {
		case match.Concepts.Has(words.Denial) && IsNotOnly(clause[match.Start:]):
			stance, spareWords = Neutral, 1
		case match.Concepts.Has(words.Denial) && opensBracket:
			stance, spareWords = Neutral, 1
		case match.Concepts.Has(words.Denial):
			stance, spareWords = Denied, 1
		case match.Concepts.Has(words.LinkVerb):
			if stance != Denied {
				stance = Pointed
			}
		case match.Concepts.Meets(transparent):
		case spareWords > 0:
			spareWords--
		default:
			stance = Neutral
		}
	}
	return stance
}

// IsNotOnly is true of a text that opens with "not only" or the like, which adds and does not deny.
func IsNotOnly(text string) bool {
	opening := words.Fold(text[:min(len(text), 24)]) + " "
	return slices.ContainsFunc([]string{"not only ", "not just ", "not merely ", "không chỉ "}, func(phrase string) bool { return strings.HasPrefix(opening, phrase) })
}

// OnlyJoins is true of the gap between two IDs of one list, where each may have a remark in brackets.
func OnlyJoins(vocabulary *words.Vocabulary, gap string) bool {
	if gap == ", " {
		return true // Nearly every gap is this one.
	}
	before, rest, opens := strings.Cut(gap, "(")
	_, after, closes := strings.Cut(rest, ")")
	if opens && closes && !words.HasWord(before) {
		gap = after
	}
	return !strings.ContainsAny(gap, ".()|") && CountWords(vocabulary, gap, 1) == 0
}

// CountWords counts the words other than "and" and "or", up to most.
func CountWords(vocabulary *words.Vocabulary, text string, most int) (count int) {
	for match := range vocabulary.Scan(text, connectors) {
		if count == most {
			break
		}
		if match.Concepts.Empty() {
			count++
		}
	}
	return count
}
