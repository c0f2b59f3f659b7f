package gates

import (
	a "github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

var brd = Gate{
	id: "brd", title: "BRD", owner: productEngineer,
	artifact: a.BRD, answersFor: a.BRD, needs: []a.Kind{a.BO, a.BR},
	approves: []a.Artifact{a.BRD},
	reliesOn: []a.Artifact{a.BRD}, readsLenses: true,
	cells: []cell{{
		rule: rules.CoveredBy(a.BO, a.BR),
		Check: Check{ID: "brd.bo-has-br", Section: Missing, Title: "every BO has ≥1 BR",
			Doc: "Some BR must serve each business objective."},
	},
		{
			rule: rules.EntitiesDefined(),
			Check: Check{ID: "brd.entity-defined", Section: Missing, Title: "every cited entity is defined",
				Doc: "Each E-NNN that the BRD cites outside its changelog must be defined in the BRD. The finding is at the citation."},
		},
		{
			rule: rules.Marked{Kind: a.Actor, Trait: a.InFlow | a.External, Needs: a.Flow, Observed: "it appears in no Business Flow", Fix: "add it to a flow, or mark it External"},
			Check: Check{ID: "brd.actor-in-flow", Section: Missing, Title: "every actor is in a Business Flow or is External",
				Doc: "An actor must appear in a Business Flow, by ID or by name, diagrams included, unless it is marked External. It is MANUAL when the sentence says that it takes no part."},
		},
		{
			rule: rules.Lenses(a.Actor, a.Flow, a.BR, a.BRU),
			Check: Check{ID: "brd.lenses", Section: Missing, Title: "every lens is dispositioned",
				Doc: "Each lens of .tas/rules/common/business-completeness.md needs a row in Completeness Disposition: N/A with a reason, or Covered with at least one AT, BF, BR or BRU of this document. A missing lens file is a violation in a project with tas.yaml or .tas/, and otherwise skips the check."},
		},
		{
			rule: rules.TracesTo(a.BR, a.BO).ExactlyOne(),
			Check: Check{ID: "brd.br-one-bo", Section: Excess, Title: "every BR has exactly one BO",
				Doc: "A BR must serve one defined objective: not none, and not several."},
		},
		{
			rule: rules.Marked{Kind: a.Actor, Trait: a.Cited, Observed: "the BRD cites it nowhere else", Fix: "use it in a flow or requirement, or remove it"},
			Check: Check{ID: "brd.actor-used", Section: Excess, Title: "every actor is used",
				Doc: "An actor must be cited, by ID or by name, somewhere in the BRD outside its own definition and the changelog."},
		},
		{
			rule: rules.Measurable(a.BR),
			Check: Check{ID: "brd.br-measurable", Section: Quality, Title: "every BR is measurable",
				Doc: "A BR with a vague word (fast, easy, reliably) needs a quantity or a named standard in its text or measure. One with neither a vague word nor a quantity is MANUAL. So is a figure that may not measure the vague word. An ID, a year, a date and a version are no quantity. A prompt such as [N] is a violation."},
		},
		{
			rule: rules.HasFields{Kind: a.BRU, AndID: true, Wants: []rules.Want{{Role: a.Scope, Name: "scope"}, {Role: a.Source, Name: "source"}}, Fix: "say what is missing"},
			Check: Check{ID: "brd.bru-fields", Section: Quality, Title: "every BRU has an ID, a scope and a source",
				Doc: "Each business rule needs an ID, a Scope and a Source. N/A, TBD and a template's prompt are blanks here. A text such as “not decided yet” is MANUAL."},
		},
		{
			rule: rules.Consistent(),
			Check: Check{ID: "brd.bru-consistent", Section: Quality, Title: "no two BRUs contradict each other",
				Doc: "Never a violation, and MANUAL from two rules up. It lists first the pairs that share a scope and terms and differ in a figure or a negation, at most 50."},
		},
		{
			rule: rules.ObjectivesFreeOfBRs(),
			Check: Check{ID: "brd.bo-no-br", Section: Quality, Title: "no BO cites a BR",
				Doc: "The text and fields of a BO may not cite a BR. It is MANUAL when a sentence of a further record of the BO does, and when a BO repeats a figure of one of its BRs."},
		},
		{
			rule: rules.ActorsApartFromStakeholders(),
			Check: Check{ID: "brd.actor-not-stakeholder", Section: Quality, Title: "no actor is also a stakeholder",
				Doc: "One name may not be listed under both Actors and Stakeholders. The finding is at the actor."},
		}},
}
