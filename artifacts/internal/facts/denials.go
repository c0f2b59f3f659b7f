package facts

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file knows the values that fill a field and say the opposite of what it is for.

var (
	bareDenial       = reading.Doubtful("bare-denial", "A free text that only denies itself, such as “No strategy” or “Not implemented”, may fill nothing. “No card data is stored” says something.", "it may only say that there is none")
	unprotectedClass = reading.Doubtful("class-that-protects-nothing", "Where an entity holds PII, a class such as Public, Unclassified or “Not PII” may contradict that.", "that may not be a class for personal data")
)

// aboutTheField are the words for a field, and for its being supplied.
var aboutTheField = words.Of(words.Negation, words.Strategy, words.Controls, words.Source, words.Scope, words.Measure, words.Filler,
	words.Supplying, words.Deciding, words.Done, words.Implements, words.NoPart, words.NotStarted, words.Unfilled, words.Later, words.Covered)

const alsoAboutTheField = "implemented built applied enforced available required needed necessary started place in is at this time present moment currently " +
	"any specific special particular plan exists có cần áp dụng làm thực hiện nào gì biện pháp được"

// isBareDenial is true of a denial with no word of its own. "Never" and "Zero" are answers.
func isBareDenial(language *outline.Language, text string) bool {
	const mostWords = 8
	if !language.Starts(text, words.Negation) || words.Count(text, mostWords) == mostWords || words.Among(words.Fold(text), "never zero") {
		return false
	}
	for match := range language.Scan(text, aboutTheField) {
		if match.Concepts.Empty() && !words.Among(strings.ToLower(text[match.Start:match.End]), alsoAboutTheField) {
			return false
		}
	}
	return bareDenial.On()
}

// isUnprotected also looks after the ID or the label that leads a line.
func isUnprotected(node outline.Node, class string) bool {
	language := node.File.Language
	leadsLine := (node.Lead() != nil || node.HasLabel()) && !node.Is(records.Cell)
	return (protectsNothing(language, class) || leadsLine && protectsNothing(language, node.Value())) && unprotectedClass.On()
}

// protectsNothing is true of "Public" and "Not PII", and false of "Non-public".
func protectsNothing(language *outline.Language, class string) bool {
	if _, afterName, found := strings.Cut(class, ": "); found && protectsNothing(language, afterName) {
		return true
	}
	opening := language.Opening(class, words.Of(words.Negation, words.NotApplicable))
	isDenied := !opening.Concepts.Empty()
	if isDenied {
		class = class[opening.End:]
	}
	folded := words.Fold(class[:min(len(class), 80)])
	first, _, _ := strings.Cut(folded, " ")
	isPublic := words.Among(first, "public open unclassified unrestricted uncategorised uncategorized anonymous") || strings.HasPrefix(folded, "công khai") || strings.HasPrefix(folded, "công cộng")
	const longestClass = 6
	return isPublic != isDenied && (isPublic || words.Count(class, longestClass) < longestClass)
}
