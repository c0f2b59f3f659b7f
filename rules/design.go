package rules

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// ContentMaps demands a Content Map of every screen, and that what it cites is defined.
func ContentMaps() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		outcome := HasFields{Kind: artifacts.Screen, Wants: []Want{{artifacts.ContentMap, "Content Map", true}}, Fix: "add one that says what each element shows"}.Apply(s)
		if outcome.Skip == "" {
			outcome.Findings = append(outcome.Findings, s.undefinedAt(func(reference *artifacts.Reference) bool {
				return reference.InContentMap && (reference.Kind == artifacts.Entity || reference.Kind == artifacts.FR || reference.Kind == artifacts.BRU)
			}).Findings...)
		}
		return outcome
	})
}

// ScreenFiles demands that every screen has the path of a file that exists.
func ScreenFiles() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		outcome := s.each(artifacts.Screen, nil, func(screen *artifacts.Item, outcome *Outcome) {
			best := artifacts.Field{State: artifacts.Blank}
			for _, field := range screen.Fields {
				if field.Role == artifacts.ScreenFile && (best.State == artifacts.Blank || field.State == artifacts.Filled) {
					best = field
				}
			}
			switch best.State {
			case artifacts.Filled:
			case artifacts.Dangling:
				finding := about(screen, "there is no file "+quote(best.Value), "generate the screen, or correct the path and its letter case")
				finding.Related = []Related{{best.At, "the path"}}
				outcome.add(finding)
			case artifacts.Remote:
				outcome.add(toJudge(about(screen, "its screen is at the URL "+quote(best.Value), "check that it opens, or commit the generated file")))
			default:
				outcome.add(about(screen, "it has no Generated Screen path", "generate the screen and give its path"))
			}
		})
		outcome.askInstead(s.unreadField(artifacts.Screen, artifacts.ScreenFile), "no screen has a Generated Screen path", wordOfRole[artifacts.ScreenFile])
		outcome.foldIfAllFail(s, artifacts.Screen)
		return outcome
	})
}

// PIIClassified demands that Data Classification lists every entity that holds PII.
func PIIClassified() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		entities := s.items(artifacts.Entity)
		stated := slices.ContainsFunc(entities, func(entity *artifacts.Item) bool { return entity.Is(artifacts.HoldsPII | artifacts.NoPII) })
		if !stated && len(entities) > 0 && s.skip(artifacts.DataClassification) == "" {
			unstated := Finding{
				Item: "E", Kind: "E", At: s.sectionOf(artifacts.Entity), Manual: true,
				Observed: "no entity says whether it holds PII: " + names(entities), Fix: "judge whether Data Classification covers those that do",
			}
			places := s.unreadAnswers(artifacts.Entity, artifacts.HoldsPII, artifacts.NoPII)
			return Outcome{Examined: len(entities), Findings: []Finding{places.addTo(unstated, "pii")}}
		}
		return Marked{
			Kind: artifacts.Entity, Only: artifacts.HoldsPII, Trait: artifacts.Classified, Needs: artifacts.DataClassification,
			Observed: "it holds PII, and Data Classification gives it no class", Fix: "classify it in the SAD",
		}.Apply(s)
	})
}

// TriggersDecided demands an indexed ADR for every decision trigger, and that the index lists every ADR file.
func TriggersDecided() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		if skip := s.skip(artifacts.ADR); skip != "" {
			return Outcome{Skip: skip}
		}
		triggers := s.items(artifacts.Trigger)
		// An ADR that a trigger names and the index lacks is reported once, as that ADR.
		outcome := CoveredBy(artifacts.Trigger, artifacts.ADR).Fix("record the decision as an ADR, and name it beside the trigger").Apply(s)
		for n := range outcome.Findings {
			for _, trigger := range triggers[:min(len(triggers), 200)] {
				if trigger.At == outcome.Findings[n].At {
					s.brokenFrom(trigger, artifacts.ADR, &outcome.Findings[n])
				}
			}
		}
		indexed := s.decisionsIndexed()
		outcome.Examined, outcome.Findings = outcome.Examined+indexed.Examined, append(outcome.Findings, indexed.Findings...)
		// An index that was not read may hold the triggers too.
		isIndexUnread := slices.ContainsFunc(indexed.Findings, isAboutLabel)
		if len(triggers) == 0 && s.skip(artifacts.Trigger) == "" && !isIndexUnread {
			unlisted := Finding{
				Item: "decision triggers", Kind: "Trigger", At: s.sectionOf(artifacts.ADR), Manual: true,
				Observed: "the SAD lists none", Fix: "judge whether each significant decision has an ADR",
			}
			outcome.add(s.unreadTriggers().addTo(unlisted, s.Schema.Word(artifacts.Trigger)))
		}
		if outcome.Examined > 0 || len(outcome.Findings) > 0 {
			outcome.Skip = ""
		}
		return outcome
	})
}

// unreadTriggers returns the unknown lists that name only ADRs, or else the unknown labels of the ADR Index.
func (s *Scope) unreadTriggers() unreadPlaces {
	namesOnlyADRs := func(place *artifacts.Unread) bool { return listNaming(artifacts.ADR)(place) && len(place.Names) == 1 }
	places := s.unreadIn(s.Own, namesOnlyADRs)
	if len(places) > 0 {
		return places
	}
	return s.unreadIn(s.Own, func(place *artifacts.Unread) bool { return place.Of == artifacts.ADR })
}

func (s *Scope) decisionsIndexed() (outcome Outcome) {
	anyIndexed := false
	for _, adr := range s.items(artifacts.ADR) {
		outcome.Examined++
		anyIndexed = anyIndexed || adr.Is(artifacts.Indexed)
		if !adr.Is(artifacts.Indexed) && (adr.Document.IsADR || some(s.Graph.Up(adr, artifacts.Trigger))) {
			outcome.add(about(adr, "the ADR Index does not list it", "add it to the index in the SAD"))
		}
	}
	if !anyIndexed {
		outcome.askInstead(s.unreadIn(s.Own, naming(artifacts.ADR)), "no ADR is in an ADR Index", s.Schema.Word(artifacts.ADR))
	}
	return outcome
}
