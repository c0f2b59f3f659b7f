package change

import (
	"maps"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
	"github.com/tas-audit/tas-audit/rules"
)

// Examined is what one check did at one revision.
type Examined struct {
	Check string
	// Items is indexed by Item.Index. It is nil when the check examined none.
	Items   []bool
	Outcome rules.Outcome
	// Off is true when a setting keeps the check from running.
	Off bool
}

func (e *Examined) has(item *artifacts.Item) bool { return e.Items != nil && e.Items[item.Index] }

// Loss is an item of the base that some checks no longer examine or decide.
type Loss struct {
	Item   *artifacts.Item
	Checks []string
	// Relaxed is true when the cause is one that change.rules-relaxed lists.
	Relaxed bool
	// why is what the first of the checks says of itself, and undecided is true when it still examines the item.
	why       string
	undecided bool
}

// KeepsShape reports whether every item and link of the base is still there, with its traits, under the same settings.
// A check that then finds nothing has examined all that it did, and the base need not be audited to know it.
func (d *Diff) KeepsShape() bool {
	values := func(entries []artifacts.Entry) (all []string) {
		for _, entry := range entries {
			all = append(all, entry.Value)
		}
		return all
	}
	old, now := d.Base, d.Head
	sameSettings := old.Settings.UIStageOff == now.Settings.UIStageOff && slices.Equal(values(old.Settings.ChecksOff), values(now.Settings.ChecksOff)) &&
		slices.EqualFunc(old.Schema.Demands(), now.Schema.Demands(), artifacts.Demand.AsksTheSame)
	sameSections := maps.EqualFunc(old.NotApplicable, now.NotApplicable, func(_, _ artifacts.Position) bool { return true })
	if !sameSettings || !sameSections || len(now.Documents) < len(old.Documents) {
		return false
	}
	for _, was := range old.Items {
		item := d.After(was)
		if item == nil || item.Kind != was.Kind || item.Parked != was.Parked || item.Traits != was.Traits || item.Document.Artifact != was.Document.Artifact {
			return false
		}
	}
	left := old.Links
	for n := 0; n < len(now.Links) && len(left) > 0; n++ {
		if d.After(left[0].From) == now.Links[n].From && d.After(left[0].To) == now.Links[n].To {
			left = left[1:]
		}
	}
	return len(left) == 0
}

// Losses compares what the checks of one gate did at the base and today. Only the items of the base that count are listed.
func (d *Diff) Losses(before, now []Examined, counts func(*artifacts.Item) bool) (losses []*Loss) {
	byItem := map[*artifacts.Item]*Loss{}
	for _, old := range before {
		var today Examined
		if n := slices.IndexFunc(now, func(e Examined) bool { return e.Check == old.Check }); n >= 0 {
			today = now[n]
		}
		undecided := d.undecided(old.Outcome, today.Outcome)
		for index, examined := range old.Items {
			if !examined || old.Off {
				continue
			}
			was := d.Base.Items[index]
			item := d.After(was)
			isExamined := item != nil && !today.Off && today.has(item)
			if isExamined && !undecided(item) || !counts(was) {
				continue
			}
			if byItem[was] == nil {
				relaxed := item != nil && (today.Off || item.Parked || item.Is(artifacts.Baseline) && !was.Is(artifacts.Baseline))
				byItem[was] = &Loss{Item: was, Relaxed: relaxed, why: today.Outcome.Skip, undecided: isExamined}
				losses = append(losses, byItem[was])
			}
			byItem[was].Checks = append(byItem[was].Checks, old.Check)
		}
	}
	slices.SortFunc(losses, func(a, b *Loss) int { return a.Item.Index - b.Item.Index })
	return losses
}

// undecided returns the test for an item that a check decided and now leaves to a person, though it was a violation or
// nothing that the person must read has changed.
func (d *Diff) undecided(before, now rules.Outcome) func(*artifacts.Item) bool {
	type verdicts struct{ manual, violated, pointsAtNewText bool }
	fresh := map[artifacts.Position]bool{}
	for _, item := range slices.Concat(d.Added, d.Reworded) {
		fresh[item.At] = true
	}
	byName := func(outcome rules.Outcome) map[string]verdicts {
		all := map[string]verdicts{}
		for _, finding := range outcome.Findings {
			v := all[finding.Item]
			pointsAtNewText := slices.ContainsFunc(finding.Related, func(related rules.Related) bool { return fresh[related.At] })
			all[finding.Item] = verdicts{v.manual || finding.Manual, v.violated || !finding.Manual, v.pointsAtNewText || pointsAtNewText}
		}
		return all
	}
	old, today := byName(before), byName(now)
	return func(item *artifacts.Item) bool {
		is := today[item.Name()]
		if !is.manual || is.violated {
			return false
		}
		was := old[d.Before(item).Name()]
		return was.violated || !was.manual && !fresh[item.At] && !is.pointsAtNewText
	}
}

const (
	lostFix          = "restore it, or judge that it may go unchecked"
	mostChecksListed = 3
)

// Findings words some losses. An item that went with its owner is left to the owner's finding.
func (d *Diff) Findings(losses []*Loss) (findings []rules.Finding) {
	isLost, causes := map[*artifacts.Item]bool{}, map[[2]string]*rules.Finding{}
	for _, loss := range losses {
		isLost[loss.Item] = true
	}
	for _, loss := range losses {
		was := loss.Item
		if isLost[was.Parent] && d.After(was) == nil && d.After(was.Parent) == nil {
			continue
		}
		why, verb := d.why(loss), " examined it at the base, and now "
		if loss.undecided {
			verb = " decided it at the base, and now "
		}
		finding := rules.Finding{
			Item: was.Name(), Kind: was.KindName(), At: artifacts.Position{File: was.At.File}, Earlier: []*artifacts.Item{was}, Manual: true,
			Observed: phrase.List(loss.Checks, mostChecksListed) + verb + why, Fix: lostFix,
		}
		if item := d.After(was); item != nil {
			finding.At = item.At
		}
		key := [2]string{finding.At.File, why}
		if causes[key] == nil {
			causes[key] = &rules.Finding{
				Item: finding.At.File, Kind: was.Document.Artifact.String(), At: artifacts.Position{File: finding.At.File}, Manual: true,
				Observed: "items of it were examined at the base, and of each now " + why, Fix: "restore them, or judge that they may go unchecked",
			}
		}
		finding.Cause = causes[key]
		findings = append(findings, finding)
	}
	return findings
}

func (d *Diff) why(loss *Loss) string {
	was, item := loss.Item, d.After(loss.Item)
	switch {
	case item == nil && d.headDocuments[was.At.File] == nil:
		return "its file is gone or no longer read"
	case item == nil:
		return "it is removed, or no longer read as an item"
	case item.Parked:
		return "it is parked"
	case item.Kind != was.Kind:
		return "it is of the kind " + item.KindName()
	case loss.undecided:
		return "it is left to a person"
	case loss.why != "" && !strings.HasPrefix(loss.why, "it applies to no "):
		return "the check is skipped (" + loss.why + ")"
	}
	return "its type, status or links take it out of that check"
}
