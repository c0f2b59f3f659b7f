package records

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file reads running text, in which bold or a bracket marks the place where an item is introduced.

// A name in bold reaches no further than this from its ID, which keeps a line of many IDs linear.
const longestBoldName = 80

// BoldAround returns the text in bold that holds a token, or "".
func (t *Tree) BoldAround(token *ids.Token) string {
	from := max(0, token.Start-longestBoldName)
	opening := strings.LastIndex(t.Text[from:token.Start], "**")
	closing := strings.Index(t.Text[token.End:min(int32(len(t.Text)), token.End+longestBoldName)], "**")
	if opening < 0 || closing < 0 {
		return ""
	}
	bold := t.Text[from+int32(opening+len("**")) : token.End+int32(closing)]
	// Text between two bold runs has a space or a stop where bold text cannot.
	if strings.Trim(bold, " \n") != bold || strings.ContainsAny(bold[:1], ".,;:)") || strings.Contains(bold, "\n\n") {
		return ""
	}
	return bold
}

// splitIntroductions makes a paragraph of each sentence that introduces a further item of one kind, with the sentences
// after it: "The **Purser (AT-1)** counts the cash. The **Deckhand (AT-2)** ties the ropes."
func (b *builder) splitIntroductions() {
	whole := b.Nodes[len(b.Nodes)-1]
	isFreeText := whole.Form == Paragraph && whole.Lead == None && whole.Label.Empty() && b.Nodes[whole.Parent].Lead == None
	if !isFreeText || whole.EndToken-whole.FirstToken < 2 {
		return
	}
	inSectionOfKind := b.vocabulary.Mean(b.Of(b.Nodes[whole.Parent].Label), words.Kinds).Plural.Meets(words.Kinds)
	for _, start := range b.laterIntroductions(whole, inSectionOfKind) {
		b.token = b.Nodes[len(b.Nodes)-1].FirstToken
		b.extend(int32(len(strings.TrimRight(b.Text[:start], " \n"))))
		b.add(Node{Form: Paragraph, Start: start, Text: blocks.Span{Start: start, End: start}, Level: whole.Level, Quoted: whole.Quoted})
	}
	b.extend(whole.Text.End)
}

// introduces is true of an ID in bold. In the section of a kind, a bracket of its own will do.
func (b *builder) introduces(token *ids.Token, inSectionOfKind bool) bool {
	before, after := b.Text[:token.Start], b.Text[token.End:]
	isInBracket := strings.HasSuffix(before, "(") && strings.HasPrefix(after, ")") || strings.HasSuffix(before, "[") && strings.HasPrefix(after, "]")
	return inSectionOfKind && isInBracket || b.BoldAround(token) != ""
}

func prefixOf(token *ids.Token) string {
	prefix, _, _ := strings.Cut(token.Key, "-")
	return prefix
}

// laterIntroductions returns where each sentence starts that introduces an ID with the prefix of the first such ID.
func (b *builder) laterIntroductions(paragraph Node, inSectionOfKind bool) (starts []int32) {
	var first *ids.Token
	text, next := b.Of(paragraph.Text), paragraph.FirstToken
	for start, end := range prose.Sentences(text) {
		isLater, introduces := first != nil, false
		for ; next < paragraph.EndToken && b.Tokens[next].Start < paragraph.Text.Start+int32(end); next++ {
			token := &b.Tokens[next]
			if token.Is(ids.Loose) || !b.introduces(token, inSectionOfKind) {
				continue
			}
			if first == nil {
				first = token
			}
			introduces = introduces || prefixOf(token) == prefixOf(first)
		}
		// The marks that close the sentence before stand between its full stop and the space.
		if space := strings.IndexAny(text[start:end], " \n"); isLater && introduces {
			starts = append(starts, paragraph.Text.Start+int32(start+space+1))
		}
	}
	return starts
}
