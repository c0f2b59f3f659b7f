package gates

import (
	"slices"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
	"github.com/tas-audit/tas-audit/trace"
)

// comparison is what an audit knows of its base revision.
type comparison struct {
	head        *run
	change      *rules.Change
	status      *statuses
	relaxations []rules.Relaxation
	// fingerprints holds those of each gate's findings at the base, before any were folded.
	fingerprints map[*Gate]func() map[string]bool
}

func newComparison(head *run) *comparison {
	c := &comparison{head: head, change: rules.Since(head.Base), status: statusesOf(head.Base), fingerprints: map[*Gate]func() map[string]bool{}}
	c.relaxations = c.change.Relaxations(head.project)
	base := sync.OnceValue(func() *run {
		base := &run{project: head.Base, graph: trace.New(head.Base.Items, head.Base.Links)}
		for _, feature := range head.chosen {
			if before := c.change.Before(feature); before != nil {
				base.chosen = append(base.chosen, before)
			}
		}
		return base
	})
	// A gate with no finding never asks, and then the base need not be audited at it.
	for _, gate := range head.Gates {
		c.fingerprints[gate] = sync.OnceValue(func() map[string]bool { return base().fingerprintsOf(gate) })
	}
	return c
}

func (r *run) fingerprintsOf(gate *Gate) map[string]bool {
	scope, fingerprints := r.scopeOf(gate), map[string]bool{}
	if r.stop(gate, scope) != nil {
		return nil
	}
	for _, found := range gate.examine(scope) {
		for _, finding := range found.result(found.outcome, func(rules.Finding) Severity { return Warns }).Findings {
			fingerprints[finding.Fingerprint] = true
		}
	}
	return fingerprints
}

func (c *comparison) had(gate *Gate, fingerprint string) bool {
	return c.fingerprints[gate]()[fingerprint]
}

// blocked reports whether the finding's artifact was approved already. If not, this change approves it.
func (c *comparison) blocked(gate *Gate, finding *rules.Finding) bool {
	var feature *artifacts.Item
	if finding.Feature != nil {
		feature = c.change.Before(finding.Feature)
	}
	return c.status.block(gate, finding.At.File, feature)
}

// examine applies the checks of a change that concern the gate.
func (c *comparison) examine(gate *Gate, scope *rules.Scope, judge *judge) (all []found) {
	if !gate.alwaysBlocks {
		own := append([]artifacts.Artifact{gate.answersFor}, gate.outlines...)
		approved := func(document *artifacts.Document) bool { return c.head.Approve || judge.status.approved(document) }
		all = append(all,
			apply(cell{Check: suspectLink, rule: c.change.SuspectLinks(approved)}, scope),
			apply(cell{Check: approvalWithdrawn, rule: c.change.ApprovalsWithdrawn(judge.status.approved, own...)}, scope))
	}
	// What is examined is the project's rules as a whole.
	relaxed := rules.Outcome{Examined: 1}
	for _, relaxation := range c.relaxations {
		concerned := slices.IndexFunc(c.head.Gates, func(gate *Gate) bool {
			return gate.has(relaxation.Check, scope.Schema) || gate == Of(relaxation.Artifact)
		})
		if c.head.Gates[max(concerned, 0)] == gate {
			relaxed.Findings = append(relaxed.Findings, relaxation.Finding)
		}
	}
	return append(all, found{cell: cell{Check: rulesRelaxed}, outcome: relaxed})
}
