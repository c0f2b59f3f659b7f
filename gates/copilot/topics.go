package copilot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	mcs "github.com/tas-audit/tas-audit/artifacts/copilot"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

const leastDescriptionWords = 20

var (
	descriptionPlaceholder = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i:\[add keywords|\[add [^\]]*here\]|\[describe|\[placeholder|<placeholder>|describe this topic|add your description)` +
			`|\bTODO:|\[TODO\]|\bTBD\b|\bPLACEHOLDER\b`)
	})
	// Doubled braces around quotes are JSON in a Power Fx string, where they are escapes.
	wiringPlaceholder = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\{\{ *[^\s{}"'][^{}"'\n]*\}\}|<[A-Z][A-Z0-9_]{2,}>`)
	})
)

// topicChecks are FlightCheck's checks of each topic.
func topicChecks() []check {
	return []check{
		{priority: medium, rule: descriptionQuality, Check: gates.Check{
			ID: "CONFIG-014", Section: gates.Quality, Title: "each modelDescription has ≥20 words and no placeholder",
			Doc: "A placeholder such as TBD, TODO: or [describe ...] is Failed, and under 20 words is a Warning. " +
				"Topics with no description and FlightCheck's seven system topics are left out. Disabled topics are not, as only the tenant knows them.",
			Fails: "modelDescription: TBD", Holds: "A description of 20 words that says when to use the topic",
		}},
		{priority: high, rule: triggers, Check: gates.Check{
			ID: "TOPIC-TRIGGER", Section: gates.Missing, Title: "every new or changed topic can be triggered",
			Doc: "Failed when a topic is not an AdaptiveDialog, has no trigger, or is intentful with neither a description nor a phrase. " +
				"A topic with the same text in .baseline/topics is left out. FlightCheck numbers a row for each topic; here each is a finding.",
			Fails: "OnRecognizedIntent with intent: {} and no modelDescription", Holds: "OnRecognizedIntent with one trigger phrase",
		}},
		{priority: high, rule: integrations, Check: gates.Check{
			ID: "TOPIC-INTEGRATION", Section: gates.Excess, Title: "no new or changed topic that calls out keeps a placeholder",
			Doc: "Failed when a topic's text has BeginDialog, InvokeFlowAction, ScenarioName or HttpRequest and still holds {{NAME}} or an upper-case <TOKEN>. " +
				"A topic with the same text in .baseline/topics is left out. Whether the values are right is not checked.",
			Fails: "An InvokeFlowAction with flowId: <FLOW_ID>", Holds: "The same node with the flow's ID",
		}},
	}
}

func descriptionQuality(s *subject) outcome {
	system := []string{"conversationstart", "onerror", "resetconversation", "logtelemetry", "logtelemetryevent", "microsoftselfhelp", "responsepreparation"}
	described := where(s.Topics, func(topic mcs.Topic) bool {
		return topic.Description.Value != "" && !slices.Contains(system, squash(topic.Name))
	})
	const fix = "say which requests the topic answers and which it does not"
	result := s.overTopics(len(described), "no topic has a description to judge")
	for _, topic := range described {
		text, line := topic.Description.Value, topic.Description.Line
		if placeholder := descriptionPlaceholder().FindString(text); placeholder != "" {
			result.fail(aboutTopic(topic, line, fmt.Sprintf("holds the placeholder %q", placeholder), fix))
		} else if words := wordCount(text); words < leastDescriptionWords {
			result.warn(aboutTopic(topic, line, "has "+phrase.Count(words, "word"), fix))
		}
	}
	return result
}

func triggers(s *subject) outcome {
	changed := where(s.Topics, func(topic mcs.Topic) bool { return topic.Parsed && !topic.Unchanged })
	result := s.overTopics(len(changed), "no new or changed topic")
	for _, topic := range changed {
		switch {
		case topic.Kind != "AdaptiveDialog":
			result.fail(aboutTopic(topic, 0, "is not an AdaptiveDialog", "set the root kind to AdaptiveDialog, or move the file out of topics/"))
		case topic.Trigger.Value == "":
			result.fail(aboutTopic(topic, 0, "has no trigger", "set beginDialog.kind to a trigger, such as OnRecognizedIntent or OnRedirect"))
		case isIntentful(topic) && len(topic.Phrases) == 0 && topic.Description.Value == "":
			result.fail(aboutTopic(topic, topic.Trigger.Line, "has neither a description nor a trigger phrase", "add a modelDescription or triggerQueries"))
		}
	}
	return result
}

func integrations(s *subject) outcome {
	wired := where(s.Topics, func(topic mcs.Topic) bool {
		return !topic.Unchanged && containsAny(topic.Text, "BeginDialog", "InvokeFlowAction", "ScenarioName", "HttpRequest")
	})
	result := examinedOr(len(wired), "no new or changed topic calls out")
	for _, topic := range wired {
		first := wiringPlaceholder().FindStringIndex(topic.Text)
		if first == nil {
			continue
		}
		tokens := slices.Compact(slices.Sorted(slices.Values(wiringPlaceholder().FindAllString(topic.Text, -1))))
		result.fail(aboutTopic(topic, 1+strings.Count(topic.Text[:first[0]], "\n"), "holds "+listOf(tokens), "put the tenant's values in their place"))
	}
	return result
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
