package prose

import (
	"testing"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

func TestHasOpenFigure(t *testing.T) {
	checkAnswers(t, func(text string) bool { return HasOpenFigure(words.Builtin(), text) }, map[bool][]string{
		true: {
			"TBD ms for a search", "p95 TBD ms", "up TBD % of the time", "at most ___ cars",
			"wait < TBD", "seats > TBD", "wait ≤ TBD", "seats ≥ TBD", "wait <= TBD", "seats >= TBD",
		},
		false: {"", "5 x second class", "max_wait is at most ~ 2 s", "sails under plan X", "pier -> X", "the trip is over. X marks the pier"},
	})
}
