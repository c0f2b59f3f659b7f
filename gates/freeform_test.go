package gates

import (
	"slices"
	gotesting "testing" // The package has a gate of that name.

	"github.com/tas-audit/tas-audit/rules"
)

// A check that asks for no link cannot tell by itself whether a free-form project has a use for it.
func TestEveryCheckSaysWhenItAppliesInFreeForm(t *gotesting.T) {
	known := map[string]bool{}
	for _, gate := range matrix {
		for _, c := range slices.Concat(gate.cells, gate.freeFormOnly) {
			known[c.ID] = true
			if inFreeForm[c.ID].once == nil && len(rules.RoutesOf(c.rule)) == 0 {
				t.Errorf("give %s an entry in inFreeForm", c.ID)
			}
		}
	}
	for id := range inFreeForm {
		if !known[id] {
			t.Errorf("inFreeForm names %s, which is no check", id)
		}
	}
}
