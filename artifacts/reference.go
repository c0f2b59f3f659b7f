package artifacts

// Reference is one place where an ID or a name stands, and what became of it.
type Reference struct {
	// ID is the ID or name as written.
	ID       string
	Document *Document
	// Subject is the item in whose record or row it stands. Target is the item meant. Either may be nil.
	Subject, Target *Item
	Line            int32
	Kind            Kind
	Why             Why
	// Stage is the artifact that answers for it, which for a matrix file depends on what the row links.
	Stage Artifact
	// InContentMap is true inside a screen's Content Map.
	InContentMap bool
	// Basis names the reading that decided Why.
	Basis Basis
}

// At returns the reference's position.
func (r *Reference) At() Position { return Position{r.Document.Path, int(r.Line)} }

// Why is the reason for which a reference is a definition, a link, a mention or ignored.
type Why uint8

// The reasons, grouped by use.
const (
	Defines Why = iota
	LinksByField
	LinksByMatrix
	LinksByGrouping
	LinksByProse

	Restates
	Undefined
	UnknownName
	Ambiguous
	InProse
	LeadsElsewhere
	StruckOut
	Denied
	ThirdItem
	YieldsToField
	Unrelated
	OutsideItems
	StatedLater
	NotAClaim
	Planned
	InDiagram

	InChangelog
	InFence
	InMarkup
	InDuplicate
	NotAnID
)

var reasons = []string{
	Defines: "it leads a record where its kind is defined", LinksByField: "it stands in a field of the item",
	LinksByMatrix: "it stands in a matrix row", LinksByGrouping: "it heads the section that holds the item",
	LinksByProse: "it stands in a bracket or after a linking verb",
	Restates:     "it leads a record, and is defined elsewhere", Undefined: "it stands where a link does, and is not defined",
	UnknownName: "it stands where a link does, and no item has that name", Ambiguous: "several Features define it, and none is named",
	InProse: "it stands in prose, and not in a link field or a bracket", Denied: "it is out of scope, or follows a denial such as \"see also\"",
	LeadsElsewhere: "it leads a record in a section that only cites, and is not defined", StruckOut: "it is struck out",
	ThirdItem:     "it is tied to a use case or a verification, and not to the item",
	YieldsToField: "the item has a link field for that kind, which decides", Unrelated: "the two kinds are not linked by any check",
	OutsideItems: "it stands outside any item or matrix row", StatedLater: "a later document cannot state that link",
	NotAClaim: "a Feature links only through its frontmatter, AC tags and claim lists", Planned: "only a Feature's own spec can state that link",
	InDiagram:   "it stands in a diagram",
	InChangelog: "it stands in a changelog", InFence: "it stands in a code fence", InMarkup: "it stands in a comment, a table header or a link destination",
	InDuplicate: "it stands in a second definition", NotAnID: "it is a placeholder, or only looks like an ID",
}

func (w Why) String() string { return nameOf(reasons, w) }

// Use is "definition", "link", "mention" or "ignored".
func (w Why) Use() string {
	switch {
	case w == Defines:
		return "definition"
	case w.Links():
		return "link"
	case w.Mentions():
		return "mention"
	}
	return "ignored"
}

// Links reports whether the reference is a link.
func (w Why) Links() bool { return w >= LinksByField && w <= LinksByProse }

// Mentions reports whether the reference cites an item and covers nothing.
func (w Why) Mentions() bool { return w >= Restates && w <= InDiagram }
