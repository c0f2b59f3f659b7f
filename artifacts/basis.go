package artifacts

// Basis is the ground on which the reader believes an item, a link or a fact.
type Basis struct {
	// Reading is nil only in a model that was made by hand.
	Reading *Reading
	// Range is in the file of whatever has the basis.
	Range Range
}

// Reading is one named way of understanding a text. docs/readings.md lists them.
type Reading struct {
	Name string
	// Says is a sentence for the manual.
	Says string
	// Inferred is false when the document states the thing, and true when the reader guessed it.
	Inferred bool
	// Doubt is set for a guess that is too weak to decide a check. It says why, as in "it may not be decided yet".
	Doubt string
}

// Range is a run of bytes in a file as it was saved, whatever its encoding and line ends. End is not included.
type Range struct{ Start, End int32 }

// Name is the name of the reading, or "".
func (b Basis) Name() string {
	if b.Reading == nil {
		return ""
	}
	return b.Reading.Name
}

// Inferred reports whether the reader guessed.
func (b Basis) Inferred() bool { return b.Reading != nil && b.Reading.Inferred }

// Doubt says why a person must judge what rests on this basis alone, or is "".
func (b Basis) Doubt() string {
	if b.Reading == nil {
		return ""
	}
	return b.Reading.Doubt
}

// Fact is the ground for some traits of an item. One with a doubt, and a mere default, give the item no trait.
type Fact struct {
	Traits Trait
	At     Position
	Basis  Basis
	// Quote is the text that is in doubt.
	Quote string
}

// Fact returns the surest ground for any of the traits, or nil.
func (i *Item) Fact(traits Trait) (found *Fact) {
	for n := range i.Facts {
		fact := &i.Facts[n]
		if fact.Traits&traits != 0 && (found == nil || fact.Basis.SurerThan(found.Basis)) {
			found = fact
		}
	}
	return found
}

// SurerThan puts what is stated before what is inferred, and that before what is in doubt.
func (b Basis) SurerThan(other Basis) bool {
	return !b.Inferred() && other.Inferred() || b.Doubt() == "" && other.Doubt() != ""
}

// Unread is a label, column or section that no reading understood. What a check misses everywhere may be there.
type Unread struct {
	At Position
	// LastLine is where a section ends.
	LastLine int
	// Label is as written, and Value is the start of the first text under it.
	Label, Value string
	// Of is the kind in whose records it stands, or NoKind for a section or a column outside any.
	Of Kind
	// For is the kind whose own section it is, when no item was found in it. The label is then a known one.
	For Kind
	// Names holds the kinds of the items that its text names.
	Names []Kind
	// IsList is true of a column, and of a section with a table, a list or headings in it.
	IsList bool
	// Roster holds the names in a section that describes each of a few short names, and cites no ID.
	Roster []string
	// IsYesOrNo is true of a field that always holds a yes or a no.
	IsYesOrNo bool
	// Lists holds the kinds of which every value of a field is one item's name, and nothing else.
	Lists []Kind
	// InVersions is true in a changelog, and of a section that has a sign-off in it.
	InVersions bool
}
