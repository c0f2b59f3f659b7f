package report

import (
	"bufio"
	"bytes"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/tas-audit/tas-audit/gates"
)

const (
	// mostMarkdownBytes leaves room for other lines in a GitHub step summary, which is dropped whole above 1 MiB.
	mostMarkdownBytes   = 1_000_000
	mostMarkdownRelated = 5
)

// markdownReport is the report with each of its lists cut to one length.
type markdownReport struct {
	bytes.Buffer
	most    int
	verbose bool
}

func writeMarkdown(out *bufio.Writer, audit *gates.Audit, options Options) error {
	render := func(most int) *markdownReport {
		m := &markdownReport{most: most, verbose: options.Verbose}
		m.audit(audit)
		return m
	}
	report := render(math.MaxInt)
	if report.full() {
		// No line is shorter than four bytes, which bounds the search.
		report = render(sort.Search(mostMarkdownBytes/4, func(most int) bool { return render(most + 1).full() }))
	}
	_, err := report.WriteTo(out)
	return err
}

func (m *markdownReport) full() bool { return m.Len() > mostMarkdownBytes }

// each writes the start of a list, and counts the rest.
func each[T any](m *markdownReport, list []T, noun string, write func(T)) {
	shown, left := cut(list, m.most)
	for _, one := range shown {
		if m.full() {
			return
		}
		write(one)
	}
	if left > 0 {
		fmt.Fprintf(m, "\n… and %s, cut to fit 1 MiB (`--format json` lists them).\n", counted(left, "more "+noun))
	}
}

func (m *markdownReport) audit(audit *gates.Audit) {
	if len(audit.Gates) != 1 {
		_, line := overall(audit)
		fmt.Fprintf(m, "# Coverage audit — %s\n", line)
	}
	if len(audit.Gates) > 1 {
		m.header("Gate", "Result", "Verdict")
		each(m, audit.Gates, "gate", func(gate gates.GateResult) {
			m.row(inert(gate.Title), mark(gate.Status)+" "+inert(headline(gate)), inert(gate.Verdict))
		})
	}
	each(m, audit.Gates, "gate", func(gate gates.GateResult) {
		if len(audit.Gates) == 1 {
			m.WriteString("# Coverage audit — ")
		} else {
			m.WriteString("\n## ")
		}
		fmt.Fprintf(m, "%s — %s\n\n**Verdict:** %s\n", inert(gate.Title), inert(headline(gate)), inert(gate.Verdict))
		each(m, gate.Notes, "note", func(note string) { fmt.Fprintf(m, "\n**Note:** %s\n", inert(note)) })
		m.checks(gate)
		m.findings(gate)
		each(m, gate.Tables, "table", m.table)
	})
}

func (m *markdownReport) checks(gate gates.GateResult) {
	var checks []gates.CheckResult
	titles := map[gates.Section]string{}
	for _, section := range sections {
		titles[section.id] = section.title
		checks = append(checks, checksIn(gate, section.id, m.verbose)...)
	}
	if len(checks) > 0 {
		m.header("Status", "Section", "Check", "Evidence")
	}
	each(m, checks, "check", func(check gates.CheckResult) {
		m.row(mark(check.Status)+" "+label(check.Status), titles[check.Section], inert(check.Title), inert(tally(check)))
	})
}

func (m *markdownReport) findings(gate gates.GateResult) {
	var list []entry
	for n, check := range gate.Checks {
		for _, finding := range check.Findings {
			list = append(list, entry{Finding: finding, weight: weigh(finding.Severity), check: &gate.Checks[n]})
		}
	}
	slices.SortStableFunc(list, func(a, b entry) int { return a.rank() - b.rank() })
	if len(list) > 0 {
		m.header("Finding", "Item", "Where", "Observed", "Next step", "Check")
	}
	each(m, list, "finding", func(e entry) {
		status, next := e.weight.String(), e.Owner+": "+e.Fix
		if e.New != nil {
			status += " (" + age(*e.New) + ")"
		}
		if e.weight == waived {
			next = "Waived: " + e.Waiver
		}
		m.row(status, inert(e.Item), inert(place(e.File, e.Line)), inert(e.Observed)+relatedCell(e.Related), inert(next), inert(e.check.ID))
	})
}

func relatedCell(related []gates.Related) string {
	shown, left := cut(related, mostMarkdownRelated)
	var places []string
	for _, other := range shown {
		places = append(places, inert(strings.TrimSpace(other.Note+" "+place(other.File, other.Line))))
	}
	if left > 0 {
		places = append(places, fmt.Sprintf("and %d more", left))
	}
	if places == nil {
		return ""
	}
	return " (see " + strings.Join(places, "; ") + ")"
}

func (m *markdownReport) table(table gates.Table) {
	// A renderer drops the cells of a row that is wider than the header.
	width := max(len(table.Header), 1)
	for _, row := range table.Rows {
		width = max(width, len(row))
	}
	cells := func(row []string) []string {
		escaped := make([]string, width)
		for n, cell := range row {
			escaped[n] = inert(cell)
		}
		return escaped
	}
	fmt.Fprintf(m, "\n### %s\n", inert(table.Title))
	m.header(cells(table.Header)...)
	each(m, table.Rows, "row", func(row []string) { m.row(cells(row)...) })
}

func (m *markdownReport) header(cells ...string) {
	m.WriteByte('\n')
	m.row(cells...)
	m.WriteString(strings.Repeat("|---", len(cells)) + "|\n")
}

func (m *markdownReport) row(cells ...string) {
	m.WriteString("| " + strings.Join(cells, " | ") + " |\n")
}

func mark(status gates.Status) string {
	switch status {
	case gates.Pass:
		return "✅"
	case gates.Warn:
		return "⚠️"
	case gates.Manual:
		return "🔍"
	case gates.Skip:
		return "➖"
	}
	return "❌"
}

// inert escapes text for the middle of a line or a cell, so that it makes no markup, link or mention.
func inert(text string) string {
	runes := []rune(" " + Plain(clip(text, mostInField)) + " ")
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	var out strings.Builder
	for n := 1; n < len(runes)-1; n++ {
		before, r, after := runes[n-1], runes[n], runes[n+1]
		if strings.ContainsRune("\\`*[]<>&|~$#", r) || r == '_' && (!inWord(before) || !inWord(after)) ||
			r == ':' && after == '/' || r == '.' && unicode.ToLower(before) == 'w' {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
		// Mentions, addresses and issue numbers are found after escapes are undone, so they need a word joiner.
		if r == '@' && after != ' ' || r == '#' && unicode.IsDigit(after) {
			out.WriteString("&#8288;")
		}
	}
	return out.String()
}
