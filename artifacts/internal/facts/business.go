package facts

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file reads the facts of the BRD's kinds: actors, entities, constraints and rules.

var (
	humanByDefault     = reading.Inferred("human-by-default", "An actor that is marked neither external nor a system is taken for a human.")
	natureInName       = reading.Inferred("nature-in-name", "An unmarked actor whose name has “external”, or ends in a word such as “service”, is taken for that.")
	personalDataInText = reading.Stated("pii-in-text", "“Contains PII” or “no personal data” in an entity's text says whether it holds PII.")
	securityInText     = reading.Inferred("security-in-text", "A constraint of no stated type whose text has a word of security or names a standard may need a control.")
)

var natures = words.Of(words.Human, words.External, words.System)

func (r *record) readNature() {
	found, by := r.statedNature(), marking
	if found.Empty() && natureInName.On() {
		title := r.item.Title
		lastWord := title[strings.LastIndexByte(title, ' ')+1:]
		found, by = r.Language.Mean(title, words.Of(words.External)).With(r.Language.Opens(lastWord, words.Of(words.System))), natureInName
	}
	if found.Has(words.External) {
		r.state(artifacts.External, r.first, by)
	}
	switch {
	case found.Has(words.Human):
		r.state(artifacts.Human, r.first, by)
	case found.Empty():
		r.state(artifacts.Human, r.first, humanByDefault)
	default:
		r.nonHumans = append(r.nonHumans, r.item)
	}
}

// keepStatedNature drops the guess of a record that says nothing, once another record says that the actor is no human.
func keepStatedNature(item *artifacts.Item) {
	if human := item.Fact(artifacts.Human); human != nil && human.Basis.Reading == &humanByDefault.Reading {
		item.Traits &^= artifacts.Human
		item.Facts = slices.DeleteFunc(item.Facts, func(fact artifacts.Fact) bool { return fact.Traits == artifacts.Human })
	}
}

// statedNature reads the markings, fields that are questions ("External: No"), and a text that opens with "external".
func (r *record) statedNature() words.Set {
	found := r.markedAs(natures)
	for node := range r.nodes() {
		question := r.Language.Mean(node.Label(), natures)
		switch {
		case node != r.first && question.Known():
			if r.Language.Opens(node.Value(), answers).Has(words.Yes) || outline.IsTick(node.Value()) {
				found = found.With(question.Set)
			}
		case found.Empty() && r.isDescribedAsExternal(node.Value()):
			found = words.Of(words.External)
		}
	}
	return found
}

func (r *record) isDescribedAsExternal(text string) bool {
	_, afterName, _ := strings.Cut(text, r.item.Title)
	description := strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(strings.TrimLeft(afterName+text, " .*")), "an "), "a ")
	firstSentence := prose.SentenceAround(text, 0)
	isCalledSo := slices.ContainsFunc([]string{" is an external ", " is external", " is also external"}, func(phrase string) bool {
		return strings.Contains(firstSentence, phrase)
	})
	return isCalledSo || r.Language.Opens(description, natures).Has(words.External)
}

var personalDataWords = words.Of(words.PII, words.Negation)

func (r *record) readPersonalData() {
	if r.readYesOrNo(words.PII, artifacts.HoldsPII, artifacts.NoPII) {
		return
	}
	const reachOfNegation = 3
	for node := range r.nodes() {
		if node.Meaning().Has(words.PII) {
			continue // It is a question with no answer.
		}
		sinceNegation := reachOfNegation + 1
		for match := range r.Language.Scan(node.Line(), personalDataWords) {
			sinceNegation++
			switch {
			case match.Concepts.Has(words.Negation):
				sinceNegation = 0
			case match.Concepts.Has(words.PII) && sinceNegation > reachOfNegation:
				r.state(artifacts.HoldsPII, node, personalDataInText)
			case match.Concepts.Has(words.PII):
				r.state(artifacts.NoPII, node, personalDataInText)
			}
		}
	}
}

var (
	securityWords   = words.Of(words.Security, words.Standard)
	untypedHeadings = words.Of(words.Constraints, words.Assumptions, words.Filler)
)

// readSecurity takes the constraint's own type first, then its other markings. Its words alone are only a guess.
func (r *record) readSecurity() {
	typeField := r.firstLabelled(words.Type)
	heading := r.Language.Mean(r.groupHeading(), untypedHeadings)
	switch {
	case typeField.Exists():
		if r.Language.Mean(typeField.Content(), securityWords).Has(words.Security) {
			r.state(artifacts.Security, typeField, marking)
		}
	case r.isMarkedSecurity():
		r.state(artifacts.Security, r.first, marking)
	case heading.Is(words.Constraints) && r.Language.First(r.whole(), securityWords).End > 0:
		r.state(artifacts.SecurityHint, r.first, securityInText)
		r.guess(artifacts.Security, r.first, securityInText)
	}
}

func (r *record) isMarkedSecurity() bool {
	for node := range r.nodes() {
		if node.Meaning().Is(words.Security) && !node.Is(records.Cell) {
			return true
		}
	}
	return strings.Contains(r.item.ID, "-SEC") || r.markedAs(words.Of(words.Security)).Has(words.Security)
}

var ruleTypes = words.Of(words.Calculation, words.Access)

func (r *record) readRule() {
	if scope, found := r.ruleField(artifacts.Scope, words.Scope); found {
		r.add(scope)
	}
	if source, found := r.ruleField(artifacts.Source, words.Source); found {
		r.add(source)
	}
	text := r.text()
	r.add(fieldAt(artifacts.Statement, r.first, text, ownText))
	if r.Language.Holds(text, words.Negation) {
		r.state(artifacts.Negated, r.first, ownText)
	}
	types := r.ownMarking(ruleTypes)
	// Under "Admission and access", a rule may be about either.
	if heading := r.groupHeading(); types.Empty() && !r.Language.Holds(heading, words.And) && !strings.ContainsAny(heading, "&,/") {
		types = r.Language.Mean(heading, ruleTypes).Set
	}
	for match := range r.Language.Scan(text, ruleTypes) {
		// In a sentence it takes the whole phrase: "This is an access rule."
		if strings.HasSuffix(text[:match.End], "rule") {
			types = types.With(match.Concepts)
		}
	}
	if types.Has(words.Calculation) {
		r.state(artifacts.CalculationRule, r.first, marking)
	}
	if types.Has(words.Access) {
		r.state(artifacts.AccessRule, r.first, marking)
	}
}
