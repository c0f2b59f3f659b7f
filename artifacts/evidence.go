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
