package gates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

// statuses says which documents of a project count as approved.
type statuses struct {
	byArtifact map[artifacts.Artifact]artifacts.Status
	byPath     map[string]*artifacts.Document
}

func statusesOf(project *artifacts.Project) *statuses {
	s := &statuses{byArtifact: map[artifacts.Artifact]artifacts.Status{}, byPath: make(map[string]*artifacts.Document, len(project.Documents))}
	for _, document := range project.Documents {
		if document.IsADR {
			continue
		}
		if s.byPath[document.Path] = document; document.Status == artifacts.Draft || s.byArtifact[document.Artifact] == artifacts.Unstated {
			s.byArtifact[document.Artifact] = document.Status
		}
	}
	return s
}

// of is Draft when any file of the artifact says so, else Approved when any says so.
func (s *statuses) of(artifact artifacts.Artifact) artifacts.Status { return s.byArtifact[artifact] }

// approved goes by the file's own status, or else by that of the artifact's other files. Tests follow the Features.
func (s *statuses) approved(document *artifacts.Document) bool {
	status := document.Status
	if document.IsADR {
		status = artifacts.Unstated
	}
	if status = cmp.Or(status, s.of(document.Artifact)); document.Artifact == artifacts.TestDocument {
		status = cmp.Or(status, s.of(artifacts.FeatureSpec))
	}
	return status == artifacts.Approved
}

// block reports whether a violation blocks at a gate. It follows the gate's own artifact, wherever it lies.
func (s *statuses) block(gate *Gate, file string, feature *artifacts.Item) bool {
	document := s.byPath[file]
	switch {
	case gate.alwaysBlocks:
		return true
	case gate.artifact == artifacts.FeatureSpec && feature != nil:
		return s.approved(feature.Document)
	case document != nil && document.Artifact == gate.artifact:
		return s.approved(document)
	case gate.artifact == artifacts.FeatureSpec:
		return cmp.Or(s.of(artifacts.MasterPlan), s.of(artifacts.FeatureSpec)) == artifacts.Approved
	}
	return s.of(gate.artifact) == artifacts.Approved
}

// judge is the one place where a gate's findings get their severity.
type judge struct {
	*run
	gate *Gate
	// draft and old say why violations only warned.
	draft, old bool
}

func (j *judge) whyOnlyWarn() string {
	switch {
	case j.old && j.draft:
		return "draft or old"
	case j.old:
		return "old"
	}
	return "draft"
}

// switchedOff returns the entry that switches a check off. A change cannot switch off the checks that watch it.
func (j *judge) switchedOff(check string) *artifacts.Entry {
	isCheck := func(entry artifacts.Entry) bool { return entry.Value == check }
	n := slices.IndexFunc(j.project.Settings.ChecksOff, isCheck)
	if n < 0 || strings.HasPrefix(check, "change.") && !slices.ContainsFunc(j.Base.Settings.ChecksOff, isCheck) {
		return nil
	}
	return &j.project.Settings.ChecksOff[n]
}

func (j *judge) decide(f found) CheckResult {
	f.Owner = cmp.Or(f.Owner, j.gate.owner)
	if entry := j.switchedOff(f.ID); entry != nil {
		return f.Decide(rules.Outcome{Skip: "switched off @ " + entry.At.String()}, Warns)
	}
	result := f.result(f.outcome, func(rules.Finding) Severity { return Warns })
	if f.fault != nil {
		result.Status, result.Reason = Error, fmt.Sprintf("internal error in %s: %v; please report it with the input that caused it", f.ID, f.fault)
		return result
	}
	failOn := slices.ContainsFunc(j.FailOn, func(pattern string) bool { return matches(pattern, f.ID) })
	for n := range result.Findings {
		j.weigh(&result.Findings[n], &f.outcome.Findings[n], &f.cell, failOn)
	}
	result.Findings = f.fold(result.Findings, f.outcome.Findings)
	gravity := []Severity{Blocks, Warns, ToJudge, Waived}
	slices.SortStableFunc(result.Findings, func(a, b Finding) int { return slices.Index(gravity, a.Severity) - slices.Index(gravity, b.Severity) })
	result.settle()
	return result
}

func (j *judge) weigh(finding *Finding, source *rules.Finding, c *cell, failOn bool) {
	if j.comparison != nil {
		isNew := !j.comparison.had(j.gate, finding.Fingerprint)
		finding.New = &isNew
	}
	if waiver := j.waivers.find(c, source); waiver != nil && c.ID != rulesRelaxed.ID {
		if finding.Waiver = waiver.Reason; waiver.Until != "" {
			finding.Waiver += " (until " + waiver.Until + ")"
		}
		finding.Severity = Waived
		return
	}
	switch {
	case source.Manual && !failOn:
	case !source.Manual && !j.Approve && !j.status.block(j.gate, source.At.File, source.Feature):
		j.draft = true
	case j.OnlyNew && !*finding.New && (source.Manual || !j.Approve && j.comparison.blocked(j.gate, source)):
		finding.Severity, j.old = Warns, true
	default:
		finding.Severity = Blocks
	}
}

// mostUnfolded is how many findings of one cause are still shown one by one.
const mostUnfolded = 5

// fold replaces many findings of one cause and one weight by that cause, with a count.
func (c Check) fold(findings []Finding, sources []rules.Finding) []Finding {
	type key struct {
		cause    *rules.Finding
		severity Severity
		isNew    bool
	}
	keyOf := func(n int) key {
		return key{sources[n].Cause, findings[n].Severity, findings[n].New != nil && *findings[n].New}
	}
	groups := map[key][]int{}
	for n := range findings {
		if sources[n].Cause != nil && findings[n].Severity != Waived {
			groups[keyOf(n)] = append(groups[keyOf(n)], n)
		}
	}
	folded := make([]Finding, 0, len(findings))
	for n, finding := range findings {
		switch group := groups[keyOf(n)]; {
		case len(group) <= mostUnfolded:
			folded = append(folded, finding)
		case group[0] == n:
			cause := *sources[n].Cause
			cause.Other, cause.Related = fmt.Sprint(finding.Severity, keyOf(n).isNew), nil
			names := make([]string, len(group))
			for i, member := range group {
				names[i], cause.Related = sources[member].Item, append(cause.Related, rules.Related{At: sources[member].At, Note: sources[member].Item})
			}
			cause.Observed += fmt.Sprintf("; %d items wait on this, from %s to %s", len(group), names[0], names[len(names)-1])
			whole := c.finding(cause)
			whole.Severity, whole.New = finding.Severity, finding.New
			folded = append(folded, whole)
		}
	}
	return folded
}
