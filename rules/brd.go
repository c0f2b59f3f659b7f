package rules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tas-audit/tas-audit/artifacts"
)

// undefinedAt reports each ID among the chosen references once, at the first place where it is undefined.
func (s *Scope) undefinedAt(chosen func(*artifacts.Reference) bool) (outcome Outcome) {
	first := map[string]int{}
	for n := range s.References {
		reference := &s.References[n]
		if !s.answersFor(reference) || !chosen(reference) {
			continue
		}
		if outcome.Examined++; reference.Target != nil && reference.Target.Document.Artifact <= s.Own || reference.Why == artifacts.StruckOut || reference.Why == artifacts.UnknownName {
			continue
		}
		s.markReported(reference)
		if earlier, seen := first[reference.ID]; seen {
			outcome.Findings[earlier].Related = append(outcome.Findings[earlier].Related, Related{reference.At(), "cited here too"})
			outcome.Findings[earlier].Manual = outcome.Findings[earlier].Manual && reference.Why == artifacts.InProse
			continue
		}
		first[reference.ID] = len(outcome.Findings)
		finding := Finding{Item: reference.ID, Kind: s.Schema.Name(reference.Kind), At: reference.At(), Observed: "it is cited, and is not defined", Fix: s.correction(reference)}
		if mayBeNoID(reference) {
			finding.Manual, finding.Observed, finding.Fix = true, "it is not defined, and "+reference.Basis.Doubt(), "judge whether it is an ID; if so, "+finding.Fix
		}
		outcome.add(finding)
	}
	return outcome
}

func mayBeNoID(reference *artifacts.Reference) bool {
	return reference.Why == artifacts.InProse && reference.Target == nil && reference.Basis.Doubt() != ""
}

// EntitiesDefined demands that every entity that the BRD cites is defined in it.
func EntitiesDefined() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		if skip := s.skip(artifacts.Entity); skip != "" {
			return Outcome{Skip: skip}
		}
		outcome := s.undefinedAt(func(reference *artifacts.Reference) bool { return reference.Kind == artifacts.Entity })
		if outcome.Examined == 0 {
			outcome.Skip = "no entity is cited"
		} else if len(s.items(artifacts.Entity)) == 0 {
			outcome.blame(Finding{Item: "E", Kind: "E", At: s.sectionOf(artifacts.Entity), Observed: "no entity is defined at all, and some are cited", Fix: "define them in the BRD"})
		}
		return outcome
	})
}

// ObjectivesFreeOfBRs forbids a BO to cite a BR. One that repeats a figure of one of its BRs is for a person to judge.
func ObjectivesFreeOfBRs() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		cited, nearby := s.citedByObjectives()
		return s.each(artifacts.BO, nil, func(bo *artifacts.Item, outcome *Outcome) {
			if len(cited[bo]) > 0 {
				outcome.add(about(bo, "it cites "+listed(slices.Compact(cited[bo])), "take the BR out of the objective; each BR names its BO"))
				return
			}
			if reference := nearby[bo]; reference != nil {
				finding := toJudge(about(bo, "a further record of it cites "+reference.ID+" @ "+reference.At().String(), "judge whether that is part of the objective; if so, take the BR out"))
				finding.Related = []Related{{reference.At(), reference.ID}}
				outcome.add(finding)
				return
			}
			own := figuresIn(statementOf(bo))
			for br := range s.Graph.Down(bo, artifacts.BR) {
				if len(own) == 0 {
					return
				}
				theirs := figuresIn(br.Text)
				if n := slices.IndexFunc(own, func(figure string) bool { return slices.Contains(theirs, figure) }); n >= 0 {
					finding := toJudge(about(bo, "it repeats the figure "+quote(own[n])+" of "+br.Name(), "judge whether the figure belongs to the requirement alone"))
					finding.Related = []Related{{br.At, br.Name()}}
					outcome.add(finding)
					return
				}
			}
		})
	})
}

// citedByObjectives returns the BRs that each BO's definition cites, and one that a sentence of its summary or detail does.
func (s *Scope) citedByObjectives() (cited map[*artifacts.Item][]string, nearby map[*artifacts.Item]*artifacts.Reference) {
	cited, nearby = map[*artifacts.Item][]string{}, map[*artifacts.Item]*artifacts.Reference{}
	for n := range s.References {
		reference := &s.References[n]
		bo := reference.Subject
		switch {
		case bo == nil || bo.Kind != artifacts.BO || reference.Kind != artifacts.BR:
		case (reference.Why.Links() || reference.Why.Mentions()) && holdsPosition(bo, reference.At()):
			s.markReported(reference)
			cited[bo] = append(cited[bo], reference.ID)
		case reference.Why == artifacts.InProse && reference.Document == bo.Document:
			nearby[bo] = reference
		}
	}
	return cited, nearby
}

func holdsPosition(item *artifacts.Item, at artifacts.Position) bool {
	return at.File == item.At.File && at.Line >= item.At.Line && at.Line <= item.At.Line+strings.Count(item.Text, "\n")
}

func statementOf(item *artifacts.Item) string {
	if field := item.Field(artifacts.Statement); field != nil {
		return field.Value
	}
	return item.Title
}

// figuresIn returns each number with its unit: "95%", "48 hours".
func figuresIn(text string) (figures []string) {
	fields := strings.Fields(strings.ToLower(text))
	for n, field := range fields {
		if field = strings.Trim(field, "*`().,;:|<>≤≥~"); field == "" || !unicode.IsDigit(rune(field[0])) {
			continue
		}
		if last := rune(field[len(field)-1]); unicode.IsDigit(last) && n+1 < len(fields) {
			field += " " + strings.Trim(fields[n+1], "*`().,;:|")
		}
		figures = append(figures, strings.TrimSpace(field))
	}
	return figures
}

// fold makes names equal that differ only in case, spacing and punctuation.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// bareName is a title without its article, and without what follows it in brackets or after a dash or colon.
func bareName(item *artifacts.Item) string {
	name := item.Title
	for _, separator := range [...]string{" (", " — ", " – ", " - ", ": "} {
		name, _, _ = strings.Cut(name, separator)
	}
	name = strings.TrimPrefix(strings.ToLower(name), "the ")
	return strings.TrimSuffix(fold(name), "s")
}

// withoutStakeholders skips the check, unless they may be listed under a heading that is not known.
func (s *Scope) withoutStakeholders() Outcome {
	const missing = "no Stakeholder is listed"
	places := s.unreadIn(s.Own, isRoster)
	if len(places) == 0 || len(s.items(artifacts.Actor)) == 0 {
		return Outcome{Skip: missing}
	}
	return Outcome{Findings: []Finding{places.question(missing, s.Schema.Word(artifacts.Stakeholder), "list them, or write N/A under Stakeholders")}}
}

// ActorsApartFromStakeholders forbids one name to be listed as both.
func ActorsApartFromStakeholders() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		stakeholders := map[string]*artifacts.Item{}
		for _, stakeholder := range s.items(artifacts.Stakeholder) {
			stakeholders[bareName(stakeholder)] = stakeholder
		}
		if skip := s.skip(artifacts.Stakeholder); skip != "" {
			return Outcome{Skip: skip}
		} else if len(stakeholders) == 0 {
			return s.withoutStakeholders()
		}
		return s.each(artifacts.Actor, nil, func(actor *artifacts.Item, outcome *Outcome) {
			if same := stakeholders[bareName(actor)]; same != nil {
				finding := about(actor, quote(same.Title)+" is also listed as a stakeholder @ "+same.At.String(), "list it once: an actor uses the system, a stakeholder has an interest in it")
				finding.Related = []Related{{same.At, "the stakeholder"}}
				outcome.add(finding)
			}
		})
	})
}
