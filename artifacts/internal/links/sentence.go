package links

import (
	"strings"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// citation is one ID or name in its scope. Its methods are the words of the readings.
type citation struct {
	*walker
	scope
	node outline.Node
	// token is nil for a name. before and after are its neighbours in the node, or nil.
	token, before, after *ids.Token
	stance               prose.Stance
	// inRemark is true in a bracket right after an ID, and stanceOutside is then the stance of that ID.
	inRemark      bool
	stanceOutside prose.Stance
	// tagged is true in a bracket of IDs.
	tagged bool
	use
	// target is the item meant, once that is known.
	target *artifacts.Item
}

// use is how an ID or a name stands: as a link of some strength, or as a mention for some reason.
type use struct {
	links bool
	via   artifacts.Via
	why   artifacts.Why
	by    *reading.Reading
}

func (c *citation) subjectKind() *kinds.Kind { return c.Index.KindOf(c.subject) }

// mentions is tried first for each ID.
var mentions = reading.Table[*citation, artifacts.Why]{
	{
		Reading: reading.Stated("diagram", "An ID in a diagram links nothing."),
		When:    func(c *citation) bool { return c.node.Is(records.Fence) },
		Gives:   artifacts.InDiagram,
	},
	{
		Reading: reading.Stated("struck-id", "An ID that is struck out links nothing."),
		When:    func(c *citation) bool { return c.token.Is(ids.Struck) },
		Gives:   artifacts.StruckOut,
	},
	{
		Reading: reading.Stated("denied", "An ID links nothing after “not”, “see also” or N/A, or under Out of Scope."),
		When:    func(c *citation) bool { return c.denied || c.stance == prose.Denied },
		Gives:   artifacts.Denied,
	},
	{
		Reading: reading.Stated("tied-to-third-item", "An ID under Verified by is tied to the test, and not to the item."),
		When: func(c *citation) bool {
			return c.labelHas(words.Verification) && !c.kinds.Of(c.token.Kind).Has(schema.IsTest)
		},
		Gives: artifacts.ThirdItem,
	},
}

// proseLinks is tried for an ID that is in no link field. One that no row takes is a mention.
var proseLinks = reading.Table[*citation, bool]{
	{
		Reading: reading.Stated("tag", "IDs that fill a bracket, alone or after “for”, that make a sentence with “For”, or that close the text after a dash or a colon, link."),
		When:    func(c *citation) bool { return c.tagged },
		Gives:   true,
	},
	{
		Reading: reading.Inferred("after-linking-verb", "An ID after an arrow or a verb such as “realizes” links."),
		When:    func(c *citation) bool { return c.stance == prose.Pointed },
		Gives:   true,
	},
	{
		Reading: reading.Inferred("line-of-group", "In a Module's own line, or a plain paragraph or bullet under it, the FRs or Components after a verb such as “holds” or “owns” belong to it."),
		When: func(c *citation) bool {
			group := c.subjectKind()
			return group.IsGroup() && c.isOwnText() && c.kindOfToken() == group.Member.ID && c.isOnlyList()
		},
		Gives: true,
	},
	{
		Reading: reading.Inferred("line-of-test", "Every ID on a test case's own line is something that it verifies."),
		When:    func(c *citation) bool { return c.subjectKind().Has(schema.IsTest) && c.node == c.record },
		Gives:   true,
	},
	{
		Reading: reading.Inferred("record-of-story", "A requirement that a story names anywhere in its record is one that it implements, unless it only depends on that."),
		When: func(c *citation) bool {
			story := c.subjectKind()
			return story.Has(schema.CitesWhatItServes) && c.defining && story.Upstream.Has(c.token.Kind) && !c.labelHas(words.Dependencies)
		},
		Gives: true,
	},
}

// isOwnText is true of the line that defines the subject, and of a plain paragraph or bullet right under it.
func (c *citation) isOwnText() bool {
	if c.node == c.record {
		return !c.record.Is(records.Heading)
	}
	return c.node.Parent() == c.record && !c.node.HasLabel()
}

// kindOfToken knows the kind of an ID with an unknown prefix too, when an item has that ID.
func (c *citation) kindOfToken() artifacts.Kind {
	if item := c.WithForeignID(c.token); c.token.Foreign() && item != nil {
		return item.Kind
	}
	return c.token.Kind
}

// isOnlyList is false in a sentence about how the Module works with others, such as "reads what FR-2 writes".
func (c *citation) isOnlyList() bool {
	const mostWords = 4
	start := c.node.ValueSpan().Start
	start += int32(strings.LastIndex(c.Between(start, c.token.Start), ". ") + 1)
	for _, token := range c.node.IDs() {
		if token.Start >= start && token.Start <= c.token.Start && token.Kind == c.token.Kind {
			clause := c.Between(start, token.Start)
			clause = clause[strings.LastIndexAny(clause, ".:;—–)")+1:]
			clause = clause[strings.LastIndex(clause, " and ")+1:]
			return words.Count(clause, mostWords) < mostWords && c.Language.Holds(clause, words.Containing)
		}
	}
	return false
}

func (c *citation) findUse(how manner) use {
	if why, by := mentions.First(c); by != nil {
		return use{why: why, by: by}
	}
	if how.isField {
		return use{links: true, via: artifacts.ViaField, why: artifacts.InProse, by: how.by}
	}
	links, by := proseLinks.First(c)
	return use{links: links, via: artifacts.ViaProse, why: artifacts.InProse, by: by}
}

var noValue = words.Of(words.NotApplicable, words.No)

// readIDs accounts for the node's own tokens from first up to end, from left to right.
func (w *walker) readIDs(node outline.Node, first, end int, s scope, how manner) {
	if first == end {
		return
	}
	tokens, valueStart := node.IDs(), node.ValueSpan().Start
	w.passOver(tokens[first].Start, inMarkup)
	w.unread = w.unread[end-first:]
	// A value that opens with N/A links nothing, whatever it goes on to explain.
	if how.isField && tokens[first].Start > valueStart && !w.Language.Opens(node.Value(), noValue).Empty() && !prose.IsNotOnly(node.Value()) {
		s.denied = true
	}
	c := &w.citation
	*c = citation{walker: w, scope: s, node: node}
	readUpTo, inList, listEnd := node.Start(), false, 0
	for n := first; n < end; n++ {
		c.moveTo(tokens, n)
		if c.token.Is(ids.InMarkup) {
			if c.token.Known() {
				w.note(c.token, s.subject, nil, artifacts.InMarkup, nil)
			}
			continue
		}
		isLead, own := c.token == node.Lead(), how
		if !isLead && c.token.Start < valueStart {
			own = manner{} // It stands in the label.
		} else if !isLead && readUpTo < valueStart {
			readUpTo, inList = valueStart, false
		}
		c.readGap(w.Between(min(readUpTo, c.token.Start), c.token.Start), inList)
		readUpTo, inList = c.token.End, true
		if n >= listEnd {
			c.tagged = false
			if !own.isField && !isLead {
				c.tagged, listEnd = isTag(node, n, c.subjectKind().Has(schema.Verifies))
			}
		}
		c.use = c.findUse(own)
		c.resolve()
	}
}

func (c *citation) moveTo(tokens []ids.Token, n int) {
	c.token, c.before, c.after = &tokens[n], nil, nil
	if n > 0 {
		c.before = &tokens[n-1]
	}
	if n+1 < len(tokens) {
		c.after = &tokens[n+1]
	}
}

// readGap reads the words before the token. The IDs of one list share a stance, whatever IDs their remarks hold.
func (c *citation) readGap(gap string, afterID bool) {
	if _, after, closes := strings.Cut(gap, ")"); closes && c.inRemark {
		gap, c.stance, c.inRemark = after, c.stanceOutside, false
	} else if afterID && !closes && strings.HasPrefix(strings.TrimLeft(gap, " *_`"), "(") {
		c.stanceOutside, c.inRemark = c.stance, true
	}
	if !afterID || !prose.OnlyJoins(c.Language.Vocabulary, gap) {
		c.stance = prose.StanceAfter(c.Language.Vocabulary, gap)
		if afterID && c.exceptsFromRange(gap) {
			c.stance = prose.Denied
		}
	}
}

// isTag reports whether the list of IDs from first on fills a bracket, or closes the text after a dash. It returns
// the end of that list. The tag of a criterion or test may also hold names.
func isTag(node outline.Node, first int, mayHoldNames bool) (tagged bool, end int) {
	file, tokens, last := node.File, node.IDs(), first
	for next := first + 1; next < len(tokens); next++ {
		if tokens[next].Is(ids.InMarkup) {
			continue
		}
		if !prose.OnlyJoins(file.Language.Vocabulary, file.Between(tokens[last].End, tokens[next].Start)) {
			break
		}
		last = next
	}
	const marks, longestOpening = " *_`", 16
	before := strings.TrimRight(file.Between(max(node.Start(), tokens[first].Start-longestOpening), tokens[first].Start), marks)
	if strings.HasPrefix(strings.TrimLeft(file.Text[tokens[first].End:], "*_`"), "](") {
		before = strings.TrimRight(strings.TrimSuffix(before, "["), marks) // The bracket is that of a Markdown link.
	}
	after := strings.TrimLeft(file.Between(tokens[last].End, node.ValueSpan().End), marks)
	after = strings.TrimLeft(after[words.Markup(after):], marks)
	if strings.HasSuffix(before, "(for") || strings.HasSuffix(before, "(cho") {
		before = "("
	}
	if strings.HasSuffix(before, ". For") && strings.HasPrefix(after+".", ".") {
		return true, last + 1
	}
	mark, _ := utf8.DecodeLastRuneInString(before)
	switch mark {
	case '(', '[':
		tagged = mayHoldNames || strings.HasPrefix(after, ")") || strings.HasPrefix(after, "]")
	case '—', '–', '→', '←', '↑', '⇒', '⬆', '·':
		tagged = !words.HasWord(after)
	case ':':
		// The colon of a label is not that of a sentence.
		tagged = !words.HasWord(after) && words.HasWord(file.Between(node.ValueSpan().Start, max(node.ValueSpan().Start, tokens[first].Start)))
	case '@':
		tagged = true
	case '#':
		tagged = node.Is(records.Scenario)
	default:
		// "…, as BR-001 demands."
		demands := file.Language.Opening(after, words.Of(words.Demands))
		tagged = demands.Start == 0 && !demands.Concepts.Empty() && strings.HasSuffix(strings.ToLower(before), "as")
	}
	return tagged, last + 1
}
