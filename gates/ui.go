package gates

import (
	a "github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

var ui = Gate{
	id: "ui", title: "UI/UX Design", aliases: []string{"ux", "uiux", "design"}, owner: designer,
	artifact: a.DesignSpec, answersFor: a.DesignSpec, needs: []a.Kind{a.FR, a.Screen},
	approves: []a.Artifact{a.DesignSpec},
	reliesOn: []a.Artifact{a.BRD, a.PRD, a.DesignSpec, a.Matrix},
	offWhen:  &setting{says: "workflow.ui_ux_stage is false", holds: func(s *a.Settings) bool { return s.UIStageOff }},
	cells: []cell{{
		rule: rules.FRsOnScreens(),
		Check: Check{ID: "ui.fr-has-screen", Section: Missing, Title: "every FR with a UI has a screen",
			Doc: "Some screen must cover each FR that is marked as having a UI. An uncovered FR that does not say is MANUAL."},
	},
		{
			rule: rules.ContentMaps(),
			Check: Check{ID: "ui.content-map-refs", Section: Missing, Title: "every Content Map cites valid IDs",
				Doc: "Each screen needs a Content Map, and every E, FR and BRU in one must be defined. The finding for an undefined ID is at the citation."},
		},
		{
			rule: rules.TracesTo(a.Screen, a.FR),
			Check: Check{ID: "ui.screen-has-fr", Section: Excess, Title: "every screen traces to ≥1 FR", Owner: productEngineer,
				Doc: "A screen must cover a defined FR."},
		},
		{
			rule: rules.ScreenFiles(),
			Check: Check{ID: "ui.screen-file", Section: Quality, Title: "every screen has its generated file",
				Doc: "The Generated Screen path must lead to a file, tried from the document and then from the root, in exact letter case. A URL is MANUAL, since it is never fetched."},
		},
		{
			rule: rules.HasFields{Kind: a.Screen, Wants: []rules.Want{{Role: a.States, Name: "states", MayBeNA: true}, {Role: a.Validation, Name: "validation", MayBeNA: true}}, Fix: "describe them, or write N/A"},
			Check: Check{ID: "ui.screen-states", Section: Quality, Title: "every screen has states and validation",
				Doc: "A screen needs States and Validation, as fields or subsections. N/A is an answer. A text that only puts them off is MANUAL."},
		}},
}
