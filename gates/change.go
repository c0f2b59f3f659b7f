package gates

// These checks are decided by the runner, which knows the statuses and the base revision.

var suspectLink = Check{ID: "change.suspect-link", Section: Quality, Title: "no approved item rests on reworded text",
	Doc: "With --base. MANUAL for an unchanged item of an approved artifact whose direct upstream item changed in wording. Reflow, reordering, and changes to links, status, priority or notes are no change."}

var approvalWithdrawn = Check{ID: "change.approval-withdrawn", Section: Quality, Title: "no approval is withdrawn",
	Doc: "With --base. MANUAL for an artifact that was approved and is now a draft or gone. A rename is neither. It is MANUAL too when the base has no readable project in the folder."}

var rulesRelaxed = Check{ID: "change.rules-relaxed", Section: Quality, Title: "no rule is relaxed",
	Doc: "With --base. MANUAL for each waiver, exclusion, entry of audit.documents, ids or words, switched-off check or stage, parked item and removed lens that the change adds. It is listed in the gate concerned, or in the first gate when that one is not run. It cannot be waived, and no change check can be switched off by the change that it would watch."}
