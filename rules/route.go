package rules

import "github.com/tas-audit/tas-audit/artifacts"

// Route is a link that a rule asks for: from each item that it examines, to an item of another kind.
type Route struct {
	From, To artifacts.Kind
	// Up is true when To is upstream of From.
	Up bool
}

// RoutesOf returns the links that a rule asks for. Most rules that are about fields or wording have none.
func RoutesOf(rule Rule) []Route {
	routed, ok := rule.(interface{ routes() []Route })
	if !ok {
		return nil
	}
	return routed.routes()
}

func (l Linked) routes() (routes []Route) {
	for _, other := range l.others {
		routes = append(routes, Route{From: l.kind, To: other, Up: l.upward})
	}
	return routes
}

// routedFunc is a rule that asks for links in a way of its own.
type routedFunc struct {
	ruleFunc
	asked []Route
}

func (r routedFunc) routes() []Route { return r.asked }

// asking makes a rule of a function that asks for these links.
func asking(routes []Route, apply ruleFunc) Rule { return routedFunc{apply, routes} }

// downTo returns the routes to one downstream kind from each of some others.
func downTo(to artifacts.Kind, from ...artifacts.Kind) (routes []Route) {
	for _, kind := range from {
		routes = append(routes, Route{From: kind, To: to})
	}
	return routes
}
