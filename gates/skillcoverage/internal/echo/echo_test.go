package echo

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts/skillruns"
)

// Each MARK is a place where the skill's text could be taken for evidence.
const (
	description = "Ships a MARK release to the store."
	body        = "# Best practices\n\nAlways check the MARK before\nyou ship anything to anyone.\n\nNever run `MARK --force`.\n\n" +
		"Reply with \"the MARK has been shipped today\".\n\n```sh\nMARK build --all\n```\n\n| Name | Range |\n|-|-|\n| MARK | 0.1 - 0.5 |\n"
	skillText = "---\nname: ship\ndescription: " + description + "\n---\n" + body
	script    = "import os, sys, json\nfor name in os.listdir():\n    print('MARK is all fine')\n"
)

func filter(t *testing.T) *Filter {
	t.Helper()
	skill, err := skillruns.ReadSkill(skillruns.File{Name: ".", FS: fstest.MapFS{
		"SKILL.md": {Data: []byte(skillText)}, "scripts/check.py": {Data: []byte(script)}, "references/more.md": {Data: []byte("MARK twice\n")},
	}}, "ship")
	if err != nil {
		t.Fatal(err)
	}
	return New(skill)
}

func numbered(format string) (text string) {
	for n, line := range strings.Split(skillText, "\n") {
		text += fmt.Sprintf(format, n+1, line)
	}
	return text
}

func call(arguments, result string) skillruns.Event {
	return skillruns.Event{Kind: skillruns.ToolCall, Tool: "Bash", Text: arguments, Result: result}
}

func TestClean(t *testing.T) {
	type event = skillruns.Event
	for name, c := range map[string]struct {
		event           event
		evidence, loads bool
	}{
		"cat":                        {call("cat skills/ship/SKILL.md", skillText), false, true},
		"Read":                       {call(`file_path: C:\ship\SKILL.md`, numbered("%6d→%s\n")), false, true},
		"cat -n under another name":  {call("cat -n copy.txt", numbered("%6d\t%s\n")), false, true},
		"grep over a folder":         {call("grep -rn . skills", numbered("skills/ship/SKILL.md:%d:%s\n")), false, true},
		"grep for a code line":       {call("grep -r build skills", "skills/ship/SKILL.md:MARK build --all"), false, false},
		"grep with the word":         {call("grep 'MARK build' ship/SKILL.md", "MARK build --all"), false, true},
		"cd, then a cut-down head":   {call("cd ship && head -c 99 SKILL.md", "# Best practices\n\nAlways check the MARK bef"), false, true},
		"escaped as JSON":            {call("fetch", strconv.Quote(skillText)), false, true},
		"pasted by the user":         {event{Kind: skillruns.UserMessage, Text: body}, false, true},
		"a catalogue":                {event{Kind: skillruns.UserMessage, Text: "- ship: " + description + " (file: ship/SKILL.md)"}, false, false},
		"quoted by the agent":        {event{Kind: skillruns.AgentMessage, Text: "It says: always check the **MARK** before you ship anything to anyone"}, false, false},
		"quoted in a comment":        {call("# Never run MARK --force\nls", ""), false, false},
		"written out by the agent":   {call("content: "+skillText, ""), false, false},
		"a script's source":          {call("cat ship/scripts/check.py", script), false, false},
		"a reference":                {call("cat ship/references/more.md", "MARK twice"), false, false},
		"a missing file":             {call("cat ship/SKILL.md", "cat: ship/SKILL.md: No such file"), false, false},
		"a skill with a longer name": {call("cat a/ship-notes/SKILL.md", "# Best practices"), false, false},
		"a plugin's skill":           {event{Kind: skillruns.ToolCall, Skill: "ops:ship", Ending: skillruns.Succeeded}, false, true},
		"another skill":              {event{Kind: skillruns.Context, Skill: "other", Text: body}, false, false},

		"the example, really run":   {call("MARK build --all", ""), true, false},
		"the forbidden command":     {call("MARK --force", ""), true, false},
		"a command after the cat":   {call("cat ship/SKILL.md && MARK build --all", skillText), true, true},
		"output after the cat":      {call("cat ship/SKILL.md; make", skillText+"MARK 7 built\n"), true, true},
		"a script's output":         {call("python ship/scripts/check.py", "MARK is all fine"), true, false},
		"a script run on a skill":   {call("ship/scripts/check.py MARK other/SKILL.md", ""), true, false},
		"the phrase that was asked": {event{Kind: skillruns.AgentMessage, Text: "The MARK has been shipped today"}, true, false},
		"a table of its own":        {event{Kind: skillruns.AgentMessage, Text: "| MARK | 0.3 | 0.1 - 0.5 |"}, true, false},
	} {
		cleaned := filter(t).Clean([]event{c.event})
		left := cleaned.Events[0]
		evidence := left.Kind != skillruns.Context && strings.Contains(left.Text+left.Result, "MARK")
		if loads := cleaned.Load == 0; evidence != c.evidence || loads != c.loads {
			t.Errorf("%s: evidence %t, loads %t, with %q and %q left", name, evidence, loads, left.Text, left.Result)
		}
	}
}

func TestSentenceWithoutSpaces(t *testing.T) {
	known := phrases{}
	known.add("必ずテストを実行")
	if got := known.remove("規則は必ずテストを実行です"); got != "規則はです" {
		t.Errorf("got %q", got)
	}
}
