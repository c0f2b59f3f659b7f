package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var listJoiners = strings.NewReplacer(", and ", ",", " and ", ",", " và ", ",", "**", "", "`", "")

// NamesListed returns A, B and C for " are A, B and C, each with its own store." and for ": A and B". Each name has a
// capital and at most four words, and the list ends before the first part that is no name.
func NamesListed(text string) (found []string) {
	opens := false
	for _, opening := range [...]string{" are:", " are ", ":", " — ", " là ", " gồm "} {
		if rest, has := strings.CutPrefix(text, opening); has && !opens {
			text, opens = rest, true
		}
	}
	for part := range strings.SplitSeq(listJoiners.Replace(text), ",") {
		name := strings.Trim(part, " .\n")
		first, _ := utf8.DecodeRuneInString(name)
		if !opens || !unicode.IsUpper(first) || words.Count(name, 5) > 4 {
			break
		}
		found = append(found, name)
	}
	return found
}
