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

// Fact is the ground for some traits of an item.
type Fact struct {
	Traits Trait
	At     Position
	Basis  Basis
}

// Fact returns the ground for any of the traits: a stated one if there is one. It is nil when the item has none.
func (i *Item) Fact(traits Trait) (found *Fact) {
	for n := range i.Facts {
		fact := &i.Facts[n]
		if fact.Traits&traits != 0 && (found == nil || found.Basis.Inferred() && !fact.Basis.Inferred()) {
			found = fact
		}
	}
	return found
}
