package links

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// noteLinkField makes a field whose label is only the word for a kind a link field, even when it says "BR: N/A".
func (w *walker) noteLinkField(node outline.Node, s scope) {
	label, subject := node.Meaning(), w.Index.KindOf(s.subject)
	if !s.defining || s.denied || s.label != label || subject.IsSpec() {
		return
	}
	isOnlyLinking := label.Rest == 0 && label.Meets(words.Linking) && !label.Meets(textLabels)
	if !isOnlyLinking || node.Is(records.Heading) || node.Place().Has(words.ContentMap) {
		return
	}
	saysNone := len(node.IDs()) == 0 && !node.HasChildren() && w.saysNone(node.Value())
	for id := range subject.Upstream.All() {
		kind := w.kinds.Of(id)
		if kind.IsGroup() {
			continue
		}
		if label.Has(kind.Word) {
			w.fields.add(s.subject, id)
		}
		if saysNone && (label.Has(kind.Word) || w.isVerbFor(node, subject, kind)) {
			w.refusals.add(s.subject, id)
		}
	}
}

// saysNone is false of a blank and of TBD, which leave the question open.
func (w *walker) saysNone(value string) bool {
	isDash := !words.HasWord(value) && strings.ContainsAny(value, "-–—")
	return isDash || !w.Language.Opens(value, noValue).Empty()
}

// isVerbFor is true of the label "Enforces" for the link from an FR to a BRU.
func (w *walker) isVerbFor(field outline.Node, from, to *kinds.Kind) bool {
	return !field.Meaning().Meets(words.Kinds) && words.Fold(field.Label()) == words.Fold(w.kinds.Schema.Relation(from.ID, to.ID))
}
