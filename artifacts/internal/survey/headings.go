package survey

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// telling is what the headings around a record say of its kind.
type telling struct {
	// told is nil where they say nothing.
	told *kinds.Kind
	// isVague is true under a heading that only says "requirements". byTitle is true when only the title speaks.
	isVague, byTitle bool
	// isFar is true when a heading of some topic stands between the record and the one that tells.
	isFar bool
}

// toldKinds is tried in order, so that "Non-functional" is not taken for "functional".
var toldKinds = []string{"NFR", "FR", "BRU", "BR", "BO", "PG", "TC", "Story", "Epic", "Component"}

var (
	sectionWords = words.Sections.With(words.Of(words.Statement, words.Filler, words.Quality, words.Verification))
	// citing sections end what an outer heading told, whatever else they are called.
	citing = words.Citing.With(words.Of(words.Assumptions, words.Changelog))
	// otherKinds do so unless they also name one of toldKinds.
	otherKinds = words.Of(words.Actors, words.Entities, words.Flows, words.Constraints, words.Stakeholders, words.Personas, words.Screens, words.Decisions, words.Criteria)
)

// tellingOf returns what holds under a heading, or under a label that stands alone.
func tellingOf(section outline.Node, outer telling) telling {
	language, label := section.File.Language, section.Label()
	meaning := language.Mean(label, sectionWords)
	meaning.Set = meaning.With(language.InUnspaced(label, sectionWords))
	told, isTitle := kindNamedBy(section, meaning), section.IsTitle()
	switch {
	case isTitle && !titleTells.On() || !headingTells.On():
		return telling{}
	case told == nil && endsInRequirements(label), isTitle && namesWholeDocument(section, told):
		return vagueTelling(section, meaning, outer)
	case meaning.Meets(citing):
		return telling{}
	case told != nil && !isTopic(meaning, told, outer):
		return telling{told: told, byTitle: isTitle}
	case meaning.Meets(otherKinds) && (meaning.Rest == 0 || outer.byTitle):
		return telling{}
	case outer.isVague && !outer.byTitle && meaning.Is(words.Quality):
		return telling{told: language.Kinds.Of(artifacts.NFR), isVague: true}
	}
	outer.isFar = true
	return outer
}

// namesWholeDocument is true of the titles "BRD" and "SRS", under which stand requirements of several kinds.
func namesWholeDocument(title outline.Node, told *kinds.Kind) bool {
	return (told == nil || told.ID == artifacts.BR) && title.File.Language.First(title.Label(), words.Of(words.DocBRD, words.DocPRD)).End > 0
}

// kindNamedBy returns nil for a heading that names none of toldKinds.
func kindNamedBy(section outline.Node, meaning words.Meaning) *kinds.Kind {
	table := section.File.Language.Kinds
	// "Non-functional verification" lists tests, and "Email verification" does not.
	if meaning.Has(words.Verification) && section.Is(records.Heading) && (meaning.Rest == 0 || strings.Contains(strings.ToLower(section.Label()), "functional")) {
		return table.Of(artifacts.TC)
	}
	for _, name := range toldKinds {
		kind := table.Named(name)
		switch {
		case kind.ID == artifacts.NoKind || !meaning.Has(kind.Word):
		case kind.ListedAfter != nil && meaning.Has(kind.ListedAfter.Word): // The records may be of either kind.
		case kind.ID == artifacts.PG && section.File.Is(artifacts.BRD):
			return table.Of(artifacts.BO)
		default:
			return kind
		}
	}
	return nil
}

// isTopic is true of "Savings goals" or "Pricing rules" among requirements, which only says what those are about.
func isTopic(meaning words.Meaning, told *kinds.Kind, outer telling) bool {
	isRequirement := func(kind *kinds.Kind) bool {
		return kind != nil && (kind.ID == artifacts.FR || kind.ID == artifacts.NFR)
	}
	return meaning.Rest > 0 && isRequirement(outer.told) && !isRequirement(told) && !outer.isVague
}

var requirementsAtEnd = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\brequirements( document| specification)?[\s*:]*(\(.*\))?$`)
})

func endsInRequirements(label string) bool { return requirementsAtEnd().MatchString(label) }

// vagueTelling is for "Requirements" and "Data requirements".
func vagueTelling(section outline.Node, meaning words.Meaning, outer telling) telling {
	table := section.File.Language.Kinds
	switch {
	case outer.told != nil && !outer.isVague && outer.told.Home <= artifacts.PRD:
		outer.isFar = true
		return outer
	case section.File.Stage() > artifacts.PRD:
		return telling{} // "Environment requirements" of a test plan are none of the product's.
	case meaning.Has(words.Quality) || meaning.Has(words.Controls) || meaning.Has(words.Security):
		return telling{told: table.Of(artifacts.NFR), isVague: true, byTitle: section.IsTitle()}
	}
	return telling{told: table.Of(artifacts.FR), isVague: true, byTitle: section.IsTitle()}
}
