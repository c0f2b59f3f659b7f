package gates

import (
	a "github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

var prd = Gate{
	id: "prd", title: "PRD", owner: productEngineer,
	artifact: a.PRD, answersFor: a.PRD, needs: []a.Kind{a.BR, a.FR},
	approves: []a.Artifact{a.PRD},
	reliesOn: []a.Artifact{a.BRD, a.PRD, a.Matrix}, readsLenses: true,
	cells: []cell{{
		rule: rules.CoveredBy(a.BR, a.FR),
		Check: Check{ID: "prd.br-has-fr", Section: Missing, Title: "every BR has ≥1 FR",
			Doc: "Some FR must realize each BR, by a field of either, a matrix row, or grouping. A mention in prose covers nothing. A link under an unknown label, or one that is put off, is MANUAL."},
	},
		{
			rule: rules.CoveredBy(a.BRU, a.FR),
			Check: Check{ID: "prd.bru-has-fr", Section: Missing, Title: "every BRU is enforced by ≥1 FR",
				Doc: "Some FR must enforce each business rule."},
		},
		{
			rule: rules.TracesTo(a.FR, a.Module).Fix("put it under a Module's heading, or name the Module in a field"),
			Check: Check{ID: "prd.fr-in-module", Section: Missing, Title: "every FR is in a Module",
				Doc: "An FR belongs to a Module by a field, by the heading that it stands under, or by being listed in the Module's record."},
		},
		{
			rule: rules.CoveredBy(a.Module, a.FR).Fix("give it an FR, or remove it"),
			Check: Check{ID: "prd.module-has-fr", Section: Missing, Title: "every Module has ≥1 FR",
				Doc: "Each Module must hold an FR."},
		},
		{
			rule: rules.CoveredBy(a.Actor, a.Persona).Only(a.Human).Fix("add a Persona for it, or mark it as a system in the BRD"),
			Check: Check{ID: "prd.actor-has-persona", Section: Missing, Title: "every human actor has a Persona",
				Doc: "An actor is human when it says so, or is marked neither external nor a system. Some Persona must represent it."},
		},
		{
			rule: rules.TracesTo(a.PG, a.BR),
			Check: Check{ID: "prd.pg-has-br", Section: Missing, Title: "every PG serves ≥1 BR",
				Doc: "Each Product Goal must cite a defined BR."},
		},
		{
			rule: rules.Lenses(a.Persona, a.FR, a.Module, a.NFR),
			Check: Check{ID: "prd.lenses", Section: Missing, Title: "every lens is dispositioned",
				Doc: "Each lens of .tas/rules/common/business-completeness.md needs a row in Completeness Disposition: N/A with a reason, or Covered with at least one Persona, FR, Module or NFR of this document. A missing lens file is a violation in a project with tas.yaml or .tas/, and otherwise skips the check."},
		},
		{
			rule: rules.TracesTo(a.FR, a.BR).Fix("gold-plating: name the BR that it realizes, cut it, or keep it with a waiver"),
			Check: Check{ID: "prd.fr-has-br", Section: Excess, Title: "every FR has a valid BR",
				Doc: "An FR with no defined BR is gold-plating, for the Product Engineer to keep or cut. Several BRs are fine."},
		},
		{
			rule: rules.TracesTo(a.Persona, a.Actor).ExactlyOne(),
			Check: Check{ID: "prd.persona-one-actor", Section: Excess, Title: "every Persona has exactly one actor",
				Doc: "A Persona must represent one defined actor: not none, and not several."},
		},
		{
			rule: rules.ModulesPlannedOneToOne(),
			Check: Check{ID: "prd.module-in-sad", Section: Excess, Title: "every Module maps 1-to-1 to a planned SAD Module",
				Doc: "The SAD Module field may not be blank, name several, or repeat that of an earlier Module. With no such field, a Module passes if the SAD has one of its name, and is otherwise MANUAL."},
		},
		{
			rule: rules.Marked{Kind: a.FR, Trait: a.HasCriterion, Observed: "no criterion has Given, When and Then", Fix: "write one in that order"},
			Check: Check{ID: "prd.fr-has-ac", Section: Quality, Title: "every FR has a Given/When/Then criterion",
				Doc: "An FR needs a criterion with Given, When and Then in that order: on one line or several, as table columns, or in fenced Gherkin. A blank step is a violation. A vague outcome, or a keyword that opens no clause, is MANUAL."},
		},
		{
			rule: rules.Measurable(a.NFR),
			Check: Check{ID: "prd.nfr-measurable", Section: Quality, Title: "every NFR is measurable",
				Doc: "Each NFR needs an NFR ID, and is then judged as brd.br-measurable judges a BR."},
		}},
}
