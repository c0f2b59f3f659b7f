package gates

import (
	"embed"
	"strings"
)

// examples has a file for each check, named for its ID. It holds a small project, in which a line such as "-- prd.md --"
// starts a file, and the files under before/ are the base revision. A line that starts with "fails: " or "holds: " is only
// in that one of the two examples.
//
//go:embed examples/*.txt
var examples embed.FS

// examplesOf returns a project in which a check fails, and one in which it holds. TestExamples audits both.
func examplesOf(check string) (fails, holds string) {
	file, err := examples.ReadFile("examples/" + check + ".txt")
	if err != nil {
		return "", ""
	}
	// git may check the file out with Windows line ends.
	text := strings.ReplaceAll(string(file), "\r\n", "\n")
	return variant(text, "fails: ", "holds: "), variant(text, "holds: ", "fails: ")
}

func variant(text, keep, drop string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, drop) {
			kept.WriteString(strings.TrimPrefix(line, keep))
		}
	}
	return kept.String()
}
