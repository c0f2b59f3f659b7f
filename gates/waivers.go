package gates

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
	"github.com/tas-audit/tas-audit/trace"
)

// waivers finds the waiver of a finding, and remembers which were used.
type waivers struct {
	all   []artifacts.Waiver
	asOf  string
	byKey map[[2]string][]int
	used  []bool
}

func newWaivers(all []artifacts.Waiver, asOf string) *waivers {
	w := &waivers{all: all, asOf: asOf, byKey: map[[2]string][]int{}, used: make([]bool, len(all))}
	for n, waiver := range all {
		key := [2]string{waiver.Check, trace.Canonical(waiver.Item)}
		w.byKey[key] = append(w.byKey[key], n)
	}
	return w
}

func (w *waivers) expired(waiver *artifacts.Waiver) bool {
	return waiver.Until != "" && waiver.Until < w.asOf
}

// find returns a waiver in force for the finding's item, or for the cause that the report folds it into.
func (w *waivers) find(c *cell, finding *rules.Finding) *artifacts.Waiver {
	if len(w.all) == 0 {
		return nil
	}
	item := trace.Canonical(finding.Item)
	candidates := slices.Concat(w.byKey[[2]string{c.ID, item}], w.byKey[[2]string{c.twin, item}])
	if finding.Cause != nil {
		candidates = append(candidates, w.byKey[[2]string{c.ID, trace.Canonical(finding.Cause.Item)}]...)
	}
	var found *artifacts.Waiver
	for _, n := range slices.Backward(candidates) {
		if !w.expired(&w.all[n]) {
			w.used[n], found = true, &w.all[n]
		}
	}
	return found
}

func (w *waivers) unused(concerns func(check string) bool) (outcome rules.Outcome) {
	for n, waiver := range w.all {
		if !concerns(waiver.Check) {
			continue
		}
		if outcome.Examined++; w.used[n] {
			continue
		}
		finding := rules.Finding{
			Item: waiver.Item, Kind: "waiver", At: waiver.At, Other: waiver.Check, Manual: true,
			Observed: "the waiver of " + waiver.Check + " matches no finding", Fix: "remove it, or correct its item",
		}
		if w.expired(&waiver) {
			finding.Observed, finding.Fix = "the waiver of "+waiver.Check+" expired on "+waiver.Until, "remove it, or renew it"
		}
		outcome.Findings = append(outcome.Findings, finding)
	}
	return outcome
}
