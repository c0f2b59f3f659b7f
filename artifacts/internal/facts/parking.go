package facts

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	parkedByStatus  = reading.Stated("parked-by-status", "A status, priority or origin such as removed, deferred or won't parks an item.")
	parkedByTitle   = reading.Stated("parked-by-title", "A title that is struck out, or ends in a bracket such as “(deprecated)”, parks an item.")
	parkedBySection = reading.Stated("parked-by-section", "An item under Deferred or Out of Scope is parked.")
	onlyProposed    = reading.Stated("only-proposed", "An item that is only proposed is parked, unless all of its kind are: then that is the state of the document.")
)

var parkingWords = words.Of(words.Parked, words.Proposed)

// readParking is for the item's own definition.
func (r *record) readParking() {
	var said words.Set
	if parkedByStatus.On() {
		said = r.stateInFields()
	}
	if parkedByTitle.On() {
		said = said.With(r.stateInTitle())
	}
	place := r.first.Around()
	isPutOff := parkedBySection.On() && (place.Has(words.Deferred) || place.Near.Has(words.OutOfScope))
	if !r.item.Parked && (said.Has(words.Parked) || isPutOff) {
		r.doubtParking(said.Has(words.Parked))
	}
	r.item.Parked = r.item.Parked || said.Has(words.Parked) || isPutOff
	if said.Has(words.Proposed) && onlyProposed.On() {
		r.proposed = append(r.proposed, r.item)
	}
}

func (r *record) stateInFields() (said words.Set) {
	for node := range r.nodes() {
		if node == r.first {
			continue
		}
		if r.saysOnlyRemoved(node) {
			said = said.With(words.Of(words.Parked))
		}
		if !r.statesItsStatus(node) {
			continue
		}
		value := strings.Trim(node.Value(), " *")
		said = said.With(r.Language.Opens(value, parkingWords))
		// W is MoSCoW's "won't".
		if value == "✕" || value == "W" && node.Meaning().Has(words.Priority) {
			said = said.With(words.Of(words.Parked))
		}
	}
	return said
}

// saysOnlyRemoved is true of a field such as "Origin: removed". Under a label that we do not know, "cancelled" may be
// the state of an order, so only the plainest words count there.
func (r *record) saysOnlyRemoved(field outline.Node) bool {
	label := field.Meaning()
	if r.kind.IsSpec() || !field.HasLabel() || !label.Empty() && !label.Has(words.Origin) && !label.Mostly(words.Status) || label.Has(words.States) {
		return false
	}
	first, _, _ := strings.Cut(words.Fold(field.Value()[:min(len(field.Value()), 40)]), " ")
	if label.Empty() {
		return words.Count(field.Value(), 2) == 1 && words.Among(first, "removed deprecated obsolete descoped superseded")
	}
	return r.Language.Starts(field.Value(), words.Parked) && (label.Has(words.Origin) || !r.listsLifeCycle(field))
}

// listsLifeCycle is true of an entity's "Rejected → reopened".
func (r *record) listsLifeCycle(field outline.Node) bool {
	return r.kind.Has(schema.HasLifeCycle) && strings.ContainsAny(field.Value(), "→,")
}

// statesItsStatus tells the item's own status from the states of a screen, the life of an entity, and the status of a
// task further down in a Feature.
func (r *record) statesItsStatus(field outline.Node) bool {
	label := field.Meaning()
	switch {
	case !label.Is(words.Status) && !label.Is(words.Priority):
		return false
	case r.kind.IsSpec():
		return field.Is(records.Key)
	case r.kind.Asks(schema.ScreenFields):
		return !label.Has(words.States)
	}
	return !r.listsLifeCycle(field)
}

func (r *record) stateInTitle() words.Set {
	inside, opens := strings.CutPrefix(strings.Trim(r.first.Value(), " *"), "~~")
	if opens && len(inside) > len("~~") && strings.Index(inside, "~~") == len(inside)-len("~~") {
		return words.Of(words.Parked)
	}
	bracket := strings.LastIndexAny(r.item.Title, "([")
	if bracket < 0 || words.Count(r.item.Title[bracket:], 4) == 4 {
		return words.Set{}
	}
	return r.Language.Opens(r.item.Title[bracket:], parkingWords)
}

// settleParking parks the proposed items, and then all that stand under a parked one.
func settleParking(items, proposed []*artifacts.Item) {
	isProposed := make(map[*artifacts.Item]bool, len(proposed))
	for _, item := range proposed {
		isProposed[item] = true
	}
	var decided kinds.Set
	for _, item := range items {
		if !item.Parked && !isProposed[item] {
			decided.Add(item.Kind)
		}
	}
	for _, item := range proposed {
		item.Parked = item.Parked || decided.Has(item.Kind)
	}
	for _, item := range items {
		for parent := item.Parent; parent != nil; parent = parent.Parent {
			item.Parked = item.Parked || parent.Parked
		}
	}
}
