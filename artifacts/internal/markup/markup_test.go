package markup_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/markup"
)

func plain(saved string) decode.Mapped { return markup.Plain(decode.Map([]byte(saved))) }

var rewritten = map[string]string{
	"BR-**002** Pay":                                          "**BR-002** Pay",
	"**BR**-002 Pay":                                          "**BR-002** Pay",
	"**BR**-**002** Pay":                                      "**BR-002** Pay",
	"**BR-****002** Pay":                                      "**BR-002** Pay",
	"BR-0*0*2 and _FR_-1":                                     "BR-002 and _FR-1_",
	"BR-<b>002 Pay</b>":                                       "<b>BR-002 Pay</b>",
	"BR&#8209;2&nbsp;R&amp;D":                                 "BR-2 R&D",
	"&nbsp;&nbsp;&nbsp;&nbsp;BR-2":                            "BR-2",
	"(<font color=red>FR-1</font>)":                           "(FR-1)",
	"FR-<mark>1</mark> ==FR-2==":                              "FR-1 FR-2",
	"<span\nclass=\"mark\">A</span>":                          "\nA",
	`<a name="x"></a><a href="y">z</a>`:                       `<a href="y">z</a>`,
	`<span style="text-decoration: line-through">FR-1</span>`: "<s>FR-1</s>",
	"## []{#_Toc1 .anchor}Pay {#pay .x}":                      "## Pay",
	"[[FR-1]{.mark}]{.underline} [a](b){target=_blank}":       "FR-1 [a](b)",
	"[FR-1]{.deletion}":                                       "~~FR-1~~",
	"## Pay {-}":                                              "## Pay",
	`FR\-1 \[x\] \<name\> a\_b\` + "\nnext":                   "FR-1 [x] <name> a_b\nnext",
	"FR-1--FR-3 --- all":                                      "FR-1–FR-3 — all",
	"BR:: BR-1 [UI:: yes] BR::BR-2":                           "BR: BR-1 (UI: yes) BR: BR-2",
	"[BR:: [[BR-1]]]":                                         "(BR: BR-1)",
	"[[brd#BR-1]] [[x|BR-2]] [[a/BR-3|Pay]]":                  "BR-1 BR-2 BR-3",
	"[[sad#Data]] [[note|Pay]] [[a.html|see]]":                "sad Data Pay a.html",
	"a %% FR-1 %% b\n%%\nFR-2\n%%\nc":                         "a b\n\n\n\nc",
	"Scope\n: all\n: more\nSource:\n:   a\n    b":             "- Scope:\n  - all\n  - more\n- Source:\n  a\n    b",
	"**Term**\n\n  : a\n\nText\nmore\n: b":                    "- **Term**:\n\n  - a\n\nText\nmore\n: b",
	"::: {.x}\na\n:::":                                        "\na\n",
	":::note FR-1 Pay\na\n:::":                                "**FR-1 Pay**\na\n",
	"!!! note \"Pay\"\n\n    a\n      b\nc":                   "**Pay**\n\na\n  b\nc",
	"\t• a\n\t\t◦ b\n\t•\tc":                                  "- a\n    - b\n- c",
	"  A    B\n  ---- ----\n  日本 a|b\n  x":                    "| A | B |\n|-|\n| 日本 | a\\|b |\n| x | |",
	"+---+-----+\n| A | - b |\n|   | - c |\n+---+-----+\n| wide    |\n+---------+": "|-|\n| A | - b<br>- c |\n\n\n| wide | |\n",
}

func TestMarkupIsRewritten(t *testing.T) {
	for saved, want := range rewritten {
		if got := plain(saved + "\n").Text; got != want+"\n" {
			t.Errorf("%q\n got: %q\nwant: %q", saved, got, want+"\n")
		}
	}
}

func TestWhatOnlyLooksLikeMarkupStays(t *testing.T) {
	for _, saved := range []string{
		"Fares\n\n: A caption\n\n| a | b |\n|---|---|", "| a | b |\n|---|---|\n\n: A caption", "# Title\n: a", "- a\n: b", "a\n:smile:",
		"CPU*2 cores", "test_FR_001", "**FR-1**-**FR-3**", "**Source**BR-1", "a==b and c==d", "std::vector", "50%% of\nit is 5%% more",
		"GET /users/{id} {limit=5} {{name}}", `..\..\docs\_a.md`, `\# a \| b \*`, `1\. a`, "&lt;table&gt", "a &#124; b", "--gate a--b.md",
		"`[[a]] &amp; {.x}`", "```\n[[a]] %% b %%\n```", "---\na: b:: c\n---", "![[note]] [[1]](url)", "a\n\n--- ---\n\nb", "|---|---|",
		"<!--\n• a\n-->",
	} {
		if got := plain(saved + "\n").Text; got != saved+"\n" {
			t.Errorf("%q became %q", saved, got)
		}
	}
}

func TestWrappedCellsLeadBackToTheSavedFile(t *testing.T) {
	saved := "+------+-------+\r\n| ID   | Text  |\r\n+======+=======+\r\n| FR-1 | Pay   |\r\n| OLD  | BR\\-2 |\r\n+------+-------+\r\n"
	text := plain(saved)
	for word, want := range map[string]string{"Text": "Text", "FR-1": "FR-1", "OLD": "OLD", "Pay": "Pay", "BR-2": `BR\-2`} {
		at := strings.Index(text.Text, word)
		if start, end := text.Offsets.Saved(int32(at), int32(at+len(word))); saved[start:end] != want {
			t.Errorf("%s leads to %q", word, saved[start:end])
		}
	}
}

func TestAnchorsBelongToTheirHeading(t *testing.T) {
	got := markup.Anchors("## A {.x #a}\n<a name=\"b\"></a>\n\n## []{#c .anchor}B\n")
	if want := map[int][]string{1: {"a"}, 4: {"b", "c"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

var fragments = []string{
	"\n", "\n", "\n\n", " ", "    ", "\t", "FR-", "1", "a", "é", "日", "*", "**", "_", "`", "```", "\\", "&amp;", "&", "<span>", "</span>", "<b>", "<", "<!--", "-->",
	"[", "]", "[[", "]]", "|", "#", "{.a}", "{", "==", "%%", "::", ":::", "!!! a", "\"", "•", "--", "\n--- ---\n", "\n-------\n", "\n+--+--+\n", "\n+==+\n", "\n| a| b|", "\n|",
}

func TestAnyTextKeepsItsLines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		var saved strings.Builder
		for range random.IntN(24) {
			saved.WriteString(fragments[random.IntN(len(fragments))])
		}
		text := plain(saved.String())
		if strings.Count(text.Text, "\n") != strings.Count(saved.String(), "\n") {
			t.Fatalf("%q became %q", saved.String(), text.Text)
		}
		for at := range int32(len(text.Text)) {
			if start, end := text.Offsets.Saved(at, at+1); start < 0 || int(end) > saved.Len() {
				t.Fatalf("offset %d of %q leads to %d-%d", at, saved.String(), start, end)
			}
		}
	}
}

// BenchmarkRepeatedMarks shows a mark whose cost is not linear as a rate far below the others.
func BenchmarkRepeatedMarks(b *testing.B) {
	for _, unit := range append([]string{"[a:: ", "A*1", "\\.", "1\\.", "a -- ", "a\n-- --\n", "%% a\n", "` ``", "&nbsp;", "{#a\n", "\n+-+\n|"}, fragments...) {
		saved := strings.Repeat(unit, 1<<20/len(unit))
		b.Run(unit, func(b *testing.B) {
			b.SetBytes(int64(len(saved)))
			for b.Loop() {
				plain(saved)
			}
		})
	}
}
