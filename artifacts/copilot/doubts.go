package copilot

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// sourceKinds are the kinds of KnowledgeSource in Microsoft's authoring schema, then those of the CLI layout.
func sourceKinds() []string {
	return strings.Fields(`
		AzureAISearchSource AzureOpenAIOnYourDataKnowledgeSource BingCustomSearchSource CopilotConnectorKnowledgeSourceDemo
		CustomKnowledgeSource DataverseStructuredSearchSource EmailSearchSource FabricAISkillSource
		FederatedStructuredSearchSource FileGroupKnowledgeSource GraphConnectorSearchSource MeetingSearchSource
		PublicSiteSearchSource SharePointSearchSource TeamsMessageSearchSource
		SharePointKnowledgeSource WebsiteKnowledgeSource`)
}

func (f *File) suspect(line int, observed, fix string) {
	f.Doubts = append(f.Doubts, f.problem(line, observed, fix))
}

// doubt records what is probably a slip but leaves the file valid.
func (f *File) doubt(root *yaml.Node, role role) {
	if kinds := role.kinds(); kinds != nil && f.Kind != "" && !slices.Contains(kinds, f.Kind) {
		f.suspect(field(root, "kind").Line, fmt.Sprintf("kind %q is not expected here", f.Kind), "use kind "+kinds[0]+", or move the file")
	}
	if f.Kind == "AgentDialog" {
		f.doubtChild(root)
	}
	if role == knowledgeRole {
		if kind := readSource(f, root).Type; kind.Value != "" && len(f.Faults) == 0 && !slices.Contains(sourceKinds(), kind.Value) {
			f.suspect(kind.Line, fmt.Sprintf("source kind %q is not a known one", kind.Value), "check its spelling against the authoring schema")
		}
	}
	for _, step := range steps(root) {
		condition := field(step, "condition")
		if condition.Value != "" && condition.Value[0] != '=' && yamltree.Get(step, "condition").Tag == "!!str" {
			f.suspect(condition.Line, "a condition does not start with =", "start the Power Fx expression with =")
		}
		for _, holder := range append(elements(step, "assignments"), step) {
			if variable := field(holder, "variable"); variable.Value != "" && !isScoped(variable.Value) {
				f.suspect(variable.Line, fmt.Sprintf("variable %q has no scope", variable.Value), "start it with Topic., Global., System. or User.")
			}
		}
	}
	f.doubtInputs(root)
}

func isScoped(variable string) bool {
	scope, _, dotted := strings.Cut(strings.TrimPrefix(variable, "init:"), ".")
	return dotted && slices.Contains([]string{"Topic", "Global", "System", "User"}, scope)
}

func (f *File) doubtChild(root *yaml.Node) {
	if trigger := field(root, "beginDialog", "kind"); trigger.Value != "OnToolSelected" {
		f.suspect(trigger.Line, "the child agent's trigger is not OnToolSelected", "set beginDialog.kind to OnToolSelected")
	}
	if description := field(root, "beginDialog", "description"); description.Value == "" {
		f.suspect(description.Line, "the child agent has no description", "say in beginDialog.description when the parent should hand over")
	}
	if instructions := field(root, "settings", "instructions"); instructions.Value == "" {
		f.suspect(instructions.Line, "the child agent has no instructions", "write them in settings.instructions")
	}
}

func (f *File) doubtInputs(root *yaml.Node) {
	inputs := elements(root, "inputs")
	if len(inputs) == 0 || yamltree.IsNull(yamltree.Get(root, "inputType")) {
		return
	}
	const fix = "list the same names in inputs and inputType.properties"
	typed, named := map[string]bool{}, map[string]bool{}
	properties := yamltree.Pairs(yamltree.Get(root, "inputType", "properties"))
	for key := range properties {
		typed[key.Value] = true
	}
	for _, input := range inputs {
		name := field(input, "propertyName")
		if named[name.Value] = true; name.Value != "" && !typed[name.Value] {
			f.suspect(name.Line, fmt.Sprintf("input %q is not in inputType", name.Value), fix)
		}
	}
	for key := range properties {
		if !named[key.Value] {
			f.suspect(key.Line, fmt.Sprintf("inputType property %q is not in inputs", key.Value), fix)
		}
	}
}
