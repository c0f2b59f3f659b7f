package gates

import (
	"fmt"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

// houseCells returns the checks that a project's schema adds to the gate.
func (g *Gate) houseCells(schema *artifacts.Schema) (cells []cell) {
	for _, demand := range schema.Demands() {
		if demand.Gate != g.id {
			continue
		}
		every, with := schema.Name(demand.Every), schema.Name(demand.With)
		c := cell{rule: rules.CoveredBy(demand.Every, demand.With), Check: Check{ID: demand.Check, Section: Missing, Title: fmt.Sprintf("every %s has ≥1 %s", every, with)}}
		if demand.Upward {
			c.rule, c.Section, c.Title = rules.TracesTo(demand.Every, demand.With), Excess, fmt.Sprintf("every %s traces to ≥1 %s", every, with)
		}
		cells = append(cells, c)
	}
	return cells
}
