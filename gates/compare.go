package gates

import (
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/internal/change"
	"github.com/tas-audit/tas-audit/gates/internal/passage"
	"github.com/tas-audit/tas-audit/rules"
	"github.com/tas-audit/tas-audit/trace"
)

// comparison is what an audit knows of its base revision.
type comparison struct {
	head        *run
	change      *rules.Change
	diff        *change.Diff
	status      *statuses
	passages    *passage.Finder
	relaxations []rules.Relaxation
	dangling    change.Dangling
	keepsShape  bool
	// earlier audits the base at a gate.
	earlier map[*Gate]func() *earlierGate
	// listed holds the items of the base that a gate has listed as lost, and stale the waivers that one has listed.
	listed map[*artifacts.Item]bool
	stale  map[*artifacts.Waiver]bool
	// pending are the findings about stale waivers of the gate that is being decided.
	pending []rules.Finding
}

// earlierGate is what a gate did at the base.
type earlierGate struct {
	checks []change.Examined
	// findings are by fingerprint, before any were folded or told apart by a number.
	findings map[string][]*rules.Finding
}

func newComparison(head *run) *comparison {
	c := &comparison{
		head: head, change: rules.Since(head.Base), diff: change.Compare(head.Base, head.project), status: statusesOf(head.Base),
		passages: passage.NewFinder(head.Base), earlier: map[*Gate]func() *earlierGate{},
		listed: map[*artifacts.Item]bool{}, stale: map[*artifacts.Waiver]bool{},
	}
	c.relaxations, c.dangling, c.keepsShape = c.change.Relaxations(head.project), c.diff.Dangling(), c.diff.KeepsShape()
	base := sync.OnceValue(func() *run {
		base := &run{project: head.Base, graph: trace.New(head.Base.Items, head.Base.Links), status: c.status, watches: true}
		base.Approve = head.Approve
		for _, feature := range head.chosen {
			if before := c.diff.Before(feature); before != nil {
				base.chosen = append(base.chosen, before)
			}
		}
		return base
	})
	for _, gate := range head.Gates {
		c.earlier[gate] = sync.OnceValue(func() *earlierGate { return base().recall(gate) })
	}
	return c
}

// needsBase is false of a gate that finds nothing, where nothing can be lost.
func (c *comparison) needsBase(examined examination) bool {
	foundSomething := slices.ContainsFunc(examined.found, func(f found) bool { return len(f.outcome.Findings) > 0 })
	return foundSomething || !c.keepsShape || examined.stopped != nil
}

func (r *run) recall(gate *Gate) *earlierGate {
	examined := r.examine(gate)
	earlier := &earlierGate{checks: r.coverage(gate, examined), findings: map[string][]*rules.Finding{}}
	for _, found := range examined.found {
		for n := range found.outcome.Findings {
			finding := &found.outcome.Findings[n]
			fingerprint := found.fingerprint(finding)
			earlier.findings[fingerprint] = append(earlier.findings[fingerprint], finding)
		}
	}
	return earlier
}

// counterparts returns the findings of the base that have the finding's check and item. A repeat needs a repeat there.
func (c *comparison) counterparts(gate *Gate, w weighed) []*rules.Finding {
	fingerprint, _, _ := strings.Cut(w.Fingerprint, "-")
	earlier := c.earlier[gate]().findings[fingerprint]
	if repeatOf(w.Fingerprint) > len(earlier) {
		return nil
	}
	return earlier
}

// hadText reports whether a finding of the base pointed at the same text.
func (c *comparison) hadText(gate *Gate, w weighed) bool {
	digest := passage.Digest(c.head.passages.Of(w.source))
	return slices.ContainsFunc(c.counterparts(gate, w), func(old *rules.Finding) bool { return passage.Digest(c.passages.Of(old)) == digest })
}

// date says whether a finding is new, and whether this change removed what it misses. Where a person answers for the
// text, other text makes another finding.
func (c *comparison) date(gate *Gate, w weighed, byText bool) {
	isNew := w.ofChange || !change.SameFault(w.source, c.counterparts(gate, w)) || byText && !c.hadText(gate, w) || c.isNewlyFailed(w.judgement)
	w.New = &isNew
	if removed := c.dangling.In(w.source); removed != "" && !w.ofChange {
		w.Observed += "; this change removed " + removed
		w.Fix = "take out the reference to " + removed + ", or cite what replaces it"
	}
}

func (c *comparison) isNewlyFailed(judgement *artifacts.Judgement) bool {
	if judgement == nil || judgement.Holds {
		return false
	}
	for _, old := range slices.Backward(c.head.Base.Judgements) {
		if old.Check == judgement.Check && old.Digest == judgement.Digest {
			return old.Holds
		}
	}
	return true
}

// watchWaiver lists an old waiver with no digest as a relaxation, if it now covers other text than it did.
func (c *comparison) watchWaiver(gate *Gate, w weighed, waiver *artifacts.Waiver) {
	isListed := func(r rules.Relaxation) bool { return r.At == waiver.At && r.Item == waiver.Item }
	if waiver.Digest != "" || c.stale[waiver] || !w.ofChange && c.hadText(gate, w) || slices.ContainsFunc(c.relaxations, isListed) {
		return
	}
	c.stale[waiver] = true
	c.pending = append(c.pending, rules.Finding{
		Item: waiver.Item, Kind: "rule", At: waiver.At, Other: waiver.Check, Manual: true, Related: []rules.Related{{At: w.source.At, Note: "the waived text"}},
		Observed: "the waiver of " + waiver.Check + " has no digest, and this change rewords the text that it covers",
		Fix:      "judge whether its reason still applies; a digest makes it lapse by itself",
	})
}

// blocked reports whether the finding's artifact was approved already. If not, this change approves it.
func (c *comparison) blocked(gate *Gate, finding *rules.Finding) bool {
	var feature *artifacts.Item
	if finding.Feature != nil {
		feature = c.diff.Before(finding.Feature)
	}
	return c.status.block(gate, finding.At.File, feature)
}
