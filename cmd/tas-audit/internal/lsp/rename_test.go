package lsp

import (
	"strings"
	"testing"
)

func (e *editor) rename(file, around, id string) error {
	at := e.at(file, around)
	at.NewName = id
	var edit workspaceEdit
	err := e.try("textDocument/rename", at, &edit)
	e.apply(edit)
	return err
}

func (e *editor) has(file string, texts ...string) {
	e.Helper()
	for _, text := range texts {
		if !strings.Contains(e.content(file), text) {
			e.Errorf("%s lacks %q:\n%s", file, text, e.content(file))
		}
	}
}

func TestRenameEditsEverySpelling(t *testing.T) {
	const code = "tests/test_desk.py"
	e := example(t, map[string]string{
		code: pythonTests, "tas.yaml": "audit:\n  waivers:\n    - {check: prd.br-has-fr, item: BR-004, reason: Later}\n",
	})
	e.replace(prd, "BR-003, BR-004 |", "BR-003/004 |")
	e.replace(prd, "**BR:** BR-004", "**BR:** [br_4](brd.md#br-004)\n\n<!-- BR-004 -->\n\n```\nBR-004\n```\n")
	must(t, e.rename(brd, "| BR-‸004 |", "BR-044"))
	e.has(prd, "BR-003/044 |", "[br_044](brd.md#br-044)", "```\nBR-044\n```", "<!-- BR-044 -->", "**BR:** BR-044")
	e.has(brd, "| BR-044 |", "BF-02, BR-044")
	e.has("tas.yaml", "item: BR-044")

	must(t, e.rename(code, "tc_0‸06", "TC-060"))
	e.has(code, "def test_tc_060_closes():\n    tc6 = lend()")
	e.has(cases, "| TC-060 |")
}

func TestRenameTouchesOnlyOneFeaturesCriterion(t *testing.T) {
	const code, first, second = "tests/test_all.py", "features/Feature-001.md", "features/Feature-002.md"
	const criteria = "\n\n## Acceptance Criteria\n\n- **AC-1** Given a, when b, then c.\n- **AC-2** Given d, when e, then f.\n"
	e := start(t, project(t, false, map[string]string{
		first: "# Feature-001 Lend" + criteria, second: "# Feature-002 Return" + criteria,
		"tas.yaml": "audit:\n  waivers:\n    - {check: test.ac-tested, item: Feature-002/AC-1, reason: Later}\n",
		code:       "# Feature-001 AC-1\ndef test_a():\n    a()\n# Feature-002 AC-1\ndef test_b():\n    b()\n",
	}))
	must(t, e.rename(second, "AC‸-1", "AC-7"))
	e.has(code, "Feature-001 AC-1", "Feature-002 AC-7")
	e.has("tas.yaml", "Feature-002/AC-7")
	e.has(first, "AC-1")
	e.has(second, "AC-7")
}

func TestRenameRefuses(t *testing.T) {
	e := example(t, map[string]string{"tests/test_desk.py": "# TC-005..TC-007\ndef test_desk():\n    check()\n"})
	e.replace(loans, "FR-004, FR-005, FR-006, FR-007", "FR-004..FR-007")
	e.replace(prd, "BR-001, BR-002 |", "BR-001, BR-002, BR-010..BR-020 |")
	for _, c := range [][4]string{
		{prd, "FR-‸001", "fr-2", "is taken"},
		{prd, "FR-‸005", "FR-050", "FR-004..FR-007 covers FR-005"},
		{prd, "FR-‸007", "FR-070", "FR-004..FR-007 covers FR-007"},
		{brd, "BR-‸005", "BR-015", "would change what docs/prd.md:11 refers to"},
		{cases, "TC-‸006", "TC-060", "TC-005..TC-007 covers TC-006 at tests/test_desk.py:1"},
		{cases, "TC-‸007", "TC-070", "TC-005..TC-007 covers TC-007"},
		{prd, "FR-‸001", "NFR-100", "would not be read"},
		{prd, "FR-‸001", "two words", "is no ID"},
		{prd, "Product ‸Goals", "FR-100", "no defined ID"},
	} {
		if err := e.rename(c[0], c[1], c[2]); err == nil || !strings.Contains(err.Error(), c[3]) {
			t.Errorf("%s to %s gives %v, want %q", c[1], c[2], err, c[3])
		}
	}
}

// renameWithText puts a paragraph into the example's PRD, and renames BR-004 to BR-044.
func (e *editor) renameWithText(text string) error {
	e.replace(prd, "## Non-Functional", text+"\n\n## Non-Functional")
	return e.rename(brd, "| BR-‸004 |", "BR-044")
}

func TestRenameLeavesAddressesAlone(t *testing.T) {
	const kept = "<https://example.com/BR-004>, https://example.com/?q=BR-004, ![a](img/BR-004.webp), [b](BR-004/a), `data/BR-004.csv`,\n" +
		"[c](notes.md#br-004), <img src=\"BR-004\">, ../BR-004 and all of BR-0xx."
	e := example(t, nil)
	must(t, e.renameWithText(kept+" [BR-004](https://example.com/BR-004) [d](#br-004) <a id=\"br-004\"></a> {#br-004} <!-- BR-003/004 --> BR-004."))
	e.has(prd, kept+" [BR-044](https://example.com/BR-004) [d](#br-044) <a id=\"br-044\"></a> {#br-044} <!-- BR-003/044 --> BR-044.")
}

func TestRenameRefusesWhatItWouldLeaveWrong(t *testing.T) {
	for text, want := range map[string]string{
		"```\nBR-003..BR-005\n```":  "BR-003..BR-005 covers BR-004",
		"<!-- BR-002 to BR-004 -->": "BR-002 to BR-004 covers BR-004",
		"<!-- BR-004–5 -->":         "BR-004–5 covers BR-004",
		"A line\r\r\nBR-004":        "carriage return",
	} {
		t.Run(text, func(t *testing.T) {
			if err := example(t, nil).renameWithText(text); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
}

func TestRenameKeepsTestCodeWorking(t *testing.T) {
	const code = "tests/desk_test.go"
	const body = "(t *testing.T) {\n\tuseTC6(\"./tc-006\", \"data/TC-006.json\", \"TC-006-2\", \"https://example.com/TC-006\")\n}\n"
	e := example(t, map[string]string{code: "package desk\n\n// TC-006\nfunc TestTC006Closes" + body})
	must(t, e.rename(cases, "TC-‸006", "TC-060"))
	e.has(code, "// TC-060\nfunc TestTC060Closes"+body)
}

func TestRenameEditsTheFileOfTheCursor(t *testing.T) {
	e := example(t, map[string]string{"notes.md": "See BR-004.\n"})
	must(t, e.rename("notes.md", "BR-‸004", "BR-044"))
	e.has("notes.md", "BR-044")
	e.has(brd, "| BR-044 |")
}

func TestRenameInAFreeFormProject(t *testing.T) {
	const needs, plan = "docs/loans.md", "docs/master-plan.md"
	e := start(t, project(t, false, map[string]string{
		needs: "# Loans\n\n## Functional Requirements\n\n- REQ-1: Lend a tool\n- REQ-2: Take it back\n",
		plan:  "# Plan\n\n## User Stories\n\n- US-1: Lend (REQ-1, REQ-2)\n",
	}))
	must(t, e.rename(plan, "REQ-‸2", "REQ-7"))
	e.has(needs, "- REQ-7: Take")
	e.has(plan, "(REQ-1, REQ-7)")
}
