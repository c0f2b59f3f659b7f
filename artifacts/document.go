package artifacts

// Document is one Markdown file of the chain.
type Document struct {
	Path string
	// Artifact is what the file is. A file that is both the BRD and the PRD is listed once for each.
	Artifact Artifact
	// FoundBy says how the artifact was told: by configuration, frontmatter, name, folder or title.
	FoundBy string
	// Text is the decoded file, with the lines of the original.
	Text     string
	Status   Status
	StatusAt Position
	// Failure is set when the file could not be read. No gate that relies on the file can run.
	Failure *Problem
	// Hidden lists text that hides items from the audit, such as an unclosed fence.
	Hidden []Problem
}

// Status is the approval state of a document.
type Status uint8

// The states of a document.
const (
	Unstated Status = iota
	Draft
	Approved
)

func (s Status) String() string { return [...]string{"no status", "draft", "approved"}[s] }
