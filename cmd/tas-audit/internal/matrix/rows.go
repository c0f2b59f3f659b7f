// Package matrix lays out the traceability matrix, a row for each path from an objective to a result, and writes it.
package matrix

import (
	"iter"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/trace"
)

// named is an item in a row. Its zero value is none.
type named struct {
	ID    string `json:"id"`
	Title string `json:"title,omitempty"`
}

// row is one path. Requirement is a BR or a BRU, and Product an FR or an NFR.
type row struct {
	Objective   named    `json:"bo,omitzero"`
	Requirement named    `json:"br,omitzero"`
	Product     named    `json:"fr,omitzero"`
	Components  []string `json:"components,omitempty"`
	Feature     named    `json:"feature,omitzero"`
	Criterion   named    `json:"ac,omitzero"`
	Test        named    `json:"test,omitzero"`
	Result      string   `json:"result,omitempty"`
	// Gaps say what the path lacks. Note says why it may end where it does.
	Gaps []string `json:"gaps,omitempty"`
	Note string   `json:"note,omitempty"`
}

func (r row) lacking(gap string) row {
	r.Gaps = append(slices.Clip(r.Gaps), gap)
	return r
}

type builder struct {
	graph *trace.Graph
	tests map[*artifacts.Item][]*artifacts.Test
	// parts holds the dotted IDs under each item.
	parts map[*artifacts.Item][]*artifacts.Item
	// shown marks the items that stand in a row.
	shown []bool
	rows  []row
}

// rowsOf starts at each kind in turn, so that an item which nothing above it leads to still has its rows.
func rowsOf(audit *gates.Audit) []row {
	items := audit.Graph.Items()
	b := &builder{
		graph: audit.Graph, tests: map[*artifacts.Item][]*artifacts.Test{}, parts: map[*artifacts.Item][]*artifacts.Item{},
		shown: make([]bool, len(items)), rows: []row{},
	}
	for _, test := range audit.Tests {
		for _, item := range test.Verifies {
			b.tests[item] = append(b.tests[item], test)
		}
	}
	for _, item := range items {
		if item.Parent != nil && item.Parent.Kind == item.Kind && !item.Parked {
			b.parts[item.Parent] = append(b.parts[item.Parent], item)
		}
	}
	for _, start := range []struct {
		kind  artifacts.Kind
		from  row
		visit func(row, *artifacts.Item)
	}{
		{artifacts.BO, row{}, b.objective},
		{artifacts.BR, row{}.lacking("no BO"), b.requirement},
		{artifacts.FR, row{}.lacking("no BR"), b.function},
		{artifacts.NFR, row{}, b.quality},
		{artifacts.BRU, row{}, b.rule},
		{artifacts.Feature, row{}.lacking("no FR"), b.strayFeature},
		{artifacts.AC, row{}.lacking("the AC is tagged with no FR of its Feature"), b.strayCriterion},
	} {
		for _, item := range b.graph.Live(start.kind) {
			if !b.shown[item.Index] {
				start.visit(start.from, item)
			}
		}
	}
	for _, test := range audit.Tests {
		if len(test.Verifies) == 0 {
			b.test(row{}.lacking("the test traces to nothing"), test)
		}
	}
	return b.rows
}

func (b *builder) name(item *artifacts.Item) named {
	b.shown[item.Index] = true
	if item.ID == "" {
		return named{ID: item.Title}
	}
	return named{item.ID, item.Title}
}

// down returns the items of a kind below an item. A dotted ID with none has those of the item that it refines.
func (b *builder) down(item *artifacts.Item, kind artifacts.Kind) (found []*artifacts.Item) {
	for member := item; member != nil && member.Kind == item.Kind && found == nil; member = member.Parent {
		found = slices.Collect(b.graph.Down(member, kind))
	}
	return found
}

// fan goes on to each of some items below one, and to its parts. With neither, the path ends in a gap.
func (b *builder) fan(r row, from *artifacts.Item, next []*artifacts.Item, gap string, visit, visitPart func(row, *artifacts.Item)) {
	for _, item := range next {
		visit(r, item)
	}
	if len(next) == 0 && len(b.parts[from]) == 0 {
		b.rows = append(b.rows, r.lacking(gap))
	}
	for _, part := range b.parts[from] {
		// A part with links of its own upward is reached by those.
		if visitPart != nil && !b.hasAbove(part) {
			visitPart(r, part)
		}
	}
}

func (b *builder) hasAbove(item *artifacts.Item) bool {
	return slices.ContainsFunc(slices.Collect(b.graph.Up(item, artifacts.NoKind)), func(above *artifacts.Item) bool {
		return above.Kind == artifacts.BO || above.Kind == artifacts.BR
	})
}

func (b *builder) objective(r row, bo *artifacts.Item) {
	r.Objective = b.name(bo)
	b.fan(r, bo, b.down(bo, artifacts.BR), "no BR", b.requirement, nil)
}

func (b *builder) requirement(r row, br *artifacts.Item) {
	r.Requirement = b.name(br)
	b.fan(r, br, b.down(br, artifacts.FR), "no FR", b.function, b.requirement)
	for nfr := range b.graph.Down(br, artifacts.NFR) {
		b.quality(r, nfr)
	}
}

func (b *builder) withFunction(r row, fr *artifacts.Item) row {
	r.Product, r.Components = b.name(fr), nil
	for _, component := range b.down(fr, artifacts.Component) {
		r.Components = append(r.Components, component.Name())
	}
	return r
}

func (b *builder) function(r row, fr *artifacts.Item) {
	r = b.withFunction(r, fr)
	features := b.down(fr, artifacts.Feature)
	if len(features) == 0 && fr.Is(artifacts.Baseline) {
		r.Note = "baseline: built in an earlier release"
		b.rows = append(b.rows, r)
		return
	}
	b.fan(r, fr, features, "no Feature", func(r row, feature *artifacts.Item) {
		r.Feature = b.name(feature)
		criteria := slices.DeleteFunc(b.down(fr, artifacts.AC), func(ac *artifacts.Item) bool { return ac.Parent != feature })
		b.fan(r, fr, criteria, "no AC", b.criterion, nil)
	}, b.function)
}

func (b *builder) criterion(r row, ac *artifacts.Item) {
	r.Criterion = b.name(ac)
	b.tested(r, ac)
}

func (b *builder) quality(r row, nfr *artifacts.Item) {
	r.Product = b.name(nfr)
	b.claimed(r, nfr, b.graph.Down(nfr, artifacts.Feature))
}

// rule follows each FR that enforces a rule, to the Features of that FR which cite the rule.
func (b *builder) rule(r row, bru *artifacts.Item) {
	r.Requirement = b.name(bru)
	enforcing := b.down(bru, artifacts.FR)
	if len(enforcing) == 0 {
		b.claimed(r.lacking("no FR"), bru, b.graph.Down(bru, artifacts.Feature))
	}
	for _, fr := range enforcing {
		b.claimed(b.withFunction(r, fr), bru, slices.Values(b.down(fr, artifacts.Feature)))
	}
}

// claimed ends the path of an NFR or a BRU, whose tests are those that cite it and not those of an AC.
func (b *builder) claimed(r row, item *artifacts.Item, features iter.Seq[*artifacts.Item]) {
	before := len(b.rows)
	for feature := range features {
		r.Feature, r.Criterion = named{feature.Name(), feature.Title}, named{}
		var tagged []string
		for ac := range b.graph.Down(item, artifacts.AC) {
			if ac.Parent == feature {
				tagged = append(tagged, ac.Name())
			}
		}
		r.Criterion.ID = strings.Join(tagged, ", ")
		b.tested(r, item)
	}
	switch {
	case len(b.rows) > before:
	case item.Is(artifacts.Baseline):
		r.Note = "baseline: built in an earlier release"
		b.rows = append(b.rows, r)
	default:
		b.tested(r.lacking("no Feature"), item)
	}
}

func (b *builder) strayFeature(r row, feature *artifacts.Item) {
	r.Feature = b.name(feature)
	b.fan(r, feature, b.down(feature, artifacts.AC), "no AC", b.criterion, nil)
}

// strayCriterion leaves out the criteria that the PRD gives an FR, unless a test cites them.
func (b *builder) strayCriterion(r row, ac *artifacts.Item) {
	switch owner := ac.Parent; {
	case owner != nil && owner.Kind == artifacts.Feature:
		r.Feature = b.name(owner)
		b.criterion(r, ac)
	case owner != nil && len(b.tests[ac]) > 0:
		b.criterion(b.withFunction(row{Note: "a criterion of the PRD"}, owner), ac)
	}
}

func (b *builder) tested(r row, item *artifacts.Item) {
	if len(b.tests[item]) == 0 {
		b.rows = append(b.rows, r.lacking("no test"))
	}
	for _, test := range b.tests[item] {
		b.test(r, test)
	}
}

func (b *builder) test(r row, test *artifacts.Test) {
	r.Test, r.Result = named{ID: test.Name}, test.Outcome.String()
	if test.Case != nil {
		r.Test = b.name(test.Case)
	}
	switch {
	case test.Doubt != "":
		r.Result += " (not certain: " + test.Doubt + ")"
	case test.Empty:
		r.Result += " (the test is empty)"
	case test.SelfReported:
		r.Result += " (self-reported)"
	}
	if test.Outcome != artifacts.Passed {
		r = r.lacking("no pass")
	}
	b.rows = append(b.rows, r)
}
