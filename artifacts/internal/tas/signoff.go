package tas

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	signOffReference = reading.Stated("sign-off-reference", "A sign-off is a code, a link, or a name with a date, with no word that says that it is still awaited.")
	signOffSentence  = reading.Doubtful("sign-off-in-words", "Any other text in its place may not be a sign-off.", "it is no code, link, or name with a date")
)

// Topics lists the readings of this package.
func Topics() []reading.Topic {
	return []reading.Topic{{Question: "What is a sign-off?", Readings: []*reading.Reading{signOffReference, signOffSentence}}}
}

// signOffIn returns the best of what a changelog's entry says in the place of a sign-off.
func signOffIn(entry outline.Node) artifacts.Field {
	best := artifacts.Field{State: artifacts.Blank}
	for part := range entry.Through(entry.Last()) {
		value := part.Content()
		if !part.Meaning().Has(words.SignOff) {
			value = signOffInSentence(part.File.Language, withFurtherFields(part))
		}
		if !words.HasWord(value) {
			continue
		}
		field := readSignOff(part, value)
		if field.State == artifacts.Filled && field.Basis.Doubt() == "" {
			return field
		}
		if best.Value == "" {
			best = field
		}
	}
	return best
}

// withFurtherFields keeps the rest of the line, as in "Sign-off received from the harbour. Reference: HB-7".
func withFurtherFields(part outline.Node) string {
	if part.FirstChild().Is(records.Inline) && part.File.Language.Holds(part.Value(), words.SignOff) {
		return part.File.Between(part.ValueSpan().Start, part.End())
	}
	return part.Value()
}

var (
	unsigned = words.Of(words.Unfilled, words.Parked, words.Draft)
	awaited  = words.Of(words.Unanswered, words.Undecided, words.PutOff, words.Negation)
)

func readSignOff(part outline.Node, value string) artifacts.Field {
	language := part.File.Language
	field := artifacts.Field{Value: strings.TrimLeft(words.Excerpt(value), " :"), At: part.Position(), Basis: signOffReference.At(part.Range())}
	isPlaceholder := strings.Contains(value, "XXX") || strings.Contains(value, "NNN") || language.PromptIn(value) != ""
	switch {
	case isPlaceholder, !language.Opens(value, unsigned).Empty(), prose.OpensWithPromise(value) && !hasCode(value):
		field.State = artifacts.Blank
	case !language.Filled(value), language.Starts(value, words.No) && !hasCode(value) && !opensWithNumberSign(value):
		field.State = artifacts.NotApplicable
	case !signOffReference.On() || !isReference(language, value) && signOffSentence.On():
		field.Basis = signOffSentence.At(part.Range())
	}
	return field
}

// MayBeSignOff is true of a cell under an unknown header that reads as a sign-off. One that cites an item says what changed.
func MayBeSignOff(cell outline.Node) bool {
	language := cell.File.Language
	citesItem := slices.ContainsFunc(cell.IDs(), func(token ids.Token) bool { return token.Known() })
	return !citesItem && (isReference(language, cell.Value()) || language.Holds(cell.Value(), words.Signed))
}

// A reference may have this many plain words, unless one of them says that it was signed.
const mostPlainWords = 4

func isReference(language *outline.Language, value string) bool {
	if prose.OpensWithPromise(value) {
		return false
	}
	plain := 0
	for match := range language.Scan(value, awaited.With(words.Of(words.Filler))) {
		word := value[match.Start:match.End]
		if match.Concepts.Meets(awaited) && !opensWithNumberSign(value[match.Start:]) {
			return false
		}
		if match.Concepts.Empty() && len(word) > 2 && word == strings.ToLower(word) && !strings.ContainsAny(word, "0123456789") {
			plain++
		}
	}
	isLink := strings.Contains(value, "](") || strings.Contains(value, "://") || len(path.Ext(prose.PathIn(value))) == len(".pdf")
	isShort := plain <= mostPlainWords || language.Holds(value, words.Signed)
	return isLink || isShort && (hasCode(value) || hasNameAndDate(language, value))
}

var (
	code = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\p{Lu}[\p{L}\d]*[-_/.]?\d|#\d|\d[-/]\p{Lu}|(^\W*|\b[Nn]o\. ?)\d{3,}\W*$`)
	})
	numberSign = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?i:no)(\.:? ?\S*|:? ?#?)\d\S*`) })
	date       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(19|20)\d\d\b|\b\d\d?[./]\d\d?[./]\d\d\b`) })
)

// hasCode finds CS-14, #204, No. 204 and 12/BB-KH.
func hasCode(value string) bool { return code().MatchString(value) }

// opensWithNumberSign is true of "No. 204" and "No. HB-7", and false of "No. See HB-7" and of a "no" before a date.
func opensWithNumberSign(text string) bool {
	numbered := numberSign().FindString(text)
	return numbered != "" && !dateInEntry().MatchString(numbered)
}

// partiesAndPapers may stand for a name: "Steering committee", "Customer email".
const partiesAndPapers = "committee board council trustees customer client owner sponsor director manager team group email mail letter memo form " +
	"dated received emailed attached filed khách hàng ban giám đốc hội đồng thư công văn"

var aroundName = words.Of(words.Filler, words.Reference, words.Calendar)

// hasNameAndDate is false of a sentence, whose only capital is its first, or which has a verb that is not "signed" or the like.
func hasNameAndDate(language *outline.Language, value string) bool {
	if !date().MatchString(value) || value == strings.ToLower(value) {
		return false
	}
	if language.Holds(value, words.Signed) {
		return true
	}
	position, hasName, hasOtherWords := 0, false, false
	for match := range language.Scan(value, aroundName) {
		word := value[match.Start:match.End]
		switch position++; {
		case !match.Concepts.Empty(), words.IsDigit(word[0]):
		case words.Among(strings.ToLower(word), partiesAndPapers), word != strings.ToLower(word) && position > 1:
			hasName = true
		case word == strings.ToLower(word) && strings.HasSuffix(word, "ed"):
			return false
		case word == strings.ToLower(word):
			hasOtherWords = true
		}
	}
	return hasName || !hasOtherWords
}

// signOffInSentence returns what follows the words in "customer sign-off CS-14" or "sign-off pending", or "".
func signOffInSentence(language *outline.Language, text string) string {
	match := language.First(text, words.Of(words.SignOff))
	value := text[match.End:]
	if next := language.Opening(value, words.Of(words.SignOff, words.Filler)); !next.Concepts.Empty() {
		value = value[next.End:]
	}
	if match.End == 0 || !strings.HasPrefix(value, ":") && !strings.ContainsAny(value, "0123456789") && language.Opens(value, unsigned).Empty() {
		return ""
	}
	return value
}
