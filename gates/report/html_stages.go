package report

import (
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

func (p *page) stages() {
	p.write(`<section id="coverage"><h2>Coverage</h2><p class="lead">What each check examined. A gate that is not listed was not audited.</p>` + "\n")
	for n, gate := range p.audit.Gates {
		p.write(`<article class="stage" id="gate-%d"><h3>%s `, n, gate.Title)
		p.result(gate)
		p.write("</h3>\n")
		if len(p.audit.Gates) > 1 {
			p.notes(gate)
		}
		p.checks(gate)
		for _, table := range gate.Tables {
			p.table(table)
		}
		p.write("</article>\n")
	}
	if p.hasChain() && p.audit.Record == nil {
		p.documents()
	}
	p.write("</section>\n")
}

func (p *page) checks(gate gates.GateResult) {
	p.write(`<table class="checks">`)
	for _, section := range sections {
		checks := checksIn(gate, section.id, true)
		if len(checks) == 0 {
			continue
		}
		p.write(`<tbody><tr><th colspan="3" scope="rowgroup">%s</th></tr>`+"\n", section.title)
		for _, check := range checks {
			p.write(`<tr><td><span class="badge %s">%s</span></td><td title="%s">`, check.Status, label(check.Status), check.Doc)
			if len(check.Findings) > 0 {
				p.write(`<a href="#finding-%d">%s</a>`, p.firstEntry[entryKey{gate: gate.Title, check: check.ID}], check.Title)
			} else {
				p.write("%s", check.Title)
			}
			p.write(" <code>%s</code></td><td>", check.ID)
			p.share(check)
			p.write("</td></tr>\n")
		}
		p.write("</tbody>")
	}
	p.write("</table>\n")
}

// share draws how many of a check's items hold, where that can be told, and otherwise gives its count.
func (p *page) share(check gates.CheckResult) {
	share, known := p.index.Share(check)
	if !known {
		p.write("%s", tally(check))
		return
	}
	p.write(`<svg class="meter" viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true"><rect class="pass" width="100" height="1"/>`)
	words := []string{fmt.Sprintf("%d of %d hold", share.Hold, check.Examined)}
	end := 100.0
	for _, part := range []struct {
		severity gates.Severity
		word     string
	}{{gates.Blocks, "blocking"}, {gates.Warns, "with a warning"}, {gates.ToJudge, "to judge"}, {gates.Waived, settledWord(check)}} {
		if n := share.Marked[part.severity]; n > 0 {
			// One gap in thousands must still show.
			width := max(100*float64(n)/float64(check.Examined), 3)
			end -= width
			p.write(`<rect class="%s" x="%.1f" width="%.1f" height="1"/>`, part.severity, end, width)
			words = append(words, fmt.Sprintf("%d %s", n, part.word))
		}
	}
	p.write("</svg>%s", strings.Join(words, ", "))
	if check.Reason != "" {
		p.write(" (%s)", check.Reason)
	}
}

func (p *page) table(table gates.Table) {
	p.write(`<div class="scroll" tabindex="0" role="group" aria-label="%s"><table class="grid"><caption>%[1]s</caption><thead><tr>`, table.Title)
	for _, cell := range table.Header {
		p.write(`<th scope="col">%s</th>`, cell)
	}
	p.write("</tr></thead><tbody>\n")
	for _, row := range table.Rows {
		p.write("<tr>")
		for _, cell := range row {
			p.write("<td>%s</td>", cell)
		}
		p.write("</tr>\n")
	}
	p.write("</tbody></table></div>\n")
}

// documents says which files the items came from, so that an approver knows what the verdict is about.
func (p *page) documents() {
	var documents []*artifacts.Document
	defines := map[*artifacts.Document]int{}
	for _, item := range p.audit.Graph.Items() {
		if defines[item.Document]++; defines[item.Document] == 1 && item.Document != nil {
			documents = append(documents, item.Document)
		}
	}
	if len(documents) == 0 {
		return
	}
	table := gates.Table{Title: "Documents that define items", Header: []string{"File", "Artifact", "Status", "Items"}}
	for _, document := range documents {
		table.Rows = append(table.Rows, []string{document.Path, document.Artifact.String(), document.Status.String(), fmt.Sprint(defines[document])})
	}
	p.write(`<details class="stage" id="documents"><summary>Read from %s</summary>`, phrase.Count(len(documents), "document"))
	p.table(table)
	p.write("</details>\n")
}
