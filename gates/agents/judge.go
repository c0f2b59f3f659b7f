package agents

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/agents"
	"github.com/tas-audit/tas-audit/gates/agents/internal/wording"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
	"github.com/tas-audit/tas-audit/rules"
)

// leastLikeness is the share of words, in percent, from which two descriptions are shown to a person.
const leastLikeness = 50

// overlap is two siblings that a router may confuse.
type overlap struct {
	later, earlier *member
	likeness       int
	identical      bool
}

func (o overlap) sharedBy(parent *member) bool {
	return slices.Contains(o.later.parents, parent) && slices.Contains(o.earlier.parents, parent)
}

// siblings returns the groups that a router chooses within.
func (s *system) siblings() [][]*member {
	var groups [][]*member
	groupOf := map[string]int{}
	for _, m := range s.members {
		if m.platform == watsonx {
			groups = append(groups, targets(m.collaborators), targets(m.skills))
			continue
		}
		key := string(m.Kind) + " " + m.home()
		if _, known := groupOf[key]; !known {
			groupOf[key], groups = len(groups), append(groups, nil)
		}
		groups[groupOf[key]] = append(groups[groupOf[key]], m)
	}
	return groups
}

// findOverlaps pairs each sibling with the closest one before it only, so that n alike give n−1 pairs and not n².
func (s *system) findOverlaps() []overlap {
	var found []overlap
	seen := map[[2]int]bool{}
	for _, group := range s.siblings() {
		slices.SortFunc(group, func(a, b *member) int { return a.index - b.index })
		topics := mapped(group, func(m *member) []string { return wording.Topics(m.Description) })
		texts := mapped(group, func(m *member) string { return strings.Join(wording.Words(m.Description), " ") })
		for n, m := range group {
			closest := overlap{likeness: leastLikeness - 1}
			for i := 0; i < n && !closest.identical; i++ {
				if texts[n] != "" && texts[n] == texts[i] {
					closest = overlap{m, group[i], 100, true}
				} else if likeness := wording.Likeness(topics[n], topics[i]); likeness > closest.likeness {
					closest = overlap{m, group[i], likeness, false}
				}
			}
			if closest.earlier != nil && !seen[[2]int{m.index, closest.earlier.index}] {
				seen[[2]int{m.index, closest.earlier.index}] = true
				found = append(found, closest)
			}
		}
	}
	return found
}

func (s *system) distinctDescriptions() rules.Outcome {
	compared := map[*member]bool{}
	for _, group := range s.siblings() {
		for n := 0; len(group) > 1 && n < len(group); n++ {
			compared[group[n]] = true
		}
	}
	outcome := rules.Outcome{Examined: len(compared)}
	shown := slices.DeleteFunc(slices.Clone(s.overlaps), func(o overlap) bool { return s.brief && !o.identical })
	if hidden := len(s.overlaps) - len(shown); hidden > 0 {
		outcome.Note = "--verbose lists " + phrase.Count(hidden, "similar pair")
	}
	for _, o := range shown {
		observed := fmt.Sprintf("%d%% of words shared with %s: %s and %s",
			o.likeness, o.earlier.label(), wording.Quote(o.later.Description), wording.Quote(o.earlier.Description))
		if o.identical {
			observed = "the same description as " + o.earlier.label() + ": " + wording.Quote(o.later.Description)
		}
		finding := o.later.finding(o.later.Field("description").Line, o.earlier.File, observed,
			"if one request could go to either, merge them or say what each does not cover")
		finding.Related = []rules.Related{{At: o.earlier.at(o.earlier.Field("description").Line), Note: o.earlier.label()}}
		outcome.Findings = append(outcome.Findings, finding)
	}
	return outcome
}

func (s *system) prompted() []*member {
	return s.where(func(m *member) bool { return len(m.sentences) > 0 })
}

func hiddenState(m *member) []rules.Finding {
	sentences := wording.HiddenState(m.sentences)
	// A supervisor is there to put its collaborators in order.
	if len(m.collaborators) == 0 && (m.Kind == agents.Skill || len(m.parents) > 0) {
		sentences = append(sentences, wording.EarlierRuns(m.sentences)...)
	}
	if m.platform == watsonx && len(m.parents) > 0 {
		sentences = append(sentences, wording.AssumedSignIns(m.sentences)...)
	}
	slices.SortStableFunc(sentences, func(a, b wording.Sentence) int { return a.Line - b.Line })
	sentences = slices.Compact(sentences)
	if len(sentences) == 0 {
		return nil
	}
	quotes := mapped(sentences, func(s wording.Sentence) agents.Reference {
		return agents.Reference{Name: wording.Quote(s.Text), Line: s.Line}
	})
	observed := quotes[0].Name
	if len(quotes) > 1 {
		observed += fmt.Sprintf(" and %d more", len(quotes)-1)
	}
	return []rules.Finding{m.findingAbout(quotes, observed, "if the model must remember or rely on this, keep it in a variable, a tool or a flow")}
}

// budgeted is false for Claude Code and the Agent Skills standard, whose own advice allows far longer texts.
func (m *member) budgeted() bool { return m.platform == watsonx || m.Kind == agents.Prompt }

func overBudget(m *member) []rules.Finding {
	var over []string
	note := func(value int, noun, rule string, thresholds ...int) {
		if n := exceeded(value, thresholds...); n > 0 {
			over = append(over, fmt.Sprintf("%d %s, over the %d of Rule %s", value, noun, thresholds[n-1], rule))
		}
	}
	note(m.signals.Lines, "lines", "E", 100, 150, 200)
	note(m.signals.Branches, "branches", "C", 10, 20, 30, 40)
	note(m.signals.ExactPhrases, "exact phrases", "B", 5, 10)
	if over == nil {
		return nil
	}
	return []rules.Finding{m.finding(m.Field("instructions").Line, "", strings.Join(over, "; "),
		"decide what can move out of the prompt: detail to a reference file, branching and fixed replies to a tool or flow")}
}

func (s *system) singleResponsibility() rules.Outcome {
	delegates := s.where(func(m *member) bool { return m.Kind != agents.Agent && m.Kind != agents.Prompt || len(m.parents) > 0 })
	return rules.Outcome{Examined: len(delegates), Findings: together(delegates,
		"code cannot tell one job from two", "read each, and split any that serves unrelated requests")}
}

func (s *system) scores() rules.Outcome {
	return rules.Outcome{Examined: len(s.members), Findings: together(s.members,
		"no score is given, only caps", "score D1 to D5 from 0 to 5 within any caps, judging Rules D, F and H too")}
}

// together puts one question about many members as one finding, with each one's description.
func together(members []*member, observed, fix string) []rules.Finding {
	if len(members) == 0 {
		return nil
	}
	first := members[0]
	if len(members) == 1 {
		return []rules.Finding{first.finding(first.Field("description").Line, "", observed, fix)}
	}
	related := mapped(members, func(m *member) rules.Related {
		return rules.Related{At: m.at(m.Field("description").Line), Note: m.label() + ": " + wording.Quote(m.Description)}
	})
	return []rules.Finding{{Item: phrase.Count(len(members), "definition"), Kind: "definitions", Observed: observed, Fix: fix, Related: related}}
}
