package artifacts

import "cmp"

// Edition is what a document says of its own history.
type Edition struct {
	// Stated is the version in its frontmatter or near its top, and Logged the newest one of its changelog.
	Stated, Logged string
	// Entries counts those of its changelog.
	Entries int
}

// Version is the stated version, or else the newest one of the changelog. It may be empty.
func (e Edition) Version() string { return cmp.Or(e.Stated, e.Logged) }

// Input is a file that was read.
type Input struct {
	File string
	// Role is the name of an artifact, or "configuration", "judgements", "lenses", "results" or "scan".
	Role string
	// SHA256 is that of the file as it was saved, in hexadecimal.
	SHA256 string
	// Document is nil for a file that is no artifact.
	Document *Document
}
