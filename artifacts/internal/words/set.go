package words

// Set is a set of concepts, a bit for each. It is no array, since Go keeps only a struct in registers.
type Set struct{ low, middle, high uint64 }

// only relies on a shift by 64 or more giving 0. For a lower concept, the subtractions wrap round to such a shift.
func only(c Concept) Set { return Set{1 << uint(c), 1 << (uint(c) - 64), 1 << (uint(c) - 128)} }

// Of makes a set.
func Of(concepts ...Concept) (s Set) {
	for _, c := range concepts {
		s = s.With(only(c))
	}
	return s
}

// Between is the set of the concepts from first to last.
func Between(first, last Concept) (s Set) {
	for c := first; c <= last; c++ {
		s = s.With(only(c))
	}
	return s
}

// Has reports whether the concept is in the set.
func (s Set) Has(c Concept) bool { return s.Meets(only(c)) }

// Meets reports whether the sets share a concept.
func (s Set) Meets(other Set) bool {
	return s.low&other.low|s.middle&other.middle|s.high&other.high != 0
}

// Both is the intersection.
func (s Set) Both(other Set) Set {
	return Set{s.low & other.low, s.middle & other.middle, s.high & other.high}
}

// Empty reports whether the set holds no concept.
func (s Set) Empty() bool { return s == Set{} }

// Without is the difference.
func (s Set) Without(other Set) Set {
	return Set{s.low &^ other.low, s.middle &^ other.middle, s.high &^ other.high}
}

// With is the union.
func (s Set) With(other Set) Set {
	return Set{s.low | other.low, s.middle | other.middle, s.high | other.high}
}
