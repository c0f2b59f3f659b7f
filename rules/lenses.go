package rules

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// Lenses demands that the gate's artifact answers every lens: N/A with a reason, or Covered by one of its own items of
// these kinds.
func Lenses(kinds ...artifacts.Kind) Rule {
	return ruleFunc(func(s *Scope) Outcome {
		if len(s.Lenses) == 0 {
			return s.withoutLenses()
		}
		section, outcome := s.ownDocument(s.Own), Outcome{Examined: len(s.Lenses)}
		var answers []artifacts.Disposition
		for _, document := range slices.Backward(s.DocumentsOf(s.Own)) {
			if answers = append(answers, document.Dispositions...); document.DispositionsAt.Line > 0 {
				section = document.DispositionsAt
			}
		}
		for _, lens := range s.Lenses {
			finding := Finding{Item: lens.ID, Kind: "lens", At: section, Related: []Related{{lens.At, "the lens " + lens.Name}}}
			finding.Observed, finding.Fix = "Completeness Disposition has no row for it", "add one: Covered with a ref, or N/A with a reason"
			for _, answer := range answers {
				if answer.Lens == lens && finding.Observed != "" {
					finding.At = answer.At
					finding.Observed, finding.Fix = s.faultOf(answer, kinds)
					finding.Manual = s.mayCiteUnread(answer, kinds) || slices.ContainsFunc(answer.Refs, mayBeLive)
				}
			}
			if finding.Observed != "" {
				outcome.add(finding)
			}
		}
		for n := 0; n < len(s.References) && len(outcome.Findings) > 0; n++ {
			if reference := &s.References[n]; reference.Target == nil && slices.ContainsFunc(outcome.Findings, func(finding Finding) bool { return finding.At == reference.At() }) {
				s.markReported(reference)
			}
		}
		if len(answers) == 0 && !outcome.askInstead(s.unreadIn(s.Own, s.namesLens), "no lens is dispositioned", "completeness-disposition") {
			outcome.blame(Finding{Item: "Completeness Disposition", Kind: "lens", At: section, Observed: "no lens is dispositioned", Fix: "add the table, with a row for each lens"})
		}
		return outcome
	})
}

// mayCiteUnread is true of a ref that is no ID of a known kind, where the Personas or Modules were not understood.
func (s *Scope) mayCiteUnread(answer artifacts.Disposition, kinds []artifacts.Kind) bool {
	isUnread := func(kind artifacts.Kind) bool { return len(s.unreadSectionOf(kind)) > 0 }
	if answer.State != artifacts.Filled || answer.Detail == "" || len(answer.Refs) > 0 || !slices.ContainsFunc(kinds, isUnread) {
		return false
	}
	return !slices.ContainsFunc(s.References, func(reference artifacts.Reference) bool { return reference.At() == answer.At })
}

func (s *Scope) namesLens(place *artifacts.Unread) bool {
	return place.Of == artifacts.NoKind && slices.ContainsFunc(s.Lenses, func(lens *artifacts.Lens) bool {
		return strings.Contains(place.Value, lens.ID) || lens.Name != "" && strings.Contains(fold(place.Value), fold(lens.Name))
	})
}

func (s *Scope) withoutLenses() Outcome {
	finding := Finding{Item: "lens file", Kind: "lens", At: artifacts.Position{File: artifacts.LensFile}, Observed: "it is missing", Fix: "restore it from TAS, or switch this check off under audit.checks"}
	switch {
	case s.LensDocument != nil:
		finding.At = artifacts.Position{File: s.LensDocument.Path, Line: 1}
		finding.Observed, finding.Fix = "it defines no lens", "lead each lens with its ID: L1, L2…"
	case !s.UsesTAS:
		return Outcome{Skip: "there is no " + artifacts.LensFile + ", and no sign of TAS"}
	}
	return Outcome{Findings: []Finding{finding}}
}

func (s *Scope) faultOf(answer artifacts.Disposition, kinds []artifacts.Kind) (observed, fix string) {
	switch {
	case answer.State == artifacts.Blank:
		return "its disposition is neither Covered nor N/A", "write Covered with a ref, or N/A with a reason"
	case answer.State == artifacts.NotApplicable && answer.Detail == "":
		return "it is N/A with no reason", "give the reason"
	case answer.State == artifacts.NotApplicable:
		return "", ""
	}
	for _, ref := range answer.Refs {
		if slices.Contains(kinds, ref.Kind) && !ref.Parked && ref.Document.Artifact <= s.Own {
			return "", ""
		}
	}
	texts := make([]string, len(kinds))
	for n, kind := range kinds {
		texts[n] = s.Schema.Name(kind)
	}
	if fix = "cite one of these kinds that the " + s.Own.String() + " defines: " + listed(texts); answer.Detail == "" {
		return "it is Covered with no ref", fix
	}
	return "it is Covered by " + quote(answer.Detail) + ", which is no live item of those kinds in this document", fix
}
