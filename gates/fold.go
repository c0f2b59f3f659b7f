package gates

import (
	"fmt"
	"slices"

	"github.com/tas-audit/tas-audit/gates/internal/passage"
	"github.com/tas-audit/tas-audit/rules"
)

// mostUnfolded is how many findings of one cause are still shown one by one.
const mostUnfolded = 5

// fold replaces many findings of one cause and one weight by that cause, with a count.
func (r *run) fold(c Check, findings []Finding, subjects *subjects) []Finding {
	type key struct {
		cause    *rules.Finding
		severity Severity
		isNew    bool
	}
	sources := subjects.findings
	keyOf := func(n int) key {
		return key{sources[n].Cause, findings[n].Severity, findings[n].New != nil && *findings[n].New}
	}
	groups := map[key][]int{}
	for n := range findings {
		if sources[n].Cause != nil && findings[n].Severity != Waived && findings[n].Judgement == nil {
			groups[keyOf(n)] = append(groups[keyOf(n)], n)
		}
	}
	showsDigests := r.Digests && c.ID != rulesRelaxed.ID
	folded := make([]Finding, 0, len(findings))
	for n, finding := range findings {
		switch group := groups[keyOf(n)]; {
		case len(group) <= mostUnfolded || finding.Judgement != nil:
			if showsDigests {
				finding.show(subjects.of(&sources[n])[0])
			}
			folded = append(folded, finding)
		case group[0] == n:
			cause := *sources[n].Cause
			cause.Other, cause.Related = fmt.Sprint(finding.Severity, keyOf(n).isNew), nil
			members := make([]Finding, len(group))
			for i, member := range group {
				members[i], cause.Related = findings[member], append(cause.Related, rules.Related{At: sources[member].At, Note: sources[member].Item})
				if showsDigests && finding.Open {
					members[i].show(subjects.of(&sources[member])[0])
				}
			}
			cause.Observed += fmt.Sprintf("; %d items wait on this, from %s to %s", len(group), members[0].Item, members[len(members)-1].Item)
			whole := c.finding(cause)
			whole.Severity, whole.New, whole.Open, whole.Folded = finding.Severity, finding.New, finding.Open, members
			if whole.Lapsed = slices.ContainsFunc(members, func(member Finding) bool { return member.Lapsed }); whole.Lapsed {
				whole.Observed += "; a judgement or waiver of them lapsed, since the text changed"
			}
			if showsDigests {
				whole.show(subjects.ofCause(sources[n].Cause))
			}
			folded = append(folded, whole)
		}
	}
	return folded
}

// show gives a finding its digest, and the text behind it if a person is to judge that.
func (f *Finding) show(s *subject) {
	passages := s.finder.Of(s.findings...)
	if f.Judgement == nil {
		f.Digest = passage.Digest(passages)
	}
	if f.Open || f.Judgement != nil {
		for _, one := range passages {
			f.Passages = append(f.Passages, Passage(one))
		}
	}
}
