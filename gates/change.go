package gates

// These checks are decided by the runner, which knows the statuses and the base revision.

var upstreamApproved = Check{ID: "chain.upstream-approved", Section: Quality, Title: "nothing approved rests on a draft",
	Doc: "Never a violation. It is MANUAL for each earlier document that says it is a draft, when the gate's artifact is approved or the gate is Coding or Release. Release also rests on the specs of its Features."}

var suspectLink = Check{ID: "change.suspect-link", Section: Quality, Title: "no approved item rests on reworded text",
	Doc: "With --base. MANUAL for an unchanged item of an approved artifact whose direct upstream item changed in wording. Values that are swapped between fields are a change. Reflow, reordering, and changes to links, status, priority or notes are none."}

var approvedEdited = Check{ID: "change.approved-edited", Section: Quality, Title: "no approved text is edited in silence",
	Doc: "With --base. MANUAL for an item that is added, reworded, removed, relinked, or given another strategy or class in a document that was approved and still is, unless the document has a new version or changelog entry. A part of an artifact that has neither goes by the other parts."}

var coverageLost = Check{ID: "change.coverage-lost", Section: Quality, Title: "all that was examined still is",
	Doc: "With --base. MANUAL for each item that a check examined under an approved artifact at the base, and examines no more: it is deleted, commented out, under N/A, of another type, or in a file that is no longer read. Also for a violation or an unchanged item that a check now leaves to a person. A new item is never listed. What change.rules-relaxed lists is repeated only if --fail-on names this check and not that one."}

var approvalWithdrawn = Check{ID: "change.approval-withdrawn", Section: Quality, Title: "no approval is withdrawn",
	Doc: "With --base. MANUAL for a document that was approved and is now a draft or gone. A rename is neither. Also for a draft that takes over approved items, or that makes an approved artifact a draft. It is MANUAL too when the base has no readable project in the folder, or a document whose status cannot be read."}

var rulesRelaxed = Check{ID: "change.rules-relaxed", Section: Quality, Title: "no rule is relaxed",
	Doc: "With --base. MANUAL for each waiver, judgement, exclusion, switched-off check or stage, parked item and origin: baseline that the change adds. Also for a changed entry of audit.documents, ids or words, a removed lens or judgement of fails, and a waiver with no digest over text that the change rewords. It is listed in the gate concerned, or in the first gate when that one is not run. It cannot be waived or judged, and no change check can be switched off by the change that it would watch."}
