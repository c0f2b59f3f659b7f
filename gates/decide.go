package gates

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/gates/internal/phrase"
	"github.com/tas-audit/tas-audit/rules"
)

// Decide turns what a rule found into the check's result, giving each violation the severity.
func (c Check) Decide(outcome rules.Outcome, severity Severity) CheckResult {
	result := c.result(outcome, func(rules.Finding) Severity { return severity })
	result.settle()
	return result
}

// result keeps the order of the outcome's findings.
func (c Check) result(outcome rules.Outcome, severityOf func(rules.Finding) Severity) CheckResult {
	result := CheckResult{
		ID: c.ID, Section: c.Section, Title: c.Title, Doc: c.Doc, Examined: outcome.Examined,
		Reason: cmp.Or(outcome.Skip, outcome.Note), Findings: make([]Finding, 0, len(outcome.Findings)),
	}
	repeats := make(map[string]int, len(outcome.Findings))
	for _, found := range outcome.Findings {
		finding := c.finding(found)
		if finding.Severity = ToJudge; !found.Manual {
			finding.Severity = severityOf(found)
		}
		// CI systems show findings with one fingerprint as one.
		if repeats[finding.Fingerprint]++; repeats[finding.Fingerprint] > 1 {
			finding.Fingerprint += "-" + strconv.Itoa(repeats[finding.Fingerprint])
		}
		result.Findings = append(result.Findings, finding)
	}
	return result
}

func (c Check) fingerprint(found *rules.Finding) string {
	sum := sha256.Sum256([]byte(c.ID + "\x00" + found.Item + "\x00" + found.Other))
	return hex.EncodeToString(sum[:8])
}

// repeatOf says which of the findings with one fingerprint this is, counting from 1.
func repeatOf(fingerprint string) int {
	_, suffix, _ := strings.Cut(fingerprint, "-")
	number, _ := strconv.Atoi(suffix) // The first has no suffix.
	return max(number, 1)
}

func (c Check) finding(found rules.Finding) Finding {
	finding := Finding{
		Item: found.Item, Kind: found.Kind, File: found.At.File, Line: found.At.Line, Observed: found.Observed,
		Fix: found.Fix, Owner: c.Owner, Fingerprint: c.fingerprint(&found), Related: []Related{},
	}
	for _, related := range found.Related {
		finding.Related = append(finding.Related, Related{related.At.File, related.At.Line, related.Note})
	}
	return finding
}

// settle sets the status from the findings. It is the one place that can say Pass.
func (r *CheckResult) settle() {
	switch {
	case r.count(Blocks) > 0:
		r.Status = Fail
	case r.count(Warns) > 0:
		r.Status = Warn
	case r.count(ToJudge) > 0:
		r.Status = Manual
	case r.Examined > 0:
		r.Status = Pass
	default:
		r.Status, r.Reason = Skip, cmp.Or(r.Reason, "nothing to examine")
	}
}

func (r *CheckResult) count(severity Severity) int {
	n := 0
	for i := range r.Findings {
		if r.Findings[i].Severity == severity {
			n++
		}
	}
	return n
}

// Conclude sums checks into a gate's result. whyOnlyWarn is the word for the header of a gate that warns.
func Conclude(gate, title string, checks []CheckResult, whyOnlyWarn string) GateResult {
	result := GateResult{Gate: gate, Title: title, Checks: append([]CheckResult{}, checks...)}
	decided, toJudge := false, 0
	for _, check := range checks {
		result.Blocking += check.count(Blocks)
		result.Warnings += check.count(Warns)
		// The chain checks always find something to read, which is no reason to pass a gate.
		decided = decided || check.Status != Skip && !strings.HasPrefix(check.ID, "chain.")
		switch check.Status {
		case Manual:
			toJudge++
		case Error:
			result.Status, result.Reason = Error, cmp.Or(result.Reason, check.Reason)
		}
	}
	switch {
	case result.Status == Error:
		result.Verdict = "could not audit"
		return result
	case result.Blocking > 0:
		result.Status, result.Verdict = Fail, fixFirst(checks)
	case result.Warnings > 0:
		result.Status, result.Reason, result.Verdict = Warn, whyOnlyWarn, fixFirst(checks)
	case !decided:
		result.Status, result.Reason, result.Verdict = Skip, "nothing to examine", "nothing was audited"
	default:
		result.Status, result.Verdict = Pass, "approve-ready"
	}
	if toJudge > 0 {
		result.Verdict += fmt.Sprintf(" (%d to judge)", toJudge)
	}
	return result
}

const mostNamed = 20

func fixFirst(checks []CheckResult) string {
	var items []string
	seen := map[string]bool{}
	for _, severity := range []Severity{Blocks, Warns} {
		for _, check := range checks {
			for _, finding := range check.Findings {
				if finding.Severity == severity && !seen[finding.Item] {
					seen[finding.Item] = true
					items = append(items, toFix(finding))
				}
			}
		}
	}
	return "fix these first: " + abridged(items)
}

// toFix is the finding's item. The bare name of a kind would say nothing, so there it is what is wrong with that kind.
func toFix(finding Finding) string {
	if finding.Item != finding.Kind {
		return finding.Item
	}
	if finding.Judgement != nil {
		return "the " + finding.Kind + "s that were judged to fail"
	}
	for clause := range strings.FieldsFuncSeq(finding.Observed, func(r rune) bool { return r == ',' || r == ';' }) {
		if strings.Contains(clause, "no "+finding.Kind) {
			return strings.TrimPrefix(strings.TrimSpace(clause), "so ")
		}
	}
	return finding.Item
}

func abridged(names []string) string { return phrase.List(names, mostNamed) }
