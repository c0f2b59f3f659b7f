package gates

import (
	"strings"
	gotest "testing" // The Testing gate has the name.

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
	"github.com/tas-audit/tas-audit/trace"
)

type panickingRule struct{}

func (panickingRule) Apply(*rules.Scope) rules.Outcome { panic("out of ladders") }

func TestAPanickingRuleIsAnError(t *gotest.T) {
	gate := &Gate{artifact: artifacts.BRD, answersFor: artifacts.BRD, cells: []cell{{Check: Check{ID: "brd.faulty"}, rule: panickingRule{}}}}
	project := &artifacts.Project{Documents: []*artifacts.Document{{Path: "brd.md", Artifact: artifacts.BRD}}}
	r := &run{Options: Options{Gates: []*Gate{gate}}, project: project, graph: trace.New(nil, nil), status: statusesOf(project), waivers: newWaivers(nil, ""), judgements: newJudgements(nil)}
	result := r.conclude(gate, r.examine(gate))
	if audit := (Audit{Gates: []GateResult{result}}); audit.Status() != Error || !strings.Contains(result.Reason, "brd.faulty: out of ladders") {
		t.Errorf("the audit is %s (%s), want an error that names the check and the fault", audit.Status(), result.Reason)
	}
	if len(result.Checks) != 3+len(chain) || result.Checks[1].Status != Error {
		t.Errorf("want the faulty check as an error among all the others, got %+v", result.Checks)
	}
}
