package links

import (
	"cmp"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	putOffLink   = reading.Doubtful("link-put-off", "A link may be none where the words around it say that it takes no part, or is put off.", "the words around it put it off")
	namedByOther = reading.Stated("named-by-another", "A bare heading or a sentence is surely an item once a field of another item names it.")
)

// noteDoubt keeps the text that makes a link doubtful, for a person to read.
func (c *citation) noteDoubt(n referenceIndex) {
	if words := cmp.Or(c.sentenceThatLeavesOut(n), c.wordsThatPutOff()); words != "" {
		c.by = putOffLink
		c.quote(n, words)
		return
	}
	if words := c.wordsThatTakeBack(); words != "" {
		c.by = spokenOf
		c.quote(n, words)
		return
	}
	if c.by != unknownLinkLabel {
		return
	}
	labelled := c.node
	for labelled.Meaning() != c.label && !labelled.IsRoot() {
		labelled = labelled.Parent()
	}
	c.quote(n, labelled.Label())
}

func (f *File) quote(n referenceIndex, text string) {
	if f.quotes == nil {
		f.quotes = map[referenceIndex]string{}
	}
	f.quotes[n] = words.Excerpt(text)
}

// sentenceThatLeavesOut is for what a Feature builds, which counts as a field even where it is written in sentences.
func (c *citation) sentenceThatLeavesOut(n referenceIndex) string {
	if !c.claimsInSentences {
		return ""
	}
	var offset int
	if c.token != nil {
		offset = int(c.token.Start - c.node.Start())
	} else {
		offset = max(0, strings.Index(c.node.Line(), c.reference(n).ID))
	}
	sentence := prose.SentenceAround(c.node.Line(), offset)
	if (c.Language.Holds(sentence, words.OutOfScope) || prose.SaysAbsent(c.Language.Vocabulary, sentence)) && putOffLink.On() {
		return strings.TrimSpace(sentence)
	}
	return ""
}

// A remark on an ID in a field is no longer than this. A longer text restates the item, and may have any word.
const longestRemark = 8

// wordsThatPutOff looks at the whole sentence of a verb, and in a field or a tag only at a remark after the ID.
func (c *citation) wordsThatPutOff() string {
	if c.token == nil || c.token == c.node.Lead() && !c.labelHas(words.Link) && c.via != artifacts.ViaField {
		return ""
	}
	end := c.node.ValueSpan().End
	if c.after != nil {
		end = c.after.Start
	}
	text := c.Between(c.token.End, max(end, c.token.End))
	inSentence := c.via == artifacts.ViaProse && !c.tagged
	switch {
	case inSentence:
		text = prose.SentenceAround(c.node.Line(), int(c.token.Start-c.node.Start()))
	case len(text) < len(" later"):
		return ""
	default:
		text = remarkAfterID(withoutClosingMarks(text))
	}
	if !prose.SaysAbsent(c.Language.Vocabulary, text) || !putOffLink.On() {
		return ""
	}
	if inSentence {
		return strings.TrimSpace(text)
	}
	return c.wordsAround("", text)
}

func remarkAfterID(text string) string {
	if end := strings.IndexAny(text, ")];|\n"); end >= 0 {
		text = text[:end]
	}
	if words.Count(text, longestRemark+1) > longestRemark {
		return ""
	}
	return text
}

// confirmEnds makes an inferred item a stated one when a link names it.
func (c *claim) confirmEnds() {
	for _, item := range [...]*artifacts.Item{c.from, c.to} {
		if item.Is(artifacts.Doubtful) && item.Basis.Inferred() && !c.basis.Inferred() && c.via <= artifacts.ViaGrouping && namedByOther.On() {
			item.Basis = namedByOther.At(item.Basis.Range)
		}
	}
}
