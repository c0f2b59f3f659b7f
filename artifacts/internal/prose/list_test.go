package prose

import (
	"slices"
	"testing"
)

func TestNamesListed(t *testing.T) {
	for text, want := range map[string][]string{
		" are Gates, Fares and Crew, each with a store.":       {"Gates", "Fares", "Crew"},
		" are: Gates and Fares.":                               {"Gates", "Fares"},
		" gồm: Cổng và Vé.":                                    {"Cổng", "Vé"},
		" are Gates and Fares, and Finance owns both of them.": {"Gates", "Fares"},
		" Gates and Fares share a store.":                      nil,
	} {
		got := NamesListed(text)
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
