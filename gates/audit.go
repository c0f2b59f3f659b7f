package gates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

// found is what one check found, before severity is applied.
type found struct {
	cell
	outcome rules.Outcome
	// items marks those that were examined, by their index. It is kept only for a comparison.
	items    []bool
	ofChange bool
	// fault is a recovered panic.
	fault any
}

// examination is what a gate's rules found, or else why they did not run.
type examination struct {
	scope   *rules.Scope
	found   []found
	stopped *GateResult
}

func (r *run) conclude(gate *Gate, examined examination) GateResult {
	scope, stopped, isStopped := examined.scope, examined.stopped, examined.stopped != nil
	if isStopped && (r.comparison == nil || stopped.Status == Error && (!r.whole || gate.exists(r.project))) {
		return *stopped
	}
	judge := &judge{run: r, gate: gate}
	var checks []CheckResult
	for _, found := range examined.found {
		checks = append(checks, judge.decide(found))
	}
	if r.comparison != nil {
		checks = append(checks, r.comparison.decide(judge, examined)...)
	}
	if outcome := r.waivers.unused(r.answersForWaiver(gate)); outcome.Examined > 0 && !isStopped && len(r.chosen) == 0 {
		checks = append(checks, judge.decide(found{cell: cell{Check: unusedWaivers}, outcome: outcome}))
	}
	result := Conclude(gate.id, gate.title, checks, judge.whyOnlyWarn())
	result.Only, result.LeftOut = r.reachOf(gate, scope)
	if result.Notes = r.notes(gate, scope, judge); isStopped && result.Status != Fail {
		result.Status, result.Reason, result.Verdict = Skip, stopped.Reason, strings.Replace(result.Verdict, "approve-ready", "nothing was audited", 1)
		if stopped.Status == Error {
			result.Reason = "the " + gate.artifact.String() + " is gone"
		}
	}
	r.concludeInKit(gate, &result)
	return result
}

func (r *run) reachOf(gate *Gate, scope *rules.Scope) (only []string, leftOut []*artifacts.Item) {
	if gate.artifact != artifacts.FeatureSpec {
		return nil, nil
	}
	for _, feature := range r.chosen {
		only = append(only, feature.Name())
	}
	// The examined Features are in the order of the live ones.
	examined := scope.Features
	for _, feature := range r.graph.Live(artifacts.Feature) {
		if len(examined) > 0 && examined[0] == feature {
			examined = examined[1:]
		} else {
			leftOut = append(leftOut, feature)
		}
	}
	return only, leftOut
}

// answersForWaiver says which unused waivers a gate lists. One of a chain check may yet be used by a later gate.
func (r *run) answersForWaiver(gate *Gate) func(check string) bool {
	last := gate == r.Gates[len(r.Gates)-1] && (r.whole || len(r.Gates) == len(matrix))
	return func(check string) bool {
		return gate.has(check, r.project.Schema) || last && (strings.HasPrefix(check, "chain.") || r.comparison != nil && strings.HasPrefix(check, "change."))
	}
}

func (r *run) scopeOf(gate *Gate) *rules.Scope {
	scope := &rules.Scope{Project: r.project, Graph: r.graph, Own: gate.answersFor}
	if gate.artifact == artifacts.FeatureSpec {
		scope.Narrowed = len(r.chosen) > 0
		scope.Features = slices.DeleteFunc(slices.Clone(r.graph.Live(artifacts.Feature)), func(feature *artifacts.Item) bool {
			if scope.Narrowed {
				return !slices.Contains(r.chosen, feature)
			}
			return feature.Is(gate.leavesOut)
		})
	}
	relied := gate.reliedOn(&r.project.Settings)
	for _, document := range r.project.Documents {
		isChosen := func(feature *artifacts.Item) bool {
			return feature.Document == document || slices.ContainsFunc(document.Duplicates, func(d artifacts.Duplicate) bool { return d.Of == feature })
		}
		ofOtherFeature := scope.Narrowed && document.Artifact == artifacts.FeatureSpec && !slices.ContainsFunc(r.chosen, isChosen)
		if slices.Contains(relied, document.Artifact) && !ofOtherFeature {
			scope.Relied = append(scope.Relied, document)
		}
	}
	return scope
}

// stop returns the result of a gate that has nothing to run, or cannot, and otherwise nil.
func (r *run) stop(gate *Gate, scope *rules.Scope) *GateResult {
	ended := func(status Status, reason, verdict string) *GateResult {
		return &GateResult{Gate: gate.id, Title: gate.title, Status: status, Reason: reason, Verdict: verdict, Checks: []CheckResult{}}
	}
	if gate.isOff(&r.project.Settings) {
		return ended(Skip, gate.offWhen.says, "nothing was audited")
	}
	maySkipStages := r.project.Schema.IsFreeForm() && len(r.Gates) == len(matrix) && prd.exists(r.project)
	if maySkipStages && !gate.exists(r.project) {
		return ended(Skip, "the project has no "+gate.artifact.String(), "nothing was audited")
	}
	if problem := r.failure(gate, scope); problem != nil {
		return ended(Error, problem.Error(), "could not audit")
	}
	everyFeatureLeftOut := gate.artifact == artifacts.FeatureSpec && len(scope.Features) == 0 && len(r.graph.Live(artifacts.Feature)) > 0
	switch {
	case everyFeatureLeftOut && scope.Narrowed:
		return ended(Skip, "the Feature is parked", "nothing was audited")
	case everyFeatureLeftOut && !gate.runsWithNoFeatureReady:
		return ended(Skip, "no Feature has reached this gate; name one with --feature", "nothing was audited")
	}
	return nil
}

func (r *run) failure(gate *Gate, scope *rules.Scope) *artifacts.Problem {
	if problem := gate.failureInKit(r.project); problem != nil {
		return problem
	}
	if !gate.exists(r.project) {
		return &artifacts.Problem{
			Observed: fmt.Sprintf("no %s was found: no Markdown file under the root has its name, folder, title or frontmatter", gate.artifact),
			Fix:      fmt.Sprintf("write it, or name its file under audit.documents.%s in tas.yaml", gate.artifact.Key()),
		}
	}
	for _, document := range scope.Relied {
		if document.Failure != nil {
			return document.Failure
		}
	}
	lenses := r.project.LensDocument
	if gate.readsLenses && lenses != nil && lenses.Failure != nil {
		return lenses.Failure
	}
	if gate.NeedsEvidence() && r.project.Evidence == nil {
		return &artifacts.Problem{Observed: "the project was loaded without its evidence"}
	} else if gate.NeedsEvidence() {
		return r.project.Evidence.Failure
	}
	return nil
}

// examine applies the gate's rules in order, unless the gate cannot run.
func (r *run) examine(gate *Gate) examination {
	scope := r.scopeOf(gate)
	if stopped := r.stop(gate, scope); stopped != nil {
		return examination{scope: scope, stopped: stopped}
	}
	var all []found
	var items []bool
	if r.watches {
		scope.Watch = func(item *artifacts.Item) {
			if items == nil {
				items = make([]bool, len(r.project.Items))
			}
			items[item.Index] = true
		}
	}
	for _, cell := range gate.cellsFor(scope) {
		result := apply(cell, scope)
		result.items, items = items, nil
		all = append(all, result)
	}
	all = append(all, found{cell: cell{Check: upstreamApproved}, outcome: r.draftsUpstream(gate, scope)})
	return examination{scope: scope, found: all}
}

func apply(c cell, scope *rules.Scope) (result found) {
	defer func() { result.cell, result.fault = c, recover() }()
	return found{outcome: c.rule.Apply(scope)}
}

// notes are the facts about the reading that an approver should know.
func (r *run) notes(gate *Gate, scope *rules.Scope, judge *judge) (notes []string) {
	if documents := r.project.DocumentsOf(gate.artifact); !gate.alwaysBlocks && !r.Approve && len(documents) > 0 && judge.status.of(gate.artifact) == artifacts.Unstated {
		notes = append(notes, fmt.Sprintf("%s states no status, so it is taken as a draft", documents[0].Path))
	}
	if r.Base == nil && gate == r.Gates[0] && slices.ContainsFunc(r.FailOn, func(pattern string) bool { return strings.HasPrefix(pattern, "change.") }) {
		notes = append(notes, "the change checks of --fail-on did not run, since there is no --base")
	}
	var parked []string
	for _, item := range r.project.Items {
		if item.Parked && item.Document.Artifact <= gate.answersFor {
			parked = append(parked, item.Name())
		}
	}
	if len(parked) > 0 {
		notes = append(notes, fmt.Sprintf("%d parked, and not examined: %s", len(parked), abridged(parked)))
	}
	if left := len(r.graph.Live(artifacts.Feature)) - len(scope.Features); gate.leavesOut != 0 && !scope.Narrowed && left > 0 {
		notes = append(notes, fmt.Sprintf("%d of the Features have not reached this gate, and were not examined", left))
	}
	for _, document := range scope.Relied {
		if document.Artifact == gate.answersFor || len(r.Gates) == 1 {
			notes = append(notes, document.Hints...)
		}
	}
	return notes
}
