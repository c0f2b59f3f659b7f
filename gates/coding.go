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
			Doc:   "The Feature's own file must say that it is approved. --approve does not excuse it.",
			Fails: "artifact-status: draft",
			Holds: "artifact-status: approved"},
	},
		{
			rule: rules.DesignComplete(),
			Check: Check{ID: "coding.design-reference", Section: Missing, Title: "the Design Reference is complete or N/A",
				Doc:   "As plan.design-reference. Its screens must also be defined and, with the UI stage on, include every screen that covers one of its FRs.",
				Fails: "Design Reference: SCR-001, while SCR-002 covers its FR-003",
				Holds: "Design Reference: SCR-001, SCR-002"},
		},
		{
			rule: rules.DependenciesDone(),
			Check: Check{ID: "coding.dependencies-done", Section: Missing, Title: "every dependency is Done",
				Doc:   "Each Feature in depends_on_features must be defined, and its status must be Done.",
				Fails: "Feature-001 has status: In Progress",
				Holds: "Feature-001 has status: Done"},
		},
		{
			rule: rules.ContextRefs(),
			Check: Check{ID: "coding.context-refs", Section: Quality, Title: "Context Refs point to the SAD sections needed",
				Doc:   "Context Refs must name a SAD section, by anchor, § number or title, and none that the SAD lacks. They must include the sections that define the Components, ICs and SECs that the Feature claims; a section covers its subsections. Leaving out the strategy of a claimed NFR, or Data Classification for a claimed entity, is MANUAL. Other documents need only exist.",
				Fails: "- sad.md",
				Holds: "- [Components](../sad.md#3-components)"},
		}},
}
