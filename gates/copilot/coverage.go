package copilot

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	mcs "github.com/tas-audit/tas-audit/artifacts/copilot"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
	"github.com/tas-audit/tas-audit/rules"
)

const noIntentfulTopic = "no intentful topic of its own"

func coverageChecks() []check {
	return []check{
		{rule: topicsTested, Check: gates.Check{
			ID: "copilot.topic-tests", Section: gates.Missing, Title: "every intentful topic has a test (heuristic)",
			Doc: "An intentful topic is one triggered by OnRecognizedIntent. It has a test when a file in tests/ or evaluations/ has the topic's name " +
				"in its path, asks one of its trigger phrases, or expects it in expectedExecutionSteps. No test is run.",
			Fails: "topics/Renew.mcs.yml, and only tests/hours.csv", Holds: "topics/Renew.mcs.yml and tests/renew-cases.csv",
		}},
		{rule: enoughPhrases, Check: gates.Check{
			ID: "copilot.trigger-phrases", Section: gates.Missing, Title: "every intentful topic has ≥5 trigger phrases",
			Doc: "Counts beginDialog.intent.triggerQueries. A topic with a modelDescription and no phrase at all routes by description and is left out, " +
				"unless the settings switch generative orchestration off. The metric counts it all the same.",
			Fails: "triggerQueries: [renew, extend my loan]", Holds: "Five phrases, or none and a modelDescription",
		}},
		{rule: topicsDescribed, Check: gates.Check{
			ID: "copilot.model-description", Section: gates.Missing, Title: "every intentful topic has a modelDescription",
			Doc:   "The key is at the root of the topic's file and must not be blank. CONFIG-014 judges what it says.",
			Fails: `modelDescription: ""`, Holds: "modelDescription: Renews a loan for the member who asks.",
		}},
		{rule: stockTopics, Check: gates.Check{
			ID: "copilot.stock-topics", Section: gates.Missing, Title: "the stock topics have tests, phrases and descriptions",
			Doc: "Stock topics, such as Greeting, come with every agent and are told by their names. The three checks above leave them out, " +
				"and what they lack is one finding here. An agent with no intentful topic of its own is not asked for descriptions.",
			Fails: "topics/ThankYou.mcs.yml as it was created", Holds: "The same with five phrases, a modelDescription and a test",
		}},
		{rule: sourcesLocated, Check: gates.Check{
			ID: "copilot.knowledge-location", Section: gates.Missing, Title: "every knowledge source says where it searches",
			Doc: "The key depends on the type: site or siteUrl for public sites and SharePoint, connectionId or connectionName for Graph connectors, " +
				"indexName for Azure AI Search, skillConfiguration for Dataverse. Uploaded files and types with no such key are left out. " +
				"Nothing is fetched.",
			Fails: `A SharePointSearchSource with site: ""`, Holds: "An AzureAISearchSource with indexName: handbook",
		}},
		{rule: componentsDecided, Check: gates.Check{
			ID: "copilot.decision-records", Section: gates.Missing, Title: "half the components or more have a decision record (heuristic)",
			Doc: "Components are the rows of the Componente column in circe-memory.md. One has a record when its name is on the **Component** line " +
				"of a decisions/DR-*.md file.",
			Fails: "Three components, one of them named by a record", Holds: "Two components, and a record with **Component**: topics/Renew.mcs.yml",
		}},
	}
}

func aboutTopic(topic mcs.Topic, line int, observed, fix string) rules.Finding {
	if hasStockName(topic) {
		observed = "stock topic; " + observed
	}
	return about(topic.File, "topic", line, observed, fix)
}

func topicsTested(s *subject) outcome {
	const fix = "add tests/<topic name>.csv with the columns question,expectedResponse"
	result := s.overTopics(len(s.own), noIntentfulTopic)
	untested := where(s.untested, isOwn)
	if len(s.Tests) == 0 && len(untested) > 1 {
		result.warn(s.aboutAgent(0, "no test files, so none for "+topicNames(untested), fix))
		return result
	}
	for _, topic := range untested {
		result.warn(aboutTopic(topic, topic.Trigger.Line, "no test matches it", fix))
	}
	return result
}

func topicNames(topics []mcs.Topic) string {
	return listOf(each(topics, func(topic mcs.Topic) string { return topic.Name }))
}

func (s *subject) routesByPhrases(topic mcs.Topic) bool {
	return s.Classic || len(topic.Phrases) > 0 || topic.Description.Value == ""
}

func enoughPhrases(s *subject) outcome {
	few := where(s.fewPhrases, isOwn)
	short := where(few, s.routesByPhrases)
	byDescription := len(few) - len(short)
	result := s.overTopics(len(s.own)-byDescription, "no topic of its own routes by phrases")
	if byDescription > 0 {
		result.note(phrase.Count(byDescription, "topic") + " routed by description alone")
	}
	for _, topic := range short {
		result.warn(aboutTopic(topic, topic.Trigger.Line, "has "+phrase.Count(len(topic.Phrases), "phrase"),
			"add other ways of asking to beginDialog.intent.triggerQueries"))
	}
	return result
}

func topicsDescribed(s *subject) outcome {
	result := s.overTopics(len(s.own), noIntentfulTopic)
	for _, topic := range where(s.undescribed, isOwn) {
		result.warn(aboutTopic(topic, topic.Description.Line, "has none", "add a root modelDescription that says when to use the topic"))
	}
	return result
}

func stockTopics(s *subject) outcome {
	var lacks []string
	note := func(lack string, topics []mcs.Topic) {
		if stock := where(topics, hasStockName); len(stock) > 0 {
			lacks = append(lacks, lack+": "+topicNames(stock))
		}
	}
	note("no test", s.untested)
	note("few phrases", where(s.fewPhrases, s.routesByPhrases))
	note("no description", s.undescribed)
	result := examinedOr(len(s.stock), "no intentful stock topic")
	if len(lacks) > 0 {
		result.warn(s.aboutAgent(0, strings.Join(lacks, "; "), "complete the stock topics that you rely on, and remove the others"))
	}
	return result
}

func sourcesLocated(s *subject) outcome {
	if len(s.Knowledge) == 0 {
		return skipped("no knowledge source to search")
	}
	result := examinedOr(len(s.locatable), "no source of a type with a known location")
	if others := len(s.Knowledge) - len(s.locatable); others > 0 && len(s.locatable) > 0 {
		result.note(phrase.Count(others, "source") + " of other types left out")
	}
	for _, source := range s.unlocated {
		observed, fix := "its "+source.LocatorKey+" is blank", "fill it in, or remove the source"
		if source.LocatorKey == "" {
			observed, fix = "its file is invalid", "fix the file"
		}
		result.warn(about(source.File, "knowledge source", cmp.Or(source.Locator.Line, source.Type.Line), observed, fix))
	}
	return result
}

func componentsDecided(s *subject) outcome {
	if s.Memory == nil {
		return skipped("no circe-memory.md")
	}
	coverage := s.decisionMetric()
	if coverage.Band == notApplicable {
		return skipped("circe-memory.md has no rows in a Componente column")
	}
	// What is examined is the share, not each component.
	result := examined(1)
	result.note(coverage.basis)
	if coverage.Band != goodBand {
		names := each(s.undecided, func(component mcs.Field) string { return component.Value })
		result.warn(rules.Finding{
			Item: s.Name, Kind: "agent", At: artifacts.Position{File: s.Memory.Path, Line: s.undecided[0].Line},
			Observed: fmt.Sprintf("records cover %s; none names %s", coverage.basis, listOf(names)),
			Fix:      "add decisions/DR-NNN-<slug>.md files that name them on the **Component** line",
		})
	}
	return result
}
