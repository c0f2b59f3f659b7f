package gates

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

// HouseChecks returns the checks that a project's schema adds to the gate.
func (g *Gate) HouseChecks(schema *artifacts.Schema) []Check {
	if g == nil {
		return nil
	}
	return checksOf(g.houseCells(schema), g.owner)
}

func (g *Gate) houseCells(schema *artifacts.Schema) (cells []cell) {
	for _, demand := range schema.Demands() {
		if demand.Gate == g.id {
			cells = append(cells, cell{rule: rules.Demanded(demand), Check: checkOf(demand, schema)})
		}
	}
	return cells
}

// checkOf words a demand.
func checkOf(demand artifacts.Demand, schema *artifacts.Schema) Check {
	either := func(names []string) string { return strings.Join(names, " or ") }
	count := "≥1"
	if demand.ExactlyOne {
		count = "exactly one"
	}
	var section Section
	var asks string
	switch {
	case len(demand.CoveredBy) > 0:
		section, asks = Missing, fmt.Sprintf("has %s %s", count, either(demand.CoveredBy))
	case len(demand.TracesTo) > 0:
		section, asks = Excess, fmt.Sprintf("traces to %s %s", count, either(demand.TracesTo))
	case len(demand.Reaches) > 0:
		section, asks = Excess, "reaches ≥1 "+either(demand.Reaches)
	case demand.Measurable:
		section, asks = Quality, "has a quantity or names a standard"
	case demand.Forbidden:
		section, asks = Quality, "is a finding"
	case len(demand.OneOf) > 0:
		section, asks = Quality, fmt.Sprintf("has the %s %s", demand.HasField, either(demand.OneOf))
	default:
		section, asks = Quality, "has its "+demand.HasField
	}
	subject, joint := demand.Every, "with"
	for _, label := range slices.Sorted(maps.Keys(demand.Where)) {
		subject, joint = fmt.Sprintf("%s %s the %s %s", subject, joint, label, either(demand.Where[label])), "and"
	}
	sentence := "every " + subject + " " + asks
	doc := "A rule of this project, under audit.rules: " + sentence + "."
	if !schema.HasMatrix() && !strings.HasPrefix(demand.Check, "house.") {
		doc = "A check of the kit " + schema.Kit() + ": " + sentence + "."
		if !demand.Measurable && !demand.Forbidden {
			doc += " It is asked for only in a folder that has it at least once, and not of an item that is put off."
		}
	}
	return Check{ID: demand.Check, Section: section, Title: cmp.Or(demand.Title, sentence), Doc: doc}
}
