package names

import (
	"slices"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

func TestOfCutsTheKindAndItsNumber(t *testing.T) {
	module := &kinds.Kind{Word: words.Modules}
	for _, c := range []struct{ text, name, alias string }{
		{"Module-Fares", "Fares", "Module-Fares"},
		{"Module-2: Fares", "Fares", ""},
		{"Module B: Fares", "Fares", "Module B"},
		{"Module M2: Fares", "Fares", "M2"},
		{"Module-based pricing", "Module-based pricing", ""},
	} {
		got := Of(words.Builtin(), c.text, module)
		if got.Text != c.name || c.alias != "" && !slices.Contains(got.Aliases, c.alias) {
			t.Errorf("%q: got %+v, want %q that answers to %q", c.text, got, c.name, c.alias)
		}
	}
}
