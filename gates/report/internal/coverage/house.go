package coverage

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/trace"
)

// schemaOf is nil, which stands for TAS, when the graph is empty.
func schemaOf(graph *trace.Graph) *artifacts.Schema {
	if items := graph.Items(); len(items) > 0 && items[0].Document != nil {
		return items[0].Document.Schema
	}
	return nil
}

// viewsOf adds a column for each link that a rule of the project asks for.
func viewsOf(schema *artifacts.Schema) []view {
	var all []view
	if schema.HasMatrix() {
		all = views()
	}
	if schema.IsFreeForm() {
		all = withShortCuts(all, schema)
	}
	for _, demand := range schema.Demands() {
		rows := schema.Named(demand.Every)
		for _, name := range slices.Concat(demand.CoveredBy, demand.TracesTo) {
			n := slices.IndexFunc(all, func(v view) bool { return v.rows == rows })
			if n < 0 {
				n, all = len(all), append(all, view{rows: rows})
			}
			all[n].routes = append(all[n].routes, route{{schema.Named(name), len(demand.TracesTo) > 0, demand.Check}})
		}
	}
	return all
}

// withShortCuts adds the columns of a free-form project: stories for Features, and tests of an FR.
func withShortCuts(all []view, schema *artifacts.Schema) []view {
	frs := &all[slices.IndexFunc(all, func(v view) bool { return v.rows == artifacts.FR })]
	frs.routes = slices.DeleteFunc(frs.routes, func(r route) bool { return r[len(r)-1].kind == artifacts.TC })
	story := schema.Named("Story")
	if story != artifacts.NoKind {
		frs.routes = append(frs.routes, route{{story, false, "plan.fr-claimed"}})
	}
	frs.routes = append(frs.routes, route{{artifacts.TC, false, "test.fr-tested"}})
	if story == artifacts.NoKind {
		return all
	}
	return append(all, view{story, []route{{{artifacts.FR, true, "plan.feature-has-fr"}}, {down(artifacts.TC)}}})
}
