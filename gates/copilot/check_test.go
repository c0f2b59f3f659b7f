package copilot

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/gates"
)

type checkCase struct {
	id      string
	changes edits
	status  gates.Status
	// says is in the result's findings or reason.
	says      string
	readiness string
}

func checkCases() []checkCase {
	const warn, skip, pass = gates.Warn, gates.Skip, gates.Pass
	topics := func(n int) edits {
		files := edits{"topics/": gone, ".local/": gone}
		for ; n > 0; n-- {
			files[fmt.Sprintf("topics/T%d.mcs.yml", n)] = redirect
		}
		return files
	}
	loose := edits{"agent.mcs.yml": gone}
	return []checkCase{
		{"copilot.valid-files", edits{"actions/A.mcs.yml": "a: ["}, warn, "not valid YAML", notReady},
		{"copilot.conventions", edits{"topics/X.mcs.yml": redirect + "  condition: a"}, warn, "does not start with =", ready},
		{"copilot.test-sets", edits{"tests/x.csv": "question\n\"open"}, warn, "not valid CSV", notReady},
		{"copilot.test-sets", edits{"tests/x.csv": "question\n" + strings.Repeat("q\n", 101)}, warn, "101 questions", ready},
		{"copilot.test-sets", edits{"tests/x.csv": "question\n" + strings.Repeat("é", 1001)}, warn, "1001 characters", ready},
		{"copilot.test-sets", edits{"tests/x.csv": "question\n" + strings.Repeat(strings.Repeat("é", 1000)+"\n", 100)}, pass, "", ready},
		{"copilot.topic-tests", edits{"tests/": gone, "tests/renewable.csv": testSet}, warn, "no test matches", ready},
		{"copilot.topic-tests", edits{"tests/renew.csv": "question\n\"open"}, warn, "no test matches", notReady},
		{"copilot.topic-tests", edits{"tests/": gone, "topics/Hours.mcs.yml": intentful(5, words(20))}, warn, "none for Hours, Renew", ready},
		{"copilot.topic-tests", edits{"tests/": gone, "tests/all.csv": "question\nPhrase 3?\n"}, pass, "", ready},
		{"copilot.topic-tests", edits{"tests/": gone, "evaluations/a.mcs.yml": "kind: EvaluationData\nrows: [{expectedExecutionSteps: [{schemaName: b.topic.Renew}]}]"}, pass, "", ready},
		{"copilot.topic-tests", edits{renewPath: "a: ["}, skip, "1 unreadable topic left out", notReady},
		{"copilot.trigger-phrases", edits{renewPath: intentful(4, words(20))}, warn, "has 4 phrases", ready},
		{"copilot.trigger-phrases", edits{renewPath: intentful(0, words(20))}, skip, "by description alone", ready},
		{"copilot.trigger-phrases", edits{renewPath: intentful(0, words(20)), "settings.mcs.yml": "configuration: {settings: {GenerativeActionsEnabled: false}}"}, warn, "has 0 phrases", ready},
		{"copilot.model-description", edits{renewPath: intentful(5, " ")}, warn, "has none", ready},
		{"copilot.model-description", edits{"topics/Greeting.mcs.yml": intentful(2, "")}, pass, "", ready},
		{"copilot.stock-topics", edits{"topics/Greeting.mcs.yml": intentful(2, ""), "topics/Goodbye.mcs.yml": intentful(5, "")}, warn,
			"no test: Goodbye, Greeting; few phrases: Greeting; no description: Goodbye, Greeting", ready},
		{"copilot.topic-tests", edits{"tests/": gone, "tests/all.csv": "# a, b\nquestion;expectedResponse\nPhrase 3?;yes, do\n"}, pass, "", ready},
		{"copilot.knowledge-location", edits{"knowledge/Site.mcs.yml": "kind: SharePointSearchSource"}, warn, "site is blank", ready},
		{"copilot.knowledge-location", edits{"knowledge/Site.mcs.yml": "["}, warn, "file is invalid", notReady},
		{"copilot.knowledge-location", edits{"knowledge/Site.mcs.yml": "kind: EmailSearchSource"}, skip, "no source of a type", ready},
		{"copilot.decision-records", edits{"circe-memory.md": memory("Renew", "Site", "New")}, warn, "none names Site, New", ready},
		{"copilot.decision-records", edits{"circe-memory.md": "# Memoria"}, skip, "no rows", ready},
		{"LOCAL-001", loose, skip, "no agent folder", notAssessed},
		{"CONFIG-007", edits{"agent.mcs.yml": agentFile(49, 3)}, warn, "49 words", readyWithWarnings},
		{"CONFIG-007", edits{"agent.mcs.yml": agentFile(0, 3)}, warn, "no instructions", notReady},
		{"CONFIG-007", edits{"agent.mcs.yml": "["}, warn, "cannot be parsed", notReady},
		{"CONFIG-007", edits{"agent.mcs.yml": gone, "settings.mcs.yml": "name: x"}, warn, "is missing", notReady},
		{"CONFIG-005", edits{"agent.mcs.yml": agentFile(50, 2)}, warn, "2 starters", readyWithWarnings},
		{"CONFIG-005", edits{"agent.mcs.yml": "["}, skip, "no readable agent file", notReady},
		{"TOPIC-011", topics(4), warn, "4 topics", readyWithWarnings},
		{"TOPIC-011", topics(5), pass, "5 topics", readyWithWarnings},
		{"TOPIC-001", topics(0), skip, "no topic files", ready},
		{"CONFIG-012", edits{"variables/": gone}, warn, "0 variables", readyWithWarnings},
		{"LOCAL-TC-001", edits{"template-configs/Leave.xml": " "}, warn, "is empty", readyWithWarnings},
		{"LOCAL-TC-001", edits{"template-configs/Leave.meta.json": "{"}, warn, "not valid JSON", readyWithWarnings},
		{"CONFIG-014", edits{renewPath: intentful(5, words(19))}, warn, "19 words", readyWithWarnings},
		{"CONFIG-014", edits{renewPath: intentful(5, words(20)+"[Add examples here]")}, warn, "placeholder", notReady},
		{"CONFIG-014", edits{renewPath: intentful(5, words(20)+"todo: a placeholder, tbd")}, pass, "", ready},
		{"CONFIG-014", edits{"topics/on-error.mcs.yml": redirect + "modelDescription: TBD"}, pass, "", ready},
		{"TOPIC-TRIGGER", edits{renewPath: intentful(0, "")}, warn, "neither", notReady},
		{"TOPIC-TRIGGER", edits{renewPath: "kind: TaskDialog"}, warn, "not an AdaptiveDialog", notReady},
		{"TOPIC-TRIGGER", edits{renewPath: "kind: AdaptiveDialog"}, warn, "no trigger", notReady},
		{"TOPIC-TRIGGER", edits{renewPath: intentful(0, ""), ".baseline/" + renewPath: strings.ReplaceAll(intentful(0, ""), "\n", " \r\n")}, pass, "", ready},
		{"TOPIC-INTEGRATION", edits{renewPath: calling("{{BOT}}.<TENANT_ID>")}, warn, "<TENANT_ID>, {{BOT}}", notReady},
		{"TOPIC-INTEGRATION", edits{renewPath: calling(`=$"{{ ""a"": 1 }} <date>"`)}, pass, "", ready},
		{"TOPIC-INTEGRATION", edits{renewPath: calling("{{BOT}}"), ".baseline/" + renewPath: calling("{{BOT}}")}, pass, "", ready},
		{"TOPIC-001", edits{"topics/user-": gone, ".local/": gone}, warn, "usercontext", readyWithWarnings},
		{"TOPIC-002", edits{"topics/response-": gone}, warn, "responsepreparation", readyWithWarnings},
		{"TOPIC-004", edits{"topics/sensitive-": gone}, warn, "sensitivetopic", readyWithWarnings},
		{"TOPIC-005", edits{"topics/on-error": gone}, warn, "onerror", readyWithWarnings},
		{"TOPIC-009", edits{"topics/emotional-": gone}, warn, "emotionalquotient", readyWithWarnings},
		{"TOPIC-010", edits{"topics/clarify": gone}, warn, "ambigu or clarif", readyWithWarnings},
		{"SN-LOCAL-001", edits{"topics/servicenow": gone}, skip, "no topic mentions", ready},
		{"SN-LOCAL-002", edits{"topics/servicenow": gone, "topics/X.mcs.yml": calling("ServiceNowCase")}, warn, "none is from", readyWithWarnings},
		{"SN-LOCAL-002", edits{"topics/servicenow-hrsd": gone}, skip, "no topic of that pack", ready},
		{"SN-LOCAL-003", edits{"topics/servicenow-itsm": gone}, skip, "no topic of that pack", ready},
		{"WD-REST-001", edits{".local/config.json": `{"restBaseUrl": "https://workday.example/api/v1"}`}, warn, "does not end", notReady},
		{"WD-REST-001", edits{".local/config.json": "{"}, warn, "cannot be read", notReady},
		{"WD-REST-002", edits{"topics/user-context-setup.mcs.yml": redirect}, warn, "does not call Workday", notReady},
		{"WD-REST-002", edits{"topics/user-": gone}, warn, "no user-context-setup", notReady},
		{"WD-REST-002", edits{".local/config.json": `{"installPath": "Legacy"}`}, skip, "legacy", ready},
		{"QA-001", nil, gates.Manual, "hold 1 prompt", ready},
	}
}

func TestChecks(t *testing.T) {
	for _, c := range checkCases() {
		t.Run(c.id+" "+c.says, func(t *testing.T) {
			got := audit(t, c.changes, Options{ESS: true})
			result := resultOf(t, got, c.id)
			said := result.Reason
			for _, finding := range result.Findings {
				said += "\n" + finding.Observed
				if finding.Item == "" || finding.Fix == "" || finding.Owner == "" {
					t.Errorf("incomplete finding %+v", finding)
				}
			}
			if result.Status != c.status || !strings.Contains(said, c.says) {
				t.Errorf("got %s, %q; want %s, %q", result.Status, said, c.status, c.says)
			}
			if !strings.HasPrefix(got.Gates[0].Verdict, c.readiness+" (") || entryOf(got).Readiness != c.readiness {
				t.Errorf("verdict %q, want %s", got.Gates[0].Verdict, c.readiness)
			}
		})
	}
}

func TestEveryCheckHoldsOnASoundAgentAndHasACaseWhereItDoesNot(t *testing.T) {
	stock := edits{"topics/Greeting.mcs.yml": intentful(5, words(20)), "tests/greeting.csv": testSet}
	got, cases, seen := audit(t, stock, Options{ESS: true, Strict: true}), checkCases(), map[string]bool{}
	for _, declared := range Checks() {
		if seen[declared.ID] || slices.Contains([]string{declared.Title, declared.Doc, declared.Fails, declared.Holds, declared.Owner}, "") {
			t.Errorf("%s is repeated or not fully documented", declared.ID)
		}
		seen[declared.ID] = true
		want := gates.Pass
		switch {
		case declared.ID == "CONFIG-013" || strings.HasPrefix(declared.ID, "copilot.tenant-"):
			want = gates.Skip
		case strings.HasPrefix(declared.ID, "QA-") || strings.HasPrefix(declared.ID, "PUB-"):
			want = gates.Manual
		case !slices.ContainsFunc(cases, func(c checkCase) bool { return c.id == declared.ID && c.status != gates.Pass }):
			t.Errorf("%s has no case in which it does not hold", declared.ID)
		}
		if result := resultOf(t, got, declared.ID); result.Status != want {
			t.Errorf("%s: got %+v, want %s", declared.ID, result, want)
		}
	}
	if got.Status() != gates.Pass {
		t.Errorf("a sound agent is blocked: %s", got.Gates[0].Verdict)
	}
}

func TestStrictBlocksAndLeavesReadinessAlone(t *testing.T) {
	changes := edits{"variables/": gone}
	advisory, strict := audit(t, changes, Options{}).Gates[0], audit(t, changes, Options{Strict: true}).Gates[0]
	if advisory.Status != gates.Warn || strict.Status != gates.Fail || strict.Verdict != advisory.Verdict {
		t.Errorf("advisory %s %q, strict %s %q", advisory.Status, advisory.Verdict, strict.Status, strict.Verdict)
	}
}

func TestAgentsWithOneTopicNameGetDifferentFingerprints(t *testing.T) {
	got := audit(t, edits{renewPath: intentful(1, ""), "other/agent.mcs.yml": agentFile(50, 3), "other/" + renewPath: intentful(1, "")}, Options{})
	first := resultOf(t, got, "copilot.trigger-phrases").Findings[0]
	got.Gates = got.Gates[1:]
	if second := resultOf(t, got, "copilot.trigger-phrases").Findings[0]; first.Fingerprint == second.Fingerprint {
		t.Errorf("%s and %s share a fingerprint", first.File, second.File)
	}
}
