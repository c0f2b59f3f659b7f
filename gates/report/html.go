package report

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/report/internal/coverage"
)

var (
	//go:embed page/page.css
	pageStyle string
	//go:embed page/chain.css
	chainStyle string
	//go:embed page/print.css
	printStyle string

	//go:embed page/common.js
	commonScript string
	//go:embed page/findings.js
	findingsScript string
	//go:embed page/matrix.js
	matrixScript string
	//go:embed page/chain.js
	chainScript string
	//go:embed page/main.js
	mainScript string
)

// page writes the HTML report. It does without html/template, which would add nearly 2 MB to the program.
type page struct {
	out     *bufio.Writer
	audit   *gates.Audit
	entries []entry
	index   coverage.Index
	// lines holds each file that an excerpt came from.
	lines      map[string][]string
	firstEntry map[entryKey]int
	// passageBytes counts the text to be judged that the page holds so far.
	passageBytes int
	verbose      bool
}

// markup is HTML that this package wrote. Every other value is escaped on its way into the page.
type markup string

var htmlText = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&#34;", "'", "&#39;", "#", "&#35;")

func (p *page) write(format markup, values ...any) {
	for n, value := range values {
		switch value.(type) {
		case markup, int, float64:
		default:
			values[n] = escaped(fmt.Sprint(value))
		}
	}
	fmt.Fprintf(p.out, string(format), values...)
}

// inline returns a style or script as the browser will read it, and the hash that lets it through the page's policy.
func inline(parts ...string) (text, hash markup) {
	joined := strings.ReplaceAll(strings.Join(parts, "\n"), "\r", "")
	sum := sha256.Sum256([]byte(joined))
	return markup(joined), markup("'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'")
}

func writeHTML(out *bufio.Writer, audit *gates.Audit, options Options) error {
	p := &page{out: out, audit: audit, entries: entries(audit), index: coverage.NewIndex(audit.Graph), lines: map[string][]string{}, verbose: options.Verbose}
	p.firstEntry = firstEntries(p.entries)
	style, styleHash := inline(pageStyle, chainStyle, printStyle)
	script, scriptHash := inline(commonScript, findingsScript, matrixScript, chainScript, mainScript)
	_, line := overall(audit)
	p.write(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src %s; script-src %s; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>%s — %s</title>
<style>%s</style>
</head>
<body>
`, styleHash, scriptHash, p.subject(), line, style)
	p.verdict()
	p.navigation()
	p.write("<main>\n")
	p.findings()
	p.stages()
	if p.hasChain() {
		if err := p.chain(); err != nil {
			return err
		}
	}
	p.record()
	p.write("</main>\n<footer>Written by %s. It checks that links and fields are there; whether the content is right is for you to judge.</footer>\n",
		strings.TrimSpace("tas-audit "+options.Version))
	p.write("<script type=\"module\">%s</script>\n</body>\n</html>\n", script)
	return nil
}

func (p *page) hasChain() bool { return p.audit.Graph != nil && len(p.audit.Graph.Items()) > 0 }

func (p *page) result(gate gates.GateResult) {
	word, detail, _ := strings.Cut(headline(gate), " ")
	p.write(`<span class="badge %s">%s</span> <span class="quiet">%s</span>`, gate.Status, word, detail)
}

func (p *page) notes(gate gates.GateResult) {
	for _, note := range gate.Notes {
		p.write(`<p class="note">Note: %s</p>`+"\n", note)
	}
}

func (p *page) navigation() {
	p.write(`<nav aria-label="Sections"><a href="#findings">Findings</a><a href="#coverage">Coverage</a>`)
	if p.hasChain() {
		p.write(`<a href="#matrix">Matrix</a><a href="#chain">Chain</a>`)
	}
	if p.audit.Record != nil {
		p.write(`<a href="#record">Record</a>`)
	}
	p.write(`<input id="search" type="search" aria-label="Search" aria-keyshortcuts="/" placeholder="Search IDs, titles, files (press /)" hidden></nav>` + "\n")
}
