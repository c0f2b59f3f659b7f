package schema

import (
	"slices"
	"strings"
)

// Generic is the name of the kit for projects that follow no other. It has the kinds and the checks of TAS.
const Generic = "generic"

// FreeForm returns a schema of TAS, which may have a team's own kinds, with what free-form projects add to it: epics,
// stories, and links that skip a stage. The kinds that it has keep their places.
func FreeForm(tas Schema) Schema {
	s := Schema{Kit: Generic, Kinds: slices.Clone(tas.Kinds), Rules: tas.Rules}
	for _, kind := range backlogKinds() {
		s.addUnlessTaken(kind)
	}
	s.addLinks("FR", "serves", "BO")
	s.addLinks("NFR", "serves", "BO")
	s.addLinks("Component", "realizes", "NFR")
	s.addLinks("Epic", "implements", "FR", "NFR", "BR", "BO")
	s.addLinks("Story", "implements", "FR", "NFR", "BR", "BO")
	s.addLinks("Story", "belongs to", "Epic")
	s.addLinks("AC", "verifies", "Story")
	s.addLinks("TC", "verifies", "FR", "Story")
	if !s.hasPrefix("UAT") {
		s.Named("TC").Prefixes = []string{"TC", "UAT"}
	}
	if s.Named("Story") != nil {
		s.Named("AC").Owners = append(slices.Clone(s.Named("AC").Owners), "Story")
	}
	return s
}

func backlogKinds() []Kind {
	return []Kind{
		{
			Name: "Epic", Home: "plan", Prefixes: []string{"EPIC", "EP"}, Headings: []string{"Epic list"},
			Habits: SpacedID | AnyCaseID | Groups | HoldsMatrices | HoldsOthers,
		},
		{
			Name: "Story", Home: "plan", Prefixes: []string{"STORY", "US"},
			Headings: []string{"Stories", "User story", "User stories", "Backlog", "Product backlog"},
			Habits:   SpacedID | AnyCaseID | Groups | CitesWhatItServes,
		},
	}
}

// addUnlessTaken lets a team's own kind keep its name and its prefixes.
func (s *Schema) addUnlessTaken(kind Kind) {
	kind.Prefixes = slices.DeleteFunc(kind.Prefixes, s.hasPrefix)
	hasName := slices.ContainsFunc(s.Kinds, func(other Kind) bool { return strings.EqualFold(other.Name, kind.Name) })
	if !hasName && len(kind.Prefixes) > 0 {
		s.Kinds = append(s.Kinds, kind)
	}
}

func (s *Schema) hasPrefix(prefix string) bool {
	return slices.ContainsFunc(s.Kinds, func(kind Kind) bool { return slices.Contains(kind.Prefixes, prefix) })
}

// addLinks leaves out a link that a team's rule has declared, in either direction.
func (s *Schema) addLinks(from, verb string, upstream ...string) {
	kind := s.Named(from)
	for _, to := range upstream {
		if kind == nil || s.Named(to) == nil || s.Named(to).linksTo(from) || kind.linksTo(to) {
			continue
		}
		kind.Links = append(slices.Clone(kind.Links), Link{To: to, Verb: verb})
	}
}
