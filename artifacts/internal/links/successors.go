package links

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var bySuccessor = reading.Inferred("by-successor", "A decision record that supersedes another decides what that one did.")

// succession says that one decision record has taken the place of another.
type succession struct{ older, newer *artifacts.Item }

// noteSuccession reads "Superseded by ADR-3" and "Supersedes: ADR-2" in the text of a decision record or its row.
func (c *citation) noteSuccession() {
	if c.token == nil || c.Index.KindOf(c.target) != c.kinds.Record {
		return
	}
	record := c.subject
	if c.node.Is(records.Cell) && c.subjectKind() != c.kinds.Record {
		record = c.firstOfRow(c.target.Kind)
	}
	if c.Index.KindOf(record) != c.kinds.Record || record == c.target {
		return
	}
	const longestPhrase = 32
	before := " " + words.Fold(c.node.Label()+" "+c.Between(max(c.node.ValueSpan().Start, c.token.Start-longestPhrase), c.token.Start))
	endsIn := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool {
			return strings.HasSuffix(before, " "+phrase) && !strings.HasSuffix(before, " not "+phrase)
		})
	}
	switch {
	case endsIn("superseded by", "replaced by", "thay bởi", "thay thế bởi"):
		c.successions = append(c.successions, succession{record, c.target})
	case endsIn("supersedes", "replaces", "thay cho", "thay thế"):
		c.successions = append(c.successions, succession{c.target, record})
	}
}

func (c *citation) firstOfRow(kind artifacts.Kind) *artifacts.Item {
	for cell := range c.node.Parent().Children() {
		if items := c.Cited(cell, kind); len(items) > 0 {
			return items[0]
		}
	}
	return nil
}

// passOnToSuccessors repeats each claim of a parked decision record for the live one that took its place.
func passOnToSuccessors(files []*File) {
	successors := map[*artifacts.Item]*artifacts.Item{}
	for _, file := range files {
		for _, s := range file.successions {
			successors[s.older] = s.newer
		}
	}
	if len(successors) == 0 || !bySuccessor.On() {
		return
	}
	for _, file := range files {
		for _, c := range file.claims {
			heir := c.from
			// The count ends a circle of records that supersede each other.
			for n := 0; heir.Parked && successors[heir] != nil && n < len(successors); n++ {
				heir = successors[heir]
			}
			if heir != c.from && !heir.Parked && c.basis.Doubt() == "" {
				file.claims = append(file.claims, claim{heir, c.to, ground{bySuccessor.At(c.basis.Range), noReference, c.line, artifacts.ViaField}})
			}
		}
	}
}
