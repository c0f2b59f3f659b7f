package define

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
)

// considerSentences is for a section that is written as running text: "The first objective, BO-1, is that …".
// Where the file has any record of the kind, such a sentence is only about an item.
func (g *Gathered) considerSentences(sentences []outline.Node) {
	var hasRecords kinds.Set
	for n := range g.candidates {
		hasRecords.Add(g.candidates[n].id.Kind)
	}
	before := len(g.candidates)
	for _, node := range sentences {
		if id := idOfSentence(node); !hasRecords.Has(id.Kind) {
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
	if place.InRecord || place.OnlyCites() || node.Quoted() || node.Lead() != nil {
		return nil
	}
	tokens := node.IDs()
	for n := range tokens {
		id := &tokens[n]
		kind := file.Language.Kinds.Of(id.Kind)
		if !id.Known() || !place.Near.Has(kind.Word) || !file.Is(kind.Home) || kind.IsSpec() {
			continue
		}
		isDenied := prose.StanceAfter(file.Language.Vocabulary, file.Between(node.Start(), id.Start)) == prose.Denied
		if soleID(node, id.Kind) != id || id.Is(ids.Loose|ids.Struck) || isDenied || prose.SaysAbsent(file.Language.Vocabulary, node.Line()) {
			return nil
		}
		return id
	}
	return nil
}
