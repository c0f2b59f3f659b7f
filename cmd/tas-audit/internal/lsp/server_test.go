package lsp

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/tas-audit/tas-audit/artifacts"
)

const (
	brd   = "docs/brd.md"
	prd   = "docs/prd.md"
	cases = "docs/test-cases.md"
	loans = "docs/features/Feature-002-borrow-and-return.md"
)

func example(t *testing.T, files map[string]string) *editor { return start(t, project(t, true, files)) }

func TestATypoIsMarkedFixedAndCleared(t *testing.T) {
	e := example(t, nil)
	sound := e.content(prd)
	e.replace(prd, "**BR:** BR-005", "**BR:** BR-050")
	typo := e.await(prd, "prd.fr-has-br", true)
	same(t, []string{e.under(prd, typo.Range), e.under(prd, typo.RelatedInformation[0].Location.Range)}, "BR-050", "FR-008")
	same(t, []int{typo.Severity}, 1)
	same(t, []string{e.under(brd, e.await(brd, "prd.br-has-fr", true).Range)}, "BR-005")

	var actions []struct {
		IsPreferred bool
		Edit        workspaceEdit
	}
	e.ask("textDocument/codeAction", e.at(prd, "BR-0‸50"), &actions)
	if len(actions) != 1 || !actions[0].IsPreferred {
		t.Fatalf("the fixes are %+v", actions)
	}
	e.apply(actions[0].Edit)
	same(t, []bool{e.content(prd) == sound}, true)
	e.await(prd, "prd.fr-has-br", false)
	e.await(brd, "prd.br-has-fr", false)
}

func TestClosingABufferGoesBackToTheDisk(t *testing.T) {
	e := example(t, nil)
	e.replace(cases, "| AC-005 |", "| AC-050 |")
	same(t, []string{e.under(loans, e.await(loans, "test.ac-tested", true).Range)}, "AC-005")
	e.tell("textDocument/didClose", e.at(cases, ""))
	e.await(loans, "test.ac-tested", false)
}

func TestABrokenConfigurationIsShown(t *testing.T) {
	e := example(t, nil)
	e.set("tas.yaml", "audit:\n  waivers: 3\n")
	same(t, []int{e.await("tas.yaml", cannotAudit, true).Range.Start.Line}, 1)
	e.set("tas.yaml", "project: {}\n")
	e.await("tas.yaml", cannotAudit, false)
}

func TestItIsSilentOutsideAProject(t *testing.T) {
	e := start(t, project(t, false, nil))
	e.set("notes.md", "# Shopping\n\nSee BR-001.\n")
	var hover json.RawMessage
	e.ask("textDocument/hover", e.at("notes.md", "BR‸-001"), &hover)
	same(t, []string{strings.TrimPrefix(string(hover), "null")}, "")
	// The first news must be of this file.
	e.set("brd.md", "# BRD\n\n## Business Requirements\n\n- BR-001: Lend tools\n")
	same(t, []string{e.file((<-e.news).URI)}, "brd.md")
}

func TestABadMessageDoesNotEndTheSession(t *testing.T) {
	e := example(t, nil)
	e.tell("textDocument/didOpen", json.RawMessage(`{"textDocument": 3}`))
	e.tell("no/such", struct{}{})
	if e.try("no/such", struct{}{}, nil) == nil {
		t.Error("an unknown request has no error")
	}
	far := e.at(prd, "")
	far.Position = position{9999, 9999}
	same(t, e.places("definition", far))
	same(t, e.places("definition", e.at(prd, "**BR:** BR-0‸04")), "docs/brd.md:60 BR-004")
}

func (e *editor) places(method string, at request) (places []string) {
	var locations []location
	at.Context = json.RawMessage(`{"includeDeclaration": true}`)
	e.ask("textDocument/"+method, at, &locations)
	for _, l := range locations {
		places = append(places, fmt.Sprintf("%s:%d %s", e.file(l.URI), l.Range.Start.Line+1, e.under(e.file(l.URI), l.Range)))
	}
	return places
}

const pythonTests = "def test_tc_006_closes():\n    tc6 = lend()\n\n# TC-007, for FR-006\ndef test_fee():\n    check()\n"

func TestNavigationReachesDocumentsAndTests(t *testing.T) {
	const code = "tests/test_desk.py"
	e := example(t, map[string]string{code: pythonTests})
	same(t, e.places("references", e.at(brd, "| BR-004‸ |")),
		"docs/brd.md:60 BR-004", "docs/brd.md:105 BR-004", "docs/prd.md:12 BR-004", "docs/prd.md:71 BR-004", "docs/prd.md:79 BR-004")
	same(t, e.places("references", e.at(cases, "‸TC-006")), "docs/test-cases.md:16 TC-006", "tests/test_desk.py:1 tc_006")
	same(t, e.places("definition", e.at(code, "FR-‸006")), "docs/prd.md:68 FR-006")
	same(t, e.places("definition", e.at(loans, "Loan‸Desk"))[:1], e.places("definition", e.at("docs/sad.md", "| Loan‸Desk |"))...)

	var hover struct{ Contents struct{ Value string } }
	e.ask("textDocument/hover", e.at(loans, "(FR-0‸05)"), &hover)
	for _, want := range []string{"then the loan closes", "**Above**", "- BR-003", "**Below**", "AC-005", "TC-006: passed"} {
		if !strings.Contains(hover.Contents.Value, want) {
			t.Errorf("the hover lacks %q:\n%s", want, hover.Contents.Value)
		}
	}

	var symbols []struct{ Name string }
	e.ask("workspace/symbol", request{Query: "fr-00 LATE"}, &symbols)
	same(t, symbols, struct{ Name string }{"FR-006 Charge a late fee"})
}

func TestCompletion(t *testing.T) {
	e := example(t, nil)
	for _, c := range []struct{ file, old, with, want string }{
		{prd, "**BR:** BR-005", "**BR:** ‸", "BR-001 BR-002 BR-003 BR-004 BR-005"},
		{prd, "**Rules:** BRU-003", "**Rules:** BRU-003, B‸", "BRU-001 BRU-002 BRU-003"},
		{prd, "account | BR-005 |", "account | B‸ |", "BR-001 BR-002 BR-003 BR-004 BR-005"},
		{prd, "**Module:** Accounts", "**Module:** ‸", "Catalogue Lending Accounts"},
		{loans, "[Feature-001]", "[‸]", "Feature-001 Feature-002 Feature-003"},
		{prd, "### FR-008", "### FR‸\n\n### FR-008", "FR-009 …"},
		{loans, "- **AC-007**", "- **‸\n- **AC-007**", "AC-010 …"},
	} {
		sound := e.content(c.file)
		e.replace(c.file, c.old, strings.ReplaceAll(c.with, "‸", ""))
		var list struct{ Items []struct{ Label string } }
		e.ask("textDocument/completion", e.at(c.file, c.with+strings.SplitN(sound, c.old, 2)[1]), &list)
		var labels []string
		for _, item := range list.Items {
			labels = append(labels, item.Label)
		}
		got := strings.Join(labels, " ")
		if first, isOpen := strings.CutSuffix(c.want, "…"); got != c.want && (!isOpen || !strings.HasPrefix(got, first)) {
			t.Errorf("%q offers %s, want %s", c.with, got, c.want)
		}
		e.set(c.file, sound)
	}
}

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
		{cases, "TC-‸006", "TC-060", "would change what tests/test_desk.py:2 refers to"},
		{cases, "TC-‸007", "TC-070", "would change what tests/test_desk.py:2 refers to"},
		{prd, "FR-‸001", "NFR-100", "would not be read"},
		{prd, "FR-‸001", "two words", "is no ID"},
		{prd, "Product ‸Goals", "FR-100", "no defined ID"},
	} {
		if err := e.rename(c[0], c[1], c[2]); err == nil || !strings.Contains(err.Error(), c[3]) {
			t.Errorf("%s to %s gives %v, want %q", c[1], c[2], err, c[3])
		}
	}
}

func TestVietnameseWithCRLF(t *testing.T) {
	// The second row has its accents as separate characters, and a sign of two UTF-16 units.
	const goals = "# PRD\r\n\r\n## Yêu cầu chức năng\r\n\r\n| Mã | Yêu cầu | BR |\r\n|---|---|---|\r\n| FR-001 | Đặt chỗ | BR-001 |\r\n" +
		"| FR-002 | Tra\u0309 sa\u0301ch 📚 đúng hạn | BR-012 |\r\n"
	const needs = "\uFEFF# BRD cho BR-012\r\n\r\n## Yêu cầu nghiệp vụ\r\n\r\n| Yêu cầu | Mã |\r\n|---|---|\r\n| Mượn sách | BR-001 |\r\n| Trả đúng hạn | BR-012 |\r\n"
	e := start(t, project(t, false, map[string]string{brd: needs, prd: goals}))
	e.replace(prd, "BR-012", "BR-021")
	typo := e.await(prd, "prd.fr-has-br", true)
	same(t, []string{e.under(prd, typo.Range)}, "BR-021")
	same(t, []int{typo.Severity}, 2)
	e.set(prd, goals)
	same(t, e.places("definition", e.at(prd, "‸BR-012")), "docs/brd.md:8 BR-012")
	must(t, e.rename(prd, "BR-012‸", "BR-2"))
	same(t, []string{e.content(prd), "\uFEFF" + e.content(brd)}, strings.ReplaceAll(goals, "BR-012", "BR-2"), strings.ReplaceAll(needs, "BR-012", "BR-2"))
}

func TestColumnsFollowTheEncoding(t *testing.T) {
	for encoding, column := range map[protocol.PositionEncodingKind]uint32{"utf-8": 8, "utf-16": 4, "utf-32": 3} {
		chosen := chooseEncoding(&protocol.GeneralClientCapabilities{PositionEncodings: []protocol.PositionEncodingKind{encoding}})
		for saved, id := range map[string]artifacts.Range{
			"a\r\nệ📚 E1": {Start: 11, End: 13},
			"\xff\xfea\x00\n\x00\xc7\x1e\x3d\xd8\xda\xdc \x00E\x001\x00": {Start: 14, End: 18},
		} {
			text := savedText([]byte(saved), chosen)
			at := text.spanOf(id)
			want := protocol.Position{Line: 1, Character: column}
			if text.at(at) != "E1" || text.position(at.start) != want || text.offset(want) != at.start {
				t.Errorf("%s of %q: %q at %v", encoding, saved, text.at(at), text.position(at.start))
			}
		}
	}
}

func TestQuickFixesWithNoSureCandidate(t *testing.T) {
	e := example(t, nil)
	e.replace(loans, "SEC-02", "SEC-92")
	e.replace(prd, "**BR:** BR-001", "**BR:** BR-777")
	var actions []struct{ Title string }
	e.ask("textDocument/codeAction", e.at(loans, "SEC-‸92"), &actions)
	if len(actions) != 1 || !strings.HasPrefix(actions[0].Title, "Change SEC-92 to SEC-02") {
		t.Errorf("the fixes are %v", actions)
	}
	e.ask("textDocument/codeAction", e.at(prd, "BR-‸777"), &actions)
	same(t, actions)
}
