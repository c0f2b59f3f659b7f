package outline

import (
	"maps"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Language is all that the schema and the configuration let the reader know. It is safe for concurrent use.
type Language struct {
	*words.Vocabulary
	IDs   *ids.Scanner
	Kinds *kinds.Table

	templates *Templates
	byFolder  kinds.Set
}

// NewLanguage adds a project's own words and prefixes to those of its kinds.
func NewLanguage(table *kinds.Table, moreWords map[words.Concept][]string, morePrefixes map[string]artifacts.Kind) *Language {
	language := &Language{Kinds: table}
	if len(moreWords)+len(table.Headings) == 0 {
		language.Vocabulary = words.Builtin()
	} else {
		all := maps.Clone(table.Headings)
		maps.Copy(all, moreWords)
		if table.Schema.IsFreeForm() {
			for concept, phrases := range words.FreeForm() {
				all[concept] = slices.Concat(all[concept], phrases)
			}
		}
		language.Vocabulary = words.New(all)
	}
	language.IDs = ids.NewScanner(table, morePrefixes, language.Vocabulary)
	return language
}

// WithTold returns the language with the kinds that headings have told.
func (l *Language) WithTold(told ids.Told) *Language {
	knowing := *l
	knowing.IDs = l.IDs.WithTold(told)
	return &knowing
}

var blankWords = words.Of(words.NotApplicable, words.Unfilled, words.No)

// State tells a value from N/A and from the ways of giving none.
func (l *Language) State(value string) artifacts.FieldState {
	match := l.Opening(value, blankWords)
	rest := value[match.End:]
	isAbbreviation := match.End-match.Start <= len("todo")
	switch {
	case match.Start == match.End:
		return artifacts.Blank
	case match.Concepts.Has(words.NotApplicable):
		return artifacts.NotApplicable
	case match.Concepts.Has(words.Unfilled) && (isAbbreviation || words.Count(rest, 5) < 5),
		match.Concepts.Has(words.No) && !words.HasWord(rest),
		match.Start > 0 && l.IsPrompt(value):
		return artifacts.Blank
	}
	return artifacts.Filled
}

// Filled reports whether a text is a real value.
func (l *Language) Filled(value string) bool { return l.State(value) == artifacts.Filled }

// IsTick reports whether a cell holds only a mark that says yes.
func IsTick(text string) bool {
	text = strings.Trim(text, " *\ufe0f")
	return len(text) <= 4 && words.Among(text, "x X ✓ ✔ ✅ ● • ☑")
}

// IsOrdinal reports whether a text is only the number of a row or step.
func IsOrdinal(text string) bool {
	return text != "" && !words.IsLetter(text[0]) && strings.Trim(text, "0123456789.*) ") == ""
}
