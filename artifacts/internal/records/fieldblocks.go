package records

import (
	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file reads a section whose records are only blocks of labelled lines. Each block starts with the same label,
// and the ID after that label leads it:
//
//	**Rule ID:** BRU-1
//	**Scope:** Loans

// fieldBlocks is what is known of the section that is being built.
type fieldBlocks struct {
	// decided is true after the section's first labelled paragraph. label is the one that starts each block, or "".
	decided bool
	label   string
}

// leadOfFieldBlock returns the ID of a line that starts a block. Its token is None for any other line.
func (b *builder) leadOfFieldBlock(line *blocks.Block, found label, below []blocks.Block) lead {
	if line.Form != blocks.Paragraph || line.Level > 0 || b.fieldBlocks.decided && b.fieldBlocks.label != b.Of(found.Span) {
		return lead{token: None}
	}
	id := b.findLead(blocks.Span{Start: found.valueStart, End: line.End}, false)
	if !b.fieldBlocks.decided {
		b.fieldBlocks.decided = true
		if id.token == None || !b.startsBlocks(found, below) {
			return lead{token: None}
		}
		b.fieldBlocks.label = b.Of(found.Span)
	}
	id.setOff = true
	return id
}

var linkLabels = words.Of(words.Link, words.Dependencies, words.SeeAlso, words.Note)

// startsBlocks is true when a field follows the line, and its label starts another paragraph of the section.
func (b *builder) startsBlocks(first label, below []blocks.Block) bool {
	isInRecord := b.Nodes[b.top().node].Lead != None
	if isInRecord || len(below) == 0 || below[0].Form == blocks.Heading || !b.labelAt(below[0].Span, true).found() {
		return false
	}
	if meaning := b.vocabulary.Mean(b.Of(first.Span), linkLabels); meaning.Meets(linkLabels) {
		return false
	}
	// In the section of a kind, one block is a record too. Under any other heading, it describes that heading.
	section := b.vocabulary.Mean(b.Of(b.Nodes[b.top().node].Label), words.Kinds)
	if !section.Plural.Empty() && b.vocabulary.Holds(b.Of(first.Span), words.ID) {
		return true
	}
	for n := 0; n < len(below) && below[n].Form != blocks.Heading; n++ {
		if below[n].Form == blocks.Paragraph && b.Of(b.labelAt(below[n].Span, true).Span) == b.Of(first.Span) {
			return true
		}
	}
	return false
}
