package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// Relaxation is a way in which a change asks less. It concerns a check or an artifact, or else the whole project.
type Relaxation struct {
	Finding
	Check    string
	Artifact artifacts.Artifact
}

type relaxations []Relaxation

func (r *relaxations) add(item string, at artifacts.Position, observed, check string, artifact artifacts.Artifact) {
	finding := Finding{Item: item, Kind: "rule", At: at, Observed: observed, Other: observed, Fix: "judge whether the audit should ask less", Manual: true}
	*r = append(*r, Relaxation{finding, check, artifact})
}

// Relaxations lists what is new among the waivers, judgements, settings, rules, parked and baseline items, and the
// lenses that are removed.
func (c *Change) Relaxations(now *artifacts.Project) []Relaxation {
	if now == nil {
		return nil
	}
	var all relaxations
	all.addWaivers(c.base.Settings.Waivers, now.Settings.Waivers)
	all.addJudgements(c.base.Judgements, now.Judgements)
	all.addSettings(&c.base.Settings, &now.Settings)
	if was, is := cmp.Or(c.base.Schema.Kit(), "tas"), now.Schema.Kit(); is != "" && is != was && len(c.base.Documents) > 0 && len(now.Documents) > 0 {
		all.add("kit", artifacts.Position{File: now.Documents[0].Path, Line: 1}, "the project was read as "+was+", and is now read as "+is+", since "+now.WhyKit, "", 0)
	}
	for _, demand := range c.base.Schema.Demands() {
		// A kit's checks go with the kit, or with the project, and each of those has its own finding.
		wentWithKit := !strings.HasPrefix(demand.Check, "house.") && (len(now.Documents) == 0 || now.Schema.Kit() != "" && now.Schema.Kit() != c.base.Schema.Kit())
		if !wentWithKit && !slices.ContainsFunc(now.Schema.Demands(), demand.AsksTheSame) {
			all.add(demand.Check, artifacts.Position{File: now.Settings.File}, "the rule is changed or removed", demand.Check, 0)
		}
	}
	for _, item := range now.Items {
		all.addItem(c, item)
	}
	for _, lens := range c.base.Lenses {
		if !slices.ContainsFunc(now.Lenses, func(kept *artifacts.Lens) bool { return kept.ID == lens.ID }) {
			all.add(lens.ID, artifacts.Position{File: lens.At.File}, "the lens "+quote(lens.Name)+" is removed", "", artifacts.BRD)
		}
	}
	return all
}

func (r *relaxations) addWaivers(old, now []artifacts.Waiver) {
	for _, waiver := range now {
		coversAsMuch := func(was artifacts.Waiver) bool {
			lastsAsLong := was.Until == "" || waiver.Until != "" && waiver.Until <= was.Until
			return was.Check == waiver.Check && was.Item == waiver.Item && lastsAsLong && was.Digest == waiver.Digest
		}
		if !slices.ContainsFunc(old, coversAsMuch) {
			r.add(waiver.Item, waiver.At, "a waiver of "+waiver.Check+" is added or extended: "+quote(waiver.Reason), waiver.Check, 0)
		}
	}
}

// addJudgements compares the entries that count, since moving one can overturn another.
func (r *relaxations) addJudgements(old, now []artifacts.Judgement) {
	keyOf := func(j artifacts.Judgement) [3]string { return [3]string{j.Check, j.Item, j.Digest} }
	counting := func(all []artifacts.Judgement) map[[3]string]artifacts.Judgement {
		last := map[[3]string]artifacts.Judgement{}
		for _, judgement := range all {
			last[keyOf(judgement)] = judgement
		}
		return last
	}
	before, after := counting(old), counting(now)
	for _, judgement := range now {
		was := before[keyOf(judgement)]
		was.At = judgement.At
		if after[keyOf(judgement)] == judgement && was != judgement {
			observed := "a judgement that " + judgement.Check + " " + judgement.Verdict() + " is added, by " + judgement.By + ": " + quote(judgement.Reason)
			r.add(judgement.Item, judgement.At, observed, judgement.Check, 0)
		}
	}
	for _, judgement := range old {
		_, kept := after[keyOf(judgement)]
		if before[keyOf(judgement)] == judgement && !judgement.Holds && !kept {
			r.add(judgement.Item, artifacts.Position{File: judgement.At.File}, "a judgement that "+judgement.Check+" fails is removed", judgement.Check, 0)
		}
	}
}

func (r *relaxations) addSettings(old, now *artifacts.Settings) {
	for _, entry := range newEntries(old.ChecksOff, now.ChecksOff) {
		r.add(entry.Value, entry.At, "the check is switched off", entry.Value, 0)
	}
	for _, entry := range newEntries(old.Excluded, now.Excluded) {
		r.add(entry.Value, entry.At, "it is excluded", "", 0)
	}
	keyOf := func(entry artifacts.Entry) string {
		key, _, _ := strings.Cut(entry.Value, ":")
		return key
	}
	settingOf := func(entry artifacts.Entry) string { return strings.Join(strings.SplitN(keyOf(entry), ".", 3)[:2], ".") }
	added := newEntries(old.Reading, now.Reading)
	for _, entry := range added {
		r.add(settingOf(entry), entry.At, "what is read changes with "+quote(entry.Value), "", 0)
	}
	for _, entry := range newEntries(now.Reading, old.Reading) {
		if !slices.ContainsFunc(added, func(other artifacts.Entry) bool { return keyOf(other) == keyOf(entry) }) {
			r.add(settingOf(entry), artifacts.Position{File: entry.At.File}, "what is read changes without "+quote(entry.Value), "", 0)
		}
	}
	if now.UIStageOff && !old.UIStageOff {
		r.add("workflow.ui_ux_stage", artifacts.Position{File: now.File, Line: 1}, "the UI/UX Design stage is switched off", "", 0)
	}
}

func (r *relaxations) addItem(c *Change, item *artifacts.Item) {
	isParkedItself := item.Parked && (item.Parent == nil || !item.Parent.Parked)
	if !isParkedItself && !item.Is(artifacts.Baseline) {
		return
	}
	switch was := c.Before(item); {
	case isParkedItself && (was == nil || !was.Parked):
		r.add(item.Name(), item.At, "it is parked, so no check examines it", "", item.Document.Artifact)
	case !item.Parked && (was == nil || !was.Is(artifacts.Baseline)):
		r.add(item.Name(), item.At, "it is marked origin: baseline, so it needs no Feature", "", artifacts.FeatureSpec)
	}
}

func newEntries(old, now []artifacts.Entry) []artifacts.Entry {
	return slices.DeleteFunc(slices.Clone(now), func(entry artifacts.Entry) bool {
		return slices.ContainsFunc(old, func(was artifacts.Entry) bool { return was.Value == entry.Value })
	})
}
