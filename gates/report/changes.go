package report

import (
	"cmp"
	"fmt"
	"math"

	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

const (
	mostChangesNamed = 20
	nothingChanged   = "No item or approval changed."
)

// changeLine is one kind of change, such as "Added (2)", and the names of what it happened to.
type changeLine struct{ label, names string }

func changesTitle(changes *gates.Changes) string {
	title := "Changes since " + cmp.Or(changes.Base, "the base")
	if changes.Commit != "" {
		title += fmt.Sprintf(" (%.12s)", changes.Commit)
	}
	return title
}

func changeLines(changes *gates.Changes, all bool) (lines []changeLine) {
	most := mostChangesNamed
	if all {
		most = math.MaxInt
	}
	add := func(label string, changed []gates.Changed) {
		names := make([]string, len(changed))
		for n, one := range changed {
			names[n] = one.Item
		}
		if len(names) > 0 {
			lines = append(lines, changeLine{fmt.Sprintf("%s (%d)", label, len(names)), phrase.List(names, most)})
		}
	}
	add("Added", changes.Added)
	add("Reworded", changes.Reworded)
	add("Removed", changes.Removed)
	add("Links, strategy or class changed", changes.Amended)
	add("Only other text changed", changes.Edited)
	add("Approvals given", changes.Approved)
	add("Approvals withdrawn", changes.Withdrawn)
	return lines
}
