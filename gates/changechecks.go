package gates

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/internal/change"
	"github.com/tas-audit/tas-audit/rules"
)

// decide applies the checks of a change that concern the gate. The relaxations come last, since deciding the others
// finds the waivers that cover new text.
func (c *comparison) decide(judge *judge, examined examination) (results []CheckResult) {
	gate, scope := judge.gate, examined.scope
	add := func(f found) {
		f.ofChange = true
		results = append(results, judge.decide(f))
	}
	if !gate.alwaysBlocks {
		approved := func(document *artifacts.Document) bool { return c.head.Approve || c.head.status.approved(document) }
		add(apply(cell{Check: suspectLink, rule: c.change.SuspectLinks(approved)}, scope))
		add(found{cell: cell{Check: approvedEdited}, outcome: c.edited(gate, scope)})
		add(found{cell: cell{Check: approvalWithdrawn}, outcome: c.withdrawn(gate, scope)})
	}
	add(found{cell: cell{Check: coverageLost}, outcome: c.lost(gate, examined)})
	add(found{cell: cell{Check: rulesRelaxed}, outcome: c.relaxed(gate, scope)})
	return results
}

func (c *comparison) approvals() change.Approvals {
	return change.Approvals{Before: c.status.approved, Now: c.head.status.approved}
}

func (c *comparison) edited(gate *Gate, scope *rules.Scope) rules.Outcome {
	return c.diff.ApprovedEdited(c.approvals(), func(document *artifacts.Document) bool {
		return slices.Contains(gate.approves, document.Artifact) && (!scope.Narrowed || slices.Contains(scope.Relied, document))
	})
}

// withdrawn adds, to the documents that lost their own approval, the drafts that take the block off approved items.
func (c *comparison) withdrawn(gate *Gate, scope *rules.Scope) rules.Outcome {
	own := append([]artifacts.Artifact{gate.answersFor}, gate.outlines...)
	outcome := c.change.ApprovalsWithdrawn(c.head.status.approved, own...).Apply(scope)
	isExplained := len(outcome.Findings) > 0
	list := func(document *artifacts.Document, observed string) {
		isListed := slices.ContainsFunc(outcome.Findings, func(finding rules.Finding) bool { return finding.At.File == document.Path })
		if slices.Contains(own, document.Artifact) && c.head.status.own(document) == artifacts.Draft && !isListed {
			outcome.Skip, outcome.Findings = "", append(outcome.Findings, rules.Finding{
				Item: document.Path, Kind: document.Artifact.String(), At: statusPlace(document), Manual: true, Observed: observed,
				Fix: "have it approved, or judge whether the approval was meant to be withdrawn: findings of a draft only warn",
			})
		}
	}
	unapproved := c.diff.Unapproved(c.approvals())
	for _, document := range unapproved {
		list(document, "it is a draft, and holds items that were approved")
	}
	// A file with no status of its own is lowered by any draft beside it.
	isLowered := c.status.block(gate, "", nil) && !c.head.status.block(gate, "", nil) ||
		slices.ContainsFunc(unapproved, func(document *artifacts.Document) bool { return document.Artifact == gate.artifact })
	if isLowered && !isExplained {
		predecessors := c.diff.Predecessors()
		for _, document := range c.head.project.Documents {
			if was := predecessors[document]; was == nil || c.status.own(was) != artifacts.Draft {
				list(document, "it is a draft, so what this gate had approved is now a draft too")
			}
		}
	}
	return outcome
}

// coverage returns what each check of an examination did.
func (r *run) coverage(gate *Gate, examined examination) (all []change.Examined) {
	if examined.stopped != nil {
		for _, c := range gate.cells {
			all = append(all, change.Examined{Check: c.ID, Outcome: rules.Outcome{Skip: "the gate does not run"}, Off: gate.isOff(&r.project.Settings)})
		}
	}
	for _, f := range examined.found {
		one := change.Examined{Check: f.ID, Items: f.items, Outcome: f.outcome}
		if r.switchedOff(f.ID) != nil {
			one.Off, one.Outcome = true, rules.Outcome{Skip: "it is switched off"}
		}
		all = append(all, one)
	}
	return all
}

// lost lists an item at the first gate that lost it. What is examined is the gate's coverage as a whole.
func (c *comparison) lost(gate *Gate, examined examination) rules.Outcome {
	if len(c.head.Base.Items) == 0 {
		return rules.Outcome{Skip: "the base has no items"}
	}
	if !c.needsBase(examined) {
		return rules.Outcome{Examined: 1}
	}
	counts := func(item *artifacts.Item) bool {
		feature := item
		if item.Kind != artifacts.Feature {
			feature = item.Parent
		}
		if feature != nil && feature.Kind != artifacts.Feature {
			feature = nil
		}
		return !c.listed[item] && c.status.block(gate, item.At.File, feature)
	}
	if examined.scope.Narrowed && !slices.ContainsFunc(c.head.chosen, func(feature *artifacts.Item) bool { return c.diff.Before(feature) != nil }) {
		return rules.Outcome{Skip: "the Features that were asked for are new"}
	}
	losses := c.diff.Losses(c.earlier[gate]().checks, c.head.coverage(gate, examined), counts)
	// One cause is one finding, unless that would let a change through which this check was asked to stop.
	if !c.head.failsOn(coverageLost.ID) || c.head.failsOn(rulesRelaxed.ID) {
		losses = slices.DeleteFunc(losses, func(loss *change.Loss) bool { return loss.Relaxed })
	}
	for _, loss := range losses {
		c.listed[loss.Item] = true
	}
	return rules.Outcome{Examined: 1, Findings: c.diff.Findings(losses)}
}

// relaxed examines the project's rules as a whole.
func (c *comparison) relaxed(gate *Gate, scope *rules.Scope) rules.Outcome {
	outcome := rules.Outcome{Examined: 1, Findings: c.pending}
	c.pending = nil
	for _, relaxation := range c.relaxations {
		concerned := slices.IndexFunc(c.head.Gates, func(gate *Gate) bool {
			return gate.has(relaxation.Check, scope.Schema) || gate == Of(relaxation.Artifact)
		})
		if c.head.Gates[max(concerned, 0)] == gate {
			outcome.Findings = append(outcome.Findings, relaxation.Finding)
		}
	}
	return outcome
}
