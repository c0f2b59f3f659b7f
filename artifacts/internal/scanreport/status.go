package scanreport

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/wholevalue"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// status is what a report says of a finding's being fixed.
type status struct {
	claim wholevalue.Claim
	text  string
	// stated is true when a field of the finding says it.
	stated bool
	// disputedBy is another field that takes a "fixed" back.
	disputedBy string
}

func (s status) isFixed() bool { return s.claim == wholevalue.Holds }

func (s status) isOpen() bool { return s.claim == wholevalue.Unsaid || s.claim == wholevalue.Denied }

func (r *reader) statusIn(text string, good words.Concept) status {
	return status{claim: wholevalue.Read(r.Vocabulary, text, good, words.Of(words.Open)), text: text}
}

// statusOf reads the finding's Status field, or else its resolution, its "Fixed?" column, or a clause of its line.
// above is what the headings say.
func (r *reader) statusOf(n outline.Node, fields []outline.Node, above status) status {
	var own, other status
	for _, field := range fields {
		switch label := field.Meaning(); {
		case label.Has(words.Status) || label.Has(words.Disposition):
			own = r.statusIn(field.Value(), words.Fixed)
			own.stated = true
		case strings.EqualFold(field.Label(), "resolution") && field.HasValue():
			other = r.statusIn(field.Value(), words.Fixed)
			other.stated = true
		case r.isFixedColumn(field) && !other.stated:
			other = r.statusIn(field.Value(), words.Yes)
			other.stated = true
		}
	}
	switch clause := r.fixedClause(n); {
	case own.stated && (own.claim != wholevalue.Holds || other.claim != wholevalue.Denied):
		return own
	case other.stated:
		return other
	case clause != "":
		return r.statusIn(clause, words.Fixed)
	}
	return above
}

// isFixedColumn is true under the header "Fixed?". "Fixed in" names the version to upgrade to.
func (r *reader) isFixedColumn(field outline.Node) bool {
	label := r.Mean(field.Label(), words.Of(words.Fixed))
	return label.Is(words.Fixed)
}

// fixedClause gives the rest of the line from a clause that follows the finding's own words and opens with "fixed", or "".
func (r *reader) fixedClause(n outline.Node) string {
	line := n.Line()
	valueStart := len(line) - len(n.Value())
	for at, c := range line {
		if !strings.ContainsRune("([—–,;.·", c) || n.HasValue() && !words.HasWord(line[min(max(valueStart, 0), at):at]) {
			continue
		}
		if r.Opens(line[at:], stateWords) == words.Of(words.Fixed) {
			return strings.TrimLeft(line[at:], "—–,;.· ")
		}
	}
	return ""
}

var (
	retestLabels = words.Of(words.Run, words.Verification, words.Result)
	failedRetest = words.Of(words.Failed, words.Skipped, words.Open, words.Negation, words.Unfilled)
)

// afterRetest makes a "fixed" unclear where the finding has a retest that is neither blank nor good.
func (r *reader) afterRetest(said status, fields []outline.Node) status {
	if !said.isFixed() {
		return said
	}
	for _, field := range fields {
		label := r.Mean(field.Label(), retestLabels.With(words.Of(words.Status)))
		isRetest := label.Rest <= 1 && (label.Meets(retestLabels) || words.HasAnyOf(field.Label(), "verified retested")) || strings.HasSuffix(field.Label(), " lại")
		if isRetest && field.HasValue() && !r.isGoodRetest(field.Value()) {
			said.claim, said.disputedBy = wholevalue.Unclear, field.Label()+": "+field.Value()
		}
	}
	return said
}

// isGoodRetest allows a date, a name or a remark with no word of failure.
func (r *reader) isGoodRetest(value string) bool {
	for _, good := range [...]words.Concept{words.Passed, words.Fixed} {
		if claim := wholevalue.Read(r.Vocabulary, value, good, failedRetest); claim != wholevalue.Unsaid {
			return claim != wholevalue.Denied
		}
	}
	isGone := r.Holds(value, words.Negation) && words.HasAnyOf(value, "reproducible reproduced reproduce longer exploitable vulnerable còn")
	return isGone || r.First(value, failedRetest).End == 0 && !strings.ContainsAny(value, "❌✗✘") && !words.HasAnyOf(value, "still reproduced reproducible vulnerable exploitable vẫn")
}
