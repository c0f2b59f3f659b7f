// Package ids is the third stage of reading: every ID in a text is found once, with its offsets.
package ids

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Token is one ID, range or wildcard as it stands in a text.
type Token struct {
	// Key is equal for spellings of one ID: "FR-LN-1.2A" for "fr_LN-001.2a". A wildcard's key is the part that is given.
	Key string
	// Last is the key at the end of a range.
	Last       string
	Start, End int32
	// Kind is NoKind for something that is shaped like an ID and has an unknown prefix.
	Kind  artifacts.Kind
	Flags Flag
}

// Flag qualifies a token.
type Flag uint8

// The flags.
const (
	Struck      Flag = 1 << iota
	InMarkup         // in a link destination or an HTML tag
	Loose            // could well be something else (E2, "Feature 3"), so it counts only when it is defined
	Short            // only a number, after a slash or comma
	Wildcard         // FR-3xx, FR-LN
	Placeholder      // FR-NNN
	AfterCode        // a project code stands before it, and is no part of it: SN-Feature-001
)

// Is reports whether the token has any of the flags.
func (t *Token) Is(flags Flag) bool { return t.Flags&flags != 0 }

// Known reports whether there is a token, and its prefix is that of a kind.
func (t *Token) Known() bool { return t != nil && t.Kind != artifacts.NoKind }

// Foreign reports whether there is a token, and its prefix is of no kind.
func (t *Token) Foreign() bool { return t != nil && t.Kind == artifacts.NoKind }

// Single reports whether the token stands for exactly one item.
func (t *Token) Single() bool { return t.Last == "" && !t.Is(Wildcard|Placeholder) }

// Split parts a key into its stem and its number: "FR-LN-" and "1.2A".
func Split(key string) (stem, number string) {
	cut := strings.LastIndexByte(key, '-') + 1
	return key[:cut], key[cut:]
}

// Compare orders keys by stem, then by each number in turn.
func Compare(a, b string) int {
	stemA, a := Split(a)
	stemB, b := Split(b)
	if stemA != stemB {
		return cmp.Compare(stemA, stemB)
	}
	for a != "" && b != "" {
		digitsA, digitsB := digitsAt(a, 0), digitsAt(b, 0)
		n := max(digitsA, 1)
		if order := cmp.Or(cmp.Compare(digitsA, digitsB), cmp.Compare(a[:n], b[:min(n, len(b))])); order != 0 {
			return order
		}
		a, b = a[n:], b[n:]
	}
	return cmp.Compare(len(a), len(b))
}

// Ordinal is the first number of a key.
func Ordinal(key string) int {
	_, number := Split(key)
	n, _ := strconv.Atoi(number[:digitsAt(number, 0)]) // Numbers are at most nine digits long.
	return n
}

func digitsAt(text string, at int) int {
	end := at
	for end < len(text) && words.IsDigit(text[end]) {
		end++
	}
	return end - at
}
