package prose

import (
	"slices"
	"strings"
	"testing"
)

func TestSentences(t *testing.T) {
	for text, want := range map[string][]string{
		"":                        nil,
		"Stop. Why? Go!":          {"Stop.", "Why?", "Go!"},
		"It takes 1.5 s in a.md.": {"It takes 1.5 s in a.md."},
		"Boats, e.g. ferries":     {"Boats, e.g. ferries"},
		"It is 3.5. No more":      {"It is 3.5.", "No more"},
		"One<br>Two":              {"One<br>", "Two"},
		"One<br/>Two<br />Three":  {"One<br/>", "Two<br />", "Three"},
		"One.\nTwo":               {"One.", "Two"},
	} {
		var got []string
		for start, end := range Sentences(text) {
			got = append(got, strings.TrimSpace(text[start:end]))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSentenceAround(t *testing.T) {
	for text, want := range map[string]string{
		"@":                       "@",
		"First. Then @ sails. No": "Then @ sails",
		"wait; @ boards; leave":   "@ boards",
	} {
		got := strings.TrimSpace(SentenceAround(text, strings.Index(text, "@")))
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSentenceAroundIsBounded(t *testing.T) {
	got := SentenceAround(strings.Repeat("a", 10*longestSentence), 5*longestSentence)
	if len(got) != 2*longestSentence {
		t.Errorf("got %d bytes", len(got))
	}
}
