package gates

import (
	"path"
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
	// bare lets an ID with no folder before it stand for that ID in every folder.
	bare bool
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

// find returns a waiver in force for one of a finding's subjects, or else one that lapsed.
func (w *waivers) find(c *cell, subjects []*subject) (inForce, lapsed *artifacts.Waiver) {
	for _, s := range slices.Backward(subjects) {
		item := trace.Canonical(s.name)
		named := slices.Concat(w.byKey[[2]string{c.ID, item}], w.byKey[[2]string{c.twin, item}])
		if w.bare {
			named = append(named, w.byKey[[2]string{c.ID, trace.Canonical(path.Base(s.name))}]...)
		}
		for _, n := range slices.Backward(named) {
			switch waiver := &w.all[n]; {
			case w.expired(waiver):
			case waiver.Digest == "" || waiver.Digest == s.digest():
				w.used[n], inForce = true, waiver
			default:
				// The finding says that it lapsed, so chain.waivers need not.
				w.used[n], lapsed = true, waiver
			}
		}
	}
	if inForce != nil {
		return inForce, nil
	}
	return nil, lapsed
}

func describeWaiver(waiver *artifacts.Waiver) string {
	text := waiver.Reason
	if waiver.By != "" {
		text += " (by " + waiver.By + ")"
	}
	if waiver.Until != "" {
		text += " (until " + waiver.Until + ")"
	}
	return text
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
