package rules

import "github.com/tas-audit/tas-audit/artifacts"

// Measurable demands a quantity or a named standard wherever an item uses a vague word. For an AC, Given/When/Then is
// enough. An item with none of these is for a person to judge.
func Measurable(kind artifacts.Kind) Rule {
	return ruleFunc(func(s *Scope) Outcome {
		name := s.Schema.Name(kind)
		unnumbered := &Finding{Item: name + " IDs", Kind: name, At: s.sectionOf(kind), Observed: "they have no " + name + " ID", Fix: "give each one an ID such as " + name + "-001"}
		remedy := "state a quantity or name a standard"
		if kind == artifacts.AC {
			remedy = "write it as Given/When/Then, or state a quantity"
		}
		const verifiable = artifacts.Quantified | artifacts.HasCriterion
		return s.each(kind, nil, func(item *artifacts.Item, outcome *Outcome) {
			switch vague, fact := item.Field(artifacts.VagueWord), item.Fact(verifiable); {
			case item.ID == "" && !s.Schema.IsFreeForm():
				finding := about(item, "it has no "+name+" ID", "give it an ID such as "+name+"-001")
				finding.Cause = unnumbered
				outcome.add(finding)
			case item.Field(artifacts.Prompt) != nil:
				outcome.add(s.unfilled(item))
			case item.Is(verifiable):
			case fact != nil && fact.Basis.Doubt() != "":
				outcome.add(doubted(item, fact.At, "it says", fact.Quote, fact.Basis, remedy))
			case vague != nil:
				outcome.add(about(item, "it says "+quote(vague.Value)+" and gives no quantity", remedy))
			default:
				outcome.add(toJudge(about(item, "no quantity: "+quote(item.Title), "judge whether it can be verified as written; if not, "+remedy)))
			}
		})
	})
}

// unfilled is the finding for a template's prompt that is left in an item. It takes that off chain.readable.
func (s *Scope) unfilled(item *artifacts.Item) Finding {
	if s.promptReported == nil {
		s.promptReported = map[*artifacts.Item]bool{}
	}
	s.promptReported[item] = true
	prompt := item.Field(artifacts.Prompt)
	finding := about(item, "it is not filled in: "+quote(prompt.Value), "write what belongs there")
	if prompt.At != item.At {
		finding.Observed += " @ " + prompt.At.String()
		finding.Related = []Related{{prompt.At, "the text to fill in"}}
	}
	return finding
}

// reportPrompts is for the items of the gate's own artifact that no earlier check has reported as unfilled.
func (s *Scope) reportPrompts(outcome *Outcome) {
	for _, kind := range s.Schema.Kinds() {
		if s.Schema.Home(kind) != s.Own {
			continue
		}
		for _, item := range s.items(kind) {
			if item.Field(artifacts.Prompt) != nil && !s.promptReported[item] && item.Document.Artifact == s.Own {
				outcome.add(s.unfilled(item))
			}
		}
	}
}
