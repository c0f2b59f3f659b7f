package rules

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// SpecApproved demands that the Feature's own file says that it is approved.
func SpecApproved() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		return s.each(artifacts.Feature, nil, func(feature *artifacts.Item, outcome *Outcome) {
			switch feature.Document.Status {
			case artifacts.Draft:
				outcome.add(about(feature, "its spec is a draft", "have it approved at the Feature Planning gate"))
			case artifacts.Unstated:
				outcome.add(about(feature, "its spec has no artifact-status", "have it approved at the Feature Planning gate"))
			}
		})
	})
}

// DesignComplete is DesignReferenced, and demands that the reference names every screen of the Feature's FRs.
func DesignComplete() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		return s.each(artifacts.Feature, nil, func(feature *artifacts.Item, outcome *Outcome) {
			finding := about(feature, s.designReferenceFault(feature), fillDesignReference)
			if finding.Observed != "" || s.brokenFrom(feature, artifacts.Screen, &finding) {
				outcome.add(finding)
				return
			}
			named := slices.Collect(s.Graph.Up(feature, artifacts.Screen))
			var omitted []string
			for fr := range s.Graph.Up(feature, artifacts.FR) {
				for screen := range s.Graph.Down(fr, artifacts.Screen) {
					if !s.Settings.UIStageOff && !slices.Contains(named, screen) {
						named, omitted = append(named, screen), append(omitted, screen.Name()+" (for "+fr.Name()+")")
						finding.Related = append(finding.Related, Related{screen.At, screen.Name()})
					}
				}
			}
			if len(omitted) > 0 {
				finding.Observed, finding.Fix = "its Design Reference omits "+listed(omitted), "name every screen of its FRs"
				outcome.add(finding)
			}
		})
	})
}

// DependenciesDone demands that every Feature that it depends on is defined and Done.
func DependenciesDone() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		return s.each(artifacts.Feature, nil, func(feature *artifacts.Item, outcome *Outcome) {
			if finding := about(feature, "", ""); s.brokenFrom(feature, artifacts.Feature, &finding) {
				outcome.add(finding)
			}
			for _, link := range s.Graph.LinksFrom(feature) {
				if dependency := link.To; dependency.Kind == artifacts.Feature && !dependency.Is(artifacts.Done) {
					state := "has no status"
					if field := dependency.Field(artifacts.WorkStatus); field != nil && field.Value != "" {
						state = "is " + quote(field.Value)
					}
					finding := about(feature, "it depends on "+dependency.Name()+", which "+state, "finish "+dependency.Name()+" first, or drop the dependency")
					finding.Other, finding.Related = dependency.Name(), []Related{{dependency.At, dependency.Name()}}
					outcome.add(finding)
				}
			}
		})
	})
}

// ContextRefs demands that a Feature points at real sections of the SAD, and at those that define what it claims.
func ContextRefs() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		return s.each(artifacts.Feature, nil, func(feature *artifacts.Item, outcome *Outcome) {
			refs, before := feature.Document.ContextRefs, len(outcome.Findings)
			for _, ref := range refs {
				if ref.Missing {
					finding := about(feature, "its Context Ref "+quote(ref.Text)+" names a file or a SAD section that does not exist", "correct it")
					finding.At, finding.Other = ref.At, ref.Text
					outcome.add(finding)
				}
			}
			if len(outcome.Findings) > before {
				return
			}
			if !slices.ContainsFunc(refs, func(ref artifacts.ContextRef) bool { return ref.LastLine > 0 }) {
				outcome.add(about(feature, "its Context Refs name no section of the SAD", "name the sections that it needs, by anchor, § number or title"))
				return
			}
			s.checkNeededSections(feature, outcome)
		})
	})
}

func (s *Scope) checkNeededSections(feature *artifacts.Item, outcome *Outcome) {
	covered := func(at artifacts.Position) bool {
		return slices.ContainsFunc(feature.Document.ContextRefs, func(ref artifacts.ContextRef) bool {
			return ref.Section.File == at.File && ref.Section.Line <= at.Line && at.Line <= ref.LastLine
		})
	}
	var needed, useful []Related
	classification, classified := s.Sections[artifacts.DataClassification]
	for item := range s.Graph.Up(feature, artifacts.NoKind) {
		switch strategy := item.Field(artifacts.Strategy); {
		case s.Schema.Home(item.Kind) == artifacts.SAD && item.Document.Artifact == artifacts.SAD && !covered(item.At):
			needed = append(needed, Related{item.At, item.Name()})
		case strategy != nil && !slices.ContainsFunc(item.Fields, func(field artifacts.Field) bool { return field.Role == artifacts.Strategy && covered(field.At) }):
			useful = append(useful, Related{strategy.At, "the strategy of " + item.Name()})
		case item.Kind == artifacts.Entity && classified && !covered(classification):
			useful, classified = append(useful, Related{classification, "Data Classification"}), false
		}
	}
	describe := func(places []Related) string {
		texts := make([]string, len(places))
		for n, place := range places {
			texts[n] = place.Note + " @ " + place.At.String()
		}
		return listed(texts)
	}
	if len(needed) > 0 {
		finding := about(feature, "its Context Refs miss what it claims: "+describe(needed), "add the sections that define them")
		finding.Related = needed
		outcome.add(finding)
	} else if len(useful) > 0 {
		finding := toJudge(about(feature, "its Context Refs leave out "+describe(useful), "judge whether the work needs that section"))
		finding.Related, finding.Other = useful, "useful"
		outcome.add(finding)
	}
}
