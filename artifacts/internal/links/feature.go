package links

import (
	"cmp"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file holds the labels under which a Feature spec links. Its prose links nothing.

var (
	claimLabels    = words.Of(words.Claims, words.Components, words.Entities, words.Contracts, words.NonFunctional, words.Controls, words.Rules, words.Implements)
	notClaimLabels = words.Of(words.OutOfScope, words.ContextRefs, words.Dependencies, words.Aside, words.Note, words.SeeAlso, words.Criteria, words.Assumptions)
	claimVerbs     = words.Of(words.Claims, words.LinkVerb)
)

// findFrontmatterLists notes the kinds that the frontmatter has a key for.
func (w *walker) findFrontmatterLists() {
	if !w.Is(w.kinds.Spec.Home) {
		return
	}
	for key := w.Root().Next(); key.Is(records.Key); key = key.Next() {
		for kind := range w.kinds.Spec.Upstream.All() {
			if w.labelLists(key.Meaning(), w.kinds.Of(kind)) {
				w.inFrontmatter.Add(kind)
			}
		}
	}
}

// labelLists is true of the label that the schema gives for a Feature's links to a kind, and of the kind's own word.
func (w *walker) labelLists(label *words.Meaning, kind *kinds.Kind) bool {
	word, _ := w.kinds.Spec.LinksUnder(kind.ID)
	return label.Has(word) || label.Is(kind.Word) && !kind.IsSpec()
}

// specLinksTo reports whether a Feature links to a kind from where the citation stands.
func (c *citation) specLinksTo(kind artifacts.Kind) bool {
	word, links := c.subjectKind().LinksUnder(kind)
	if !links || c.label == nil {
		return false
	}
	isKey := c.node.Is(records.Key)
	if word == words.Claims {
		return c.claiming || isKey && !c.label.Meets(notClaimLabels)
	}
	isListed := c.labelLists(c.label, c.kinds.Of(kind)) || c.node.Place().Has(word)
	if word == words.DesignReference {
		return isListed
	}
	return isListed && c.via == artifacts.ViaField && (isKey || !c.inFrontmatter.Has(kind))
}

// claimsUnder reports whether a labelled node of a Feature lists what the Feature builds.
func (w *walker) claimsUnder(node outline.Node, s scope) bool {
	if !s.defining || !w.Index.KindOf(s.subject).IsSpec() {
		return false
	}
	label := node.Meaning()
	// A field's own label outweighs the heading above it. Under Out of Scope, the scope still denies its IDs.
	if node.Around().Meets(notClaimLabels) {
		return label.Mostly(words.Claims)
	}
	// Inside the list, a label such as "Risk engine" is a name.
	isName := s.claiming && label.Rest > 0
	if label.Meets(notClaimLabels) && !label.Has(words.Claims) && !isName {
		return false
	}
	return s.claiming || label.Meets(claimLabels) || label.Is(words.Scope)
}

var (
	claimInSentence = reading.Stated("claim-in-sentence", "In a Feature, a line that opens with a word such as “Delivers” and goes on with IDs lists what it builds.")
	claimLabel      = words.Meaning{Set: words.Of(words.Claims)}
)

// opensWithClaim is true of "Delivers C-01 and E-002.", and false of "Builds on C-01.".
func (w *walker) opensWithClaim(node outline.Node, s scope) bool {
	if !s.defining || s.denied || node.HasLabel() || len(node.IDs()) == 0 || !w.Index.KindOf(s.subject).IsSpec() || node.Place().Meets(notClaimLabels) {
		return false
	}
	opening := w.Language.Mean(w.Between(node.Start(), node.IDs()[0].Start), claimLabel.Set)
	return opening.Is(words.Claims) && isTerse(node) && claimInSentence.On()
}

// listsOrClaims is false of a paragraph, in the section of what a Feature builds, that is neither a list nor says so.
func (w *walker) listsOrClaims(node outline.Node, s scope) bool {
	if !node.Is(records.Paragraph) || node.HasLabel() || isTerse(node) {
		return true
	}
	const wordsInAName, mostCounted = 4, 400
	opening, _, _ := strings.Cut(node.Value(), ". ")
	isListOfNames := words.Count(opening, mostCounted) <= wordsInAName*(1+strings.Count(opening, ","))
	return isListOfNames || (node.Place().Has(words.Claims) || s.label.Is(words.Scope)) && w.Language.First(node.Value(), claimVerbs).End > 0
}

// isSentences is false of a bullet that an ID or a label leads, whose words only describe that item.
func isSentences(node outline.Node) bool {
	isSentenceBullet := node.Is(records.Item) && node.Lead() == nil && !node.HasLabel() && strings.HasSuffix(node.Value(), ".")
	return (node.Is(records.Paragraph) || isSentenceBullet) && !isTerse(node)
}

var proseAmongClaims = reading.Doubtful("prose-among-claims", "In the section of what a Feature builds, any other sentence may claim what it names.", "that sentence was not understood")

func (w *walker) isProseAmongClaims(node outline.Node, s scope) bool {
	isOwnProse := node.Is(records.Paragraph) && s.defining && !s.denied && w.Index.KindOf(s.subject).IsSpec()
	return isOwnProse && node.Place().Has(words.Claims) && !node.Place().Meets(notClaimLabels) && proseAmongClaims.On()
}

// mentionNamesAmongClaims notes the names in such a sentence that made no link, from the first of the node's references on.
func (w *walker) mentionNamesAmongClaims(node outline.Node, s scope, first referenceIndex) {
	seen := map[*artifacts.Item]bool{}
	for n := first; n < w.nextReference(); n++ {
		seen[w.reference(n).Target] = true
	}
	text, start := node.Line(), node.Start()
	for _, kind := range w.kinds.ByName {
		if word, _ := w.kinds.Spec.LinksUnder(kind.ID); word != words.Claims {
			continue
		}
		for name := range w.Index.Names(kind.ID).Find(text) {
			if !seen[name.Item] && prose.StanceAfter(w.Language.Vocabulary, text[:name.Start]) != prose.Denied {
				mention := w.reference(w.noteName(node, start+int32(name.Start), start+int32(name.End), kind, name.Item))
				mention.Subject, mention.Basis.Reading, seen[name.Item] = s.subject, &proseAmongClaims.Reading, true
			}
		}
	}
}

// specNamedIn returns the one Feature that the tokens name, or else the fallback.
func (w *walker) specNamedIn(tokens []ids.Token, fallback *artifacts.Item) *artifacts.Item {
	var found *artifacts.Item
	for n := range tokens {
		if tokens[n].Kind != w.kinds.Spec.ID {
			continue
		}
		item := w.Index.Find(&tokens[n])
		if item != nil && found != nil && item != found {
			return fallback
		}
		found = cmp.Or(found, item)
	}
	return cmp.Or(found, fallback)
}
