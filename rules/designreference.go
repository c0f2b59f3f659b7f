package rules

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

const fillDesignReference = "name its screens, or write N/A"

// designReferenceFault finds nothing when the Feature's Design Reference names a design, or is N/A.
func (s *Scope) designReferenceFault(feature *artifacts.Item) (finding Finding, found bool) {
	switch field := feature.Field(artifacts.DesignReference); {
	case s.Settings.UIStageOff && (field == nil || field.Value == ""):
	case field == nil:
		return about(feature, "it has no Design Reference", fillDesignReference), true
	case field.State == artifacts.Blank && field.Value == "":
		return about(feature, "its Design Reference is blank", fillDesignReference), true
	case field.State == artifacts.Blank:
		return about(feature, "its Design Reference is "+quote(field.Value), fillDesignReference), true
	case field.State == artifacts.Filled && field.Basis.Doubt() != "":
		return doubted(feature, field.At, "its Design Reference is", field.Value, field.Basis, fillDesignReference), true
	}
	return Finding{}, false
}

// askAboutDesignReference is for specs of which none has the field, and some name screens under an unknown label.
func (s *Scope) askAboutDesignReference(outcome *Outcome) {
	hasField := func(feature *artifacts.Item) bool { return feature.Field(artifacts.DesignReference) != nil }
	if !slices.ContainsFunc(s.Graph.Live(artifacts.Feature), hasField) {
		outcome.askInstead(s.unreadInSpecs(artifacts.Screen), "no Feature has a Design Reference", "design-reference")
	}
}

// DesignReferenced demands a Design Reference that is filled or N/A.
func DesignReferenced() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		outcome := s.each(artifacts.Feature, nil, func(feature *artifacts.Item, outcome *Outcome) {
			if finding, found := s.designReferenceFault(feature); found {
				outcome.add(finding)
			}
		})
		s.askAboutDesignReference(&outcome)
		outcome.foldIfAllFail(s, artifacts.Feature)
		return outcome
	})
}

// DesignComplete is DesignReferenced, and demands that the reference names every screen of the Feature's FRs.
func DesignComplete() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		outcome := s.each(artifacts.Feature, nil, s.checkDesignIsComplete)
		s.askAboutDesignReference(&outcome)
		return outcome
	})
}

func (s *Scope) checkDesignIsComplete(feature *artifacts.Item, outcome *Outcome) {
	fault, found := s.designReferenceFault(feature)
	finding := about(feature, "", "name every screen of its FRs")
	switch {
	case found && !fault.Manual:
		outcome.add(fault)
	case s.brokenFrom(feature, artifacts.Screen, &finding), s.omitsScreens(feature, &finding):
		outcome.add(finding)
	case found:
		outcome.add(fault)
	default:
		s.askAboutScreensInDoubt(feature, outcome)
	}
}

func (s *Scope) askAboutScreensInDoubt(feature *artifacts.Item, outcome *Outcome) {
	for screen := range s.Graph.Up(feature, artifacts.Screen) {
		if s.linkInDoubt(feature, screen) != nil {
			finding := about(feature, "its Design Reference names "+screen.Name(), "judge whether that screen is ready to build")
			finding.Other = screen.Name()
			outcome.add(s.unlessLinkInDoubt(finding, feature, screen))
		}
	}
}

// omitsScreens describes the screens of the Feature's FRs that its Design Reference does not name.
func (s *Scope) omitsScreens(feature *artifacts.Item, finding *Finding) bool {
	named := slices.Collect(s.Graph.Up(feature, artifacts.Screen))
	var omitted []string
	for fr := range s.surely(feature, artifacts.FR) {
		for screen := range s.surely(fr, artifacts.Screen) {
			if !s.Settings.UIStageOff && !slices.Contains(named, screen) {
				named, omitted = append(named, screen), append(omitted, screen.Name()+" (for "+fr.Name()+")")
				finding.Related = append(finding.Related, Related{screen.At, screen.Name()})
			}
		}
	}
	finding.Observed = "its Design Reference omits " + listed(omitted)
	return len(omitted) > 0
}
