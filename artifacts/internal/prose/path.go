package prose

import (
	"path"
	"strings"
)

// PathIn takes a link's destination, else a code span, else the first word with a dot or slash in it.
func PathIn(text string) string {
	for _, marks := range [...][2]string{{"](<", ">"}, {"](", ")"}, {`href="`, `"`}, {"`", "`"}, {"<code>", "</code>"}} {
		if _, rest, found := strings.Cut(text, marks[0]); found {
			inside, _, _ := strings.Cut(rest, marks[1])
			inside, _, _ = strings.Cut(inside, ` "`)
			return strings.TrimSpace(inside)
		}
	}
	text = strings.TrimSuffix(strings.Trim(text, " *"), ".")
	extension := path.Ext(text)
	isOnePath := extension != "" && !strings.Contains(extension, " ") && !strings.ContainsAny(text, "(,\n<")
	if isOnePath {
		return text // It may hold spaces.
	}
	for word := range strings.FieldsSeq(text) {
		word = strings.Trim(word, `*.,;()<>"'`)
		if strings.ContainsAny(word, `./\`) {
			return word
		}
	}
	return text
}
