// Package phrase words the counts and lists that findings and reports share.
package phrase

import (
	"fmt"
	"strconv"
	"strings"
)

// Count is a number with its noun: "1 topic", "2 topics".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// List names at most so many, and counts the rest.
func List(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
