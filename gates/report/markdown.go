package report

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

const (
	// mostMarkdownBytes leaves room for other lines in a GitHub step summary, which is dropped whole above 1 MiB.
	mostMarkdownBytes   = 1_000_000
	mostMarkdownRelated = 5
)

// A block is some text and what comes under it. If it has a noun, its parts are a list of those, which may be cut.
type block struct {
	text  string
	parts []block
	noun  string
}

func listOf[T any](noun, head string, list []T, part func(T) block) block {
	made := block{noun: noun}
	for _, one := range list {
		made.text, made.parts = head, append(made.parts, part(one))
	}
	return made
}

// emit yields the block's text with each list cut to one length.
func (b block) emit(most int, yield func(string)) {
	yield(b.text)
	shown, left := b.parts, 0
	if b.noun != "" {
		shown, left = cut(b.parts, most)
	}
	for _, part := range shown {
		part.emit(most, yield)
	}
	if left > 0 {
		yield("\n… and " + phrase.Count(left, "more "+b.noun) + ", cut to fit 1 MiB (`--format json` lists them).\n")
	}
}

func writeMarkdown(out *bufio.Writer, audit *gates.Audit, options Options) error {
	report := markdownAudit(audit, options.Verbose)
	// A list cannot have more lines than the report has bytes, which bounds the search.
	most := sort.Search(mostMarkdownBytes, func(most int) bool {
		size := 0
		report.emit(most+1, func(text string) { size += len(text) })
		return size > mostMarkdownBytes
	})
	report.emit(most, func(text string) { out.WriteString(text) })
	return nil
}

// markdownAudit puts first what a reviewer must act on, and folds the checks and the record.
func markdownAudit(audit *gates.Audit, verbose bool) block {
	_, line := overall(audit)
	if len(audit.Gates) == 1 {
		line = audit.Gates[0].Title + " — " + line
	}
	whole := block{text: "# Coverage audit — " + inert(line) + "\n"}
	if limits := qualification(audit); limits != "" {
		whole.text += "\n" + inert(limits) + "\n"
	}
	whole.parts = []block{markdownChanges(audit.Changes, verbose)}
	if len(audit.Gates) == 1 {
		whole.parts = append(whole.parts, markdownGate("", audit.Gates[0]))
	} else {
		hasNews := slices.DeleteFunc(slices.Clone(audit.Gates), func(gate gates.GateResult) bool {
			return len(gate.Notes)+len(gate.Tables)+len(markdownFindings(gate).parts) == 0
		})
		whole.parts = append(whole.parts,
			listOf("gate", headerRow("Gate", "Result", "Verdict"), audit.Gates, func(gate gates.GateResult) block {
				return row(inert(gate.Title), mark(gate.Status)+" "+inert(headline(gate)), inert(gate.Verdict))
			}),
			listOf("gate", "", hasNews, func(gate gates.GateResult) block { return markdownGate("\n## "+gateHeading(gate)+"\n", gate) }))
	}
	checks := listOf("gate", "", audit.Gates, func(gate gates.GateResult) block {
		return block{text: "\n### " + gateHeading(gate) + "\n", parts: []block{markdownChecks(gate, verbose)}}
	})
	whole.parts = append(whole.parts, folded("Every check, with those that pass", checks), folded("Record", listOf("table", "", RecordTables(audit), markdownTable)))
	return whole
}

// folded hides a list under a caption, and is empty if the list is.
func folded(caption string, list block) block {
	if len(list.parts) == 0 {
		return block{}
	}
	return block{text: "\n<details><summary>" + caption + "</summary>\n", parts: []block{list, {text: "\n</details>\n"}}}
}

func gateHeading(gate gates.GateResult) string {
	return inert(gate.Title) + " — " + inert(headline(gate))
}

func markdownChanges(changes *gates.Changes, verbose bool) block {
	if changes == nil {
		return block{}
	}
	text := "\n**" + inert(changesTitle(changes)) + "**\n\n"
	lines := changeLines(changes, verbose)
	for _, line := range lines {
		text += "- " + line.label + ": " + inert(line.names) + "\n"
	}
	if len(lines) == 0 {
		text += nothingChanged + "\n"
	}
	return block{text: text}
}

func markdownGate(heading string, gate gates.GateResult) block {
	return block{
		text: fmt.Sprintf("%s\n**Verdict:** %s\n", heading, inert(gate.Verdict)),
		parts: []block{
			markdownFindings(gate),
			listOf("note", "", gate.Notes, func(note string) block { return block{text: "\n**Note:** " + inert(note) + "\n"} }),
			listOf("table", "", gate.Tables, markdownTable),
		},
	}
}

// WriteMarkdownTables writes tables whole, with their text made inert.
func WriteMarkdownTables(w io.Writer, tables ...gates.Table) error {
	out := bufio.NewWriter(w)
	listOf("table", "", tables, markdownTable).emit(math.MaxInt, func(text string) { out.WriteString(text) })
	return out.Flush()
}

func markdownChecks(gate gates.GateResult, verbose bool) block {
	var checks []gates.CheckResult
	titles := map[gates.Section]string{}
	for _, section := range sections {
		titles[section.id] = section.title
		checks = append(checks, checksIn(gate, section.id, verbose)...)
	}
	return listOf("check", headerRow("Status", "Section", "Check", "Evidence"), checks, func(check gates.CheckResult) block {
		return row(mark(check.Status)+" "+label(check.Status), titles[check.Section], inert(check.Title), inert(tally(check)))
	})
}

func markdownFindings(gate gates.GateResult) block {
	var list []entry
	for n, check := range gate.Checks {
		for _, finding := range check.Findings {
			list = append(list, entry{Finding: finding, weight: weigh(finding.Severity), check: &gate.Checks[n]})
		}
	}
	slices.SortStableFunc(list, func(a, b entry) int { return a.rank() - b.rank() })
	return listOf("finding", headerRow("Finding", "Item", "Where", "Observed", "Next step", "Check"), list, func(e entry) block {
		status, next := e.status(), e.Owner+": "+e.Fix
		if e.New != nil {
			status += " (" + age(*e.New) + ")"
		}
		if e.weight == waived {
			next = capitalized(settlement(e.Finding))
		}
		return row(status, inert(e.Item), inert(place(e.File, e.Line)), inert(e.Observed)+relatedCell(e.Related), inert(next), inert(e.check.ID))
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

func markdownTable(table gates.Table) block {
	// A renderer drops the cells of a row that is wider than the header.
	width := max(len(table.Header), 1)
	for _, cells := range table.Rows {
		width = max(width, len(cells))
	}
	escaped := func(cells []string) []string {
		padded := make([]string, width)
		for n, cell := range cells {
			padded[n] = inert(cell)
		}
		return padded
	}
	made := listOf("row", "", table.Rows, func(cells []string) block { return row(escaped(cells)...) })
	made.text = "\n### " + inert(table.Title) + "\n" + headerRow(escaped(table.Header)...)
	return made
}

func headerRow(cells ...string) string {
	return "\n" + row(cells...).text + strings.Repeat("|---", len(cells)) + "|\n"
}

func row(cells ...string) block { return block{text: "| " + strings.Join(cells, " | ") + " |\n"} }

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
