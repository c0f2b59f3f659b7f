package coverage

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// A hop goes from the items reached so far to their neighbours of one kind.
type hop struct {
	kind artifacts.Kind
	up   bool
}

func up(kind artifacts.Kind) hop   { return hop{kind, true} }
func down(kind artifacts.Kind) hop { return hop{kind, false} }

// A route leads from a row's item to a column. Its check, if it has one, is the one that asks for the last hop.
// Routes are spelled out because plain reachability would credit an FR with every test of its Feature.
type route struct {
	check string
	hops  []hop
}

func by(check string, hops ...hop) route { return route{check, hops} }

type view struct {
	rows   artifacts.Kind
	routes []route
}

func views() []view {
	fr, feature, ac, tc := down(artifacts.FR), down(artifacts.Feature), down(artifacts.AC), down(artifacts.TC)
	belowFR := func(first ...hop) []route {
		then := func(check string, hops ...hop) route { return route{check, slices.Concat(first, hops)} }
		return []route{
			then("ui.fr-has-screen", down(artifacts.Screen)), then("sad.fr-has-component", down(artifacts.Component)),
			then("plan.fr-claimed", feature), then("", ac), then("test.ac-tested", ac, tc),
		}
	}
	return []view{
		{artifacts.BR, append([]route{by("brd.br-one-bo", up(artifacts.BO)), by("prd.br-has-fr", fr)}, belowFR(fr)...)},
		{artifacts.FR, append([]route{by("prd.fr-has-br", up(artifacts.BR)), by("prd.fr-in-module", up(artifacts.Module))}, belowFR()...)},
		{artifacts.BO, []route{by("brd.bo-has-br", down(artifacts.BR)), by("prd.br-has-fr", down(artifacts.BR), fr),
			by("plan.fr-claimed", down(artifacts.BR), fr, feature)}},
		{artifacts.BRU, []route{by("prd.bru-has-fr", fr), by(acTagged, ac), by("test.bru-tested", tc)}},
		{artifacts.NFR, []route{by("", up(artifacts.BR)), by("plan.design-claimed", feature), by("test.nfr-tested", tc)}},
		{artifacts.Actor, []route{by("prd.actor-has-persona", down(artifacts.Persona))}},
		{artifacts.PG, []route{by("prd.pg-has-br", up(artifacts.BR))}},
		{artifacts.Module, []route{by("prd.module-has-fr", fr)}},
		{artifacts.Screen, []route{by("ui.screen-has-fr", up(artifacts.FR))}},
		{artifacts.Component, []route{by("sad.component-justified", up(artifacts.FR)), by("plan.design-claimed", feature)}},
		{artifacts.Constraint, []route{by("sad.constraint-has-control", down(artifacts.SEC))}},
		{artifacts.Feature, []route{by("plan.feature-has-fr", up(artifacts.FR)), by(acTagged, ac), by("test.ac-tested", ac, tc)}},
		{artifacts.AC, []route{by(acTagged, up(artifacts.FR)), by("test.ac-tested", tc)}},
	}
}

// acTagged asks three different things, so its count is not of one set of items.
const acTagged = "plan.ac-tagged"

func countsItems(check string) bool {
	return check != acTagged && slices.ContainsFunc(views(), func(v view) bool {
		return slices.ContainsFunc(v.routes, func(r route) bool { return r.check == check })
	})
}
