package skillcoverage

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
	"github.com/tas-audit/tas-audit/gates/skillcoverage/internal/draft"
	"github.com/tas-audit/tas-audit/rules"
)

const noLabels = "no --labels given"

func (c *citation) related() rules.Related { return rules.Related{At: c.at(), Note: c.Excerpt} }

func constraintCovered(m *measurement) rules.Outcome {
	if m.counted() == 0 {
		return rules.Outcome{Skip: "no run is complete and loads the skill"}
	}
	var outcome rules.Outcome
	for _, constraint := range m.Constraints {
		if constraint.Verdict == staleQuote {
			continue
		}
		outcome.Examined++
		finding := rules.Finding{
			Item: constraint.ID, Kind: "constraint", At: constraint.at(),
			Related: []rules.Related{{At: constraint.definedAt, Note: "the constraint"}},
		}
		switch constraint.Verdict {
		case noMatcher:
			finding.Observed, finding.Fix = "it has no matcher for evidence", "give it kept or broken, or remove it if no run could show it"
		case notApplicable:
			finding.Observed, finding.Fix = "no run shows its condition", "add a task that brings the condition about"
		case noEvidence:
			condition := constraint.runsWith(noEvidence)[0].Condition
			finding.Observed = fmt.Sprintf("applies at %s, with no evidence either way", condition.at())
			finding.Fix = "add a task that leaves evidence, or correct the matchers"
			finding.Related = append(finding.Related, rules.Related{At: condition.at(), Note: "the condition"})
		default:
			continue
		}
		outcome.Findings = append(outcome.Findings, finding)
	}
	// The text report gives neighbours with the same next step one line for it.
	slices.SortStableFunc(outcome.Findings, func(a, b rules.Finding) int { return strings.Compare(a.Fix, b.Fix) })
	return outcome
}

func minCoverage(m *measurement) rules.Outcome {
	if m.input.MinCoverage == nil || m.Percent == nil {
		return rules.Outcome{Skip: "no --min-coverage given"}
	}
	minimum := *m.input.MinCoverage
	if float64(100*m.Covered)/float64(m.Total) >= minimum {
		return rules.Outcome{Examined: 1, Note: fmt.Sprintf("%.1f%%, minimum %g%%", *m.Percent, minimum)}
	}
	return rules.Outcome{Examined: 1, Findings: []rules.Finding{{
		Item: m.Skill, Kind: "skill", At: artifacts.Position{File: m.input.Skill.Path},
		Observed: fmt.Sprintf("%d of %d covered is %.1f%%, below %g%%", m.Covered, m.Total, *m.Percent, minimum),
		Fix:      "add runs that exercise the uncovered constraints",
	}}}
}

func ruleHasConstraint(m *measurement) rules.Outcome {
	outcome := rules.Outcome{}
	for _, obligation := range draft.Obligations(m.input.Skill) {
		if !obligation.Strict {
			continue
		}
		outcome.Examined++
		lineStart := m.flat.starts[obligation.Line-1]
		from := lineStart + max(strings.Index(m.flat.text[lineStart:], obligation.Quote), 0)
		quoted := slices.ContainsFunc(m.Constraints, func(c constraintResult) bool {
			overlaps := c.from < from+len(obligation.Quote) && from < c.to
			return c.Verdict != staleQuote && (overlaps || strings.Contains(obligation.Quote, c.Quote))
		})
		if !quoted {
			outcome.Findings = append(outcome.Findings, rules.Finding{
				Item: excerpt(obligation.Quote, 0), Kind: "sentence", Other: obligation.Quote, Manual: true,
				At:       artifacts.Position{File: m.input.Skill.Path, Line: obligation.Line},
				Observed: "no constraint quotes it", Fix: "add a constraint, if a run could show it kept or broken",
			})
		}
	}
	return outcome
}

func quoteInSkill(m *measurement) rules.Outcome {
	outcome := rules.Outcome{Examined: m.Total}
	for _, constraint := range m.Constraints {
		if constraint.Verdict == staleQuote {
			outcome.Findings = append(outcome.Findings, rules.Finding{
				Item: constraint.ID, Kind: "constraint", At: constraint.definedAt,
				Observed: fmt.Sprintf("“%s” is not in %s", excerpt(constraint.Quote, 0), m.input.Skill.Path),
				Fix:      "quote today's wording, or remove the constraint; until then it counts as uncovered",
			})
		}
	}
	return outcome
}

func runLoadsSkill(m *measurement) rules.Outcome {
	var outcome rules.Outcome
	for _, run := range m.Runs {
		if !run.Complete {
			continue
		}
		if outcome.Examined++; run.Loaded == nil {
			outcome.Findings = append(outcome.Findings, rules.Finding{
				Item: path.Base(run.Run), Kind: "run", Other: run.Run, At: artifacts.Position{File: run.Run},
				Observed: "never loads " + m.Skill + ", so it does not count",
				Fix:      "leave it out of --runs, or, if it did have the skill, add a loaded matcher to the constraints",
			})
		}
	}
	return outcome
}

func labelHasSubject(m *measurement) rules.Outcome {
	if m.Agreement == nil {
		return rules.Outcome{Skip: noLabels}
	}
	return rules.Outcome{Examined: len(m.input.Labels), Findings: m.compared.unusable}
}

func constraintKept(m *measurement) rules.Outcome {
	outcome := rules.Outcome{Examined: m.Covered}
	// With no broken matcher, a constraint could not have been found broken, which is not the same as kept.
	for n, constraint := range m.Constraints {
		if constraint.Covered && len(m.input.Constraints.List[n].Broken) == 0 {
			outcome.Examined--
		}
		for _, run := range constraint.runsWith(broken) {
			outcome.Findings = append(outcome.Findings, rules.Finding{
				Item: constraint.ID, Kind: "constraint", At: run.Evidence.at(), Other: run.Run,
				Observed: "broken by " + run.Evidence.text(), Fix: "read the run there, and make the instruction harder to miss",
				Related: []rules.Related{{At: constraint.at(), Note: constraint.Quote}},
			})
		}
	}
	if outcome.Examined == 0 {
		outcome.Skip = "no covered constraint has a broken matcher"
	}
	return outcome
}

func runComplete(m *measurement) rules.Outcome {
	outcome := rules.Outcome{Examined: len(m.input.Runs)}
	for _, run := range m.input.Runs {
		finding := rules.Finding{Item: path.Base(run.Files[0]), Kind: "run", Other: run.Files[0]}
		switch {
		case run.CutOff != nil:
			finding.At, finding.Observed, finding.Fix = run.CutOff.At, "cut off, so it does not count: it "+run.CutOff.Observed, run.CutOff.Fix
		case len(run.Stray) > 0:
			finding.At, finding.Fix = run.Stray[0], "send standard error to a file of its own"
			finding.Observed = "skipped " + phrase.Count(len(run.Stray), "line") + " of plain text"
		default:
			continue
		}
		outcome.Findings = append(outcome.Findings, finding)
	}
	return outcome
}

func constraintsAudited(m *measurement) rules.Outcome {
	outcome, file := rules.Outcome{Examined: 1}, m.input.Constraints
	if m.Draft {
		outcome.Findings = []rules.Finding{{
			Item: path.Base(file.Path), Kind: "constraints", At: artifacts.Position{File: file.Path, Line: file.DraftLine},
			Observed: "still a draft, so the figure rests on guessed matchers", Fix: "audit each constraint, then remove draft: true",
		}}
	}
	return outcome
}

func labelsAgree(m *measurement) rules.Outcome {
	if m.Agreement == nil {
		return rules.Outcome{Skip: noLabels}
	}
	return rules.Outcome{Examined: m.Agreement.Pairs, Findings: m.compared.disputed}
}
