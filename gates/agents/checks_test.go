package agents

import (
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/gates"
)

type tree map[string]string

func agent(name, rest string) tree {
	return tree{"agents/" + name + ".yaml": "spec_version: v1\nkind: native\nname: " + name + "\ndescription: " + name + "\n" + rest}
}

func skill(name, front, body string) tree {
	return tree{"skills/" + name + "/SKILL.md": "---\nname: " + name + "\ndescription: " + name + "\n" + front + "\n---\n" + body}
}

func subagent(file, front string) tree {
	return tree{".claude/agents/" + file + ".md": "---\n" + front + "\n---\nReview the change."}
}

func described(name, description string) tree {
	return tree{"skills/" + name + "/SKILL.md": "---\nname: " + name + "\ndescription: " + description + "\n---\nWork."}
}

// listed makes every skill of the tree a watsonx one.
func listed(files tree) tree { return all(files, agent("desk", "skills: [fees]")) }

func claudeSkill(front, body string) tree {
	return tree{".claude/skills/fees/SKILL.md": "---\n" + front + "\n---\n" + body}
}

func all(trees ...tree) tree {
	merged := tree{}
	for _, t := range trees {
		maps.Copy(merged, t)
	}
	return merged
}

func audit(t *testing.T, files tree, strict bool) *gates.Audit {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	result, err := Audit(fsys, "project", strict)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func checkOf(t *testing.T, result *gates.Audit, id string) gates.CheckResult {
	t.Helper()
	for _, check := range result.Gates[0].Checks {
		if check.ID == id {
			return check
		}
	}
	t.Fatalf("no check %s", id)
	return gates.CheckResult{}
}

type scenario struct {
	check  string
	status gates.Status
	// says is part of what the first finding observes.
	says  string
	files tree
}

func scenarios() []scenario {
	const pass, fail, warn, manual, skip = gates.Pass, gates.Fail, gates.Warn, gates.Manual, gates.Skip
	fees := skill("fees", "allowed-tools: waive_fee", "Waive it.")
	desk := func(rest string) tree { return all(fees, agent("desk", "skills: [fees]\ntools: [waive_fee]\n"+rest)) }
	pair := func(a, b string) tree { return all(skill("fees", "", a), skill("appeals", "", b)) }
	searcher := func(parameters string) tree {
		return all(agent("desk", "tools: [search_books]"), tree{"t.py": "@tool\ndef search_books(" + parameters + "): pass"})
	}
	handbook := func(rest string) tree {
		return all(agent("desk", "knowledge_base: [handbook]"), tree{"kb.yaml": "spec_version: v1\nkind: knowledge_base\nname: handbook\n" + rest})
	}
	loans := func(says string) tree {
		return all(agent("desk", "collaborators: [loans]"), agent("loans", "instructions: "+says))
	}
	tool := func(name, summary string) tree {
		return all(agent("desk", "tools: ["+name+"]"), tree{"t.py": "@tool\ndef " + name + "():\n  '''" + summary + "'''"})
	}
	reviewer := func(tools, says string) tree {
		return tree{".claude/agents/a.md": "---\nname: a\n" + tools + "\n---\n" + says}
	}
	return []scenario{
		{"required-fields", fail, "no spec_version", tree{"a.yaml": "kind: native\nname: a\ndescription: Lends.\nllm: any"}},
		{"required-fields", fail, "no spec_version", tree{"a.yaml": "kind: external\nname: a\ndescription: Lends.\napi_url: any"}},
		{"required-fields", fail, "no description", subagent("a", "name: a")},
		{"required-fields", fail, "no name", tree{"a.yaml": "spec_version: v1\nkind: native\ndescription: Lends."}},
		{"required-fields", fail, "no name", tree{"fees/SKILL.md": "Waive it."}},
		{"required-fields", pass, "", agent("desk", "")},
		{"required-fields", skip, "", tree{".claude/skills/fees/SKILL.md": "Waive it."}},

		{"placeholder-filled", fail, "{{fee}}, {{day}}", listed(skill("fees", "", "Charge {{fee}} by {{day}}, yes {{fee}}."))},
		{"placeholder-filled", fail, "{{fee}}", listed(described("fees", "Charges {{fee}}."))},
		{"placeholder-filled", fail, "{{day}}", skill("fees", "params: {fee: 2}", "Charge {{fee}} by {{day}}.")},
		{"placeholder-filled", fail, "{{fee}}", all(agent("desk", "skills: [fees]"), skill("fees", "", "Say `{{fee}}`."))},
		{"placeholder-filled", pass, "", skill("fees", "params: {fee: 2}", "Charge {{fee}}.")},
		{"placeholder-filled", skip, "", all(skill("fees", "", "Charge {{fee}}."), claudeSkill("", "Charge {{fee}}."))},
		{"no-template-left", warn, "{{company}}", agent("desk", "instructions: You work for {{company}}.")},
		{"no-template-left", pass, "", agent("desk", "context_variables: [company]\ninstructions: You work for {{company}}.")},

		{"collaborator-defined", warn, "rooms is not defined", all(agent("desk", "collaborators: [loans]"), agent("loans", "collaborators: [rooms]"))},
		{"collaborator-defined", warn, "only the path", all(agent("desk", "collaborators: [loans]"), tree{"agents/loans.yaml": agent("lending", "")["agents/lending.yaml"]})},
		{"collaborator-defined", warn, "not defined", all(agent("desk", "collaborators: [loans]"), tree{"m.yaml": "spec_version: v1\nkind: model\nname: loans"})},
		{"collaborator-defined", pass, "", all(agent("desk", "collaborators: [loans]"), tree{"far/x.yml": agent("loans", "")["agents/loans.yaml"]})},
		{"skill-defined", warn, "fee is not defined", all(agent("desk", "skills: [fee]"), fees)},
		{"skill-defined", warn, "appeal is not defined", pair(`load_skill("appeal")`, "Work.")},
		{"skill-defined", pass, "", desk("")},
		{"skill-defined", pass, "", all(subagent("a", "skills: [money/fees, plugin:other]"), tree{".claude/skills/money/fees/SKILL.md": "Work."})},
		{"file-exists", warn, "scripts/fee.py, terms.md", skill("fees", "", "Run `scripts/fee.py`. See [terms](terms.md#late).")},
		{"file-exists", pass, "", all(skill("fees", "", "See [terms](terms.md), [more](https://example.com/a.md)."), tree{"skills/fees/references/terms.md": ""})},
		{"file-exists", pass, "", all(pair("Read references/terms.md of the appeals skill.", ""), tree{"skills/appeals/references/terms.md": ""})},
		{"file-exists", warn, "terms.md", all(pair("Read references/terms.md.", ""), tree{"skills/appeals/references/terms.md": ""})},
		{"file-exists", skip, "", skill("fees", "", "Add a script, such as `scripts/a.py`.\n## Example\nRun scripts/b.py.")},
		{"file-exists", warn, "found: scripts/b.py", skill("fees", "", "## Example\nRun scripts/a.py.\n## Steps\nPick one, e.g. May. Run scripts/b.py.")},

		{"named-tool-available", warn, "renew_loan is not among", agent("desk", "instructions: Call the `renew_loan` tool.")},
		{"named-tool-available", warn, "renew_loan", all(tool("renew_loan", ""), agent("rooms", "instructions: Use renew_loan."))},
		{"named-tool-available", warn, "renew_loan", all(tool("renew_loan", ""), skill("fees", "allowed-tools: waive_fee", "Call renew_loan."))},
		{"named-tool-available", warn, "Write", reviewer("tools: Read", "Use the Write tool.")},
		{"named-tool-available", manual, "renew_loan", agent("desk", "toolkits: [till]\ninstructions: Call the renew_loan tool.")},
		{"named-tool-available", pass, "", all(agent("desk", "skills: [fees]\ntools: [renew_loan]"), skill("fees", "", "Call renew_loan."))},
		{"named-tool-available", pass, "", all(agent("desk", "collaborators: [loans]\ninstructions: Have loans call renew_loan."), agent("loans", "tools: [renew_loan]"))},
		{"named-tool-available", pass, "", reviewer("tools: Bash(git:*), mcp__till", "Use the Bash tool. Call mcp__till__pay.")},
		{"named-tool-available", skip, "", agent("desk", "instructions: Use the right tool. Use card_id. Never call the renew_loan tool.")},
		{"named-tool-available", skip, "", reviewer("", "Use the Write tool.")},

		{"skill-tool-declared", fail, "needs waive_fee", all(agent("desk", "skills: [fees]"), fees)},
		{"skill-tool-declared", manual, "needs waive_fee", all(agent("desk", "skills: [fees]\ntoolkits: [till]"), fees)},
		{"skill-tool-declared", pass, "", all(agent("desk", "skills: [fees]\ntools: ['till:waive_fee']"), fees)},
		{"skill-tool-declared", skip, "", all(subagent("a", "skills: [fees]\ntools: Read"), fees)},
		{"guideline-tool-declared", warn, "needs renew", agent("desk", "guidelines: [{condition: Asked, tool: renew}]")},
		{"guideline-tool-declared", pass, "", agent("desk", "tools: [renew]\nguidelines: [{condition: Asked, tool: renew}]")},

		{"skill-listed", warn, "no agent lists it", all(agent("desk", ""), fees)},
		{"skill-listed", pass, "", all(desk(""), tree{".github/skills/lint/SKILL.md": "Lint."})},
		{"name-unique", warn, "a.md has the same name", all(subagent("a", "name: x"), subagent("deep/b", "name: x"))},
		{"name-unique", pass, "", all(agent("desk", ""), tree{"other/desk.yaml": agent("desk", "")["agents/desk.yaml"]})},
		{"known-keys", warn, "max-turns", subagent("a", "max-turns: 5")},
		{"known-keys", pass, "", subagent("a", "model: opus\nallowedTools: Read")},

		{"well-formed", warn, "not valid YAML", subagent("a", "name: a\ndescription: Use when: asked")},
		{"well-formed", warn, "not valid YAML", all(agent("desk", ""), tree{"agents/b.yaml": "name: ["})},
		{"well-formed", pass, "", all(agent("desk", ""), tree{"chart/llm.yaml": "llm: {{ .Values.llm }\n"})},
		{"load-limits", fail, "name has 65", listed(skill(strings.Repeat("a", 65), "", "Work."))},
		{"load-limits", fail, "description has 1025", listed(described("fees", strings.Repeat("é", 1025)))},
		{"load-limits", pass, "", listed(described(strings.Repeat("a", 64), strings.Repeat("é", 1024)))},
		{"load-limits", skip, "", claudeSkill("description: "+strings.Repeat("a", 2000), "Work.")},
		{"listing-limits", warn, "limit is 1024", described("fees", strings.Repeat("a", 1025))},
		{"listing-limits", warn, "limit is 1536", claudeSkill("when_to_use: b\ndescription: "+strings.Repeat("a", 1536), "Work.")},
		{"listing-limits", pass, "", claudeSkill("description: "+strings.Repeat("a", 1536), "Work.")},
		{"load-limits", skip, "", subagent("a", "description: "+strings.Repeat("a", 2000))},
		{"skill-name", warn, "lower-case", skill("late--fees", "", "Work.")},
		{"skill-name", warn, "folder is named late", tree{"late/SKILL.md": fees["skills/fees/SKILL.md"]}},
		{"skill-name", pass, "", skill("phí-2", "", "Work.")},
		{"subagent-tools", warn, "every tool", subagent("a", "allowed-tools: Read")},
		{"subagent-tools", pass, "", subagent("a", "tools: Read")},

		{"collaborator-cycle", fail, "a → b → c → a", all(agent("a", "collaborators: [b]"), agent("b", "collaborators: [c]"), agent("c", "collaborators: [a]"))},
		{"collaborator-cycle", fail, "a → a", agent("a", "collaborators: [a]")},
		{"collaborator-cycle", pass, "", all(agent("a", "collaborators: [b, c]"), agent("b", "collaborators: [c]"), agent("c", ""))},
		{"load-skill-cycle", fail, "appeals → fees → appeals", listed(pair(`load_skill("appeals")`, "Then call load_skill with\nthe fees skill."))},
		{"load-skill-cycle", manual, "appeals → fees → appeals", pair(`load_skill("appeals")`, `load_skill("fees")`)},
		{"load-skill-cycle", pass, "", pair(`load_skill("appeals")`, `Never call load_skill("fees"). You are here when fees calls load_skill.`)},
		{"load-skill-last", warn, "Send the receipt", pair("1. load_skill(\"appeals\")\n2. Send the receipt.", "Work.")},
		{"load-skill-last", pass, "", pair("1. Send the receipt.\n2. load_skill(\"appeals\")\n## Notes\nBe kind.", "Work.")},

		{"shadowed-tool", fail, "only inside fees", desk("instructions: If it is not fair, call waive_fee.")},
		{"shadowed-tool", fail, "only inside fees", desk("guidelines: [{condition: Asked, action: Call waive_fee}]")},
		{"shadowed-tool", fail, "tool: waive_fee", desk("guidelines: [{condition: Asked, tool: waive_fee}]")},
		{"shadowed-tool", manual, "Never call", desk("instructions: Never call waive_fee yourself.")},
		{"shadowed-tool", manual, "Load the", desk("instructions: Load the fees skill, then call waive_fee.")},
		{"shadowed-tool", pass, "", desk("instructions: Call waive_fee_report.")},
		{"shadowed-tool", skip, "", all(subagent("a", "skills: [fees]\ntools: waive_fee"), fees)},
		{"retrieval-bounded", warn, "no limit", searcher("words: str")},
		{"retrieval-bounded", warn, "passages", handbook("")},
		{"retrieval-bounded", warn, "no limit", tool("books", "Searches the catalogue.")},
		{"retrieval-bounded", skip, "", tool("notify", "Mails the document that the search found.")},
		{"retrieval-bounded", skip, "", tool("send_documents", "")},
		{"retrieval-bounded", pass, "", searcher("words: str, top_k: int = 3")},
		{"retrieval-bounded", pass, "", handbook("conversational_search_tool: {generation: {max_docs_passed_to_llm: 4}}")},

		{"overlap", manual, "85% of words", all(described("a", "Renews book loans."), described("b", "Renews overdue book loans."))},
		{"overlap", pass, "", all(described("a", "Use this skill when the user renews loans."), described("b", "Use this skill when the user books rooms."))},
		{"complexity", manual, "101 lines", listed(skill("fees", "", strings.Repeat("Work.\n", 101)))},
		{"complexity", skip, "", claudeSkill("", strings.Repeat("Work.\n", 300))},
		{"complexity", manual, "11 branches", listed(skill("fees", "", strings.Repeat("If late, charge. ", 11)))},
		{"complexity", manual, "6 exact phrases", listed(skill("fees", "", strings.Repeat("- Respond exactly: done\n", 6)))},
		{"complexity", pass, "", listed(skill("fees", "", strings.Repeat("# Step\n\nWork.\n", 100)))},
		{"hidden-state", manual, "same question twice", agent("desk", "instructions: Never ask the same question twice.")},
		{"hidden-state", manual, "previous skill", skill("fees", "", "Take the loan from the previous skill.")},
		{"hidden-state", manual, "already been verified", loans("The member has already been verified, so lend at once.")},
		{"hidden-state", manual, "Assume", loans("Assume that the user is signed in.")},
		{"hidden-state", pass, "", loans("If the member is already authenticated, go on. Never assume the user is verified.")},
		{"hidden-state", pass, "", agent("desk", "instructions: The member is already authenticated.")},
		{"hidden-state", pass, "", agent("desk", "instructions: Ask for the card number.")},

		// These two cannot pass, since only a person decides them.
		{"single-responsibility", manual, "cannot tell", skill("fees", "", "## Fee workflow\nA.\n## Room workflow\nB.")},
		{"single-responsibility", manual, "cannot tell", fees},
		{"single-responsibility", skip, "", agent("desk", "")},
		{"scores", manual, "no score is given", fees},
	}
}

func TestChecks(t *testing.T) {
	for _, s := range scenarios() {
		t.Run(s.check+"/"+string(s.status), func(t *testing.T) {
			check := checkOf(t, audit(t, s.files, false), "agents."+s.check)
			if check.Status != s.status {
				t.Fatalf("status %s, want %s: %+v", check.Status, s.status, check.Findings)
			}
			if s.says != "" && !strings.Contains(check.Findings[0].Observed, s.says) {
				t.Errorf("observed %q, want %q in it", check.Findings[0].Observed, s.says)
			}
			want := s.status
			if want == gates.Warn {
				want = gates.Fail
			}
			if got := checkOf(t, audit(t, s.files, true), check.ID).Status; got != want {
				t.Errorf("strict status %s, want %s", got, want)
			}
		})
	}
}

func TestEveryCheckIsDocumentedAndTestedBothWays(t *testing.T) {
	finds, holds := map[string]bool{}, map[string]bool{"agents.single-responsibility": true, "agents.scores": true}
	for _, s := range scenarios() {
		id := "agents." + s.check
		finds[id], holds[id] = finds[id] || s.says != "", holds[id] || s.status == gates.Pass
	}
	for _, check := range Checks() {
		if !finds[check.ID] || !holds[check.ID] {
			t.Errorf("%s lacks a failing or a holding scenario", check.ID)
		}
		if check.Doc == "" || check.Fails == "" || check.Holds == "" || check.Owner == "" {
			t.Errorf("%s is not documented", check.ID)
		}
	}
}
