package report

import (
	"bytes"
	"fmt"
	"html"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/trace"
)

func hostileTexts() []string {
	return []string{
		`<script>document.title = "ran"</script>`, `"'><img src=x onerror=alert(1)>`, "</script><!--", "]]>&amp;", "%s %!d",
		"a | b", `a \| b \`, "=SUM(A1:A9)", "---", "# head #", "- item", "1. item", "> quote",
		"**b** _i_ `c` ~~s~~ $m$", "[a](b) ![a](b) [^1]", "https://example.test www.example.test me@example.test", "@team #12",
		"\x1b[31mred\x1b]0;title\a", "\u009b31m\x7f\x00", "left\u202eright", "bad\xffbyte",
		"::error::x", "  ::stop-commands::x", ":", "\u200b::error::x", "##[error]x", "###[error]x", "#\u200d#[error]x", "##vso[task.complete]x",
		"one\n::error::two", "one\r\n\r\n# two", "one\u2028two\u0085three\tfour", "[[ATTACHMENT|notes.txt]]",
	}
}

// everywhere is an audit with one text in every field that a document can reach.
func everywhere(text string) *gates.Audit {
	finding := gates.Finding{Item: text, Kind: "BR", File: text, Line: 1, Severity: gates.Blocks, Observed: text, Fix: text,
		Owner: text, Fingerprint: "f", Related: []gates.Related{{File: text, Line: 1, Note: text}}}
	excused := finding
	excused.Severity, excused.Waiver, excused.Owner = gates.Waived, text, "QA"
	checks := []gates.CheckResult{
		{ID: "prd.br-has-fr", Section: gates.Missing, Title: text, Doc: text, Reason: text, Status: gates.Fail, Examined: 1, Findings: []gates.Finding{finding, excused}},
		{ID: "prd.lenses", Section: gates.Missing, Title: text, Status: gates.Fail, Examined: 1, Findings: []gates.Finding{finding}},
		{ID: "prd.fr-has-br", Section: gates.Excess, Title: text, Reason: text, Status: gates.Skip},
	}
	gate := gates.Conclude("prd", text, checks, "")
	gate.Notes, gate.Tables = []string{text}, []gates.Table{{Title: text, Header: []string{text, text}, Rows: [][]string{{text, text}}}}
	item := &artifacts.Item{ID: text, Title: text, Kind: artifacts.BR, At: artifacts.Position{File: text, Line: 1}, Document: &artifacts.Document{Path: text}}
	return &gates.Audit{
		Gates:  []gates.GateResult{gate, {Gate: "sad", Title: "SAD", Status: gates.Error, Reason: text, Verdict: text}},
		Graph:  trace.New([]*artifacts.Item{item}, nil),
		Source: func(string) string { return strings.ReplaceAll(text, "\n", "\r") },
	}
}

// wantPrintable reads output as a terminal and a CI runner would. Only the GitHub format may give commands.
func wantPrintable(t *testing.T, format, output string) {
	t.Helper()
	if at := strings.IndexFunc(output, func(r rune) bool { return r != '\n' && steers(r) }); at >= 0 || !utf8.ValidString(output) {
		t.Errorf("there is a control character or a bad byte: %q", clip(output[max(at, 0):], 40))
	}
	for line := range strings.Lines(strings.NewReplacer("\u200b", "", "\u200d", "").Replace(output)) {
		isCommand := strings.HasPrefix(strings.TrimLeftFunc(line, unicode.IsSpace), "::")
		if isCommand && format != "github" || strings.Contains(line, "##[") || strings.Contains(line, "##vso[") {
			t.Errorf("there is a CI command: %q", clip(line, 200))
		}
	}
}

func rendered(t *testing.T, markdown string) string {
	t.Helper()
	var out bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote)).Convert([]byte(markdown), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// shape counts what a reader of the format takes for structure.
func shape(t *testing.T, format, output string) string {
	t.Helper()
	if format == "markdown" {
		output = rendered(t, output)
	}
	counts := fmt.Sprint(strings.Count(output, "\n"), " lines, ", strings.Count(output, "\n::"), " commands")
	if format == "markdown" || format == "html" || format == "junit" {
		counts += fmt.Sprint(", ", strings.Count(output, "<"), " tags, ", strings.Count(output, `="`), " attributes")
	}
	return counts
}

func TestTextFromDocumentsStaysText(t *testing.T) {
	for _, format := range Formats() {
		harmless := shape(t, format, written(t, format, everywhere("harmless")))
		for _, text := range hostileTexts() {
			t.Run(fmt.Sprintf("%s/%q", format, text), func(t *testing.T) {
				output := written(t, format, everywhere(text))
				wantPrintable(t, format, output)
				if got := shape(t, format, output); got != harmless {
					t.Errorf("got %s, where harmless text gives %s", got, harmless)
				}
			})
		}
	}
}

func TestEscapedTextIsStillThere(t *testing.T) {
	for _, text := range hostileTexts() {
		audit := everywhere(text)
		page := strings.ReplaceAll(html.UnescapeString(rendered(t, written(t, "markdown", audit))), "\u2060", "")
		wantText(t, page, "<td>"+strings.TrimSpace(Plain(text))+"</td>")
		wantText(t, html.UnescapeString(written(t, "html", audit)), `<p class="observed">`+visible(text)+"</p>")
		suite := parsedJUnit(t, audit).Suites[0]
		if suite.Name != Plain(text) || strings.Contains(suite.Cases[0].Failure.Text, "[[ATTACHMENT") {
			t.Errorf("%q became %+v", text, suite)
		}
	}
}

func TestPlainLeavesOrdinaryTextAlone(t *testing.T) {
	for _, text := range []string{"Đăng nhập ≥ 2 lần", "std::vector", "## Heading [1]", "⚠️ 👩‍💻", "=1+1"} {
		if got := Plain(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}
