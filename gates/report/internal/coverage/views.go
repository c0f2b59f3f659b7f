package coverage

import (
	"cmp"
	"slices"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/rules"
)

// A hop goes from the items reached so far to their neighbours of one kind.
type hop struct {
	kind artifacts.Kind
	up   bool
	// check is set where a rule of the project asks for the hop.
	check string
}

func up(kind artifacts.Kind) hop   { return hop{kind: kind, up: true} }
func down(kind artifacts.Kind) hop { return hop{kind: kind} }

// A route leads from a row's item to a column.
// Routes are spelled out because plain reachability would credit an FR with every test of its Feature.
type route []hop

type view struct {
	rows   artifacts.Kind
	routes []route
}

func views() []view {
	br, fr, feature, ac, tc := down(artifacts.BR), down(artifacts.FR), down(artifacts.Feature), down(artifacts.AC), down(artifacts.TC)
	screen, component := down(artifacts.Screen), down(artifacts.Component)
	return []view{
		{artifacts.BR, []route{{up(artifacts.BO)}, {fr}, {fr, screen}, {fr, component}, {fr, feature}, {fr, ac}, {fr, ac, tc}}},
		{artifacts.FR, []route{{up(artifacts.BR)}, {up(artifacts.Module)}, {screen}, {component}, {feature}, {ac}, {ac, tc}}},
		{artifacts.BO, []route{{br}, {br, fr}, {br, fr, feature}}},
		{artifacts.BRU, []route{{fr}, {ac}, {tc}}},
		{artifacts.NFR, []route{{up(artifacts.BR)}, {feature}, {tc}}},
		{artifacts.Actor, []route{{down(artifacts.Persona)}}},
		{artifacts.PG, []route{{up(artifacts.BR)}}},
		{artifacts.Module, []route{{fr}}},
		{artifacts.Screen, []route{{up(artifacts.FR)}}},
		{artifacts.Component, []route{{up(artifacts.FR)}, {feature}}},
		{artifacts.Constraint, []route{{down(artifacts.SEC)}}},
		{artifacts.Feature, []route{{up(artifacts.FR)}, {ac}, {ac, tc}}},
		{artifacts.AC, []route{{up(artifacts.FR)}, {tc}}},
	}
}

var checkByLink = sync.OnceValue(gates.Routes)

// checkOf returns the ID of the check that asks for a route's last hop, or "".
func (v view) checkOf(r route) string {
	link := rules.Route{To: v.rows}
	for _, hop := range r {
		link = rules.Route{From: link.To, To: hop.kind, Up: hop.up}
	}
	return cmp.Or(r[len(r)-1].check, checkByLink()[link])
}

// countsItems reports whether a check has a column and asks the same of each item. One that asks for links to several
// kinds does not, so its count is not of one set of items.
func countsItems(check string) bool {
	targets := map[artifacts.Kind]bool{}
	for link, asker := range checkByLink() {
		if asker == check {
			targets[link.To] = true
		}
	}
	hasColumn := func(v view) bool {
		return slices.ContainsFunc(v.routes, func(r route) bool { return v.checkOf(r) == check })
	}
	return len(targets) == 1 && slices.ContainsFunc(views(), hasColumn)
}
