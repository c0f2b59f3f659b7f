package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const wordsInID = 4

const preamble = `# Drafted from the wording of SKILL.md. Audit it: delete what asks for nothing, split what asks for two
# things, add what is missing, and correct the matchers. Then remove "draft: true".
# The keys are in docs/skill-coverage.md of tas-audit.
version: 1
draft: true
constraints:
`

// YAML writes a constraints file. It is laid out by hand, for its comments and to keep CI commands out of a log.
func YAML(obligations []Obligation) string {
	var out strings.Builder
	out.WriteString(preamble)
	taken := map[string]bool{}
	for n, obligation := range obligations {
		if n > 0 {
			out.WriteString("\n")
		}
		fmt.Fprintf(&out, "  - id: %s\n    quote: %s\n", newID(obligation.Quote, taken), scalar(obligation.Quote))
		if obligation.Conditional {
			out.WriteString("    # This has a condition: add when.\n")
		}
		if obligation.Kept != "" {
			fmt.Fprintf(&out, "    kept:\n      - call: %s\n", scalar(obligation.Kept))
		}
		if obligation.Broken != "" {
			fmt.Fprintf(&out, "    broken:\n      - call: %s\n", scalar(obligation.Broken))
		}
		if obligation.Kept == "" && obligation.Broken == "" {
			out.WriteString("    # Nothing here to match on: add kept or broken.\n")
		} else if obligation.Kept == "" {
			out.WriteString("    # Only a breach would cover this: add kept.\n")
		}
	}
	return out.String()
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

// newID names a constraint after its words, not its place, so that a second draft keeps most names.
func newID(quote string, taken map[string]bool) string {
	telling := slices.DeleteFunc(words(strings.NewReplacer("'", "", "’", "").Replace(quote)), func(word string) bool {
		return slices.Contains([]string{"a", "an", "the", "to", "of", "in", "for", "with", "and", "or", "is", "it", "you", "your", "null"}, word)
	})
	stem := cmp.Or(strings.Join(telling[:min(len(telling), wordsInID)], "-"), "constraint")
	id := stem
	for n := 2; taken[id]; n++ {
		id = stem + "-" + strconv.Itoa(n)
	}
	taken[id] = true
	return id
}

// scalar prefers single quotes, in which a backslash is itself. YAML reads all of Go's escapes.
func scalar(text string) string {
	if strings.Contains(text, "##") || strings.ContainsFunc(text, func(c rune) bool { return !unicode.IsPrint(c) }) {
		return strings.ReplaceAll(strconv.Quote(text), "##", `#\x23`)
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}
