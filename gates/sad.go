package gates

import (
	a "github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

var sad = Gate{
	id: "sad", title: "SAD", owner: architect,
	artifact: a.SAD, answersFor: a.SAD, needs: []a.Kind{a.FR, a.Component},
	approves: []a.Artifact{a.SAD},
	reliesOn: []a.Artifact{a.BRD, a.PRD, a.SAD, a.Matrix},
	cells: []cell{{
		rule: rules.CoveredBy(a.FR, a.Component),
		Check: Check{ID: "sad.fr-has-component", Section: Missing, Title: "every FR is realized by ≥1 Component",
			Doc: "Some Component must realize each FR."},
	},
		{
			rule: rules.HasFields{Kind: a.NFR, Needs: a.NFRStrategies, Wants: []rules.Want{{Role: a.Strategy, Name: "strategy"}}, Fix: "say in the SAD how it is met"},
			Check: Check{ID: "sad.nfr-has-strategy", Section: Missing, Title: "every NFR has a strategy",
				Doc: "The SAD must say how each NFR is met, beside its ID, under any heading. A blank, TBD or a template's text is none. A text that leaves it open, or only names Components, is MANUAL."},
		},
		{
			rule: rules.ConstraintsControlled(),
			Check: Check{ID: "sad.constraint-has-control", Section: Missing, Title: "every security or compliance constraint has a control",
				Doc: "Some SEC control must address each constraint of the BRD that its type or heading marks as security or compliance. It is MANUAL when only its words suggest so, or when it has no ID and some control cites no constraint."},
		},
		{
			rule: rules.Marked{Kind: a.Actor, Only: a.External, Trait: a.InContext, Needs: a.SystemContext, Observed: "it is external, and System Context does not show it", Fix: "add it there, by ID or by name"},
			Check: Check{ID: "sad.external-actor-in-context", Section: Missing, Title: "every external actor is in System Context",
				Doc: "An external actor must appear in System Context, by ID or by name, diagrams included. It is MANUAL when the sentence says that it takes no part."},
		},
		{
			rule: rules.TracesTo(a.Component, a.FR).Or(a.Infrastructure).Fix("name the FR that it realizes, justify it as infra, or remove it"),
			Check: Check{ID: "sad.component-justified", Section: Excess, Title: "every Component has an FR or is infra", Owner: productEngineer,
				Doc: "A Component must realize a defined FR, or be justified as infra."},
		},
		{
			rule: rules.CoveredBy(a.SADModule, a.Component).Fix("give it a Component, or remove it"),
			Check: Check{ID: "sad.module-has-component", Section: Excess, Title: "every SAD Module has ≥1 Component",
				Doc: "Each Module of the SAD must own a Component, by a field or by grouping."},
		},
		{
			rule: rules.ModulesMatch(),
			Check: Check{ID: "sad.modules-match", Section: Missing, Title: "every PRD Module is in the SAD",
				Doc: "The SAD must have each Module of the PRD, by its SAD Module field or else by its name. A SAD Module with no PRD Module is MANUAL, and so is a Component in a Module that is not defined."},
		},
		{
			rule: rules.TracesTo(a.IC, a.FR, a.SADModule, a.Component).Fix("name the FR or Module that uses it, or remove it"),
			Check: Check{ID: "sad.ic-used", Section: Excess, Title: "every IC is used by an FR or Module",
				Doc: "An integration contract must be tied to an FR, a Module, or a Component of one."},
		},
		{
			rule: rules.PIIClassified(),
			Check: Check{ID: "sad.pii-classified", Section: Quality, Title: "Data Classification covers every PII entity",
				Doc: "Data Classification must give a class to each entity that is marked PII, by a field or by “contains PII”. It is MANUAL when no entity says whether it is, or when the class is left open or protects nothing, as Public does."},
		},
		{
			rule: rules.TriggersDecided(),
			Check: Check{ID: "sad.adr-covers-triggers", Section: Quality, Title: "the ADR Index covers every decision trigger",
				Doc: "Each decision trigger, in a section or a column, needs an ADR, and the ADR Index must list every ADR file. It is MANUAL when no triggers are listed."},
		}},
}
