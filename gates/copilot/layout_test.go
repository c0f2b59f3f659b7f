package copilot

import (
	"fmt"
	"testing"

	"github.com/tas-audit/tas-audit/gates"
)

func withSettings(settings string) edits {
	return edits{
		"agent.mcs.yml": gone, "topics/": gone, "knowledge/": gone, "variables/": gone, "settings.mcs.yml": settings,
		"capabilities/tools/Till.mcs.yml":                "kind: McpTool",
		"capabilities/knowledge/Site.mcs.yml":            "kind: KnowledgeSourceConfiguration\nsource: {kind: WebsiteKnowledgeSource, siteUrl: https://library.example}",
		"capabilities/knowledge/files/hours.csv.mcs.yml": "mcs.metadata: {componentName: hours.csv}",
		"behaviors/fees.mcs.yml":                         "kind: InlineAgentSkill",
		"behaviors/fees/rates.py.mcs.yml":                "mcs.metadata: {componentName: rates.py}",
	}
}

func cliSettings(instructions string) string {
	return "configuration:\n  agentSettings:\n    conversationStarters: [{text: a}, {text: b}, {text: c}]\n    instructions: " + instructions
}

func TestCLILayoutIsRead(t *testing.T) {
	segment := "{kind: StaticSegment, value: " + words(25) + "}"
	result := audit(t, withSettings(cliSettings("{segments: ["+segment+", "+segment+"]}")), Options{Strict: true})
	e := entryOf(result)
	got := fmt.Sprintln(result.Status(), e.Layout, e.Readiness, e.InstructionWords, len(e.Actions), len(e.Uploads), len(e.Skills), e.Metrics.Knowledge.Value)
	if want := "pass cliagent READY 50 1 1 1 100%\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func TestOnlyAKnownLayoutFails(t *testing.T) {
	for settings, want := range map[string]string{
		cliSettings("{}"):                       notReady,
		"template: default-2.1.0":               notReady,
		"template: [":                           notReady,
		"template: other-3.0.0":                 notAssessed,
		cliSettings("{file: prompt.md}"):        notAssessed,
		cliSettings("{segments: [{ref: one}]}"): notAssessed,
	} {
		result := audit(t, withSettings(settings), Options{Strict: true})
		if got := entryOf(result).Readiness; got != want || (result.Status() == gates.Fail) != (want == notReady) {
			t.Errorf("%s: got %s and %s, want %s", settings, got, result.Status(), want)
		}
	}
}
