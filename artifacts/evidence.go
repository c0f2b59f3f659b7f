package artifacts

// Outcome is how a test ended. A greater value wins when results are merged, so that any failure beats a pass.
type Outcome uint8

// The outcomes of a test.
const (
	NoResult Outcome = iota
	Passed
	Skipped
	Failed
)

func (o Outcome) String() string { return [...]string{"no result", "passed", "skipped", "failed"}[o] }

// Scan is one security scan report.
type Scan struct {
	File     string
	Findings []ScanFinding
	// Failure is set when the scanner did not finish, so that having no findings proves nothing.
	Failure *Problem
	// Doubts are oddities that a person should judge, such as errors that the scanner logged.
	Doubts []Problem
	// StyleOnly is true of a linter's report that shows no security rule.
	StyleOnly bool
}

// ScanFinding is an open or suppressed finding of a scan. Fixed ones are left out.
type ScanFinding struct {
	// Rule is the scanner's rule, advisory or finding ID.
	Rule    string
	Message string
	// Subject is the source file or package concerned, with no line, so that it is stable from scan to scan.
	Subject string
	// At is the finding's place in the report.
	At         Position
	Risk       Risk
	Suppressed bool
	// Doubt says why a person must judge whether it is an open finding, and is empty when it surely is one.
	Doubt string
}

// Risk is the severity of a scan finding.
type Risk uint8

// The risks, lowest first.
const (
	UnknownRisk Risk = iota
	LowRisk
	MediumRisk
	HighRisk
	CriticalRisk
)

func (r Risk) String() string { return [...]string{"Unrated", "Low", "Medium", "High", "Critical"}[r] }

// Evidence is what the Testing and Release gates read beside the documents.
type Evidence struct {
	// Tests are the test cases, and the automated tests that cite an ID and belong to no test case.
	Tests []*Test
	// Untagged counts the automated tests that cite nothing. Those that failed are in UntracedFailures.
	Untagged         int
	UntracedFailures []*Test
	ResultFiles      []string
	// Faults are failures outside any test, such as a build failure. Doubts are oddities for a person to judge.
	Faults, Doubts []Problem
	Scans          []Scan
	// UnreadResults and UnreadScans are files that look like evidence, in a format that is not read.
	UnreadResults, UnreadScans []Problem
	// OtherFiles are those of the evidence folders that are no evidence, such as coverage and pictures.
	OtherFiles []string
	// Failure is set when a file given as evidence could not be read.
	Failure *Problem
}

// Test is a test case with its results, or an automated test.
type Test struct {
	Name string
	// Case is nil for an automated test.
	Case *Item
	At   Position
	// Verifies holds the live ACs, BRUs and NFRs that the test traces to.
	Verifies []*Item
	// Undefined are cited IDs that nothing defines, and Ambiguous those that several Features define.
	Undefined, Ambiguous []string
	// Levels is the test's stated kind: any of UnitTest, IntegrationTest and OtherTest.
	Levels  Trait
	Outcome Outcome
	// ResultAt is where the outcome is recorded, or the automated test that has no result. Message is what a failure said.
	ResultAt Position
	Message  string
	// SelfReported is true when the outcome is a Result field of the test document.
	SelfReported bool
	// Disabled is true of an automated test whose source never runs it.
	Disabled bool
	// Empty is true of a test that is automated only by code that does nothing.
	Empty bool
	// Doubt says why the outcome is not certain, and is empty when it is.
	Doubt string
	// Contradicted is true when the doubt is that another report, or the test document, gives another outcome.
	Contradicted bool
	// Code lists the automated tests that are this test: itself, or those of a test case.
	Code []TestCode
}

// Kind words the test's Levels.
func (t *Test) Kind() string {
	switch {
	case t.Levels&IntegrationTest != 0:
		return "API or integration"
	case t.Levels&UnitTest != 0:
		return "unit"
	case t.Levels != 0:
		return "another kind"
	}
	return "kind not stated"
}

// Above gives the items that the test's Code stands right below in the chain: its test case, or else what it verifies.
func (t *Test) Above() []*Item {
	if t.Case != nil {
		return []*Item{t.Case}
	}
	return t.Verifies
}

// TestCode is an automated test in its source file, or in a result file when its source was not found.
type TestCode struct {
	Name string
	At   Position
	// Outcome and Doubt are its own. Those of a test case sum up all of its automated tests.
	Outcome Outcome
	Doubt   string
}

// Result words the outcome, and says whether it is in doubt.
func (c TestCode) Result() string {
	if c.Doubt != "" && c.Outcome == Passed {
		return "passed, to judge"
	}
	return c.Outcome.String()
}
