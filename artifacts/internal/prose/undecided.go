package prose

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

const (
	// A word such as "will" reaches a verb over this many words.
	reachOfNotYet = 4
	// Past this many words a text has said something, whatever it leaves open.
	longestPromise = 60
)

var undecidedWords = words.Of(words.Undecided, words.NotYet, words.Deciding, words.Supplying, words.Later, words.PutOff)

// SaysUndecided reports whether a text says that its matter is not yet decided: "not chosen yet", "will follow".
func SaysUndecided(vocabulary *words.Vocabulary, text string) bool {
	if words.Count(text, longestPromise) == longestPromise {
		return false
	}
	length := words.Count(text, 4)
	if length < 4 && OpensWithPromise(text) || length == 1 && vocabulary.Starts(text, words.Later) || isNoteToSelf(vocabulary, text) {
		return true
	}
	for start, end := range Sentences(text) {
		for clause := range strings.SplitSeq(text[start:end], ";") {
			if isUndecided(vocabulary, clause) {
				return true
			}
		}
	}
	return false
}

// OpensWithPromise is true of "To be furnished" and "will be issued in May", whatever the verb.
func OpensWithPromise(text string) bool {
	opening := words.Fold(text[:min(len(text), 24)])
	return slices.ContainsFunc([]string{"to be ", "will be ", "yet to be ", "still to be "}, func(promise string) bool { return strings.HasPrefix(opening, promise) })
}

// isNoteToSelf is true of "Figure out while building", "Ask Moira" and "Sam and I still need to talk". It is false of
// "Agreed in May" and "Ask for the PIN twice".
func isNoteToSelf(vocabulary *words.Vocabulary, text string) bool {
	verb := vocabulary.Opening(text, words.Of(words.Deciding))
	first, _, _ := strings.Cut(strings.ToLower(text[verb.Start:verb.End]), " ")
	if !verb.Concepts.Empty() && words.Among(first, "decide figure work sort find think look revisit investigate discuss") {
		return true
	}
	if next, end := words.NextWord(text, verb.End); first == "ask" && next < end && words.IsUpper(text[next]) {
		return true
	}
	return slices.ContainsFunc([]string{" I will ", " I'll ", " I’ll ", " I still ", " I need to ", " I have to "}, func(phrase string) bool { return strings.Contains(" "+text, phrase) })
}

// LooksAhead is true of a text with a word such as "will" or "still". The name of a law or a paper has none.
func LooksAhead(text string) bool {
	tasks := []string{"need to ", "needs to ", " to confirm", " to advise", " to provide", " to supply", " to check"}
	return words.HasAnyOf(text, "will ll still yet awaiting sẽ chưa") || slices.ContainsFunc(tasks, func(task string) bool { return strings.Contains(text, task) })
}

// isUndecided takes a verb such as "confirmed", which a product does too, only at the start or beside a time to come.
func isUndecided(vocabulary *words.Vocabulary, sentence string) bool {
	position, lastNotYet := 0, -reachOfNotYet-1
	var awaitsSupply, hasLater bool
	for match := range vocabulary.Scan(sentence, undecidedWords) {
		inReach := position-lastNotYet <= reachOfNotYet
		closesWithYet := strings.EqualFold(sentence[match.Start:match.End], "yet") && !words.HasWord(sentence[match.End:])
		switch {
		case match.Concepts.Has(words.Undecided), match.Concepts.Has(words.PutOff), closesWithYet,
			match.Concepts.Has(words.Deciding) && inReach,
			match.Concepts.Has(words.Supplying) && inReach && lastNotYet <= 1 && position <= 3:
			return true
		case match.Concepts.Has(words.Supplying) && inReach:
			awaitsSupply = true
		case match.Concepts.Has(words.NotYet):
			lastNotYet = position
		case match.Concepts.Has(words.Later):
			hasLater = true
		}
		position++
	}
	return awaitsSupply && hasLater || lastNotYet >= 0 && namesNoWay(sentence)
}

// namesNoWay is true where "an approach" stands for the thing itself, with no words after it that say which.
func namesNoWay(sentence string) bool {
	folded := " " + words.Fold(sentence) + " "
	for _, way := range [...]string{" an approach ", " a strategy ", " a solution ", " a mechanism ", " a plan "} {
		if _, after, found := strings.Cut(folded, way); found {
			next, _, _ := strings.Cut(after, " ")
			return !words.Among(next, "based that which where of using with")
		}
	}
	return false
}

var absenceWords = words.Of(words.NoPart, words.PutOff, words.PutOffWord)

// SaysAbsent reports whether a sentence says that what it names takes no part, or is put off. "Deferred payments" is
// a name, and says neither.
func SaysAbsent(vocabulary *words.Vocabulary, sentence string) bool {
	for match := range vocabulary.Scan(sentence, absenceWords) {
		if match.Concepts.Has(words.NoPart) || match.Concepts.Has(words.PutOff) {
			return true
		}
		if match.Concepts.Has(words.PutOffWord) && !DescribesNextWord(sentence[match.End:]) {
			return true
		}
	}
	return false
}

// Excepts reports whether the words just before a name leave it out: "everyone except", "and not".
func Excepts(before string) bool {
	before = strings.TrimRight(before[max(0, len(before)-longestReach):], " *_`")
	before = strings.TrimRight(strings.TrimSuffix(before, "the"), " ")
	for _, word := range [...]string{" except", " excluding", " not", " without", " no longer", "ngoại trừ", "không có"} {
		if strings.HasSuffix(before, word) {
			return true
		}
	}
	return false
}

// DescribesNextWord is true of what follows the first word of "deferred payments", and false in "deferred to May".
func DescribesNextWord(after string) bool {
	start, end := words.NextWord(after, 0)
	return start == 1 && end > start && after[0] == ' ' && !words.Among(after[start:end], "to until till for from in at by and after before because since when during on as sang đến")
}

var instructionWords = words.Of(words.Guidance, words.Instruction, words.Imperative)

// Instructs reports whether a sentence of the text tells the writer what to write, or gives an example. A verb such as
// "list" or "keep" may state a requirement too, so it counts only when anyVerb is true.
func Instructs(vocabulary *words.Vocabulary, text string, anyVerb bool) bool {
	for start, end := range Sentences(text) {
		sentence := text[start:end]
		// The instruction may follow a subject: "Triggers: list each".
		_, afterColon, _ := strings.Cut(sentence, ":")
		if opensInstruction(vocabulary, sentence, anyVerb) || anyVerb && opensInstruction(vocabulary, afterColon, true) {
			return true
		}
	}
	return false
}

func opensInstruction(vocabulary *words.Vocabulary, text string, anyVerb bool) bool {
	verb := vocabulary.Opening(text, instructionWords)
	if verb.Concepts.Has(words.Guidance) {
		return true
	}
	// "State the rule" is an order, and "State is kept" is not.
	isVerb := verb.Concepts.Has(words.Instruction) || anyVerb && verb.Concepts.Has(words.Imperative)
	return isVerb && strings.HasPrefix(text[verb.End:], " ") && vocabulary.Starts(text[verb.End:], words.Determiner)
}
