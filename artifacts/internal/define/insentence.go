package define

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// considerSentences is for a section that is written as running text: "The first objective, BO-1, is that …".
// Where the file has any record of the kind, such a sentence is only about an item, unless the ID is in bold.
func (g *Gathered) considerSentences(sentences []outline.Node) {
	var hasRecords kinds.Set
	for n := range g.candidates {
		hasRecords.Add(g.candidates[n].id.Kind)
	}
	before := len(g.candidates)
	for _, node := range sentences {
		if id := idOfSentence(node); !hasRecords.Has(id.Kind) || g.BoldAround(id) != "" {
			g.weigh(candidate{node: node, id: id, kind: g.Language.Kinds.Of(id.Kind), place: node.Around(), embedded: true, inSentence: true})
		}
	}
	if len(g.candidates) > before {
		slices.SortStableFunc(g.candidates, func(a, b candidate) int { return a.node.Index() - b.node.Index() })
	}
}

// idOfSentence returns the one ID that a paragraph or bullet has of the kind in whose section it stands, or nil.
func idOfSentence(node outline.Node) *ids.Token {
	place, file := node.Around(), node.File
	// Only a heading or another ID ends the record of a paragraph, so the next paragraph seems to be part of it.
	followsParagraph := node.Is(records.Paragraph) && node.Parent().Is(records.Paragraph) && !node.Parent().Around().InRecord
	if place.InRecord && !followsParagraph || place.OnlyCites() || node.Quoted() || node.Lead() != nil {
		return nil
	}
	tokens := node.IDs()
	for n := range tokens {
		id := &tokens[n]
		kind := file.Language.Kinds.Of(id.Kind)
		if !id.Known() || !place.Near.Has(kind.Word) || !file.Is(kind.Home) || kind.IsSpec() {
			continue
		}
		if id = introducedID(node, id.Kind); id == nil || id.Is(ids.Loose|ids.Struck) || isTakenBack(node, id) {
			return nil
		}
		if place.InRecord && (node.HasLabel() || file.BoldAround(id) == "") {
			return nil
		}
		return id
	}
	return nil
}

// introducedID returns the node's only ID of a kind, or else its only one in bold, or nil.
func introducedID(node outline.Node, kind artifacts.Kind) (found *ids.Token) {
	if found = soleID(node, kind); found != nil {
		return found
	}
	tokens := node.IDs()
	for n := range tokens {
		if id := &tokens[n]; id.Kind == kind && id.Single() && node.File.BoldAround(id) != "" {
			if found != nil {
				return nil
			}
			found = id
		}
	}
	return found
}

// isTakenBack is true of "We will not pursue BO-3", and of a sentence in the past such as "BO-3 was merged into BO-1".
func isTakenBack(node outline.Node, id *ids.Token) bool {
	vocabulary := node.File.Language.Vocabulary
	if prose.StanceAfter(vocabulary, node.File.Between(node.Start(), id.Start)) == prose.Denied {
		return true
	}
	predicate := words.Fold(node.File.Between(id.End, min(id.End+int32(len("** has been x")), node.ValueSpan().End)))
	if strings.HasPrefix(predicate, "was ") || strings.HasPrefix(predicate, "has been ") {
		return true
	}
	return prose.SaysAbsent(vocabulary, prose.SentenceAround(node.Line(), int(id.Start-node.Start())))
}

// titleInSentence takes the name that shares the ID's bold, or else the start of the text.
func titleInSentence(node outline.Node, id *ids.Token) string {
	name := strings.Replace(node.File.BoldAround(id), node.File.Between(id.Start, id.End), "", 1)
	return words.Excerpt(cmp.Or(strings.Trim(name, " ()[]`:,.—–-"), node.Line()))
}

// opensWithBoldSubject is true of "**Fare Engine** prices a crossing.", and false of a label such as "**Why:**".
func opensWithBoldSubject(node outline.Node) bool {
	first, _ := utf8.DecodeRuneInString(node.Value())
	return node.HasLabel() && !node.IsField() && unicode.IsLower(first) && strings.HasPrefix(node.Line(), "**"+node.Label()+"** ")
}

// idInBoldName returns the ID of no known prefix in "The **fare engine (CMP-1)** prices a crossing.", or nil.
func idInBoldName(node outline.Node) *ids.Token {
	tokens := node.IDs()
	if !node.Is(records.Paragraph) || node.Lead() != nil || node.HasLabel() || len(tokens) == 0 {
		return nil
	}
	if id := &tokens[0]; id.Foreign() && strings.HasSuffix(node.File.BoldAround(id), "("+node.File.Spelling(id)+")") {
		return id
	}
	return nil
}
