package copilot

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	mcs "github.com/tas-audit/tas-audit/artifacts/copilot"
	"github.com/tas-audit/tas-audit/gates"
)

// edits are files laid over the sound agent. The text gone removes every file whose path starts with the name.
type edits map[string]string

const (
	gone      = "\x00gone"
	renewPath = "topics/Renew.mcs.yml"
	redirect  = "kind: AdaptiveDialog\nbeginDialog:\n  kind: OnRedirect\n  id: main\n"
	testSet   = "question,expectedResponse\nmay I keep it,yes\n"
)

func words(n int) string { return strings.Repeat("word ", n) }

func agentFile(instructionWords, starters int) string {
	return "displayName: Desk\ninstructions: " + words(instructionWords) + "\nconversationStarters:\n  - title: no text\n" + strings.Repeat("  - text: hello\n", starters)
}

func intentful(phrases int, description string) string {
	text := fmt.Sprintf("kind: AdaptiveDialog\nmodelDescription: %q\nbeginDialog:\n  kind: OnRecognizedIntent\n  id: main\n  intent:\n    triggerQueries:\n", description)
	for n := range phrases {
		text += fmt.Sprintf("      - phrase %d\n", n)
	}
	return text
}

func calling(target string) string {
	return redirect + "  actions:\n    - kind: BeginDialog\n      id: call\n      dialog: '" + target + "'\n"
}

func memory(components ...string) string {
	return "| Componente |\n|---|\n| " + strings.Join(components, " |\n| ") + " |\n"
}

// sound passes every check that can pass, at its threshold where it has one.
func sound() edits {
	files := edits{
		"agent.mcs.yml":                     agentFile(50, 3),
		renewPath:                           intentful(5, words(20)),
		"topics/user-context-setup.mcs.yml": calling("bot.topic.WorkdaySystemGetUserContextV2"),
		"knowledge/Site.mcs.yml":            "kind: PublicSiteSearchSource\nsite: https://library.example\n",
		"variables/Member.mcs.yml":          "kind: Variable\n",
		"tests/renew.csv":                   testSet,
		"template-configs/Leave.xml":        "<request/>",
		"circe-memory.md":                   memory("topics/Renew.topic.mcs.yml", "Site"),
		"decisions/DR-001-renew.md":         "**Component**: the Renew topic\n",
		".local/config.json":                `{"restBaseUrl": "https://workday.example/ccx/api/"}`,
	}
	for _, name := range strings.Fields(`response-preparation sensitive-topics on-error emotional-quotient clarify
		servicenow-hrsd-create-case servicenow-itsm-create-ticket`) {
		files["topics/"+name+".mcs.yml"] = "# " + name + "\n" + redirect
	}
	return files
}

func audit(t *testing.T, changes edits, options Options) *gates.Audit {
	t.Helper()
	files, fsys := sound(), fstest.MapFS{}
	for prefix, text := range changes {
		maps.DeleteFunc(files, func(name, _ string) bool { return text == gone && strings.HasPrefix(name, prefix) })
	}
	maps.Copy(files, changes)
	for name, text := range files {
		if text != gone {
			fsys[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	workspace, err := mcs.Read(fsys)
	if err != nil {
		t.Fatal(err)
	}
	return Audit(workspace, options)
}

func entryOf(audit *gates.Audit) agentEntry { return audit.Inventory.(inventory).Agents[0] }

func resultOf(t *testing.T, audit *gates.Audit, id string) gates.CheckResult {
	t.Helper()
	for _, result := range audit.Gates[0].Checks {
		if result.ID == id {
			return result
		}
	}
	t.Fatalf("no result for %s", id)
	return gates.CheckResult{}
}
