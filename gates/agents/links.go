package agents

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/agents"
	"github.com/tas-audit/tas-audit/gates/agents/internal/wording"
	"github.com/tas-audit/tas-audit/rules"
)

func (s *system) resolved(noun string, linksOf func(*member) []link) rules.Outcome {
	var outcome rules.Outcome
	for _, m := range s.members {
		for _, l := range linksOf(m) {
			// A plugin's skills are installed outside the project.
			if l.to == nil && m.platform == claude && strings.Contains(l.Name, ":") {
				continue
			}
			outcome.Examined++
			switch {
			case l.to == nil:
				outcome.Findings = append(outcome.Findings, m.finding(l.Line, l.Name, "the "+noun+" "+l.Name+" is not defined here",
					"correct the name, or audit a folder that holds its definition too"))
			case m.platform == watsonx && l.to.Name != l.Name:
				outcome.Findings = append(outcome.Findings, m.finding(l.Line, l.Name, l.Name+" matches only the path of "+l.to.File,
					"use the name that the file declares"))
			}
		}
	}
	return outcome
}

func (s *system) filesExist() rules.Outcome {
	var outcome rules.Outcome
	for _, skill := range s.members {
		if outcome.Examined += len(skill.Pointers); len(skill.Dangling) > 0 {
			outcome.Findings = append(outcome.Findings, skill.findingAbout(skill.Dangling,
				"not found: "+strings.Join(names(skill.Dangling), ", "), "add the file, or correct its path"))
		}
	}
	return outcome
}

func unlisted(skill *member) []rules.Finding {
	if slices.ContainsFunc(skill.parents, func(parent *member) bool { return parent.Kind == agents.Agent }) {
		return nil
	}
	return []rules.Finding{skill.finding(skill.Field("name").Line, "", "no agent lists it", "add it to an agent's skills, or remove it")}
}

func (s *system) acyclic(cycles [][]*member, linksOf func(*member) []link, fix string) rules.Outcome {
	var outcome rules.Outcome
	for _, m := range s.members {
		outcome.Examined += len(targets(linksOf(m)))
	}
	for _, cycle := range cycles {
		var steps []rules.Related
		for n, m := range cycle {
			links, next := linksOf(m), cycle[(n+1)%len(cycle)]
			step := links[slices.IndexFunc(links, func(l link) bool { return l.to == next })]
			steps = append(steps, rules.Related{At: m.at(step.Line), Note: m.label() + " → " + next.label()})
		}
		route := strings.Join(append(mapped(cycle, (*member).label), cycle[0].label()), " → ")
		finding := cycle[0].finding(steps[0].At.Line, route, route, fix)
		finding.Related = steps[1:]
		// Only in watsonx is it known that the two cannot work together.
		finding.Manual = !slices.ContainsFunc(cycle, func(m *member) bool { return m.platform == watsonx })
		outcome.Findings = append(outcome.Findings, finding)
	}
	return outcome
}

func midBodyLoads(skill *member) (found []rules.Finding) {
	for _, load := range skill.loads {
		if load.unreached != "" {
			observed := "loading " + load.Name + " replaces this skill before " + wording.Quote(load.unreached)
			found = append(found, skill.finding(load.Line, load.Name, observed, "make the call the last step, or say to stop after it"))
		}
	}
	return found
}
