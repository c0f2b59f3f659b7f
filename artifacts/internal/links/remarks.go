package links

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file tells the IDs that a link field lists from those that it only speaks of.

var (
	spokenOf = reading.Doubtful("id-spoken-of", "In a link field, an ID may be no link where it is the subject of a remark, has a question mark or a status such as “(removed)”, or follows “TBD” or “maybe”.",
		"the words around it may take it back")
	exceptedFromRange = reading.Stated("excepted-from-range", "A range leaves out an ID that follows it after “except”. One that a remark names again is what that remark makes of it.")
)

var (
	// harmlessWords may stand beside an ID in a remark that only adds it.
	harmlessWords = words.Of(words.And, words.Through, words.Filler, words.Link, words.LinkVerb, words.Section).With(words.Kinds)
	takingBack    = words.Of(words.Parked, words.Undecided, words.Negation, words.Denial)
)

// wordsThatTakeBack returns the clause that makes an ID of a field or a tag doubtful, or "".
func (c *citation) wordsThatTakeBack() string {
	if c.token == nil || c.token == c.node.Lead() || c.via == artifacts.ViaProse && !c.tagged {
		return ""
	}
	start, end := c.node.ValueSpan().Start, c.node.ValueSpan().End
	isFirst := c.before == nil || c.before.End <= start
	if !isFirst {
		start = c.before.End
	}
	if c.after != nil {
		end = c.after.Start
	}
	before, after := c.Between(start, c.token.Start), c.Between(c.token.End, end)
	// Nearly every ID stands between commas.
	if len(before) <= len(", ") && len(after) <= len(", ") && !strings.Contains(after, "?") {
		return ""
	}
	after = withoutClosingMarks(after)
	isDoubted := strings.HasPrefix(strings.TrimLeft(after, " ("), "?") || c.isHedged(before, isFirst) || c.hasStatusAfter(after) || c.isSubject(before, after, isFirst)
	if !isDoubted || !spokenOf.On() {
		return ""
	}
	return c.wordsAround(before, after)
}

// withoutClosingMarks drops the end of the emphasis or of the Markdown link that an ID stands in.
func withoutClosingMarks(after string) string {
	after = strings.TrimLeft(after, "*_`")
	return strings.TrimLeft(after[words.Markup(after):], "*_`")
}

// isHedged is true after "maybe", and in a field that opens with "TBD".
func (c *citation) isHedged(before string, isFirst bool) bool {
	if c.tagged || words.Count(before, longestRemark) == longestRemark {
		return false
	}
	last := strings.ToLower(lastWord(before))
	return isFirst && c.Language.Starts(before, words.Unfilled) && !goesOnInLowerCase(before[c.Language.Opening(before, words.Of(words.Unfilled)).End:]) ||
		c.Language.Starts(before[strings.LastIndexAny(before, "(;,")+1:], words.Undecided) || words.Among(last, "possibly probably")
}

func lastWord(text string) string {
	text = strings.TrimRight(text, " *_`[")
	return text[strings.LastIndexAny(text, " (")+1:]
}

// hasStatusAfter is true of "(cancelled)" and "— TBD", and false of a title such as "(Cancelled orders)".
func (c *citation) hasStatusAfter(after string) bool {
	remark := remarkAfterID(after)
	status := c.Language.Opening(remark, words.Of(words.Parked, words.Undecided))
	isSetOff := !strings.ContainsAny(remark[:status.Start], ",.")
	return !status.Concepts.Empty() && isSetOff && !prose.DescribesNextWord(remark[status.End:])
}

// isSubject is true where words run on from the ID, and are no title. They are none when they open with a verb such as
// "is" or with a denial, and when the ID stands in a bracket or a further clause after IDs that have no titles.
func (c *citation) isSubject(before, after string, isFirst bool) bool {
	if !goesOnInLowerCase(after) {
		return false
	}
	predicate := after[:strings.IndexAny(after+")", ")];|,.\n")]
	// In "BR-1 instead of BR-2" the denial is of the next ID, and in "BR-1 replaced by BR-2" of this one.
	deniesNext := c.after != nil && predicate == after && (prose.StanceAfter(c.Language.Vocabulary, after) == prose.Denied || c.excepts(after))
	if deniesNext && !words.Among(lastWord(after), "by bởi bằng") {
		return false
	}
	opening := c.Language.Opening(predicate, takingBack)
	hasVerb := words.Among(predicate[opening.Start:opening.End], "is are was were has have will isn doesn does đã bị sẽ được")
	if (hasVerb || !opening.Concepts.Empty()) && c.Language.First(predicate, takingBack.With(words.Of(words.Later))).End > 0 {
		return true
	}
	opensRemark := !isFirst && !c.tagged && strings.ContainsAny(before, "(;—–") && !words.HasWord(before[:strings.IndexAny(before, "(;—–")])
	return opensRemark && !strings.Contains(before, ")") && c.Language.Mean(" "+predicate, harmlessWords).Rest > 0
}

func goesOnInLowerCase(text string) bool {
	rest, spaced := strings.CutPrefix(text, " ")
	first, _ := utf8.DecodeRuneInString(rest)
	return spaced && unicode.IsLower(first)
}

// wordsAround gives the ID with the rest of its clause on both sides, and with no half of a bracket.
func (c *citation) wordsAround(before, after string) string {
	before = before[strings.LastIndexAny(before, ";,|)\n")+1:]
	text := before + c.Spelling(c.token) + after[:strings.IndexAny(after+")", ")];|\n")]
	if strings.Count(text, "(") > strings.Count(text, ")") {
		text += ")"
	}
	return strings.Trim(text, " ,—–")
}

func isRange(token *ids.Token) bool { return token.Last != "" || token.Is(ids.Wildcard) }

// excepts is true of a gap that is only "except" or "but not". "Besides" adds.
func (c *citation) excepts(gap string) bool {
	said := c.Language.Mean(" "+strings.ReplaceAll(gap, "(", " "), harmlessWords.With(words.Of(words.Excepting)))
	return said.Is(words.Excepting) && !strings.Contains(gap, "esides")
}

func (c *citation) exceptsFromRange(gap string) bool {
	return c.before != nil && isRange(c.before) && c.excepts(gap) && exceptedFromRange.On()
}

// namedAgain returns the keys of a range that a later ID of the same field decides on.
func (c *citation) namedAgain() (keys []string) {
	if !isRange(c.token) || c.after == nil || !exceptedFromRange.On() {
		return nil
	}
	gap := c.Between(c.token.End, c.after.Start)
	isRemark := c.via == artifacts.ViaField && !words.HasWord(gap) && strings.ContainsAny(gap, "(;—–")
	if !isRemark && !c.excepts(gap) {
		return nil
	}
	tokens := c.node.IDs()
	first, _ := slices.BinarySearchFunc(tokens, c.after.Start, func(token ids.Token, start int32) int { return int(token.Start - start) })
	for n := first; n < len(tokens); n++ {
		if n > first && !prose.OnlyJoins(c.Language.Vocabulary, c.Between(tokens[n-1].End, tokens[n].Start)) {
			break
		}
		keys = slices.AppendSeq(keys, c.Keys(&tokens[n]))
	}
	slices.Sort(keys)
	return keys
}

var partOfName = reading.Doubtful("id-in-a-name", "In prose, an undefined ID with a large number, right after a name, may be a model such as “Bosch E-250”.", "it may be part of a name")

func (c *citation) mayBePartOfName() bool {
	spelled := c.Spelling(c.token)
	digits := spelled[len(strings.TrimRight(spelled, "0123456789")):]
	before := c.Between(c.node.ValueSpan().Start, c.token.Start)
	name := lastWord(before)
	first, _ := utf8.DecodeRuneInString(name)
	last, _ := utf8.DecodeLastRuneInString(name)
	isName := unicode.IsUpper(first) && unicode.IsLetter(last) && c.Language.Opens(name, harmlessWords.With(words.Of(words.Determiner))).Empty()
	return isName && len(digits) > 1 && digits[0] != '0' && partOfName.On()
}
