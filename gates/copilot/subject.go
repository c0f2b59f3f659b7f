package copilot

import (
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	mcs "github.com/tas-audit/tas-audit/artifacts/copilot"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
	"github.com/tas-audit/tas-audit/rules"
)

const leastPhrases = 5

// subject is an agent with what is derived from it once, so that checks, metrics and gaps cannot disagree.
type subject struct {
	*mcs.Agent
	// intentful is the maker's own topics, then the stock ones.
	intentful, own, stock             []mcs.Topic
	untested, fewPhrases, undescribed []mcs.Topic
	describable                       []mcs.Topic
	unreadableTopics                  int
	// tests leaves out the malformed ones. testsOf gives the files that match each topic's path.
	tests   []mcs.Test
	testsOf map[string][]string
	// locatable sources are of a type that says where it searches, or are unreadable.
	locatable, unlocated []mcs.Source
	invalid              []*mcs.File
	// malformedTests are those not already among the invalid files.
	malformedTests []*mcs.File
	undecided      []mcs.Field
}

func study(agent *mcs.Agent) *subject {
	s := &subject{Agent: agent}
	s.tests = where(agent.Tests, func(test mcs.Test) bool { return len(test.Faults) == 0 })
	s.testsOf = matchTests(agent.Topics, s.tests)
	intentful := where(agent.Topics, isIntentful)
	s.own, s.stock = where(intentful, isOwn), where(intentful, hasStockName)
	s.intentful = slices.Concat(s.own, s.stock)
	s.untested = where(s.intentful, func(topic mcs.Topic) bool { return len(s.testsOf[topic.Path]) == 0 })
	s.fewPhrases = where(s.intentful, func(topic mcs.Topic) bool { return len(topic.Phrases) < leastPhrases })
	// Stock topics come without a description, so alone they give no score.
	if len(s.own) > 0 {
		s.describable = s.intentful
	}
	s.undescribed = where(s.describable, func(topic mcs.Topic) bool { return topic.Description.Value == "" })
	s.unreadableTopics = len(where(agent.Topics, func(topic mcs.Topic) bool { return !topic.Parsed }))
	s.locatable = where(agent.Knowledge, func(source mcs.Source) bool { return source.LocatorKey != "" || len(source.Faults) > 0 })
	s.unlocated = where(s.locatable, func(source mcs.Source) bool { return source.Locator.Value == "" })
	s.invalid = where(agent.Files, func(file *mcs.File) bool { return len(file.Faults) > 0 })
	for _, test := range agent.Tests {
		if len(test.Faults) > 0 && !slices.ContainsFunc(s.invalid, func(file *mcs.File) bool { return file.Path == test.Path }) {
			s.malformedTests = append(s.malformedTests, test.File)
		}
	}
	if agent.Memory != nil {
		s.undecided = undecided(agent.Memory)
	}
	return s
}

func where[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !keep(one) })
}

func isIntentful(topic mcs.Topic) bool { return topic.Trigger.Value == "OnRecognizedIntent" }

func isOwn(topic mcs.Topic) bool { return !hasStockName(topic) }

func hasStockName(topic mcs.Topic) bool {
	switch squash(topic.Name) {
	case "fallback", "escalate", "onerror", "conversationstart", "endofconversation", "greeting", "goodbye", "thankyou",
		"startover", "resetconversation", "multipletopicsmatched", "signin", "search":
		return true
	}
	return false
}

func isSystem(topic mcs.Topic) bool {
	return hasStockName(topic) || slices.Contains([]string{"OnConversationStart", "OnError", "OnUnknownIntent"}, topic.Trigger.Value)
}

func matchTests(topics []mcs.Topic, tests []mcs.Test) map[string][]string {
	names, byName, byPhrase := make([]string, len(topics)), map[string][]int{}, map[string][]int{}
	for n, topic := range topics {
		names[n] = squash(topic.Name)
		byName[names[n]] = append(byName[names[n]], n)
		for _, phrase := range topic.Phrases {
			byPhrase[squash(phrase)] = append(byPhrase[squash(phrase)], n)
		}
	}
	delete(byPhrase, "")
	matched := map[string][]string{}
	for _, test := range tests {
		var hits []int
		words := nameWords(test.Name)
		for n, name := range names {
			if spells(words, name) {
				hits = append(hits, n)
			}
		}
		for _, expected := range test.Topics {
			hits = append(hits, byName[squash(expected)]...)
		}
		for _, question := range test.Questions {
			hits = append(hits, byPhrase[squash(question.Value)]...)
		}
		slices.Sort(hits)
		for _, n := range slices.Compact(hits) {
			matched[topics[n].Path] = append(matched[topics[n].Path], test.Path)
		}
	}
	return matched
}

func undecided(memory *mcs.Memory) []mcs.Field {
	records := make([][]string, len(memory.Decided))
	for n, line := range memory.Decided {
		records[n] = nameWords(line)
	}
	return where(memory.Components, func(component mcs.Field) bool {
		// Either side may give a path where the other gives a name.
		name, _, _ := strings.Cut(component.Value, ".mcs.y")
		name = squash(path.Base(strings.TrimSuffix(strings.TrimSuffix(name, ".topic"), "/agent")))
		return !slices.ContainsFunc(records, func(words []string) bool { return spells(words, name) })
	})
}

// aboutAgent is a finding on the agent as a whole, placed at its agent file.
func (s *subject) aboutAgent(line int, observed, fix string) rules.Finding {
	at := artifacts.Position{File: path.Join(s.Dir, "agent.mcs.yml"), Line: line}
	switch {
	case s.Definition != nil:
		at.File = s.Definition.Path
	case s.Loose:
		at.File = ""
	}
	return rules.Finding{Item: s.Name, Kind: "agent", At: at, Observed: observed, Fix: fix}
}

// overTopics starts the outcome of a check that cannot see into a topic which does not parse.
func (s *subject) overTopics(n int, whyNone string) outcome {
	result := examinedOr(n, whyNone)
	if s.unreadableTopics > 0 {
		result.note(phrase.Count(s.unreadableTopics, "unreadable topic") + " left out")
	}
	return result
}

func (o *outcome) note(text string) {
	switch {
	case o.Skip != "":
		o.Skip += "; " + text
	case o.Note != "":
		o.Note += "; " + text
	default:
		o.Note = text
	}
}
