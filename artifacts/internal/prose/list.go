package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var listOpenings = []string{" are:", " are ", ":", " — ", " là:", " là ", " gồm:", " gồm "}

var listJoiners = strings.NewReplacer(", and ", ",", " and ", ",", " và ", ",", "**", "", "`", "")

// NamesListed returns A, B and C for " are A, B and C, each with its own store." and for ": A and B". Each name has a
// capital and at most four words, and the list ends before the first part that is no name.
func NamesListed(text string) (found []string) {
	n := slices.IndexFunc(listOpenings, func(opening string) bool { return strings.HasPrefix(text, opening) })
	if n < 0 {
		return nil
	}
	for part := range strings.SplitSeq(listJoiners.Replace(text[len(listOpenings[n]):]), ",") {
		name := strings.Trim(part, " .\n")
		first, _ := utf8.DecodeRuneInString(name)
		if !unicode.IsUpper(first) || words.Count(name, 5) > 4 {
			break
		}
		found = append(found, name)
	}
	return found
}
