package rules

import (
	"fmt"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// This file holds the control by siblings. Where some item has a field or a link, the layout is understood, and an
// item without it is a violation. Where none has it, it may stand in a place that no reading understood.

// labelKind is the Kind of a finding that is about a label, and not about an item.
const labelKind = "label"

// unreadPlaces are labels or sections that may hold what a check misses everywhere.
type unreadPlaces []*artifacts.Unread

// unreadIn returns the places of an artifact, and of a matrix, that pass a test.
func (s *Scope) unreadIn(artifact artifacts.Artifact, mayHold func(*artifacts.Unread) bool) (places unreadPlaces) {
	for _, document := range s.Documents {
		if document.Artifact != artifact && document.Artifact != artifacts.Matrix {
			continue
		}
		for n := range document.Unread {
			if mayHold(&document.Unread[n]) {
				places = append(places, &document.Unread[n])
			}
		}
	}
	return places
}

// naming is true of a place outside any item that names items of the kind.
func naming(kind artifacts.Kind) func(*artifacts.Unread) bool {
	return func(place *artifacts.Unread) bool {
		return place.Of == artifacts.NoKind && slices.Contains(place.Names, kind)
	}
}

// listNaming is naming for a list.
func listNaming(kind artifacts.Kind) func(*artifacts.Unread) bool {
	return func(place *artifacts.Unread) bool { return place.IsList && naming(kind)(place) }
}

// besideItems is true of a label in the items of a kind, and of a list elsewhere that names them.
func besideItems(kind artifacts.Kind) func(*artifacts.Unread) bool {
	return func(place *artifacts.Unread) bool { return place.Of == kind || listNaming(kind)(place) }
}

// isRoster is true of a section that may list people or things which have no ID.
func isRoster(place *artifacts.Unread) bool {
	return place.Of == artifacts.NoKind && len(place.Roster) > 0
}

// rostersCitedBy returns the unknown sections that list a name which items of the kind give under an unknown label.
func (s *Scope) rostersCitedBy(kind artifacts.Kind) unreadPlaces {
	home := s.Schema.Home(kind)
	fields := s.unreadIn(home, func(place *artifacts.Unread) bool { return place.Of == kind })
	isCited := func(name string) bool {
		return slices.ContainsFunc(fields, func(field *artifacts.Unread) bool { return fold(field.Value) == fold(name) })
	}
	return s.unreadIn(home, func(place *artifacts.Unread) bool {
		return isRoster(place) && slices.ContainsFunc(place.Roster, isCited)
	})
}

// listing is true of a label in the items of one kind whose every value is the name of an item of another.
func listing(of, named artifacts.Kind) func(*artifacts.Unread) bool {
	return func(place *artifacts.Unread) bool { return place.Of == of && slices.Contains(place.Lists, named) }
}

// unreadAnswers returns where the items of a kind may say yes or no to a question, when none has either trait.
func (s *Scope) unreadAnswers(kind artifacts.Kind, yes, no artifacts.Trait) unreadPlaces {
	answers := func(item *artifacts.Item) bool {
		fact := item.Fact(yes)
		return item.Is(no) || fact != nil && !fact.Basis.Inferred()
	}
	if slices.ContainsFunc(s.Graph.Live(kind), answers) {
		return nil
	}
	return s.unreadIn(s.Schema.Home(kind), func(place *artifacts.Unread) bool { return place.Of == kind && place.IsYesOrNo })
}

// addTo makes a MANUAL finding ask about the places, if there are any. It keeps its item, by which a waiver names it.
func (places unreadPlaces) addTo(finding Finding, word string) Finding {
	if len(places) == 0 {
		return finding
	}
	question := places.question(finding.Observed, word, finding.Fix)
	question.Item, question.Kind, question.Other = finding.Item, finding.Kind, finding.Other
	return question
}

// unreadSectionOf returns the kind's own section, when no item was found in it.
func (s *Scope) unreadSectionOf(kind artifacts.Kind) unreadPlaces {
	return s.unreadIn(s.Schema.Home(kind), func(place *artifacts.Unread) bool { return place.For == kind })
}

// question is the one finding that stands for all the violations. word is the key of audit.words that settles it.
func (places unreadPlaces) question(missing, word, otherwise string) Finding {
	first := places[0]
	finding := Finding{Item: first.Label, Kind: labelKind, At: first.At, Manual: true, Other: missing}
	if first.For != artifacts.NoKind {
		finding.Observed = fmt.Sprintf("%s; the section %s was not understood", missing, quote(first.Label))
		finding.Fix = "judge by reading it; to settle it, give each one a row, a bullet or a heading"
		return finding
	}
	var labels []string
	for _, place := range places {
		if label := quote(place.Label); !slices.Contains(labels, label) && len(labels) < mostNamed {
			labels, finding.Related = append(labels, label), append(finding.Related, Related{place.At, label + " holds " + quote(place.Value)})
		}
	}
	finding.Observed = fmt.Sprintf("%s; it may be under a label that is not known: %s", missing, listed(labels))
	finding.Fix = fmt.Sprintf("if so, add that label to audit.words.%s in tas.yaml; if not, %s", word, otherwise)
	return finding
}

// askInstead replaces the violations by one question, if there is a place to ask about.
func (o *Outcome) askInstead(places unreadPlaces, missing, word string) (asked bool) {
	first := slices.IndexFunc(o.Findings, isViolation)
	if len(places) == 0 || first < 0 {
		return false
	}
	question := places.question(missing, word, o.Findings[first].Fix)
	question.Feature = o.Findings[first].Feature
	o.Findings = append(slices.DeleteFunc(o.Findings, isViolation), question)
	return true
}

func isAboutLabel(finding Finding) bool { return finding.Kind == labelKind }

func isViolation(finding Finding) bool { return !finding.Manual }

// wordOfLink is the key of audit.words for the label under which an item of one kind names those of another.
func (s *Scope) wordOfLink(from, to artifacts.Kind) string {
	switch {
	case from != artifacts.Feature:
		return s.Schema.Word(to)
	case to == artifacts.FR:
		return "implements"
	}
	return "design-items"
}

// The keys of audit.words for the label of a field, and for the section that gives a trait.
var (
	wordOfRole = map[artifacts.Role]string{
		artifacts.Scope: "scope", artifacts.Source: "source", artifacts.Strategy: "strategy", artifacts.States: "states",
		artifacts.Validation: "validation", artifacts.ContentMap: "content-map", artifacts.ScreenFile: "generated-screen",
	}
	sectionOfTrait = []struct {
		trait      artifacts.Trait
		name, word string
	}{
		{artifacts.InFlow, "a Business Flow", "flows"},
		{artifacts.InContext, "System Context", "system-context"},
		{artifacts.Classified, "Data Classification", "data-classification"},
	}
)

// unreadField returns where a field may be, when no item of the kind has it, blank or filled.
func (s *Scope) unreadField(kind artifacts.Kind, role artifacts.Role) unreadPlaces {
	if slices.ContainsFunc(s.Graph.Live(kind), func(item *artifacts.Item) bool { return item.Field(role) != nil }) {
		return nil
	}
	return s.unreadIn(s.Own, besideItems(kind))
}

// unreadComponents returns where the SAD may list its Components, which need no ID.
func (s *Scope) unreadComponents() unreadPlaces {
	return append(s.unreadSectionOf(artifacts.Component), s.unreadIn(artifacts.SAD, besideItems(artifacts.FR))...)
}

// askAboutSection is for a trait that a section gives to the items that it names.
func (s *Scope) askAboutSection(outcome *Outcome, kind artifacts.Kind, traits artifacts.Trait) {
	for _, section := range sectionOfTrait {
		hasFact := func(item *artifacts.Item) bool { return item.Fact(section.trait) != nil }
		if traits&section.trait != 0 && !slices.ContainsFunc(s.items(kind), hasFact) {
			outcome.askInstead(s.unreadIn(s.Own, naming(kind)), "no "+s.Schema.Name(kind)+" is in "+section.name, section.word)
		}
	}
}

// doubted is the finding for an item that holds only by a text in doubt.
func doubted(item *artifacts.Item, at artifacts.Position, subject, text string, basis artifacts.Basis, otherwise string) Finding {
	finding := toJudge(about(item, fmt.Sprintf("%s %s, and %s", subject, quote(text), basis.Doubt()), "judge whether that is enough; if not, "+otherwise))
	if at != item.At {
		finding.Observed += " @ " + at.String()
		finding.Related = []Related{{at, "the text"}}
	}
	return finding
}
