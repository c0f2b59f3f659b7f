// Package words is the one table of headings, labels and keywords, and the search for them in text.
package words

import (
	"iter"
	"strings"
	"sync"
	"unicode/utf8"
)

// Vocabulary finds phrases in text. It is safe for concurrent use.
type Vocabulary struct {
	phrases map[string]phrase
	// openers holds, by a cheap hash of a word, the concepts of the phrases that may start with it. Most words are
	// turned away here, without a look in the map.
	openers [2048]Set
}

// openerOf is the same in any letter case, for a word that starts and ends in ASCII.
func openerOf(word string) uint {
	return (uint(word[0]|0x20)*67 + uint(word[len(word)-1]|0x20)*13 + uint(len(word))*389) % 2048
}

type phrase struct {
	concepts Set
	// continues is set when a longer phrase starts with this one.
	continues bool
}

// Builtin is the vocabulary with no words added.
var Builtin = sync.OnceValue(func() *Vocabulary { return New(nil) })

// New returns the built-in vocabulary with more phrases for some concepts.
func New(more map[Concept][]string) *Vocabulary {
	v := &Vocabulary{phrases: make(map[string]phrase, 2048)}
	for concept, row := range table {
		for _, list := range []string{row.english, row.vietnamese, borrowed[Concept(concept)]} {
			for text := range strings.SplitSeq(list, ", ") {
				singular, plural := strings.CutSuffix(text, "~")
				if text == "" {
					continue
				}
				v.add(singular, Concept(concept))
				if plural {
					v.add(singular+"s", Concept(concept))
				}
			}
		}
	}
	for concept, texts := range more {
		for _, text := range texts {
			v.add(Fold(text), concept)
		}
	}
	for concept := FirstSpare; concept <= LastSpare; concept++ {
		for _, text := range more[concept] {
			v.takeSeriously(Fold(text))
		}
	}
	return v
}

// takeSeriously is for a word such as "risk", which marks a mere remark until a project makes it a kind.
func (v *Vocabulary) takeSeriously(text string) {
	known := v.phrases[text]
	v.phrases[text] = phrase{known.concepts.Without(Of(Aside, Note, Tracker)), known.continues}
}

func (v *Vocabulary) add(text string, concept Concept) {
	if first, _, _ := strings.Cut(text, " "); first != "" {
		v.openers[openerOf(first)] = v.openers[openerOf(first)].With(Of(concept))
	}
	for n := range len(text) {
		if text[n] == ' ' {
			v.phrases[text[:n]] = phrase{v.phrases[text[:n]].concepts, true}
		}
	}
	known := v.phrases[text]
	v.phrases[text] = phrase{known.concepts.With(Of(concept)), known.continues}
}

// Named returns the concept that has this key under audit.words.
func Named(name string) (Concept, bool) {
	for concept, row := range table {
		if row.name == name {
			return Concept(concept), true
		}
	}
	return 0, false
}

// Match is a phrase, or a single word that is none of the wanted phrases and so has no concepts.
type Match struct {
	Start, End int
	Concepts   Set
}

// Scan yields the whole text as matches, taking the longest wanted phrase at each word.
func (v *Vocabulary) Scan(text string, wanted Set) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		for at := 0; ; {
			match := v.next(text, at, wanted)
			if match.Start == match.End || !yield(match) {
				return
			}
			at = match.End
		}
	}
}

// Each yields only the wanted phrases of a text.
func (v *Vocabulary) Each(text string, wanted Set) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		for start, end := NextWord(text, 0); start < end; start, end = NextWord(text, end) {
			if !v.mayOpen(text[start:end], wanted) {
				continue
			}
			match := v.longestFrom(text, start, end, wanted)
			if end = match.End; !match.Concepts.Empty() && !yield(match) {
				return
			}
		}
	}
}

// mayOpen trusts the hash only where the two letters that it takes are ASCII, and so the same in any letter case.
func (v *Vocabulary) mayOpen(word string, wanted Set) bool {
	return v.openers[openerOf(word)].Meets(wanted) || word[0]|word[len(word)-1] >= utf8.RuneSelf
}

func (v *Vocabulary) next(text string, at int, wanted Set) Match {
	start, end := NextWord(text, at)
	if start == end || !v.mayOpen(text[start:end], wanted) {
		return Match{Start: start, End: end}
	}
	return v.longestFrom(text, start, end, wanted)
}

// longestFrom returns the longest wanted phrase that starts with a word, or else that word.
func (v *Vocabulary) longestFrom(text string, start, end int, wanted Set) Match {
	match := Match{Start: start, End: end}
	var buffer [96]byte
	for key := buffer[:0]; start < end && end-start < 48; key = append(key, ' ') {
		key = appendLower(key, text[start:end])
		known := v.phrases[string(key)]
		if concepts := known.concepts.Both(wanted); concepts != (Set{}) {
			match.End, match.Concepts = end, concepts
		}
		if !known.continues {
			break
		}
		start, end = NextWord(text, end)
	}
	return match
}

// Opening returns the wanted phrase that the text starts with, or else its first word.
func (v *Vocabulary) Opening(text string, wanted Set) Match { return v.next(text, 0, wanted) }

// Opens returns the concepts of the wanted phrase that the text starts with.
func (v *Vocabulary) Opens(text string, wanted Set) Set { return v.next(text, 0, wanted).Concepts }

// First returns the first wanted phrase anywhere in the text, or a zero match.
func (v *Vocabulary) First(text string, wanted Set) Match {
	for match := range v.Each(text, wanted) {
		return match
	}
	return Match{}
}

// Meaning is what a short text, such as a heading or label, consists of.
type Meaning struct {
	Set
	// Plural holds the concepts that were named in the plural.
	Plural Set
	// Rest counts the words that are no wanted phrase, leaving out numbering and what stands in round brackets.
	Rest int
}

// Is reports whether the text names the concept and holds no unknown word.
func (m *Meaning) Is(c Concept) bool { return m.Rest == 0 && m.Has(c) }

// Known reports whether the text names some concept and holds no unknown word.
func (m *Meaning) Known() bool { return m.Rest == 0 && !m.Empty() }

// Mostly reports whether the text names the concept and holds at most one unknown word.
func (m *Meaning) Mostly(c Concept) bool { return m.Rest <= 1 && m.Has(c) }

// Starts reports whether the text starts with a phrase of the concept.
func (v *Vocabulary) Starts(text string, c Concept) bool { return v.Opens(text, Of(c)).Has(c) }

// Holds reports whether a phrase of the concept stands anywhere in the text.
func (v *Vocabulary) Holds(text string, c Concept) bool { return v.First(text, Of(c)).End > 0 }

// Mean returns the wanted concepts of a short text.
func (v *Vocabulary) Mean(text string, wanted Set) Meaning {
	var meaning Meaning
	bracket := strings.IndexByte(text, '(')
	for match := range v.Scan(text, wanted) {
		// The BR of "Loans (BR-004)" is part of an ID, and no word for a kind.
		if rest := text[match.End:]; len(rest) > 1 && rest[0] == '-' && IsUpper(text[match.End-1]) && (IsDigit(rest[1]) || IsUpper(rest[1]) && strings.ContainsAny(rest, "0123456789") && match.End-match.Start <= 3) {
			match.Concepts = Set{}
		}
		meaning.Set = meaning.With(match.Concepts)
		if text[match.End-1]|0x20 == 's' {
			meaning.Plural = meaning.Plural.With(match.Concepts)
		}
		isNumbering := IsDigit(text[match.Start]) || match.End < 8 && LetterNumbering(text[match.Start:]) > 0
		if match.Concepts == (Set{}) && !isNumbering && (bracket <= 0 || match.Start < bracket) {
			meaning.Rest++
		}
	}
	// "Màn hình đã sinh (Generated Screen)" says in brackets what its first words mean.
	if meaning.Rest > 0 && bracket > 0 && !IsASCII(text[:bracket]) {
		if gloss := v.Opening(text[bracket:], wanted); gloss.Concepts != (Set{}) && isGloss(text[bracket+gloss.Start:], gloss.End-gloss.Start) {
			meaning.Rest = 0
		}
	}
	if meaning.Rest > 0 && v.isGlossedAfterSlash(text, wanted) {
		meaning.Rest = 0
	}
	return meaning
}

// isGlossedAfterSlash is true of "Màn hình đã sinh / Generated Screen".
func (v *Vocabulary) isGlossedAfterSlash(text string, wanted Set) bool {
	own, gloss, found := strings.Cut(text, " / ")
	if !found || IsASCII(own) || !IsASCII(gloss) {
		return false
	}
	meaning := v.Mean(gloss, wanted)
	return meaning.Known()
}

// isGloss is true of a phrase, and of one word that fills its bracket.
func isGloss(text string, length int) bool {
	return strings.Contains(text[:length], " ") || strings.HasPrefix(text[length:], ")")
}

// LetterNumbering returns the length of the "III. ", "B. ", "B2) " or "A.1 " that a heading starts with, or 0.
func LetterNumbering(text string) int {
	number, _, found := strings.Cut(text[:min(len(text), 8)], " ")
	letters := strings.TrimRight(number, "0123456789.)")
	isLetter := len(letters) == 1 && IsUpper(letters[0])
	isRoman := letters != "" && strings.Trim(letters, "IVX") == ""
	if found && (isLetter || isRoman) && strings.ContainsAny(number, ".)") {
		return len(number) + 1
	}
	return 0
}
