package gates

import (
	a "github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

var plan = Gate{
	id: "plan", title: "Feature Planning", aliases: []string{"planning", "features"}, owner: architect,
	artifact: a.FeatureSpec, answersFor: a.FeatureSpec, needs: []a.Kind{a.FR, a.Feature},
	approves: []a.Artifact{a.MasterPlan, a.FeatureSpec}, outlines: []a.Artifact{a.MasterPlan},
	reliesOn: []a.Artifact{a.BRD, a.PRD, a.DesignSpec, a.SAD, a.MasterPlan, a.FeatureSpec, a.Matrix},
	cells: []cell{{
		rule: rules.CoveredBy(a.FR, a.Feature).Fix("add it to a Feature's implements_frs, or mark it as deferred").OrBaseline(),
		Check: Check{ID: "plan.fr-claimed", Section: Missing, Title: "every FR is claimed by ≥1 Feature",
			Doc: "Each FR must be in some Feature's implements_frs. The Master Plan claims nothing. An FR marked origin: baseline was built in an earlier release and needs no Feature; the spec excuses only design items in this way."},
	},
		{
			rule: rules.DesignClaimed(),
			Check: Check{ID: "plan.design-claimed", Section: Missing, Title: "every design item is claimed by a Feature",
				Doc: "Each Component, E, IC, NFR and SEC that is not origin: baseline must be claimed by a Feature: in its frontmatter, an AC tag, or a list or field of what it builds. Prose, Context Refs and Out of Scope claim nothing."},
		},
		{
			rule: rules.ReachesGoal("have a Product Goal serve one of those BRs"), twin: "plan.no-gold-plating",
			Check: Check{ID: "plan.feature-reaches-goal", Section: Missing, Title: "every Feature reaches a Product Goal",
				Doc: "One of the FRs of a Feature must realize a BR that a PG serves. This is derived from the graph, and the finding shows where each path ends."},
		},
		{
			rule: rules.TracesTo(a.Feature, a.FR).Fix("list its FRs in implements_frs, or cut it"),
			Check: Check{ID: "plan.feature-has-fr", Section: Excess, Title: "every Feature has a valid FR", Owner: productEngineer,
				Doc: "A Feature must implement a defined FR."},
		},
		{
			rule: rules.ReachesGoal("cut it, or keep it with a waiver"), twin: "plan.feature-reaches-goal",
			Check: Check{ID: "plan.no-gold-plating", Section: Excess, Title: "no Feature is gold-plating", Owner: productEngineer,
				Doc: "The Features of plan.feature-reaches-goal, as a flag to keep or cut. One waiver covers both checks."},
		},
		{
			rule: rules.CriteriaTagged(),
			Check: Check{ID: "plan.ac-tagged", Section: Quality, Title: "every AC is tagged with its FR and rules",
				Doc: "A Feature needs ACs, each tagged with an FR of that Feature. Each BRU that a claimed FR enforces must be on an AC of some Feature."},
		},
		{
			rule: rules.FRsOnCriteria(),
			Check: Check{ID: "plan.fr-has-ac", Section: Quality, Title: "every claimed FR is on an AC",
				Doc: "Never a violation. It is MANUAL for an FR that a Feature claims and no AC of any Feature is tagged with, since it would be released untested."},
		},
		{
			rule: rules.Measurable(a.AC),
			Check: Check{ID: "plan.ac-testable", Section: Quality, Title: "every AC is testable",
				Doc: "An AC with a vague word needs Given/When/Then or a quantity. One with none of the three is MANUAL, and so is a vague outcome. A blank step or a prompt is a violation."},
		},
		{
			rule: rules.DesignReferenced(),
			Check: Check{ID: "plan.design-reference", Section: Quality, Title: "every Design Reference is filled or N/A",
				Doc: "A Design Reference or UI Binding may not be absent, blank or a placeholder. N/A is valid, and with the UI stage off so is none. Words that name no screen, path or link are MANUAL."},
		},
		{
			rule: rules.Acyclic(),
			Check: Check{ID: "plan.acyclic", Section: Quality, Title: "the dependency graph is acyclic",
				Doc: "Features may not depend on each other, or on themselves, in a circle. Each set that does gets one finding, at its first Feature, with one whole cycle."},
		}},
}
