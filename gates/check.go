// Package gates holds the gate matrix as tables, and the runner that turns what rules find into results.
package gates

// Section is one of the three parts of a report.
type Section string

// The sections, in the order of the report.
const (
	Missing Section = "anti-missing"
	Excess  Section = "anti-excess"
	Quality Section = "content-quality"
)

// Check is one cell of the matrix, with its own documentation.
type Check struct {
	// ID is public and never changes.
	ID      string
	Section Section
	// Title states what holds when the check passes.
	Title string
	// Owner is the role that acts on a finding. It defaults to the gate's.
	Owner string
	// Doc says how the check decides. Fails and Holds are short examples. All three feed explain and the reference.
	// The tables of this package leave the examples out: they are in the folder examples, where a test runs them.
	Doc, Fails, Holds string
}
