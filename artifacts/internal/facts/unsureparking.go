package facts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// unsureParking is a heading or a label that may be about the product, as "Deferred payment" and "Resulting status" are.
type unsureParking struct {
	by    outline.Node
	items []string
}

// doubtParking is for an item that was just parked, by its own record or else by its section.
func (r *record) doubtParking(byOwnRecord bool) {
	by := r.unsureHeading()
	if byOwnRecord {
		by = r.unsureField()
	}
	if !by.Exists() {
		return
	}
	r.item.Traits |= artifacts.Doubtful
	n := slices.IndexFunc(r.unsure, func(known unsureParking) bool { return known.by.Label() == by.Label() })
	if n < 0 {
		n, r.unsure = len(r.unsure), append(r.unsure, unsureParking{by: by})
	}
	r.unsure[n].items = append(r.unsure[n].items, r.item.Name())
}

// ofThePlan are the words that, after "Deferred" or before "status", are about the work and not about the product.
const ofThePlan = "work idea ideas wishes requests things topics stuff earlier later indefinitely entirely delivery lifecycle life review req dev development " +
	"build change action decision fate standing lại yêu"

// unsureHeading returns the heading that parks the item, if it has a word that we do not know after "Deferred" or the like.
func (r *record) unsureHeading() outline.Node {
	found := outline.None
	for above := range r.first.Ancestors() {
		label := above.Meaning()
		if label.Has(words.OutOfScope) {
			return outline.None
		}
		if !label.Has(words.Deferred) || !above.Place().Has(words.Deferred) {
			continue
		}
		rest := above.Label()[r.Language.First(above.Label(), words.Of(words.Deferred)).End:]
		if label.Rest == 0 || !prose.DescribesNextWord(rest) || hasWordOfPlan(rest) {
			return outline.None
		}
		found = above
	}
	return found
}

// unsureField returns the field that parks the item, if nothing surer does and its label has a word that we do not know.
func (r *record) unsureField() outline.Node {
	found := outline.None
	if r.stateInTitle().Has(words.Parked) || r.first.Around().Has(words.Deferred) {
		return found
	}
	for node := range r.nodes() {
		switch {
		case node == r.first:
		case r.statesItsStatus(node) && r.Language.Starts(node.Value(), words.Parked):
			return outline.None
		case !r.saysOnlyRemoved(node):
		case node.Meaning().Rest == 0 || hasWordOfPlan(node.Label()) || node.Is(records.Key):
			return outline.None
		default:
			found = node
		}
	}
	return found
}

func hasWordOfPlan(text string) bool { return words.HasAnyOf(text, ofThePlan) }

// ParkedInDoubt lists the headings and labels that park items, and may not be meant to.
func ParkedInDoubt(files []*File) (all []artifacts.Omission) {
	const mostNamed = 6
	for _, f := range files {
		for _, unsure := range f.unsure {
			named := strings.Join(unsure.items[:min(len(unsure.items), mostNamed)], ", ")
			if more := len(unsure.items) - mostNamed; more > 0 {
				named += fmt.Sprintf(" and %d more", more)
			}
			label, word := words.Excerpt(unsure.by.Label()), "status"
			if unsure.by.Place().Has(words.Deferred) {
				word = "deferred-section"
			}
			all = append(all, artifacts.Omission{
				Name: label, At: unsure.by.Position(), Artifacts: f.Artifacts,
				Observed: "no check examined " + named + ", since “" + label + "” was read as putting that off; it may be about the product",
				Fix:      "if that is to be built, reword “" + label + "”; if it is put off, add those words to audit.words." + word + " in tas.yaml",
			})
		}
	}
	return all
}
