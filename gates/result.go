package gates

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/trace"
)

// Audit is the result of one run. Every output format is made from it.
type Audit struct {
	Gates []GateResult
	// Graph is what the gates were decided on. The audits of agents have none.
	Graph *trace.Graph
	// Tests are the test cases and automated tests. They are read only for the Testing and Release gates.
	Tests []*artifacts.Test
	// Source returns the decoded text of a file that was read, or "". It may be nil.
	Source func(file string) string
	// Changes is nil unless there was a base.
	Changes *Changes
	// Record says what was audited. Run leaves it nil, for a caller that knows the repository.
	Record *Record
	// UnusedJudgements are those of the checks that ran which match no finding.
	UnusedJudgements []artifacts.Judgement
	// Inventory is a struct that an audit of agents adds to the JSON report.
	Inventory any
}

// Status is how a check or a gate ended.
type Status string

// The statuses. A gate is never Manual.
const (
	Pass   Status = "pass"
	Fail   Status = "fail"
	Warn   Status = "warn"
	Manual Status = "manual"
	Skip   Status = "skip"
	Error  Status = "error"
)

// Severity is what a finding does to its gate.
type Severity string

// The severities.
const (
	Blocks  Severity = "block"
	Warns   Severity = "warn"
	ToJudge Severity = "manual"
	Waived  Severity = "waived"
)

// GateResult is the result of one gate.
type GateResult struct {
	// Project is set in an audit of several projects. It is the folder of this one, or "." for the top.
	Project string `json:"project,omitempty"`
	// Kit is empty for TAS.
	Kit    string `json:"kit,omitempty"`
	Gate   string `json:"gate"`
	Title  string `json:"title"`
	Status Status `json:"status"`
	// Reason says why the gate was skipped or could not run, or, for Warn, why its violations only warn ("draft").
	Reason   string `json:"reason,omitempty"`
	Blocking int    `json:"blocking"`
	Warnings int    `json:"warnings"`
	// Verdict is the report's last line, after "Verdict: ".
	Verdict string `json:"verdict"`
	// Notes are facts about the reading: a missing status, parked items, hints.
	Notes []string `json:"notes,omitempty"`
	// Only names the Features that the gate was narrowed to. LeftOut holds those that it did not examine, for any reason.
	Only    []string          `json:"only,omitempty"`
	LeftOut []*artifacts.Item `json:"-"`
	// Tables hold measurements that are not findings.
	Tables []Table       `json:"tables,omitempty"`
	Checks []CheckResult `json:"checks"`
}

// Table is a titled grid of plain text.
type Table struct {
	Title  string     `json:"title"`
	Header []string   `json:"header"`
	Rows   [][]string `json:"rows"`
}

// CheckResult is the result of one check.
type CheckResult struct {
	ID       string  `json:"id"`
	Section  Section `json:"section"`
	Title    string  `json:"title"`
	Status   Status  `json:"status"`
	Examined int     `json:"examined"`
	// Reason says why the check was skipped or could not run, or qualifies its count.
	Reason   string    `json:"reason,omitempty"`
	Findings []Finding `json:"findings"`
	// Doc says how the check decides.
	Doc string `json:"-"`
}

// Finding says where, what, and what next.
type Finding struct {
	Item string `json:"item"`
	Kind string `json:"kind"`
	// File is relative to the root. Line is 0 when the finding is about a whole file, or one that is missing.
	File        string    `json:"file"`
	Line        int       `json:"line"`
	Severity    Severity  `json:"severity"`
	Observed    string    `json:"observed"`
	Fix         string    `json:"fix"`
	Owner       string    `json:"owner"`
	Fingerprint string    `json:"fingerprint"`
	Related     []Related `json:"related"`
	// New is set when the audit was compared with a revision.
	New *bool `json:"new,omitempty"`
	// Waiver is the reason of the waiver that applies, with its expiry.
	Waiver string `json:"waiver,omitempty"`
	// Digest is that of the text which the finding points at. A judgement or a waiver that has it lapses when the text changes.
	Digest string `json:"digest,omitempty"`
	// Judgement is the one that applies. Lapsed is true when a judgement or waiver would, but for its digest.
	Judgement *Judgement `json:"judgement,omitempty"`
	Lapsed    bool       `json:"lapsed,omitempty"`
	// Open is true when a judgement could settle the finding, and none has. Passages are what it asks a person to read.
	Open     bool      `json:"-"`
	Passages []Passage `json:"-"`
	// Folded holds the findings that this one stands for.
	Folded []Finding `json:"-"`
}

// Judgement is a person's answer to a finding. Its Verdict is "holds" or "fails".
type Judgement struct {
	Verdict string `json:"verdict"`
	By      string `json:"by"`
	Date    string `json:"date"`
	Reason  string `json:"reason"`
}

// Passage is some whole lines of a document, as they are written.
type Passage struct {
	File string
	// Line is that of the first line of Text, or 0 for a quotation from a file that is no document.
	Line int
	Text string
	// Header is the header row of the table in which the text starts.
	Header string
	// Earlier is true of a text of the base revision.
	Earlier bool
}

// Related is another place involved in a finding.
type Related struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Note string `json:"note"`
}

// Status is Error if a gate could not run, else Fail if one blocks, else Pass. The nil audit, which Run returns with an
// error, is Error.
func (a *Audit) Status() Status {
	if a == nil {
		return Error
	}
	status := Pass
	for _, gate := range a.Gates {
		switch gate.Status {
		case Error:
			return Error
		case Fail:
			status = Fail
		}
	}
	return status
}
