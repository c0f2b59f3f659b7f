package copilot

import (
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts"
)

const (
	topicPath = "topics/T.mcs.yml"
	childPath = "agents/C/agent.mcs.yml"
	childFile = "kind: AgentDialog\nsettings: {instructions: Help.}\nbeginDialog:\n  kind: OnToolSelected\n  description: Helps.\n"
	withNodes = topicFile + "  actions:\n"
)

// problemCase wants one problem that contains the text, or none when that is empty.
type problemCase struct{ path, text, want string }

func runProblemCases(t *testing.T, problemsOf func(*File) []artifacts.Problem, cases []problemCase) {
	for _, c := range cases {
		var got []artifacts.Problem
		for _, file := range withAgent(t, c.path, c.text).Files {
			got = append(got, problemsOf(file)...)
		}
		if c.want == "" && len(got) > 0 || c.want != "" && (len(got) != 1 || !strings.Contains(got[0].Error(), c.want)) {
			t.Errorf("%s\ngot %v, want %q", c.text, got, c.want)
		}
	}
}

func TestFaults(t *testing.T) {
	runProblemCases(t, func(file *File) []artifacts.Problem { return file.Faults }, []problemCase{
		{topicPath, topicFile + "---\n", ""},
		{childPath, childFile, ""},
		{"connectionreferences.mcs.yml", "connectionReferences: []", ""},
		{"knowledge/files/F.mcs.yml", "# only a comment", ""},
		{topicPath, withNodes + "    - {kind: ParseValue, id: p, valueType: {a: {id: String}, b: {id: String}}}", ""},
		{topicPath, withNodes + "    - {kind: SendActivity, id: ORDER_REPLACEMENT}", ""},
		{topicPath, "", "is empty"},
		{"settings.mcs.yml", "# nothing", "is empty"},
		{topicPath, "- a", "not a YAML mapping"},
		{topicPath, "a: 1\n@b: 2\nvalue: ={k: 1}", ":3: is not valid YAML"},
		{topicPath, "```yaml\n" + topicFile + "```", "code fence"},
		{topicPath, topicFile + "---\n[", "more than one YAML document"},
		{topicPath, "a: &a [*a]", "aliases expand"},
		{"actions/A.mcs.yml", "action: {}", "no root kind"},
		{topicPath, "kind: AdaptiveDialog", "no beginDialog"},
		{topicPath, "kind: AdaptiveDialog\nbeginDialog: {id: main}", "beginDialog has no kind"},
		{topicPath, "kind: AdaptiveDialog\nbeginDialog: {kind: OnError}", "beginDialog has no id"},
		{topicPath, topicFile + "  modelDescription: x", ":5: modelDescription is inside beginDialog"},
		{topicPath, topicFile + "kind: AdaptiveDialog", `:5: key "kind" is repeated from line 1`},
		{topicPath, withNodes + "    - {kind: EndDialog, id: main}", `:6: id "main" is repeated from line 4`},
		{"entities/E.mcs.yml", "kind: ClosedListEntity\nitems: [{id: a}, {id: a}]", `id "a" is repeated`},
		{topicPath, withNodes + "    - {id: a}", "a node has no kind"},
		{topicPath, withNodes + "    - {kind: Foreach, actions: [{kind: SendMessage}]}", `"SendMessage" is not a known one`},
		{topicPath, withNodes + "    - {kind: EndDialog, id: end_REPLACE1}", ":6: still holds the template marker"},
		{childPath, childFile + "  actions: [{kind: EndDialog}]", "child agent has action nodes"},
		{"knowledge/K.mcs.yml", "kind: KnowledgeSourceConfiguration", "no source"},
	})
}

func TestDoubts(t *testing.T) {
	runProblemCases(t, func(file *File) []artifacts.Problem { return file.Doubts }, []problemCase{
		{childPath, childFile, ""},
		{topicPath, withNodes + "    - {kind: SetVariable, variable: 'init:Topic.A', condition: true}", ""},
		{topicPath, topicFile + "inputs: [{propertyName: a}]\ninputType: {properties: {a: String}}", ""},
		{"knowledge/K.mcs.yml", "kind: EmailSearchSource", ""},
		{"knowledge/K.mcs.yml", "kind: PublicSite", `source kind "PublicSite"`},
		{"actions/A.mcs.yml", "kind: Variable", "not expected here"},
		{topicPath, topicFile + "  condition: Topic.A > 1", ":5: a condition does not start with ="},
		{topicPath, withNodes + "    - {kind: SetMultipleVariables, assignments: [{variable: Days}]}", `"Days" has no scope`},
		{topicPath, topicFile + "inputs: [{propertyName: a}]\ninputType: {}", `input "a" is not in inputType`},
		{topicPath, topicFile + "inputs: [{propertyName: a}]\ninputType: {properties: {a: x, b: x}}", `"b" is not in inputs`},
		{childPath, strings.Replace(childFile, "OnToolSelected", "OnError", 1), "not OnToolSelected"},
		{childPath, strings.Replace(childFile, "Helps.", "", 1), "no description"},
		{childPath, strings.Replace(childFile, "Help.", "''", 1), "no instructions"},
	})
}
