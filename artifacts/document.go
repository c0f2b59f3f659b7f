package artifacts

// Document is one Markdown file of the chain.
type Document struct {
	Path string
	// Artifact is what the file is. A file that is both the BRD and the PRD is listed once for each.
	Artifact Artifact
	// FoundBy says how the artifact was told: by configuration, frontmatter, name, folder or title.
	FoundBy string
	// IsADR is true of a decision record, which belongs to the SAD and takes its status.
	IsADR bool
	// Text is the decoded file, with the lines of the original.
	Text     string
	Status   Status
	StatusAt Position
	// Failure is set when the file could not be read. No gate that relies on the file can run.
	Failure *Problem
	// RivalOf is set when the Failure is that this other file is a copy of the same document.
	RivalOf string
	// Hidden lists text that hides items from the audit, such as an unclosed fence.
	Hidden []Problem
	// Hints are signs that the configuration should say more, such as an unknown prefix that leads many rows.
	Hints []string
	// Unread lists, once each, the labels and sections that no reading understood.
	Unread []Unread
	// Duplicates are second definitions of an ID with other text.
	Duplicates []Duplicate
	// Dispositions are the rows of Completeness Disposition, whose heading is at DispositionsAt.
	Dispositions   []Disposition
	DispositionsAt Position
	// Versions are the entries of the changelog, newest last.
	Versions []Version
	// Edition is read only when a comparison or the inputs were asked for.
	Edition Edition
	// ContextRefs are those of a Feature spec.
	ContextRefs []ContextRef
	// Schema is the project's, so that an item can tell the name of its kind.
	Schema *Schema
}

// Duplicate is a later definition of an item, which is otherwise ignored.
type Duplicate struct {
	Of *Item
	At Position
}

// Disposition is a document's answer to a lens.
type Disposition struct {
	Lens *Lens
	At   Position
	// State is Filled for Covered. Detail is the refs or the reason, as written.
	State  FieldState
	Detail string
	Refs   []*Item
}

// Version is an entry of a changelog. SignOff is empty when it has no Customer Sign-off Reference.
type Version struct {
	Name    string
	SignOff string
	At      Position
	// Stated is what stands in the place of the reference: blank, "pending", or a sentence that is in doubt.
	Stated Field
	// Date is written as 2027-03-31. It is empty when the entry has none that was understood.
	Date string
}

// ContextRef is one thing that a Feature's Context Refs point at.
type ContextRef struct {
	Text string
	At   Position
	// Section is the first line of the SAD section meant, and LastLine its last. They are zero for another document.
	Section  Position
	LastLine int
	// Missing is true when the section or file does not exist.
	Missing bool
	// After is the unknown name that stands before a missing section. It may be that of another document.
	After string
	// Unread is true of a text that was not understood, and that has the number of a section of the SAD.
	Unread bool
}

// Status is the approval state of a document.
type Status uint8

// The states of a document.
const (
	Unstated Status = iota
	Draft
	Approved
)

func (s Status) String() string { return nameOf([]string{"no status", "draft", "approved"}, s) }
