package resolve

import (
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// findAppearances marks the items that appear, by ID or name, in the sections that checks ask about.
func (r *resolver) findAppearances() {
	inBRD, inSAD := r.Is(artifacts.BRD) && r.index.Has(artifacts.Actor), r.Is(artifacts.SAD) && !r.document.IsADR
	if !inBRD && !inSAD {
		return
	}
	var actor *artifacts.Item
	actorEnd, flowEnd := int32(0), int32(0)
	for n := int32(1); int(n) < len(r.Nodes); n++ {
		place, d := r.Place(n), r.DefinitionAt(n)
		if place.Has(words.Changelog) || r.Nodes[n].Form == records.Fence && !r.isDiagram(n) {
			continue
		}
		if n >= actorEnd {
			actor = nil
		}
		if d != nil && d.Kind == artifacts.Actor {
			actor, actorEnd = &d.Item, d.End
		} else if d != nil && d.Kind == artifacts.Flow {
			flowEnd = d.End
		}
		if inBRD {
			traits := artifacts.Cited
			if n < flowEnd || place.Has(words.Flows) && !place.Near.Has(words.Aside) && actor == nil {
				traits |= artifacts.InFlow
			}
			r.markAppearing(n, artifacts.Actor, traits, actor)
		}
		if inSAD {
			r.findInSAD(n)
		}
	}
}

func (r *resolver) findInSAD(n int32) {
	place := r.Place(n)
	if place.Has(words.Context) {
		r.markAppearing(n, artifacts.Actor, artifacts.InContext, nil)
	}
	if place.Has(words.Classification) && !r.isUnclassified(n) {
		r.markAppearing(n, artifacts.Entity, artifacts.Classified, nil)
	}
	if place.Has(words.Decisions) && (!place.Near.Has(words.Triggers) || place.Near.Has(words.Decisions)) {
		r.markAppearing(n, artifacts.ADR, artifacts.Indexed, nil)
		r.markLinkedADRs(n)
	}
	if r.index.Has(artifacts.NFR) {
		r.findStrategies(n)
	}
}

// isUnclassified is true in a row whose class is left blank.
func (r *resolver) isUnclassified(n int32) bool {
	if r.Nodes[n].Form != records.Cell {
		return false
	}
	for cell := range r.Children(r.Nodes[n].Parent) {
		if r.Meaning(cell).Has(words.Type) || r.Meaning(cell).Has(words.Classification) {
			return r.State(r.Value(cell)) == artifacts.Blank
		}
	}
	return false
}

// itemsIn returns the items of a kind that the node cites by ID.
func (r *resolver) itemsIn(n int32, kind artifacts.Kind) (items []*artifacts.Item) {
	tokens := r.TokensOf(n)
	for t := range tokens {
		token := &tokens[t]
		if token.Kind != kind || token.Is(ids.InMarkup|ids.Struck) {
			continue
		}
		keys := r.keysOf(token)
		if keys == nil {
			keys = []string{token.Key}
		}
		for _, key := range keys {
			if item, _ := r.index.Lookup(key, kind, nil); item != nil {
				items = append(items, item)
			}
		}
	}
	return items
}

func (r *resolver) markAppearing(n int32, kind artifacts.Kind, traits artifacts.Trait, except *artifacts.Item) {
	items := r.itemsIn(n, kind)
	for found := range r.index.Names(kind).Find(r.Line(n)) {
		items = append(items, found.Item)
	}
	for _, item := range items {
		if item != except {
			r.marks = append(r.marks, mark{item: item, traits: traits})
		}
	}
}

// markLinkedADRs finds the ADRs that an index names only by a link to their file.
func (r *resolver) markLinkedADRs(n int32) {
	_, rest, found := strings.Cut(r.Line(n), "](")
	if !found {
		return
	}
	name, _, _ := strings.Cut(rest, ")")
	for _, file := range r.index.Files {
		if len(file.Definitions) > 0 && file.Documents[0].IsADR && path.Base(file.Path) == path.Base(name) {
			r.marks = append(r.marks, mark{item: &file.Definitions[0].Item, traits: artifacts.Indexed})
		}
	}
}

// findStrategies gives each NFR that the node cites what its record says of it, in a section or under a label of strategies.
func (r *resolver) findStrategies(n int32) {
	nfrs := r.itemsIn(n, artifacts.NFR)
	if len(nfrs) == 0 || r.Nodes[n].Form == records.Fence {
		return
	}
	holder := n
	if form := r.Nodes[n].Form; form == records.Cell || form == records.Inline || form != records.Heading && r.Meaning(n).Meets(linkLabels) && r.Nodes[n].Lead == records.None {
		holder = r.Nodes[n].Parent
	}
	place := r.Place(holder)
	value, labelled := r.strategyIn(holder, n)
	if !labelled && (!place.Has(words.Strategy) && !place.Has(words.NonFunctional) || place.Near.Has(words.Aside)) {
		return
	}
	field := artifacts.Field{Role: artifacts.Strategy, Value: value, At: r.Position(holder), State: r.State(value)}
	// A passing mention must not stand in for a record that says TBD.
	if r.Nodes[n].Form == records.Paragraph && r.Nodes[n].Lead == records.None && r.Nodes[n].Label.Empty() && place.InRecord || r.Meaning(n).Has(words.Strategy) && !r.Meaning(n).Has(words.NonFunctional) && r.Nodes[n].Form != records.Heading {
		return
	}
	for _, nfr := range nfrs {
		r.marks = append(r.marks, mark{item: nfr, fields: []artifacts.Field{field}})
	}
}

func (r *resolver) strategyIn(holder, citing int32) (value string, labelled bool) {
	node := &r.Nodes[holder]
	if node.Form == records.Row || node.Form == records.Table || r.Nodes[citing].Lead != records.None || node.Form == records.Heading {
		for n := holder + 1; n < min(node.End, holder+64); n++ {
			if label := r.Meaning(n); label.Has(words.Strategy) && !label.Has(words.ID) && (label.Rest <= 1 || r.Nodes[n].Form == records.Cell) {
				return r.Content(n), true
			}
		}
	}
	if node.Form == records.Row {
		for cell := range r.Children(holder) {
			if meaning := r.Meaning(cell); cell != citing && !meaning.Meets(bookkeeping) && !meaning.Has(words.Measure) && !meaning.Has(words.Type) && !meaning.Meets(linkLabels) {
				value = r.Value(cell)
			}
		}
		return value, false
	}
	if r.HasChildren(holder) {
		return r.Whole(holder+1, node.End), false
	} else if node.Form == records.Heading {
		return "", false
	}
	value = r.Value(holder)
	for _, separator := range [...]string{": ", ":** ", " — ", " – ", " → "} {
		if cut := strings.LastIndex(value, separator); cut >= 0 && r.State(value[cut:]) == artifacts.Blank {
			return value[cut+len(separator):], false
		}
	}
	return value, false
}
