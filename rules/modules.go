package rules

import (
	"cmp"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

func plannedModules(module *artifacts.Item) (planned []string) {
	for _, field := range module.Fields {
		known := slices.ContainsFunc(planned, func(name string) bool { return fold(name) == fold(field.Value) })
		if field.Role == artifacts.PlannedModule && field.State == artifacts.Filled && !known {
			planned = append(planned, field.Value)
		}
	}
	return planned
}

// ModulesPlannedOneToOne demands that each Module is planned onto one SAD Module of its own. It asks the SAD only
// when the PRD has no such field, since the SAD comes later.
func ModulesPlannedOneToOne() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		taken := map[string]*artifacts.Item{}
		unstated := &Finding{
			Item: "every Module", Kind: "Module", At: s.sectionOf(artifacts.Module), Manual: true,
			Observed: "no SAD Module field says where they are planned", Fix: "judge whether each will be one SAD Module, or add the field",
		}
		outcome := s.each(artifacts.Module, nil, func(module *artifacts.Item, outcome *Outcome) {
			switch planned := plannedModules(module); {
			case module.Field(artifacts.PlannedModule) == nil && some(s.Graph.Down(module, artifacts.SADModule)):
			case module.Field(artifacts.PlannedModule) == nil:
				finding := toJudge(about(module, "it has no SAD Module field, and the SAD has no Module of that name", "judge whether it will be one SAD Module, or add the field"))
				finding.Cause = unstated
				outcome.add(finding)
			case len(planned) == 0:
				outcome.add(about(module, "its SAD Module is blank", "name the SAD Module that it is planned onto"))
			case len(planned) > 1:
				outcome.add(about(module, "it is planned onto several SAD Modules: "+listed(planned), "choose one, or split the Module"))
			case taken[fold(planned[0])] != nil:
				first := taken[fold(planned[0])]
				finding := about(module, "it is planned onto "+planned[0]+", as "+first.Name()+" is", "give it a SAD Module of its own, or merge the two")
				finding.Related = []Related{{first.At, first.Name()}}
				outcome.add(finding)
			default:
				taken[fold(planned[0])] = module
			}
		})
		places, word := s.unreadModulePlan()
		if len(places) > 0 && len(outcome.Findings) > 0 {
			outcome.Findings = []Finding{places.question(unstated.Observed, word, unstated.Fix)}
		}
		return outcome
	})
}

// unreadModulePlan returns where either document may pair the Modules, when no Module has a SAD Module field.
func (s *Scope) unreadModulePlan() (places unreadPlaces, word string) {
	hasField := func(module *artifacts.Item) bool { return module.Field(artifacts.PlannedModule) != nil }
	if slices.ContainsFunc(s.Graph.Live(artifacts.Module), hasField) {
		return nil, ""
	}
	places = s.unreadIn(artifacts.PRD, listing(artifacts.Module, artifacts.SADModule))
	if len(places) > 0 {
		return places, "sad-module"
	}
	return s.unreadIn(artifacts.SAD, listing(artifacts.SADModule, artifacts.Module)), "prd-module"
}

// linkToSAD lets the PRD's own SAD Module field decide, where it has one, whatever the SAD says of itself.
// It returns the surest such link, or nil.
func (s *Scope) linkToSAD(module *artifacts.Item) (surest *artifacts.Link) {
	for link := range s.Graph.LinksWith(module, artifacts.SADModule) {
		counts := link.At.File == module.At.File || len(plannedModules(module)) == 0
		if counts && (surest == nil || link.Basis.SurerThan(surest.Basis)) {
			surest = link
		}
	}
	return surest
}

// ModulesMatch demands that the SAD has each Module of the PRD. One that only the SAD has is for a person to judge.
func ModulesMatch() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		if skip := s.skip(artifacts.SADModule); skip != "" {
			return Outcome{Skip: skip}
		}
		const fix = "add it to the SAD, or correct the PRD's SAD Module field"
		var f footing
		outcome := s.each(artifacts.Module, nil, func(module *artifacts.Item, outcome *Outcome) {
			if link := s.linkToSAD(module); link == nil {
				outcome.add(about(module, "the SAD has no Module "+quote(cmp.Or(listed(plannedModules(module)), module.Title)), fix))
			} else if link.Basis.Doubt() != "" {
				f.askAbout(link, module, fix, outcome)
			}
		})
		f.finish(&outcome)
		if outcome.Skip != "" {
			return outcome
		}
		places, word := s.unreadModulePlan()
		if outcome.askInstead(places, "no field pairs the Modules of the PRD and the SAD", word) {
			return outcome
		}
		if len(s.items(artifacts.SADModule)) == 0 {
			outcome.blame(Finding{Item: "SAD Module", Kind: "SAD Module", At: s.sectionOf(artifacts.SADModule), Observed: "the SAD defines no Module at all", Fix: "list them in the SAD"})
			places := append(s.unreadSectionOf(artifacts.SADModule), s.unreadIn(artifacts.SAD, naming(artifacts.Module))...)
			outcome.askInstead(places, "the SAD defines no Module at all", s.Schema.Word(artifacts.SADModule))
		}
		for _, module := range s.items(artifacts.SADModule) {
			if !some(s.Graph.Up(module, artifacts.Module)) {
				outcome.add(toJudge(about(module, "no Module of the PRD is planned onto it", "judge whether it is infrastructure or unplanned scope")))
			}
		}
		s.askAboutUnknownModules(&outcome)
		return outcome
	})
}

// askAboutUnknownModules is for a Component whose Module field names none of the SAD's Modules.
func (s *Scope) askAboutUnknownModules(outcome *Outcome) {
	if len(s.items(artifacts.SADModule)) == 0 {
		return
	}
	for _, component := range s.items(artifacts.Component) {
		if component.Is(artifacts.Infrastructure) || some(s.Graph.Up(component, artifacts.SADModule)) {
			continue
		}
		for _, reference := range s.looseEnds().from[component] {
			if reference.Kind == artifacts.SADModule && reference.Why == artifacts.UnknownName {
				outcome.add(toJudge(about(component, "its Module is "+quote(reference.ID)+", which the SAD does not define", "judge whether it needs a Module; if so, correct the name, or define it")))
				break
			}
		}
	}
}
