package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// This file holds a project of another kit than TAS to its own practice: a link or a field is asked for only in the
// folders that have it somewhere.

// folderOf is the start of a scoped ID, or "".
func folderOf(item *artifacts.Item) string {
	return item.ID[:max(strings.LastIndexByte(item.ID, '/'), 0)]
}

// isOfKit is false of a rule that the team wrote, which holds everywhere.
func (d demanded) isOfKit() bool {
	return !d.Schema.HasMatrix() && !strings.HasPrefix(d.Check, "house.")
}

// practice returns the folders that follow the demand at least once, or try to. It is nil where all are held to it.
func (d demanded) practice() map[string]bool {
	if !d.isOfKit() || d.Measurable || d.Forbidden {
		return nil
	}
	folders, others := map[string]bool{}, d.kindsNamed(slices.Concat(d.CoveredBy, d.TracesTo))
	for _, item := range d.items(d.kind) {
		isLinked := slices.ContainsFunc(others, func(other artifacts.Kind) bool { return some(d.surely(item, other)) })
		if field := askedField(item, d.HasField); isLinked || field != nil && field.Basis.Doubt() == "" {
			folders[folderOf(item)] = true
		}
	}
	for n := range d.References {
		reference := &d.References[n]
		from, to := reference.Subject.Kind, reference.Kind
		if reference.Why == artifacts.Undefined && (to == d.kind && slices.Contains(others, from) || from == d.kind && slices.Contains(others, to)) {
			folders[folderOf(reference.Subject)] = true
		}
	}
	return folders
}

// noteLeftOut says what the practice kept from being examined.
func (d demanded) noteLeftOut(outcome *Outcome) {
	left, count := map[string]bool{}, 0
	for _, item := range d.items(d.kind) {
		if d.practised != nil && !d.practised[folderOf(item)] {
			left[folderOf(item)] = true
			count++
		}
	}
	if count == 0 {
		return
	}
	lack := fmt.Sprintf("no %s has its %s yet", d.Every, d.HasField)
	if d.HasField == "" {
		lack = fmt.Sprintf("no %s is linked to %s yet", d.Every, an(cmp.Or(slices.Concat(d.CoveredBy, d.TracesTo)...)))
	}
	if outcome.Examined == 0 {
		outcome.Skip = lack
		return
	}
	note := fmt.Sprintf("%d not examined in %s, where %s", count, listed(slices.Sorted(maps.Keys(left))), lack)
	outcome.Note = strings.TrimPrefix(outcome.Note+"; "+note, "; ")
}

// excusePutOff takes out the findings about items that the project has put off.
func (d demanded) excusePutOff(outcome *Outcome) {
	var items []*artifacts.Item
	outcome.Findings = slices.DeleteFunc(outcome.Findings, func(finding Finding) bool {
		isPutOff := finding.about != nil && finding.about.Field(artifacts.PutOff) != nil
		if isPutOff {
			outcome.Examined--
		}
		if isPutOff && !finding.about.Is(artifacts.Doubtful) {
			items = append(items, finding.about)
		}
		return isPutOff
	})
	if len(items) > 0 {
		outcome.Note = strings.TrimPrefix(outcome.Note+"; put off, or only listed so far: "+names(items), "; ")
	}
}

// askAboutPassing is for a folder in which few items are linked, and those only by a sentence. That is no practice to
// hold the others to, so one question takes the place of their violations.
func (d demanded) askAboutPassing(outcome *Outcome) {
	if len(d.CoveredBy) == 0 || !d.isOfKit() {
		return
	}
	// lead is by how many the items that are linked outnumber the others.
	isStated, lead := map[string]bool{}, map[string]int{}
	rule := Linked{kind: d.kind, others: d.kindsNamed(d.CoveredBy)}
	for _, item := range d.items(d.kind) {
		folder := folderOf(item)
		if link := rule.surestLink(d.Scope, item); link != nil && link.Basis.Doubt() == "" {
			lead[folder]++
			isStated[folder] = isStated[folder] || link.Via != artifacts.ViaProse
		} else {
			lead[folder]--
		}
	}
	var items []*artifacts.Item
	question := Finding{Item: d.Every + " with no link", Kind: d.Every, Manual: true, Fix: "judge whether each is covered; to settle it, " + d.Fix}
	outcome.Findings = slices.DeleteFunc(outcome.Findings, func(finding Finding) bool {
		isAsked := finding.about != nil && !isStated[folderOf(finding.about)] && lead[folderOf(finding.about)] < 0
		if isAsked {
			items, question.Related = append(items, finding.about), append(question.Related, Related{finding.At, finding.Item})
		}
		return isAsked
	})
	if len(items) > 0 {
		question.At, question.Observed = items[0].At, "a few are named in passing, and nothing links "+names(items)
		outcome.add(question)
	}
}

// forbid reports every item of a kind that should not be there, such as an open question.
func (d demanded) forbid() Outcome {
	outcome := Outcome{Examined: len(d.DocumentsOf(d.Schema.Home(d.kind)))}
	for _, item := range d.items(d.kind) {
		finding := about(item, "it says "+quote(item.Title), d.Fix)
		finding.Item, finding.Other = item.At.File, item.Title
		outcome.add(finding)
	}
	return outcome
}

// measure is Measurable with one finding for all the items that merely have no quantity. The kits ask for none, so
// there are many, and most can be verified as they are.
func (d demanded) measure() Outcome {
	outcome := Measurable(d.kind).Apply(d.Scope)
	var items []*artifacts.Item
	all := Finding{Item: d.Every + " with no quantity", Kind: d.Every, Manual: true, Fix: "judge whether each can be verified as written; if not, state a quantity"}
	outcome.Findings = slices.DeleteFunc(outcome.Findings, func(finding Finding) bool {
		if finding.Manual {
			items, all.Related = append(items, finding.about), append(all.Related, Related{finding.At, finding.Item + " has " + finding.Observed})
		}
		return finding.Manual
	})
	if len(items) > 0 {
		all.At, all.Observed = items[0].At, "no quantity is in "+names(items)
		outcome.add(all)
	}
	return outcome
}
