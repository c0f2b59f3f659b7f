package rules

import (
	"slices"
	"strings"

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

// DependenciesDone demands that every Feature that it depends on is defined and Done.
func DependenciesDone() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		return s.each(artifacts.Feature, nil, func(feature *artifacts.Item, outcome *Outcome) {
			if finding := about(feature, "", ""); s.brokenFrom(feature, artifacts.Feature, &finding) {
				outcome.add(finding)
			}
			for _, link := range s.Graph.LinksFrom(feature) {
				if link.To.Kind == artifacts.Feature && !link.To.Is(artifacts.Done) {
					outcome.add(s.unlessLinkInDoubt(s.unfinished(feature, link.To), feature, link.To))
				}
			}
			s.askAboutDependencies(feature, outcome)
		})
	})
}

func (s *Scope) unfinished(feature, dependency *artifacts.Item) Finding {
	fix := "finish " + dependency.Name() + " first, or drop the dependency"
	finding := about(feature, "it depends on "+dependency.Name()+", which has no status", fix)
	if field := dependency.Field(artifacts.WorkStatus); field != nil && field.Value != "" {
		finding.Observed = "it depends on " + dependency.Name() + ", which is " + quote(field.Value)
	}
	if fact := dependency.Fact(artifacts.Done); fact != nil {
		finding = doubted(feature, fact.At, "it depends on "+dependency.Name()+", whose status is", fact.Quote, fact.Basis, fix)
	}
	if places := s.unreadField(artifacts.Feature, artifacts.WorkStatus); len(places) > 0 {
		finding = places.question(finding.Observed, "status", fix)
		finding.Feature = feature
	}
	finding.Other, finding.Related = dependency.Name(), append(finding.Related, Related{dependency.At, dependency.Name()})
	return finding
}

// askAboutDependencies is for a spec that names Features under an unknown label, where no spec states a dependency.
func (s *Scope) askAboutDependencies(feature *artifacts.Item, outcome *Outcome) {
	var places unreadPlaces
	for n := range feature.Document.Unread {
		place := &feature.Document.Unread[n]
		if slices.Contains(place.Names, artifacts.Feature) && !strings.Contains(place.Value, feature.ID) {
			places = append(places, place)
		}
	}
	dependsOnOne := func(other *artifacts.Item) bool { return some(s.Graph.Up(other, artifacts.Feature)) }
	if len(places) > 0 && !slices.ContainsFunc(s.Graph.Live(artifacts.Feature), dependsOnOne) {
		finding := places.question("no Feature states a dependency", "dependencies", "nothing is to be done")
		finding.Feature = feature
		outcome.add(finding)
	}
}

// ContextRefs demands that a Feature points at real sections of the SAD, and at those that define what it claims.
func ContextRefs() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		outcome := s.each(artifacts.Feature, nil, func(feature *artifacts.Item, outcome *Outcome) {
			refs, before := feature.Document.ContextRefs, len(outcome.Findings)
			for _, ref := range refs {
				if ref.Missing {
					finding := about(feature, "its Context Ref "+quote(ref.Text)+" names a file or a SAD section that does not exist", "correct it")
					finding.At, finding.Other = ref.At, ref.Text
					if ref.After != "" {
						finding.Manual, finding.Observed = true, "its Context Ref "+quote(ref.Text)+" is no section of the SAD, and may be one of "+quote(ref.After)
						finding.Fix = "judge whether it is; a link to that document lets code decide"
					}
					outcome.add(finding)
				}
			}
			if slices.ContainsFunc(outcome.Findings[before:], isViolation) {
				return
			}
			if !slices.ContainsFunc(refs, func(ref artifacts.ContextRef) bool { return ref.LastLine > 0 }) {
				finding := about(feature, "its Context Refs name no section of the SAD", "name the sections that it needs, by anchor, § number or title")
				outcome.add(unlessUnread(finding, feature))
				return
			}
			s.checkNeededSections(feature, outcome)
		})
		hasRefs := func(feature *artifacts.Item) bool { return len(feature.Document.ContextRefs) > 0 }
		if !slices.ContainsFunc(s.Graph.Live(artifacts.Feature), hasRefs) {
			outcome.askInstead(s.unreadIn(artifacts.FeatureSpec, pointsAtSAD), "no Feature has Context Refs", "context-refs")
		}
		return outcome
	})
}

func pointsAtSAD(place *artifacts.Unread) bool {
	value := strings.ToLower(place.Value)
	return slices.ContainsFunc([]string{"§", ".md", "sad", "section", "architecture", "mục"}, func(sign string) bool { return strings.Contains(value, sign) })
}

// unlessUnread makes a question of a finding when some of the Feature's Context Refs were not understood.
func unlessUnread(finding Finding, feature *artifacts.Item) Finding {
	for _, ref := range feature.Document.ContextRefs {
		if ref.Unread {
			finding.Observed += ", unless " + quote(ref.Text) + " means a section of the SAD"
			finding.Fix = "judge whether it does; § before each number lets code decide"
			return toJudge(finding)
		}
	}
	return finding
}

func (s *Scope) checkNeededSections(feature *artifacts.Item, outcome *Outcome) {
	covered := func(at artifacts.Position) bool {
		return slices.ContainsFunc(feature.Document.ContextRefs, func(ref artifacts.ContextRef) bool {
			return ref.Section.File == at.File && ref.Section.Line <= at.Line && at.Line <= ref.LastLine
		})
	}
	var needed, useful []Related
	classification, classified := s.Sections[artifacts.DataClassification]
	for link := range s.Graph.LinksUp(feature) {
		item := link.To
		switch strategy := item.Field(artifacts.Strategy); {
		case link.Basis.Doubt() != "":
		case s.Schema.Home(item.Kind) == artifacts.SAD && item.Document.Artifact == artifacts.SAD && !covered(item.At):
			// An item may have a summary row and a section of detail. Either will do.
			if !slices.ContainsFunc(s.looseEnds().restatements[item], covered) {
				needed = append(needed, Related{item.At, item.Name()})
			}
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
		outcome.add(unlessUnread(finding, feature))
	} else if len(useful) > 0 {
		finding := toJudge(about(feature, "its Context Refs leave out "+describe(useful), "judge whether the work needs that section"))
		finding.Related, finding.Other = useful, "useful"
		outcome.add(finding)
	}
}
