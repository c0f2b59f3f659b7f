package rules_test

import (
	"testing"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

func TestARuleFindsNothingToPassInAnEmptyScope(t *testing.T) {
	for n, rule := range []rules.Rule{
		rules.Linked{}, rules.TracesTo(artifacts.FR), rules.CoveredBy(artifacts.FR, artifacts.NoKind), rules.CoveredBy(artifacts.FR, artifacts.SystemContext),
		rules.Marked{}, rules.HasFields{}, rules.Tested(artifacts.NoKind), rules.NoOrphanTests(), rules.RightTestKinds(), rules.TestsGreen(),
		rules.ScanPresent(), rules.NoHighFindings(), rules.Since(nil).SuspectLinks(nil),
	} {
		for _, scope := range []*rules.Scope{nil, {}, {Project: &artifacts.Project{}}} {
			if outcome := rule.Apply(scope); outcome.Examined > 0 {
				t.Errorf("rule %d examined %d items", n, outcome.Examined)
			}
		}
	}
	if change := rules.Since(nil); change.Before(nil) != nil || change.Relaxations(nil) != nil {
		t.Error("a change of nothing has something")
	}
}
