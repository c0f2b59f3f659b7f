package wording

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts/agents"
)

func sentencesOf(text string) []Sentence {
	var lines []agents.Line
	for n, line := range strings.Split(text, "\n") {
		lines = append(lines, agents.Line{Text: line, Number: n + 1})
	}
	return Sentences(lines)
}

func TestTokensRoundHalfToEven(t *testing.T) {
	for characters, want := range map[int]int{0: 0, 1: 1, 6: 2, 10: 2, 11: 3, 14: 4} {
		if got := Tokens(strings.Repeat("é", characters)); got != want {
			t.Errorf("%d characters: %d tokens, want %d", characters, got, want)
		}
	}
}

func TestSentences(t *testing.T) {
	got := fmt.Sprint(sentencesOf("# Fees\nAsk, e.g. by\nmail. Wait.\n1. Charge\n- Thank"))
	if want := "[{Ask, e.g. by mail. 2 Fees false} {Wait. 3 Fees false} {Charge 4 Fees false} {Thank 5 Fees false}]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestMentions(t *testing.T) {
	for sentence, want := range map[string]Mention{
		"Call Renew.": Called, "Try `renew`.": Called, "The renew tool does it.": Called,
		"Members may renew online.": Unclear, "Don't call renew.": Unclear, "Call renew_all.": Unnamed, "No renewal.": Unnamed,
	} {
		if got := Mentions(sentence, "renew"); got != want {
			t.Errorf("%q: %d, want %d", sentence, got, want)
		}
	}
}

func TestLoads(t *testing.T) {
	isOther := func(name string) bool { return name == "fees" || name == "rooms" }
	for text, want := range map[string]string{
		`load_skill(name="gone")`:                               "[{gone 1 }]",
		"Call `load_skill` with `gone`.":                        "[{gone 1 }]",
		"For rooms that are not free call load_skill for fees.": "[{fees 1 }]",
		"Switch to fees using load_skill.\nThank them.":         "[{fees 1 Thank them.}]",
		"If so, load_skill fees and stop.\nThank them.":         "[{fees 1 }]",
		"If so, load_skill fees.\nIf not, load_skill rooms.":    "[{fees 1 } {rooms 2 }]",
		"Do not call `load_skill` for fees.":                    "[]",
		"This is loaded via load_skill from fees.":              "[]",
		"The platform offers load_skill.":                       "[]",
	} {
		if got := fmt.Sprint(Loads(sentencesOf(text), isOther)); got != want {
			t.Errorf("%q: %s, want %s", text, got, want)
		}
	}
}
