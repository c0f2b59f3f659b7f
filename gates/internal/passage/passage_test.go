package passage

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/rules"
)

// Users store these. A change that makes this test fail would lapse their judgements.
func TestVersionOneIsFixed(t *testing.T) {
	for _, c := range []struct {
		passages []Passage
		want     string
	}{
		{[]Passage{{Text: "- **BRU-001** A loan is due\n  7 days after _checkout_."}}, "v1:b2e0fe399cad941fc516acc61ef868a0ecd67b1cccb804928de8ec2321f3ab0b"},
		{[]Passage{{Header: "| ID | Rule |", Text: "| BRU-2 | Fee = 2 * days <br> `max_fee` |"}, {Text: "### Hạn trả <!-- note -->", Earlier: true}}, "v1:577e517703b0c429ea717fba3fa49e4fd25cde495fefebba5d3fc40430f4891f"},
		{[]Passage{{Text: "---\nstatus: Done\nid: F-1\n---\n> 貸出は\n七日 \\_ a_b"}}, "v1:5da95e17601fced0187081345ed9b5150bad25daf9f6e830bc5ec75006256c18"},
	} {
		if got := Digest(c.passages); got != c.want {
			t.Errorf("%+v has the digest %s, want %s", c.passages, got, c.want)
		}
	}
}

func TestWhatChangesADigest(t *testing.T) {
	for _, c := range []struct {
		before, after string
		same          bool
	}{
		{"A loan is due in 7 days", "A loan is\r\n   due in  7 days", true},
		{"A loan is due", "A **loan** _is_ `due`", true},
		{"A loan is due", "A <b>loan</b> is due <!-- asked -->", true},
		{"- **Scope:** loans", "* Scope: loans", true},
		{"### BRU-1 Loans", "## BRU-1 Loans", true},
		{"| a | b |", "|a    |b|", true},
		{"| A | B |\n|---|---|\n| 1 | 2 |", "| A | B |\n|:-----|--:|\n| 1 | 2 |", true},
		{"> one two", "> one\n> two", true},
		{"max_fee", `max\_fee`, true},
		{"Hạn", "Ha\u0323n", true},
		{"貸出は七日", "貸出は\n七日", true},
		{"---\nartifact-status: draft\n---\nText", "---\nartifact-status: approved\n---\nText", true},
		{"72 hours", "7.2 hours", false},
		{"72 hours", "7 2 hours", false},
		{"a < 5", "a > 5", false},
		{"a <= 5", "a < 5", false},
		{"- Limit:\n  > 5", "- Limit:\n  5", false},
		{"-5 degrees", "5 degrees", false},
		{"2*3", "23", false},
		{"2 * days", "2 days", false},
		{"2**3", "2*3", false},
		{"5 mW", "5 MW", false},
		{"is denied", "is ~~denied~~", false},
		{"is not due", "is <!-- not --> due", false},
		{"- Min: 2\n- Max: 30", "- Min: 30\n- Max: 2", false},
		{"| a | | b |", "| a | b | |", false},
	} {
		if same := Digest([]Passage{{Text: c.before}}) == Digest([]Passage{{Text: c.after}}); same != c.same {
			t.Errorf("%q and %q have one digest: %v", c.before, c.after, same)
		}
	}
}

const brd = `# BRD

## Business Rules

| ID | Rule | Scope |
|---|---|---|
| BRU-001 | Due in 7 days | Loans |
| BRU-002 | Five at a time | Desk |

### BRU-003 Fees

One euro a day.

## Notes

A remark that
goes on.

Another.
`

func TestWhatAFindingPointsAt(t *testing.T) {
	read, err := project.Load(fstest.MapFS{"brd.md": {Data: []byte(brd)}}, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	at := func(line int) artifacts.Position { return artifacts.Position{File: "brd.md", Line: line} }
	const header = "| ID | Rule | Scope |"
	for _, c := range []struct {
		finding rules.Finding
		want    string
	}{
		{rules.Finding{Item: "a row", At: at(8)}, header + "| BRU-002 | Five at a time | Desk |"},
		{rules.Finding{Item: "inside an item", At: at(12)}, "### BRU-003 Fees\n\nOne euro a day."},
		{rules.Finding{Item: "prose", At: at(17), Related: []rules.Related{{At: at(19)}}}, "A remark that\ngoes on.¶Another."},
		{rules.Finding{Item: "a section", At: at(14)}, "## Notes\n\nA remark that\ngoes on.\n\nAnother."},
		{rules.Finding{Item: "the file", At: at(0)}, strings.TrimSpace(brd)},
		{rules.Finding{Item: "BRU", Kind: "BRU", At: at(3)}, header + "| BRU-001 | Due in 7 days | Loans |¶" + header + "| BRU-002 | Five at a time | Desk |¶### BRU-003 Fees\n\nOne euro a day."},
		{rules.Finding{Item: "G101", At: artifacts.Position{File: "scan.sarif", Line: 9}, Observed: "unrated: “a key”"}, "G101 “a key”"},
	} {
		var texts []string
		for _, passage := range NewFinder(read).Of(&c.finding) {
			texts = append(texts, passage.Header+passage.Text)
		}
		if got := strings.Join(texts, "¶"); got != c.want {
			t.Errorf("%s: got %q, want %q", c.finding.Item, got, c.want)
		}
	}
}
