package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// reach demands a path of links from each item up to an item of one of the wanted kinds.
func (d demanded) reach() Outcome {
	wanted := strings.Join(d.Reaches, " or ")
	surely := d.reaching(func(link *artifacts.Link) bool { return link.Basis.Doubt() == "" })
	perhaps := d.reaching(func(*artifacts.Link) bool { return true })
	holds := inFamily(d.items(d.kind), func(item *artifacts.Item) bool { return surely[item] })
	outcome := d.each(d.kind, d.mayApply, func(item *artifacts.Item, outcome *Outcome) {
		if holds(item) {
			return
		}
		finding := about(item, "no path of links leads from it to "+an(wanted), cmp.Or(d.Fix, "add the missing link; tas-audit trace shows where its paths end"))
		if perhaps[item] {
			finding.Manual, finding.Observed = true, "its only path to "+an(wanted)+" has a link that is in doubt"
		}
		outcome.add(finding)
	})
	outcome.foldIfAllFail(d.Scope, d.kind)
	return outcome
}

// reaching marks the items of the wanted kinds, and all that lead up to them by links that count.
func (d demanded) reaching(counts func(*artifacts.Link) bool) map[*artifacts.Item]bool {
	wanted, below := d.kindsNamed(d.Reaches), map[*artifacts.Item][]*artifacts.Item{}
	for n := range d.Links {
		link := &d.Links[n]
		// A Feature does not serve what the Features that it depends on do, nor an AC all that its Feature does.
		isSideways := link.From.Kind == link.To.Kind || link.From.Parent == link.To && link.To.Kind == artifacts.Feature && !slices.Contains(wanted, link.To.Kind)
		if counts(link) && !isSideways && link.From.Document.Artifact <= d.Own {
			below[link.To] = append(below[link.To], link.From)
		}
	}
	var queue []*artifacts.Item
	for _, item := range d.Items {
		// A dotted ID has the links of the item that it refines.
		if item.Parent != nil && item.Parent.Kind == item.Kind {
			below[item.Parent] = append(below[item.Parent], item)
		}
		if slices.Contains(wanted, item.Kind) {
			queue = append(queue, item)
		}
	}
	reached := map[*artifacts.Item]bool{}
	for n := 0; n < len(queue); n++ {
		if item := queue[n]; !reached[item] && !item.Parked {
			reached[item] = true
			queue = append(queue, below[item]...)
		}
	}
	return reached
}
