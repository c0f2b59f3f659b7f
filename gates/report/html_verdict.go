package report

import (
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

func (p *page) subject() string {
	parts := []string{"Coverage audit"}
	if p.audit.Record != nil {
		parts = append(parts, p.audit.Record.Project)
	}
	if len(p.audit.Gates) == 1 {
		parts = append(parts, p.audit.Gates[0].Title)
	}
	return strings.Join(parts, " — ")
}

func (p *page) verdict() {
	status, line := overall(p.audit)
	word, detail, _ := strings.Cut(line, " ")
	p.write(`<header id="verdict" class="%s"><p class="subject">%s</p><h1><strong>%s</strong> %s`, status, p.subject(), word, detail)
	if limits := qualification(p.audit); limits != "" {
		p.write(` <span class="limits">%s</span>`, unbroken(limits))
	}
	p.write("</h1>\n")
	if record := p.audit.Record; record != nil {
		p.write(`<p class="note">%s · Commit %s · <a href="#record">Record</a></p>`+"\n", record.Date, commitOf(record))
	}
	p.changes()
	switch len(p.audit.Gates) {
	case 0:
	case 1:
		p.write(`<p class="verdict">Verdict: <strong>`)
		p.linkedVerdict(p.audit.Gates[0])
		p.write("</strong></p>\n")
		p.notes(p.audit.Gates[0])
	default:
		p.gateTable()
	}
	p.write("</header>\n")
}

func (p *page) gateTable() {
	p.write(`<table><thead><tr><th scope="col">Gate</th><th scope="col">Result</th><th scope="col">Verdict</th></tr></thead><tbody>` + "\n")
	for n, gate := range p.audit.Gates {
		p.write(`<tr><th scope="row"><a href="#gate-%d">%s</a></th><td>`, n, gate.Title)
		if gate.Status == gates.Error {
			// The reason is long, and heads the findings just below.
			p.write(`<span class="badge error">ERROR</span>`)
		} else {
			p.result(gate)
		}
		p.write("</td><td>")
		p.linkedVerdict(gate)
		p.write("</td></tr>\n")
	}
	p.write("</tbody></table>\n")
}

// linkedVerdict counts the findings to judge, as the filters do, where the verdict counts their checks.
func (p *page) linkedVerdict(gate gates.GateResult) {
	checks, findings := 0, 0
	for _, check := range gate.Checks {
		if check.Status == gates.Manual {
			checks++
		}
		for _, finding := range check.Findings {
			if finding.Severity == gates.ToJudge {
				findings++
			}
		}
	}
	p.linkedNames(gate, strings.TrimSuffix(gate.Verdict, fmt.Sprintf(" (%d to judge)", checks)))
	if findings > 0 {
		p.write(" (%s to judge)", phrase.Count(findings, "finding"))
	}
}

// linkedNames makes each name of a verdict's list lead to its most serious finding.
func (p *page) linkedNames(gate gates.GateResult, verdict string) {
	lead, rest, isList := strings.Cut(verdict, ": ")
	if !isList {
		p.write("%s", verdict)
		return
	}
	p.write("%s: ", lead)
	for {
		// A name may hold commas and spaces, so the longest one that starts the rest is taken.
		name, place := "", -1
		for end := len(rest); end > 0 && place < 0; end = strings.LastIndexAny(rest[:end], ", ") {
			if n, found := p.firstEntry[entryKey{gate: gate.Title, item: rest[:end]}]; found {
				name, place = rest[:end], n
			}
		}
		if place < 0 {
			break
		}
		p.write(`<a href="#finding-%d">%s</a>`, place, unbroken(name))
		rest = rest[len(name):]
		if !strings.HasPrefix(rest, ", ") {
			break
		}
		p.write(", ")
		rest = rest[len(", "):]
	}
	p.write("%s", rest)
}

// entryKey is a gate with either a check or an item.
type entryKey struct{ gate, check, item string }

// firstEntries says where in the list each check and each item of a gate first stands.
func firstEntries(list []entry) map[entryKey]int {
	first := map[entryKey]int{}
	for n := len(list) - 1; n >= 0; n-- {
		for _, gate := range list[n].gates {
			first[entryKey{gate: gate, check: list[n].check.ID}] = n
			first[entryKey{gate: gate, item: list[n].Item}] = n
		}
	}
	return first
}

func (p *page) changes() {
	if p.audit.Changes == nil {
		return
	}
	p.write(`<div id="changes"><h2>%s</h2>`, changesTitle(p.audit.Changes))
	lines := changeLines(p.audit.Changes, p.verbose)
	for _, line := range lines {
		p.write("<p><b>%s:</b> %s</p>", line.label, unbroken(line.names))
	}
	if len(lines) == 0 {
		p.write("<p>%s</p>", nothingChanged)
	}
	p.write("</div>\n")
}

func (p *page) record() {
	if p.audit.Record == nil {
		return
	}
	p.write(`<section id="record"><h2>Record</h2><p class="lead">What this is a report of. A file with another SHA-256 is not the one that was audited.</p>` + "\n")
	for _, table := range RecordTables(p.audit) {
		p.table(table)
	}
	p.write(`<p id="signature"><span>Approved by</span><span>Date</span><span>Signature</span></p></section>` + "\n")
}
