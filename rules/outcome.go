// Package rules holds the kinds of check, as values. A rule says what it examined and found.
// It knows nothing of severity or printing.
package rules

import "github.com/tas-audit/tas-audit/artifacts"

// Outcome is what a rule examined and found.
type Outcome struct {
	Examined int
	Findings []Finding
	// Skip says why nothing was examined.
	Skip string
	// Note is shown beside the count, such as "3 self-reported".
	Note string
}

// Finding is a violation, or something that a person must judge.
type Finding struct {
	// Item is the ID or name concerned.
	Item string
	Kind string
	At   artifacts.Position
	// Observed is the state only, and Fix the next step only.
	Observed string
	Fix      string
	// Other tells apart findings of one check about one item. It never holds a line number.
	Other   string
	Related []Related
	// Manual is set when code cannot decide.
	Manual bool
	// Feature is the Feature whose status the finding follows, if any.
	Feature *artifacts.Item
	// Cause is shared by findings with one fault behind them, so that a long list can be folded into it.
	Cause *Finding
	// Earlier holds the items of the base revision that a finding about a change asks a person to read.
	Earlier []*artifacts.Item

	// about is the item concerned, if it is one. An item that was only inferred may be none, and is never accused.
	about *artifacts.Item
}

// Related is another place involved in a finding.
type Related struct {
	At   artifacts.Position
	Note string
}
