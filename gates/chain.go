package gates

import "github.com/tas-audit/tas-audit/rules"

// notEmpty runs first, so that the checks which need an absent kind are skipped. Its rule depends on the gate.
var notEmpty = cell{Check: Check{ID: "chain.not-empty", Section: Missing, Title: "the gate has something to audit",
	Doc: "The gate must find the kinds that it cannot do without. BRD: BO and BR. PRD: BR and FR. UI: FR and SCR. SAD: FR and Component. Later gates: FR and Feature. Checks that need an absent kind are skipped."}}

// chain runs after a gate's own checks, so that it does not repeat what they have reported.
var chain = []cell{{
	rule: rules.Readable(),
	Check: Check{ID: "chain.readable", Section: Quality, Title: "nothing hides items from the audit",
		Doc: "In any document that the gate relies on: an unclosed fence, comment or HTML table, conflict markers, a placeholder such as FR-NNN where a definition stands, a row or heading with a blank or malformed ID among definitions, or a template's prompt in the text of an item."},
},
	{
		rule: rules.AllRead(),
		Check: Check{ID: "chain.all-read", Section: Quality, Title: "nothing that may be part of the chain is left out",
			Doc: "Never a violation. It is MANUAL for what may hold part of the gate's chain and was not read: an included file, a nested project, a folder linked from outside the root, an empty submodule, an approved artifact in a skipped or git-ignored folder, a run of IDs with an unknown prefix among requirements, a definition inside a changelog, or items parked by a heading or label that may be about the product, such as “Deferred payment”. audit.exclude settles a file or folder, and audit.ids a prefix."},
	},
	{
		rule: rules.UniqueIDs(),
		Check: Check{ID: "chain.ids-unique", Section: Excess, Title: "every ID is defined once",
			Doc: "In any document that the gate relies on, an ID may not be defined twice with different text. The later one is otherwise ignored. A summary row and a detail heading are one definition."},
	},
	{
		rule: rules.LinksAgree(),
		Check: Check{ID: "chain.links-agree", Section: Quality, Title: "matrices agree with the items",
			Doc: "Never a violation. It is MANUAL where a matrix states a link that the item's own field leaves out, or the Master Plan differs from a Feature. A matrix links; the Master Plan does not."},
	},
	{
		rule: rules.RefsResolve(),
		Check: Check{ID: "chain.refs-resolve", Section: Missing, Title: "every reference resolves",
			Doc: "A link in the gate's artifact must lead to a defined ID; one that another check has reported is not repeated. An undefined ID in prose or in the Master Plan, or a link to a parked item, is MANUAL. Kinds of a later stage are not resolved yet."},
	}}

var unusedWaivers = Check{ID: "chain.waivers", Section: Quality, Title: "every waiver is in use",
	Doc: "Never a violation. A waiver that matches no finding, or has expired, is MANUAL in the gate of its check. One of a chain check is listed only in a run of every gate that has an artifact."}
