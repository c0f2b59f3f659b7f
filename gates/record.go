package gates

// Record says what an audit is an audit of, so that a person can sign it.
type Record struct {
	Project string `json:"project"`
	// Commit is empty outside a repository. Modified is true when the files differ from it.
	Commit   string `json:"commit,omitempty"`
	Modified bool   `json:"modified"`
	Date     string `json:"date"`
	Version  string `json:"version"`
	// Features are those that the audit was narrowed to. AsApproved is true when drafts were judged as approved.
	Features   []string `json:"features,omitempty"`
	AsApproved bool     `json:"as_approved,omitempty"`
	FailOn     []string `json:"fail_on,omitempty"`
	// ChecksOff are those that the configuration switches off.
	ChecksOff []string `json:"checks_off,omitempty"`
	// JudgementsOnFile counts every entry. Those of other gates, of a change or of other text do not apply to this audit.
	JudgementsOnFile int `json:"judgements_on_file,omitempty"`
	// Inputs have a key of their own in the JSON report.
	Inputs []Input `json:"-"`
}

// Input is a file that was read.
type Input struct {
	File    string `json:"file"`
	Role    string `json:"role"`
	Status  string `json:"status,omitempty"`
	Version string `json:"version,omitempty"`
	SHA256  string `json:"sha256"`
	// Approval words the commit that last set a document to approved. It is empty unless git was asked.
	Approval string `json:"-"`
}
