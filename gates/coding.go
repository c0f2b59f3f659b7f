package gates

import (
	a "github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

var coding = Gate{
	id: "coding", title: "Coding (DoR)", aliases: []string{"dor"}, owner: developer,
	artifact: a.FeatureSpec, answersFor: a.FeatureSpec, needs: []a.Kind{a.FR, a.Feature}, leavesOut: a.NotStarted, alwaysBlocks: true,
	reliesOn: []a.Artifact{a.BRD, a.PRD, a.DesignSpec, a.SAD, a.FeatureSpec, a.Matrix},
	cells: []cell{{
		rule: rules.SpecApproved(),
		Check: Check{ID: "coding.spec-approved", Section: Missing, Title: "the Feature spec is approved",
			Doc: "The Feature's own file must say that it is approved. --approve does not excuse it."},
	},
		{
			rule: rules.DesignComplete(),
			Check: Check{ID: "coding.design-reference", Section: Missing, Title: "the Design Reference is complete or N/A",
				Doc: "As plan.design-reference. Its screens must also be defined and, with the UI stage on, include every screen that covers one of its FRs."},
		},
		{
			rule: rules.DependenciesDone(),
			Check: Check{ID: "coding.dependencies-done", Section: Missing, Title: "every dependency is Done",
				Doc: "Each Feature in depends_on_features must be defined, and its status must be Done. “Done except …” is not. Done with other words than a date or a reference is MANUAL, and so is a status that is not known, such as Merged."},
		},
		{
			rule: rules.ContextRefs(),
			Check: Check{ID: "coding.context-refs", Section: Quality, Title: "Context Refs point to the SAD sections needed",
				Doc: "Context Refs must name a SAD section, by anchor, § number or title, and none that the SAD lacks. They must include the sections that define the Components, ICs and SECs that the Feature claims; a section covers its subsections. Leaving out the strategy of a claimed NFR, or Data Classification for a claimed entity, is MANUAL. Other documents need only exist, and a missing section after an unknown name is MANUAL."},
		}},
}
