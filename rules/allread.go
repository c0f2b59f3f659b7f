package rules

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// AllRead lists, for a person to judge, what may hold part of the gate's chain and was not read.
func AllRead() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		outcome := Outcome{Examined: len(s.Relied)}
		for _, omission := range s.Omissions {
			if !omission.Harmless && (len(omission.Artifacts) == 0 || slices.ContainsFunc(omission.Artifacts, s.wouldMiss)) {
				outcome.Examined++
				outcome.add(Finding{Item: omission.Name, Kind: "document", At: omission.At, Observed: omission.Observed, Fix: omission.Fix, Manual: true})
			}
		}
		return outcome
	})
}

// wouldMiss is true of an artifact that the gate relies on. It is true too of one that was found nowhere else: its own
// gate then does not run, and could not say so.
func (s *Scope) wouldMiss(artifact artifacts.Artifact) bool {
	switch {
	case artifact == artifacts.Matrix:
		return s.Own > artifacts.BRD
	case artifact == artifacts.TestDocument:
		return s.Own == artifacts.TestDocument
	case artifact == artifacts.DesignSpec && s.Settings.UIStageOff:
		return false
	}
	isOfIt := func(document *artifacts.Document) bool { return document.Artifact == artifact }
	return slices.ContainsFunc(s.Relied, isOfIt) || len(s.DocumentsOf(artifact)) == 0
}
