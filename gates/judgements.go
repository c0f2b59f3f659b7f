package gates

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/internal/passage"
	"github.com/tas-audit/tas-audit/rules"
	"github.com/tas-audit/tas-audit/trace"
)

// subject is a name under which a finding can be judged or waived, with the findings that share it: one, or all of a cause.
type subject struct {
	name     string
	findings []*rules.Finding
	finder   *passage.Finder
	sum      string
}

func (s *subject) digest() string {
	if s.sum == "" {
		s.sum = passage.Digest(s.finder.Of(s.findings...))
	}
	return s.sum
}

// subjects makes those of the findings of one check.
type subjects struct {
	finder   *passage.Finder
	findings []rules.Finding
	byCause  map[*rules.Finding]*subject
}

// of returns the finding's own subject, and then that of its cause if it has one.
func (s *subjects) of(finding *rules.Finding) []*subject {
	own := &subject{name: finding.Item, findings: []*rules.Finding{finding}, finder: s.finder}
	if finding.Cause == nil {
		return []*subject{own}
	}
	return []*subject{own, s.ofCause(finding.Cause)}
}

func (s *subjects) ofCause(cause *rules.Finding) *subject {
	if s.byCause == nil {
		s.byCause = map[*rules.Finding]*subject{}
		for n := range s.findings {
			finding := &s.findings[n]
			if finding.Cause == nil {
				continue
			}
			if s.byCause[finding.Cause] == nil {
				s.byCause[finding.Cause] = &subject{name: finding.Cause.Item, finder: s.finder}
			}
			s.byCause[finding.Cause].findings = append(s.byCause[finding.Cause].findings, finding)
		}
	}
	return s.byCause[cause]
}

// judgements finds the judgement of a finding, and remembers which were used.
type judgements struct {
	all   []artifacts.Judgement
	byKey map[[2]string][]int
	// matched marks the entries whose digest is that of a finding, and lapsed those that a finding reports as lapsed.
	matched, lapsed []bool
}

func newJudgements(all []artifacts.Judgement) *judgements {
	j := &judgements{all: all, byKey: map[[2]string][]int{}, matched: make([]bool, len(all)), lapsed: make([]bool, len(all))}
	for n, judgement := range all {
		key := [2]string{judgement.Check, trace.Canonical(judgement.Item)}
		j.byKey[key] = append(j.byKey[key], n)
	}
	return j
}

func (j *judgements) entriesOf(check string, s *subject) []int {
	return j.byKey[[2]string{check, trace.Canonical(s.name)}]
}

// find returns the last entry with the digest of one of the subjects, or nil.
func (j *judgements) find(check string, subjects []*subject) *artifacts.Judgement {
	last := -1
	for _, s := range subjects {
		for _, n := range j.entriesOf(check, s) {
			if j.all[n].Digest == s.digest() {
				j.matched[n], last = true, max(last, n)
			}
		}
	}
	if last < 0 {
		return nil
	}
	return &j.all[last]
}

// findLapsed returns the last entry that no finding matches, or nil. An item may have several findings of one check,
// so it must be asked after find was asked about them all.
func (j *judgements) findLapsed(check string, subjects []*subject) *artifacts.Judgement {
	for _, s := range subjects {
		for _, n := range slices.Backward(j.entriesOf(check, s)) {
			if !j.matched[n] {
				j.lapsed[n] = true
				return &j.all[n]
			}
		}
	}
	return nil
}

// unused returns the entries of the checks that ran which no finding mentions.
func (j *judgements) unused(results []GateResult) (unused []artifacts.Judgement) {
	ran := map[string]bool{}
	for _, gate := range results {
		for _, check := range gate.Checks {
			ran[check.ID] = true
		}
	}
	for n, judgement := range j.all {
		if ran[judgement.Check] && !j.matched[n] && !j.lapsed[n] {
			unused = append(unused, judgement)
		}
	}
	return unused
}

func signature(j *artifacts.Judgement) string { return "by " + j.By + " on " + j.Date }

// record puts a judgement on its finding, in the fields that every format shows too.
func (f *Finding) record(j *artifacts.Judgement) {
	f.Judgement, f.Digest = &Judgement{Verdict: j.Verdict(), By: j.By, Date: j.Date, Reason: j.Reason}, j.Digest
	if j.Holds {
		f.Severity, f.Waiver = Waived, "judged to hold "+signature(j)+": "+j.Reason
		return
	}
	f.Observed += "; judged to fail " + signature(j) + ": " + strings.TrimSuffix(j.Reason, ".")
	f.Fix = "change the text that was judged, and have it judged again"
}
