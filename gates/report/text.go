package report

import (
	"bufio"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

const mostFindingsShown = 20

var sections = []struct {
	id    gates.Section
	title string
}{{gates.Missing, "Anti-missing"}, {gates.Excess, "Anti-excess"}, {gates.Quality, "Content quality"}}

var colors = map[gates.Status]string{
	gates.Pass: "32", gates.Fail: "1;31", gates.Warn: "33", gates.Manual: "36", gates.Skip: "2", gates.Error: "1;31",
}

type textReport struct {
	out *bufio.Writer
	Options
}

func writeText(out *bufio.Writer, audit *gates.Audit, options Options) error {
	text := textReport{out, options}
	text.changes(audit.Changes)
	if len(audit.Gates) == 0 {
		_, line := overall(audit)
		fmt.Fprintf(out, "COVERAGE AUDIT — %s\n", text.paint(gates.Skip, line))
	}
	for n, gate := range audit.Gates {
		if n > 0 {
			fmt.Fprintln(out)
		}
		text.gate(gate)
	}
	if options.Verbose {
		text.unusedJudgements(audit)
	}
	return nil
}

func (t textReport) changes(changes *gates.Changes) {
	if changes == nil {
		return
	}
	fmt.Fprintf(t.out, "%s:\n", Plain(changesTitle(changes)))
	lines := changeLines(changes, t.Verbose)
	for _, line := range lines {
		fmt.Fprintf(t.out, "  %s: %s\n", line.label, Plain(line.names))
	}
	if len(lines) == 0 {
		fmt.Fprintln(t.out, " ", nothingChanged)
	}
	fmt.Fprintln(t.out)
}

func (t textReport) unusedJudgements(audit *gates.Audit) {
	if len(audit.UnusedJudgements) > 0 {
		fmt.Fprintln(t.out, "\nJudgements that match no finding of this audit:")
	}
	for _, j := range audit.UnusedJudgements {
		fmt.Fprintln(t.out, " ", Plain(fmt.Sprintf("%s @ %s (%s, by %s on %s) [%s]", j.Item, j.At, j.Verdict(), j.By, j.Date, j.Check)))
	}
}

// headline is the end of a gate's first line.
func headline(gate gates.GateResult) string {
	switch gate.Status {
	case gates.Fail:
		return fmt.Sprintf("FAIL (%d blocking)", gate.Blocking)
	case gates.Warn:
		return fmt.Sprintf("WARN (%d, %s)", gate.Warnings, gate.Reason)
	case gates.Skip:
		return "SKIPPED (" + gate.Reason + ")"
	case gates.Error:
		return "ERROR (" + gate.Reason + ")"
	}
	return "PASS"
}

func label(status gates.Status) string { return strings.ToUpper(string(status)) }

func (t textReport) paint(status gates.Status, text string) string {
	if !t.Color {
		return text
	}
	return "\x1b[" + colors[status] + "m" + text + "\x1b[0m"
}

func (t textReport) gate(gate gates.GateResult) {
	fmt.Fprintf(t.out, "COVERAGE AUDIT — %s — %s\n\n", Plain(gate.Title), t.paint(gate.Status, Plain(headline(gate))))
	unused := t.takeOutUnused(&gate)
	for _, section := range sections {
		if len(unused) > 0 && !slices.ContainsFunc(gate.Checks, func(check gates.CheckResult) bool { return !routine(check) }) {
			break
		}
		fmt.Fprintf(t.out, "%s:\n", section.title)
		checks := checksIn(gate, section.id, t.Verbose)
		for _, check := range checks {
			t.check(check)
		}
		if len(checks) == 0 {
			fmt.Fprintln(t.out, "  —")
		}
	}
	if len(unused) > 0 {
		fmt.Fprintf(t.out, "%s not used by this project: %s (--verbose says why)\n", t.paint(gates.Skip, "[SKIP]"), Plain(strings.Join(unused, ", ")))
	}
	for _, table := range gate.Tables {
		t.table(table)
	}
	fmt.Fprintln(t.out)
	for _, note := range gate.Notes {
		fmt.Fprintf(t.out, "Note: %s\n", Plain(note))
	}
	fmt.Fprintf(t.out, "Verdict: %s\n", Plain(gate.Verdict))
}

// takeOutUnused returns the checks that a project outside TAS has no use for. They are many, and share one line.
func (t textReport) takeOutUnused(gate *gates.GateResult) (ids []string) {
	if gate.Kit == "" || t.Verbose {
		return nil
	}
	gate.Checks = slices.DeleteFunc(slices.Clone(gate.Checks), func(check gates.CheckResult) bool {
		isUnused := check.Status == gates.Skip && len(check.Findings) == 0 && !switchedOff(check) && !routine(check) && !strings.HasPrefix(check.ID, "change.")
		if isUnused {
			ids = append(ids, check.ID)
		}
		return isUnused
	})
	return ids
}

func checksIn(gate gates.GateResult, section gates.Section, all bool) []gates.CheckResult {
	var checks []gates.CheckResult
	for _, check := range gate.Checks {
		if check.Section == section && (all || !routine(check)) {
			checks = append(checks, check)
		}
	}
	return checks
}

// routine is true of the checks outside the matrix while they have nothing to say.
func routine(check gates.CheckResult) bool {
	quiet := check.Status == gates.Pass || check.Status == gates.Skip && !switchedOff(check)
	return quiet && len(check.Findings) == 0 && strings.HasPrefix(check.ID, "chain.")
}

func (t textReport) check(check gates.CheckResult) {
	fmt.Fprintf(t.out, "  %s %s — ", t.paint(check.Status, "["+label(check.Status)+"]"), Plain(check.Title))
	if check.Status == gates.Warn {
		fmt.Fprint(t.out, "⚠ ")
	}
	if len(check.Findings) == 1 && (check.Status == gates.Fail || check.Status == gates.Warn || check.Status == gates.Manual) {
		fmt.Fprintln(t.out, evidence(check, check.Findings[0]))
		t.fix(check, check.Findings[0])
		return
	}
	fmt.Fprintln(t.out, Plain(tally(check)))
	shown := check.Findings
	if !t.Verbose && len(shown) > mostFindingsShown {
		shown = byWeight(shown)[:mostFindingsShown]
	}
	for n, finding := range shown {
		fmt.Fprintf(t.out, "      - %s\n", evidence(check, finding))
		// Neighbours with one next step share its line.
		if n+1 == len(shown) || shown[n+1].Fix != finding.Fix || shown[n+1].Severity == gates.Waived {
			t.fix(check, finding)
		}
	}
	if cut := len(check.Findings) - len(shown); cut > 0 {
		fmt.Fprintf(t.out, "      … and %d more (--verbose shows all)\n", cut)
	}
}

func (t textReport) fix(check gates.CheckResult, finding gates.Finding) {
	if finding.Severity != gates.Waived {
		fmt.Fprintf(t.out, "        %s [%s]\n", Plain(finding.Owner+": "+finding.Fix), Plain(check.ID))
	}
}

// tally is the evidence of a check as a whole.
func tally(check gates.CheckResult) string {
	if check.Status == gates.Skip || check.Status == gates.Error {
		return check.Reason
	}
	var text string
	switch {
	// Some checks examine the project or a document as one thing, and a count of 1 beside many findings would puzzle.
	case check.Status != gates.Pass && len(check.Findings) > check.Examined:
		text = phrase.Count(len(check.Findings), "finding")
	case len(check.Findings) > check.Examined:
		text = fmt.Sprintf("%d %s", len(check.Findings), settledWord(check))
	case check.Status != gates.Pass:
		text = fmt.Sprintf("%s, %d examined", phrase.Count(len(check.Findings), "finding"), check.Examined)
	case len(check.Findings) > 0:
		text = fmt.Sprintf("%d examined, %d %s", check.Examined, len(check.Findings), settledWord(check))
	default:
		text = fmt.Sprintf("%d of %d", check.Examined, check.Examined)
	}
	if check.Reason != "" {
		text += " (" + check.Reason + ")"
	}
	return text
}

func evidence(check gates.CheckResult, finding gates.Finding) string {
	text := finding.Item
	if finding.File != "" {
		text += " @ " + place(finding.File, finding.Line)
	}
	text += " (" + finding.Observed + ")"
	switch {
	case finding.Severity == gates.Waived:
		text += " — " + settlement(finding)
	case finding.Severity == gates.ToJudge && check.Status != gates.Manual:
		text += " — to judge"
	case finding.Severity == gates.Warns && check.Status != gates.Warn:
		text += " — warning"
	}
	if finding.New != nil {
		text += " — " + age(*finding.New)
	}
	return Plain(text)
}

func (t textReport) table(table gates.Table) {
	fmt.Fprintf(t.out, "\n%s\n", Plain(table.Title+":"))
	grid := tabwriter.NewWriter(t.out, 0, 0, 2, ' ', 0)
	for _, row := range append([][]string{table.Header}, table.Rows...) {
		cells := make([]string, len(row))
		for n, cell := range row {
			cells[n] = Plain(cell)
		}
		fmt.Fprintf(grid, "  %s\n", strings.Join(cells, "\t"))
	}
	_ = grid.Flush() // The buffer beneath keeps the error.
}
