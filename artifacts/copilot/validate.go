package copilot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// nodeKinds are the kinds of DialogAction in Microsoft's authoring schema.
var nodeKinds = sync.OnceValue(func() []string {
	return strings.Fields(`
		ActionScope ActivateExternalTrigger AdaptiveCardPrompt AnswerQuestionWithAI BeginDialog BreakLoop CSATQuestion
		CancelAllDialogs CancelDialog ClearAllVariables ConditionGroup ContinueLoop CreateSearchQuery DeleteActivity
		DisableTrigger DisconnectedNodeContainer EditTable EditTableV2 EmitEvent EndConversation EndDialog Foreach
		GetActivityMembers GetConversationMembers GotoAction HttpRequestAction InvokeAIBuilderModelAction
		InvokeConnectorAction InvokeCustomModelAction InvokeFlowAction InvokeMcpToolAction InvokeSkillAction
		LogCustomTelemetryEvent OAuthInput ParseValue Question RecognizeIntent RepeatDialog ReplaceDialog ResetVariable
		SearchAndSummarizeContent SearchAndSummarizeWithCustomModel SearchKnowledgeSources SendActivity
		SetMultipleVariables SetTextVariable SetVariable SignOutUser TransferConversation TransferConversationV2
		UpdateActivity WaitForConnectorTrigger`)
})

// rootOnlyKeys belong to a dialog and to none of its triggers.
var rootOnlyKeys = sync.OnceValue(func() []string {
	return strings.Fields(`confirmation response inputs inputType outputType modelDisplayName modelDescription recognizer
		triggers endAutomatically startBehavior beginDialog conversionMetadata settings`)
})

var templateMarker = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_REPLACE(?:[^A-Z]|$)`) })

func (f *File) problem(line int, observed, fix string) artifacts.Problem {
	return artifacts.Problem{At: artifacts.Position{File: f.Path, Line: line}, Observed: observed, Fix: fix}
}

func (f *File) fault(line int, observed, fix string) {
	f.Faults = append(f.Faults, f.problem(line, observed, fix))
}

// validate records what makes a file that parses invalid.
func (f *File) validate(root *yaml.Node, role role) {
	if f.Kind == "" && role.needsKind() {
		f.fault(root.Line, "has no root kind", "add the kind key, such as kind: AdaptiveDialog for a topic")
	}
	switch f.Kind {
	case "AdaptiveDialog", "AgentDialog":
		f.validateTrigger(root)
	case "KnowledgeSourceConfiguration":
		if field(root, "source", "kind").Value == "" {
			f.fault(root.Line, "has no source with a kind", "add source, with the kind of search and where it searches")
		}
	}
	f.validateKeys(root)
	f.validateSteps(root)
	if marks := templateMarker().FindAllStringIndex(f.Text, -1); marks != nil {
		f.fault(1+strings.Count(f.Text[:marks[0][0]], "\n"), fmt.Sprintf("still holds the template marker _REPLACE (%d in the file)", len(marks)),
			"put a unique value in place of each marker")
	}
}

func (f *File) validateTrigger(root *yaml.Node) {
	trigger := yamltree.Get(root, "beginDialog")
	if yamltree.IsNull(trigger) {
		f.fault(root.Line, "has no beginDialog", "add beginDialog with the trigger's kind and id")
		return
	}
	for _, key := range []string{"kind", "id"} {
		if f.Kind == "AdaptiveDialog" && field(trigger, key).Value == "" {
			f.fault(trigger.Line, "beginDialog has no "+key, "give beginDialog both a kind and an id")
		}
	}
	if actions := elements(trigger, "actions"); f.Kind == "AgentDialog" && len(actions) > 0 {
		f.fault(actions[0].Line, "a child agent has action nodes", "describe the steps in settings.instructions instead")
	}
	for key := range yamltree.Pairs(trigger) {
		if slices.Contains(rootOnlyKeys(), key.Value) {
			f.fault(key.Line, key.Value+" is inside beginDialog", "move it to the root of the file")
		}
	}
}

// validateKeys finds repeated keys, which parsing into nodes lets through.
func (f *File) validateKeys(node *yaml.Node) {
	if node.Kind == yaml.MappingNode {
		first := map[string]int{}
		for key := range yamltree.Pairs(node) {
			if line, repeated := first[key.Value]; repeated {
				f.fault(key.Line, fmt.Sprintf("key %q is repeated from line %d", key.Value, line), "keep one of the two")
			} else if key.Kind == yaml.ScalarNode {
				first[key.Value] = key.Line
			}
		}
	}
	for _, child := range node.Content {
		f.validateKeys(child)
	}
}

func (f *File) validateSteps(root *yaml.Node) {
	first := map[string]int{}
	claimID := func(node *yaml.Node) {
		id := field(node, "id")
		if line, repeated := first[id.Value]; repeated {
			f.fault(id.Line, fmt.Sprintf("id %q is repeated from line %d", id.Value, line), "give each node an id of its own")
		} else if id.Value != "" {
			first[id.Value] = id.Line
		}
	}
	for key, step := range steps(root) {
		claimID(step)
		if key != "actions" && key != "elseActions" {
			continue
		}
		if kind := field(step, "kind"); kind.Value == "" {
			f.fault(step.Line, "a node has no kind", "add its kind, such as SendActivity")
		} else if !slices.Contains(nodeKinds(), kind.Value) {
			f.fault(kind.Line, fmt.Sprintf("node kind %q is not a known one", kind.Value), "check its spelling against the authoring schema")
		}
	}
	for _, item := range elements(root, "items") {
		claimID(item)
	}
}
