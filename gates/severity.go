package gates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

// judge is the one place where a gate's findings get their severity.
type judge struct {
	*run
	gate *Gate
	// draft and old say why violations only warned.
	draft, old bool
}

func (j *judge) whyOnlyWarn() string {
	switch {
	case j.old && j.draft:
		return "draft or old"
	case j.old:
		return "old"
	}
	return "draft"
}

// switchedOff returns the entry that switches a check off. A change cannot switch off the checks that watch it.
func (r *run) switchedOff(check string) *artifacts.Entry {
	isCheck := func(entry artifacts.Entry) bool { return entry.Value == check }
	n := slices.IndexFunc(r.project.Settings.ChecksOff, isCheck)
	if n < 0 || strings.HasPrefix(check, "change.") && !slices.ContainsFunc(r.Base.Settings.ChecksOff, isCheck) {
		return nil
	}
	return &r.project.Settings.ChecksOff[n]
}

func (r *run) failsOn(check string) bool {
	return slices.ContainsFunc(r.FailOn, func(pattern string) bool { return matches(pattern, check) })
}

// weighed is a finding on its way to a severity.
type weighed struct {
	*Finding
	source *rules.Finding
	// ofChange is true for a check that compares, which has no finding at the base.
	ofChange bool
	// subjects is nil when the project has no waiver and no judgement.
	subjects  []*subject
	judgement *artifacts.Judgement
}

func (j *judge) decide(f found) CheckResult {
	f.Owner = cmp.Or(f.Owner, j.gate.owner)
	if entry := j.switchedOff(f.ID); entry != nil {
		return f.Decide(rules.Outcome{Skip: "switched off @ " + entry.At.String()}, Warns)
	}
	result := f.result(f.outcome, func(rules.Finding) Severity { return Warns })
	if f.fault != nil {
		result.Status, result.Reason = Error, fmt.Sprintf("internal error in %s: %v; please report it with the input that caused it", f.ID, f.fault)
		return result
	}
	sources := f.outcome.Findings
	subjects := &subjects{finder: j.passages, findings: sources}
	maySettle := f.ID != rulesRelaxed.ID && len(j.waivers.all)+len(j.judgements.all) > 0
	all := make([]weighed, len(sources))
	for n := range all {
		all[n] = weighed{Finding: &result.Findings[n], source: &sources[n], ofChange: f.ofChange}
		if maySettle {
			all[n].subjects = subjects.of(&sources[n])
		}
		// A judgement never overturns what code decided.
		if sources[n].Manual {
			all[n].judgement = j.judgements.find(f.ID, all[n].subjects)
		}
	}
	failOn := j.failsOn(f.ID)
	for _, w := range all {
		j.weigh(w, &f.cell, failOn)
	}
	result.Findings = j.fold(f.Check, result.Findings, subjects)
	gravity := []Severity{Blocks, Warns, ToJudge, Waived}
	slices.SortStableFunc(result.Findings, func(a, b Finding) int { return slices.Index(gravity, a.Severity) - slices.Index(gravity, b.Severity) })
	result.settle()
	return result
}

func (j *judge) weigh(w weighed, c *cell, failOn bool) {
	w.Open = w.source.Manual && c.ID != rulesRelaxed.ID
	waiver, lapsedWaiver := j.waivers.find(c, w.subjects)
	lapse := ""
	if lapsedWaiver != nil {
		lapse = "its waiver @ " + lapsedWaiver.At.String()
	}
	if w.Open && w.judgement == nil && waiver == nil {
		if lapsed := j.judgements.findLapsed(c.ID, w.subjects); lapsed != nil {
			lapse = "the judgement " + signature(lapsed)
		}
	}
	if j.comparison != nil {
		j.comparison.date(j.gate, w, lapse != "" || w.source.Manual && failOn)
	}
	if w.judgement != nil {
		w.Open = false
		w.record(w.judgement)
	}
	switch {
	case w.Severity == Waived:
	case waiver != nil:
		w.Severity, w.Waiver, w.Open = Waived, describeWaiver(waiver), false
		if j.comparison != nil {
			j.comparison.watchWaiver(j.gate, w, waiver)
		}
	default:
		w.Severity = j.severity(w, failOn)
		if w.Lapsed = lapse != ""; w.Lapsed {
			w.Observed += "; " + lapse + " lapsed, since the text changed"
		}
	}
}

func (j *judge) severity(w weighed, failOn bool) Severity {
	source := w.source
	// A judgement of "fails" makes a violation, unless --fail-on makes the finding block as it is.
	isViolation := !source.Manual || w.judgement != nil && !failOn
	switch {
	case !isViolation && !failOn:
		return ToJudge
	case isViolation && !j.Approve && !j.status.block(j.gate, source.At.File, source.Feature):
		j.draft = true
		return Warns
	case j.OnlyNew && !*w.New && (!isViolation || !j.Approve && j.comparison.blocked(j.gate, source)):
		j.old = true
		return Warns
	}
	return Blocks
}
