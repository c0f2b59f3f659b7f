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

func (e *editor) quickFix(file, around string) {
	e.Helper()
	var actions []struct{ Edit workspaceEdit }
	e.ask("textDocument/codeAction", e.at(file, around), &actions)
	if len(actions) == 0 {
		e.Fatalf("%s has no fix", around)
	}
	e.apply(actions[0].Edit)
}

func TestAQuickFixKeepsTheSpelling(t *testing.T) {
	e := example(t, nil)
	sound := e.content(prd)
	for _, typo := range []string{"BR-003/040", "BR-003, BR-**040**"} {
		e.set(prd, strings.Replace(sound, "BR-003, BR-004", typo, 1))
		e.quickFix(prd, "‸"+typo)
		e.has(prd, "| "+strings.Replace(typo, "040", "004", 1)+" |")
	}
}
