package copilot

import (
	"cmp"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// describe fills in what the agent file and the settings say. Either may be nil.
func (a *Agent) describe(definition, settings *yaml.Node) {
	a.Name = cmp.Or(field(definition, "displayName").Value, field(definition, "mcs.metadata", "componentName").Value,
		field(settings, "displayName").Value, field(settings, "name").Value, field(settings, "schemaName").Value, path.Base(a.Dir))
	if a.Name == "." {
		a.Name = "unnamed"
	}
	a.Instructions = cmp.Or(field(definition, "instructions"), field(definition, "settings", "instructions"))
	a.Starters = starters(definition)
	a.Classic = strings.EqualFold(field(settings, "configuration", "settings", "GenerativeActionsEnabled").Value, "false")
}

func starters(holder *yaml.Node) (texts []Field) {
	for _, starter := range append(elements(holder, "conversationStarters"), elements(holder, "conversationStarter")...) {
		if text := field(starter, "text"); text.Value != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

func readTopic(file *File, root *yaml.Node) Topic {
	topic := Topic{File: file, Trigger: field(root, "beginDialog", "kind"), Description: field(root, "modelDescription")}
	for _, query := range elements(root, "beginDialog", "intent", "triggerQueries") {
		if phrase := field(query).Value; phrase != "" {
			topic.Phrases = append(topic.Phrases, phrase)
		}
	}
	for _, step := range steps(root) {
		if kind := field(step, "kind").Value; kind == "InvokeConnectorAction" || kind == "InvokeFlowAction" {
			topic.Calls++
		}
	}
	return topic
}

func readSource(file *File, root *yaml.Node) Source {
	// The source is under "source", or, in the flat form, the root itself.
	node := cmp.Or(yamltree.Get(root, "source"), root)
	source := Source{File: file, Type: field(node, "kind"), Conditional: field(node, "triggerCondition").Value != ""}
	for _, key := range locatorKeys(source.Type.Value, node) {
		// An environment variable can stand for the value.
		locator := field(node, key)
		locator.Value = cmp.Or(locator.Value, field(node, key, "schemaName").Value)
		if source.LocatorKey == "" || source.Locator.Value == "" && locator.Value != "" {
			source.LocatorKey, source.Locator = key, locator
		}
	}
	return source
}

// locatorKeys are the keys of which one must say where the source is.
func locatorKeys(kind string, source *yaml.Node) []string {
	switch kind {
	case "PublicSiteSearchSource", "SharePointSearchSource":
		return []string{"site"}
	case "WebsiteKnowledgeSource", "SharePointKnowledgeSource":
		return []string{"siteUrl"}
	case "GraphConnectorSearchSource":
		return []string{"connectionId", "connectionName"}
	case "AzureAISearchSource":
		return []string{"indexName"}
	case "DataverseStructuredSearchSource", "FederatedStructuredSearchSource":
		return []string{"skillConfiguration"}
	case "BingCustomSearchSource":
		return []string{"customConfigurationId"}
	case "FabricAISkillSource":
		return []string{"aISkillId"}
	}
	var present []string
	for _, key := range []string{"site", "url"} {
		if yamltree.Get(source, key) != nil {
			present = append(present, key)
		}
	}
	return present
}
