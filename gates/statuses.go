package gates

import (
	"cmp"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

// statuses says which documents of a project count as approved.
type statuses struct {
	byArtifact map[artifacts.Artifact]artifacts.Status
	byPath     map[string]*artifacts.Document
	// voiceless are the drafts that define nothing, in an artifact that has an approved file.
	voiceless      map[*artifacts.Document]bool
	hasFeatureSpec bool
}

func statusesOf(project *artifacts.Project) *statuses {
	s := &statuses{
		byArtifact: map[artifacts.Artifact]artifacts.Status{}, byPath: make(map[string]*artifacts.Document, len(project.Documents)),
		voiceless: voicelessDrafts(project), hasFeatureSpec: len(project.DocumentsOf(artifacts.FeatureSpec)) > 0,
	}
	for _, document := range project.Documents {
		if document.IsADR {
			continue
		}
		s.byPath[document.Path] = document
		if s.own(document) == artifacts.Draft || s.byArtifact[document.Artifact] == artifacts.Unstated {
			s.byArtifact[document.Artifact] = s.own(document)
		}
	}
	return s
}

func voicelessDrafts(project *artifacts.Project) map[*artifacts.Document]bool {
	hasApproved, voiceless := map[artifacts.Artifact]bool{}, map[*artifacts.Document]bool{}
	for _, document := range project.Documents {
		// A Master Plan never defines anything.
		if document.Status == artifacts.Approved && !document.IsADR && document.Artifact != artifacts.MasterPlan {
			hasApproved[document.Artifact] = true
		}
	}
	for _, document := range project.Documents {
		if document.Status == artifacts.Draft && hasApproved[document.Artifact] {
			voiceless[document] = true
		}
	}
	for n := 0; n < len(project.Items) && len(voiceless) > 0; n++ {
		delete(voiceless, project.Items[n].Document)
	}
	return voiceless
}

// Approved returns the test of whether a document of the project counts as approved: by its own status, or else by
// that of its artifact.
func Approved(project *artifacts.Project) func(*artifacts.Document) bool {
	return statusesOf(cmp.Or(project, &artifacts.Project{})).approved
}

// own is the status that a document has by itself.
func (s *statuses) own(document *artifacts.Document) artifacts.Status {
	if document.IsADR || s.voiceless[document] {
		return artifacts.Unstated
	}
	return document.Status
}

// of is Draft when any file of the artifact says so, else Approved when any says so.
func (s *statuses) of(artifact artifacts.Artifact) artifacts.Status { return s.byArtifact[artifact] }

// approved goes by the file's own status, or else by that of the artifact's other files. Tests follow the Features.
func (s *statuses) approved(document *artifacts.Document) bool {
	status := cmp.Or(s.own(document), s.of(document.Artifact))
	if document.Artifact == artifacts.TestDocument {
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
	case gate.NeedsEvidence() && !s.hasFeatureSpec:
		return s.of(artifacts.TestDocument) == artifacts.Approved
	case gate.artifact == artifacts.FeatureSpec:
		return cmp.Or(s.of(artifacts.MasterPlan), s.of(artifacts.FeatureSpec)) == artifacts.Approved
	}
	return s.of(gate.artifact) == artifacts.Approved
}

// draftsUpstream decides chain.upstream-approved.
func (r *run) draftsUpstream(gate *Gate, scope *rules.Scope) (outcome rules.Outcome) {
	isOwnAndApproved := func(document *artifacts.Document) bool {
		return document.Artifact == gate.artifact && r.status.approved(document)
	}
	if !r.Approve && !r.status.block(gate, "", nil) && !slices.ContainsFunc(scope.Relied, isOwnAndApproved) {
		return rules.Outcome{Skip: "the artifact is not approved"}
	}
	upstream := slices.DeleteFunc(slices.Clone(scope.Relied), func(document *artifacts.Document) bool {
		return document.IsADR || document.Artifact >= gate.artifact || slices.Contains(plan.outlines, document.Artifact)
	})
	// The gate before the tests has a check of its own for the spec.
	if gate.alwaysBlocks && gate.answersFor > gate.artifact {
		for _, feature := range scope.Features {
			upstream = append(upstream, feature.Document)
		}
	}
	for _, document := range upstream {
		outcome.Examined++
		if r.status.own(document) == artifacts.Draft {
			outcome.Findings = append(outcome.Findings, rules.Finding{
				Item: document.Path, Kind: document.Artifact.String(), At: statusPlace(document), Manual: true,
				Observed: "it is a draft, and approved work rests on it", Fix: "have it approved, or judge that the work may go on without that",
			})
		}
	}
	if outcome.Examined == 0 {
		outcome.Skip = "it rests on no other artifact"
	}
	return outcome
}

func statusPlace(document *artifacts.Document) artifacts.Position {
	return artifacts.Position{File: document.Path, Line: max(document.StatusAt.Line, 1)}
}
