package words

// WithinEdits reports whether a few insertions, deletions, changes or swaps of bytes turn one short text into the other.
func WithinEdits(a, b string, edits int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) <= edits
	}
	if edits == 0 {
		return false
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return WithinEdits(a[1:], b[1:], edits-1) || WithinEdits(a[1:], b, edits-1) || WithinEdits(a, b[1:], edits-1) ||
		swapped && WithinEdits(a[2:], b[2:], edits-1)
}
