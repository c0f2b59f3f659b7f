package skillcoverage

import (
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/rules"
)

const skillAuthor, evalAuthor = "Skill author", "Evaluation author"

const minCoverageID = "skill.min-coverage"

var checks = []struct {
	gates.Check
	rule func(*measurement) rules.Outcome
}{
	{gates.Check{
		ID: "skill.constraint-covered", Section: gates.Missing, Owner: evalAuthor, Title: "every constraint is exercised by ≥1 run",
		Doc: "A constraint is covered when one run that counts shows its condition and evidence that it was kept or broken. " +
			"The skill's own text in a run is no evidence. A finding says what was missing: the condition, the evidence, or a matcher to look for it.",
		Fails: "when: [{call: 'git tag'}], and no run tags anything.",
		Holds: "kept: [{call: 'make test'}], and a run calls make test after it loads the skill.",
	}, constraintCovered},
	{gates.Check{
		ID: minCoverageID, Section: gates.Missing, Owner: evalAuthor, Title: "coverage reaches the minimum",
		Doc: "With --min-coverage, blocks when the covered constraints are a smaller percentage of all of them. " +
			"A constraint with no matcher or a stale quote counts as uncovered. " +
			"When the figure is withheld, the minimum cannot be checked, and that is an error. So is a set of runs that are all cut off.",
		Fails: "--min-coverage 80, with 3 of 5 constraints covered.",
		Holds: "--min-coverage 80, with 4 of 5 constraints covered.",
	}, minCoverage},
	{gates.Check{
		ID: "skill.rule-has-constraint", Section: gates.Missing, Owner: skillAuthor, Title: "every must, never and always is quoted by a constraint",
		Doc: "Lists, for a person to judge, each sentence of SKILL.md that says must, shall, never, always, do not or don't and that no quote overlaps. " +
			"A rule with no constraint is missing from the total, which makes coverage look higher.",
		Fails: "SKILL.md gains \"Never sign a tag.\", and constraints.yaml stays as it was.",
		Holds: "A constraint has quote: Never sign a tag.",
	}, ruleHasConstraint},
	{gates.Check{
		ID: "skill.quote-in-skill", Section: gates.Excess, Owner: skillAuthor, Title: "every constraint's quote is in SKILL.md",
		Doc:   "The quote must be in SKILL.md letter for letter, markup included. Spacing, line breaks and block-quote marks are ignored.",
		Fails: "quote: Run the tests first. SKILL.md now says \"Run the linter first.\"",
		Holds: "quote: Run the tests first. SKILL.md says so, wrapped over two lines.",
	}, quoteInSkill},
	{gates.Check{
		ID: "skill.run-loads-skill", Section: gates.Excess, Owner: evalAuthor, Title: "every run loads the skill",
		Doc: "A run loads the skill by a Skill call that succeeds, by reading its SKILL.md, by being given most of its body, " +
			"or by matching a loaded matcher. A mention in a catalogue is not enough. A run that does not load it does not count.",
		Fails: "The run lists the skill among those available and never opens it.",
		Holds: "The run calls cat skills/release/SKILL.md and gets its text.",
	}, runLoadsSkill},
	{gates.Check{
		ID: "skill.label-has-subject", Section: gates.Excess, Owner: evalAuthor, Title: "every label names one constraint and one complete run",
		Doc:   "A row of --labels is left out of κ when its constraint or run is unknown, its run is ambiguous or cut off, or its pair has a label already.",
		Fails: "The row tests-first,old.jsonl,covered, when --runs does not match old.jsonl.",
		Holds: "The row tests-first,a.jsonl,covered, when one run is runs/a.jsonl.",
	}, labelHasSubject},
	{gates.Check{
		ID: "skill.constraint-kept", Section: gates.Quality, Owner: skillAuthor, Title: "no run breaks a covered constraint",
		Doc:   "Reports each run in which a constraint applies and a broken matcher matches. A broken constraint is still covered.",
		Fails: "broken: [{call: 'push --force'}], and a run calls git push --force.",
		Holds: "The same, with kept: [{call: 'git push'}], and the run calls git push origin main.",
	}, constraintKept},
	{gates.Check{
		ID: "skill.run-complete", Section: gates.Quality, Owner: evalAuthor, Title: "every run is recorded whole",
		Doc: "A run is cut off, and does not count, when a record is broken, its end is missing, or a limit or an error stopped it. " +
			"Lines of plain text between the records are reported too, but that run counts.",
		Fails: "A stream-json file with no result record after its last message.",
		Holds: "A stream-json file that ends in a result record of subtype success.",
	}, runComplete},
	{gates.Check{
		ID: "skill.constraints-audited", Section: gates.Quality, Owner: skillAuthor, Title: "the constraints have been audited",
		Doc:   "--draft guesses constraints and matchers from wording, and marks its output draft: true. The mark is reported until someone removes it.",
		Fails: "constraints.yaml has draft: true.",
		Holds: "constraints.yaml has no draft key.",
	}, constraintsAudited},
	{gates.Check{
		ID: "skill.labels-agree", Section: gates.Quality, Owner: evalAuthor, Title: "the outside labels agree with the matchers",
		Doc:   "Lists, for a person to judge, each pair of a constraint and a run that one side calls covered and the other does not. Labels never change the figure.",
		Fails: "A label says covered, and no kept or broken matcher matches in that run.",
		Holds: "A label says covered, and a kept matcher matches in that run.",
	}, labelsAgree},
}

// Checks returns the checks in the order of the report.
func Checks() []gates.Check {
	list := make([]gates.Check, len(checks))
	for n, check := range checks {
		list[n] = check.Check
	}
	return list
}
