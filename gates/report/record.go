package report

import (
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

// exceptions counts what a verdict owes to people and settings, and not to code.
type exceptions struct {
	Waivers    int `json:"waivers"`
	Judgements int `json:"judgements"`
	ChecksOff  int `json:"checks_off"`
}

func exceptionsOf(audit *gates.Audit) exceptions {
	var count exceptions
	off := map[string]bool{}
	for _, e := range entries(audit) {
		switch {
		case e.Judgement != nil:
			count.Judgements++
		case e.weight == waived:
			count.Waivers++
		case e.weight == notAudited && switchedOff(*e.check):
			off[e.check.ID] = true
		}
	}
	count.ChecksOff = len(off)
	return count
}

func (e exceptions) String() string {
	return fmt.Sprintf("%s, %s, %s off", phrase.Count(e.Waivers, "waiver"), phrase.Count(e.Judgements, "judgement"), phrase.Count(e.ChecksOff, "check"))
}

// narrowing is "Feature-001 only", or empty when no gate was narrowed.
func narrowing(audit *gates.Audit) string {
	for _, gate := range audit.Gates {
		if len(gate.Only) > 0 {
			return strings.Join(gate.Only, ", ") + " only"
		}
	}
	return ""
}

// qualification is what must be read with the verdict of an audit that has a record.
func qualification(audit *gates.Audit) string {
	var parts []string
	if only := narrowing(audit); only != "" {
		parts = append(parts, only)
	}
	if audit.Record != nil {
		parts = append(parts, exceptionsOf(audit).String())
	}
	return strings.Join(parts, " · ")
}

func commitOf(record *gates.Record) string {
	switch {
	case record.Commit == "":
		return "none: git has no commit for this folder"
	case record.Modified:
		return fmt.Sprintf("%.12s, with changes that are not committed", record.Commit)
	}
	return fmt.Sprintf("%.12s, with no changes", record.Commit)
}

// RecordTables gives what an audit is an audit of, and the files that it read. An audit with no Record has neither.
func RecordTables(audit *gates.Audit) []gates.Table {
	if audit == nil || audit.Record == nil {
		return nil
	}
	record := audit.Record
	_, result := overall(audit)
	facts := gates.Table{Title: "Record", Header: []string{"Fact", "Value"}}
	add := func(name, value string) {
		if value != "" {
			facts.Rows = append(facts.Rows, []string{name, value})
		}
	}
	add("Project", record.Project)
	add("Commit", commitOf(record))
	add("Date", record.Date)
	add("Program", strings.TrimSpace("tas-audit "+record.Version))
	add("Result", result)
	add("Features", narrowing(audit))
	add("Exceptions", exceptionsOf(audit).String())
	if record.JudgementsOnFile > exceptionsOf(audit).Judgements {
		add("Judgements on file", fmt.Sprintf("%d; those not counted above are of a change, of other gates or of earlier text", record.JudgementsOnFile))
	}
	add("Checks that are off", strings.Join(record.ChecksOff, ", "))
	add("MANUAL findings block in", strings.Join(record.FailOn, ", "))
	if record.AsApproved {
		add("Drafts", "judged as if they were approved")
	}
	return []gates.Table{facts, inputsOf(record)}
}

func inputsOf(record *gates.Record) gates.Table {
	table := gates.Table{Title: "Files read", Header: []string{"File", "Read as", "Status", "Version", "SHA-256", "Set to approved in"}}
	width := len(table.Header) - 1
	for _, input := range record.Inputs {
		if input.Approval != "" {
			width = len(table.Header)
		}
	}
	table.Header = table.Header[:width]
	for _, input := range record.Inputs {
		table.Rows = append(table.Rows, []string{input.File, input.Role, input.Status, input.Version, fmt.Sprintf("%.12s", input.SHA256), input.Approval}[:width])
	}
	return table
}
