package copilot

import (
	"errors"
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts"
)

const (
	agentFile = "instructions: Help.\n"
	topicFile = "kind: AdaptiveDialog\nbeginDialog:\n  kind: OnRecognizedIntent\n  id: main\n"
)

type tree map[string]string

func (files tree) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func (files tree) read(t *testing.T) []*Agent {
	t.Helper()
	workspace, err := Read(files.fs())
	if err != nil {
		t.Fatal(err)
	}
	return workspace.Agents
}

// withAgent reads one file beside an agent file.
func withAgent(t *testing.T, name, text string) *Agent {
	t.Helper()
	files := tree{"agent.mcs.yml": agentFile}
	files[name] = text
	return files.read(t)[0]
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func TestFindsAgentsButNotTheirChildren(t *testing.T) {
	agents := tree{
		"a/agent.mcs.yml":                        "displayName: Shown\nmcs.metadata:\n  componentName: Other\n",
		"a/agents/Kid/agent.mcs.yml":             "kind: AgentDialog\n",
		"a/agents/Kid/actions/Do.mcs.yml":        "kind: TaskDialog\n",
		"a/settings/settings.mcs.yml":            "kind: AutonomousSettings\n",
		"a/topics/One.topic.mcs.yml":             topicFile,
		"a/topics/agent.mcs.yml":                 topicFile,
		"a/.baseline/agent.mcs.yml":              agentFile,
		"a/second/agent.mcs.yaml":                "mcs.metadata:\n  componentName: Nested\n",
		"b/settings.mcs.yml":                     "schemaName: from_settings\n",
		"node_modules/c/agent.mcs.yml":           agentFile,
		"workspace/agents/bare/topics/x.mcs.yml": topicFile,
		"gallery/Parking/topic.yaml":             topicFile,
		"kafka/topic.yaml":                       "kind: KafkaTopic\n",
		"tests/one.csv":                          "question\nhello\n",
	}.read(t)
	var names []string
	for _, agent := range agents {
		names = append(names, agent.Name)
	}
	expect(t, "agents", names, []string{"Shown", "Nested", "from_settings", "bare", "files outside an agent"})
	first, loose := agents[0], agents[len(agents)-1]
	expect(t, "counts", []int{len(first.Topics), len(first.Actions), len(first.ChildActions), len(first.Tests), len(loose.Files)}, []int{2, 0, 1, 1, 1})
	expect(t, "names", []string{first.Topics[0].Name, first.Children[0].Name, loose.Topics[0].Name}, []string{"One", "Kid", "Parking"})
}

func TestRefusesWhatItCannotRead(t *testing.T) {
	linked := tree{"agent.mcs.yml": agentFile, "elsewhere/One.mcs.yml": topicFile}.fs()
	linked["topics"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("elsewhere")}
	dangling := tree{"agent.mcs.yml": agentFile}.fs()
	dangling["topics/One.mcs.yml"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("gone")}
	for want, fsys := range map[string]fs.FS{
		"no Copilot Studio agent":            tree{"README.md": "hello"}.fs(),
		"topics: is a symbolic link":         linked,
		"topics/One.mcs.yml: cannot be read": dangling,
	} {
		_, err := Read(fsys)
		if problem, ok := errors.AsType[*artifacts.Problem](err); !ok || !strings.Contains(problem.Error(), want) || problem.Fix == "" {
			t.Errorf("got %v, want a problem with %q and a fix", err, want)
		}
	}
}

func TestReadsATopicAsExported(t *testing.T) {
	text := "\ufeffmodelDescription: 質問：返却\n" + topicFile + `  intent:
    triggerQueries: [one, "", two]
  actions:
    - kind: ConditionGroup
      id: branch
      conditions:
        - id: first
          actions:
            - {kind: InvokeFlowAction, id: flow}
      elseActions:
        - kind: InvokeConnectorAction
          id: connector
          properties:
            @type: String
            @xmlns:wd: String
            #text:
              type: String
`
	topic := withAgent(t, "topics/T.mcs.yml", strings.ReplaceAll(text, "\n", "\r\n")).Topics[0]
	expect(t, "faults", topic.Faults, nil)
	expect(t, "trigger", topic.Trigger, Field{"OnRecognizedIntent", 4})
	expect(t, "description", topic.Description, Field{"質問：返却", 1})
	expect(t, "phrases", topic.Phrases, []string{"one", "two"})
	expect(t, "calls", topic.Calls, 2)
}

func TestLocatesEachTypeOfSource(t *testing.T) {
	const nested = "kind: KnowledgeSourceConfiguration\nsource:\n  "
	for text, want := range map[string][2]string{
		"kind: PublicSiteSearchSource\nsite: https://a.example":                        {"site", "https://a.example"},
		nested + "kind: SharePointSearchSource\n  site: ' '":                           {"site", ""},
		nested + "kind: GraphConnectorSearchSource\n  connectionName: tickets":         {"connectionName", "tickets"},
		nested + "{kind: GraphConnectorSearchSource, connectionId: {schemaName: env}}": {"connectionId", "env"},
		nested + "kind: AzureAISearchSource":                                           {"indexName", ""},
		nested + "kind: DataverseStructuredSearchSource\n  skillConfiguration: s":      {"skillConfiguration", "s"},
		nested + "kind: EmailSearchSource":                                             {"", ""},
	} {
		source := withAgent(t, "knowledge/K.mcs.yml", text).Knowledge[0]
		expect(t, text, [2]string{source.LocatorKey, source.Locator.Value}, want)
	}
}

func TestReadsTestsAndLeavesOutFilesWithoutCases(t *testing.T) {
	agent := tree{
		"agent.mcs.yml":                  agentFile,
		"evaluations/loans/set.mcs.yml":  "kind: EvaluationSet\n",
		"evaluations/loans/case.mcs.yml": "kind: EvaluationData\nrows:\n  - input: hi\n    expectedExecutionSteps:\n      - schemaName: bot.topic.Renew\n",
		"tests/README.md":                "About these tests",
		"tests/blank.json":               "",
		"tests/header.csv":               "question,expectedResponse\n",
		"tests/other.csv":                "size,name\n5\",nail\n",
		"tests/set.csv":                  "# notes\nexpectedResponse,Question\nyes,\"a, b\"\n#1,c\n",
	}.read(t)[0]
	var names []string
	for _, test := range agent.Tests {
		names = append(names, test.Name)
		expect(t, test.Name, test.Faults, nil)
	}
	expect(t, "names", names, []string{"loans/case", "other", "set"})
	expect(t, "expected topics", agent.Tests[0].Topics, []string{"Renew"})
	expect(t, "questions", agent.Tests[2].Questions, []Field{{"a, b", 3}, {"c", 4}})
}

func TestReadsMemoryAndDecisions(t *testing.T) {
	memory := tree{
		"bot/agent.mcs.yml": agentFile,
		"bot/circe-memory.md": "## Memoria\n\n| Fecha | Componente | Tipo |\n|---|---|---|\n| d | `Renew` | Topic |\n| d |\n" +
			"| d | [Hours](x.md) | Topic |\n| d | Renew | Topic |\n<!-- | d | Hidden | Topic | -->\n\n| Fuente | Tipo |\n|---|---|\n| site | web |\n",
		"bot/decisions/DR-001-renew.md": "# DR-001\n\n**Component**: topics/Renew.mcs.yml\n",
		"bot/decisions/notes.md":        "**Component**: Ignored\n",
		"decisions/DR-002-hours.md":     "- **Componente:** Hours\n",
	}.read(t)[0].Memory
	expect(t, "components", memory.Components, []Field{{"Renew", 5}, {"Hours", 7}})
	expect(t, "decided", memory.Decided, []string{"topics/Renew.mcs.yml", "Hours"})
}

func TestKeepsTheKitsConfigOutOfTheSources(t *testing.T) {
	workspace, err := Read(tree{"agent.mcs.yml": agentFile, ".local/config.json": `{"restBaseUrl": "u", "other": 1}`}.fs())
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "url", workspace.Agents[0].Kit.RESTBaseURL, "u")
	expect(t, "texts", []string{workspace.Text("agent.mcs.yml"), workspace.Text(".local/config.json")}, []string{agentFile, ""})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"", agentFile, topicFile + "  actions:\n    - &a {kind: Foreach, id: x, condition: c, actions: [*a]}\n",
		topicFile + "  @type: x\n  #text:\n    a: b\n---\nb: c", "question\n\"a\n", "| Componente |\n|-|\n| a |\n",
		"inputs: [{propertyName: a}]\ninputType: {properties: {b: c}}", "\xff\xfek\x00:\x00", "rows: [{input: a}]", `{"restBaseUrl": 1}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		files := tree{}
		for _, name := range strings.Fields(`agent.mcs.yml settings.mcs.yml topics/T.mcs.yml knowledge/K.mcs.yml knowledge/files/F.mcs.yml
			agents/C/agent.mcs.yml evaluations/E.mcs.yml tests/t.csv circe-memory.md decisions/DR-1.md template-configs/a.meta.json .local/config.json`) {
			files[name] = text
		}
		agents := files.read(t)
		expect(t, "a second reading", files.read(t), agents)
		expect(t, "files", len(agents[0].Files), 7)
		for _, file := range agents[0].Files {
			if !file.Parsed && len(file.Faults) == 0 {
				t.Errorf("%s was not parsed and has no fault", file.Path)
			}
			for _, problem := range append(file.Faults, file.Doubts...) {
				if problem.At.File != file.Path || problem.Observed == "" || problem.Fix == "" {
					t.Errorf("incomplete problem %+v", problem)
				}
			}
		}
	})
}
