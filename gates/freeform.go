package gates

import (
	"cmp"
	"slices"

	a "github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/internal/practice"
	"github.com/tas-audit/tas-audit/rules"
)

// adaptation is how a check of TAS applies to a free-form project. What is left empty stays as in TAS.
type adaptation struct {
	// once is nil where the links that the rule asks for are its test.
	once  practice.Test
	rule  rules.Rule
	title string
}

func link(from, to a.Kind) practice.Test {
	return practice.Linked(rules.Route{From: from, To: to, Up: true})
}

func measurable(kind a.Kind) rules.Rule {
	return rules.Demanded(a.Demand{Every: kind.String(), Measurable: true})
}

var (
	inFlows        = practice.Marked(a.Actor, a.InFlow, "is in a Business Flow")
	hasDesignPlace = practice.Filled(a.Feature, a.DesignReference, "has a Design Reference")
	reachesGoals   = practice.Both(link(a.PG, a.BR), link(a.FR, a.BR))
)

// inFreeForm has an entry for each check that asks for more than a link. A test holds that none is forgotten.
var inFreeForm = map[string]adaptation{
	"brd.bo-has-br":             {once: practice.Defined(a.BO, a.BR)},
	"brd.entity-defined":        {once: practice.Defined(a.Entity)},
	"brd.actor-in-flow":         {once: inFlows},
	"brd.lenses":                {once: practice.Lenses},
	"brd.br-one-bo":             {once: practice.Defined(a.BO, a.BR), rule: rules.TracesTo(a.BR, a.BO), title: "every BR has ≥1 BO"},
	"brd.actor-used":            {once: inFlows},
	"brd.br-measurable":         {once: practice.Always, rule: measurable(a.BR)},
	"brd.bru-fields":            {once: practice.Both(practice.Filled(a.BRU, a.Scope, "has a scope"), practice.Filled(a.BRU, a.Source, "has a source"))},
	"brd.bru-consistent":        {once: practice.Always},
	"brd.bo-no-br":              {once: practice.Never},
	"brd.actor-not-stakeholder": {once: practice.Never},

	"prd.br-has-fr":     {once: practice.Defined(a.BR, a.FR)},
	"prd.lenses":        {once: practice.Lenses},
	"prd.fr-has-br":     {once: practice.Defined(a.BR, a.FR)},
	"prd.module-in-sad": {once: practice.Filled(a.Module, a.PlannedModule, "names its SAD Module")},
	"prd.fr-has-ac": {
		once: practice.Marked(a.FR, a.HasCriterion, "has a Given/When/Then criterion"), title: "every FR has an acceptance criterion",
		rule: rules.Marked{Kind: a.FR, Trait: a.HasCriterion, Observed: "it has no acceptance criterion", Fix: "write one, as other FRs have"},
	},
	"prd.nfr-measurable": {once: practice.Always, rule: measurable(a.NFR)},

	"ui.content-map-refs": {once: practice.Filled(a.Screen, a.ContentMap, "has a Content Map")},
	"ui.screen-file":      {once: practice.Filled(a.Screen, a.ScreenFile, "names its generated file")},
	"ui.screen-states":    {once: practice.Both(practice.Filled(a.Screen, a.States, "has states"), practice.Filled(a.Screen, a.Validation, "has validation"))},

	"sad.fr-has-component": {
		once: practice.Either(link(a.Component, a.FR), practice.Marked(a.FR, a.InDesign, "has a place in the design")),
		rule: rules.FRsInDesign(), title: "every FR has a Component or another place in the design",
	},
	"sad.nfr-has-strategy":          {once: practice.Filled(a.NFR, a.Strategy, "has a strategy")},
	"sad.external-actor-in-context": {once: practice.Marked(a.Actor, a.InContext, "is in System Context")},
	"sad.component-justified":       {once: link(a.Component, a.FR), rule: rules.TracesTo(a.Component, a.FR, a.NFR).Or(a.Infrastructure).Fix("name the requirement that it realizes, mark it as infra, or remove it")},
	"sad.modules-match":             {once: practice.Filled(a.Module, a.PlannedModule, "names its SAD Module")},
	"sad.pii-classified":            {once: practice.Marked(a.Entity, a.Classified, "is in Data Classification")},
	"sad.adr-covers-triggers":       {once: practice.Defined(a.Trigger)},

	"plan.feature-reaches-goal": {once: reachesGoals},
	"plan.no-gold-plating":      {once: reachesGoals},
	"plan.ac-tagged":            {once: practice.Both(practice.Defined(a.Feature), link(a.AC, a.FR))},
	"plan.fr-has-ac":            {once: practice.Always},
	"plan.ac-testable":          {once: practice.Always, rule: measurable(a.AC)},
	"plan.design-reference":     {once: hasDesignPlace},
	"plan.acyclic":              {once: practice.Always},

	"coding.spec-approved":     {once: practice.Always},
	"coding.design-reference":  {once: hasDesignPlace},
	"coding.dependencies-done": {once: practice.Always},
	"coding.context-refs":      {once: practice.ContextRefs},

	// The rule Tested holds a free-form project to its practice by itself, since automated tests make no links.
	"test.ac-tested":     {once: practice.Always},
	"test.fr-tested":     {once: practice.Always},
	"test.bru-tested":    {once: practice.Always, title: "every BRU has ≥1 test"},
	"test.nfr-tested":    {once: practice.Always, title: "every NFR has ≥1 test"},
	"test.scan-present":  {once: practice.Scanned},
	"test.no-orphans":    {once: practice.Tested, title: "every test traces to a requirement, a story or a criterion"},
	"test.security-kind": {once: practice.Marked(a.BRU, a.CalculationRule|a.AccessRule, "states its type")},

	"release.tests-green":      {once: practice.Always},
	"release.no-high-findings": {once: practice.Scanned},
	"release.sign-off":         {once: practice.SignedOff},
}

// withStories returns the checks in which epics and stories stand for Features, in a project that has no Feature spec.
func withStories(schema *a.Schema) map[string]adaptation {
	story, epic := schema.Named("Story"), schema.Named("Epic")
	if story == a.NoKind || epic == a.NoKind {
		return nil
	}
	return map[string]adaptation{
		"plan.fr-claimed": {
			once:  practice.Either(link(story, a.FR), link(epic, a.FR)),
			rule:  rules.Demanded(a.Demand{Every: "FR", CoveredBy: []string{"Story", "Epic"}, Fix: "name it in the story or epic that builds it, or mark it as deferred"}),
			title: "every FR is in ≥1 story or epic",
		},
		"plan.feature-has-fr": {
			once:  link(story, a.FR),
			rule:  rules.Demanded(a.Demand{Every: "Story", Reaches: []string{"FR", "NFR", "BR", "BO"}, Fix: "name the requirement that it builds, or cut it"}),
			title: "every story serves a requirement",
		},
	}
}

// freeFormCells returns the gate's own checks, each held to the project's practice.
func (g *Gate) freeFormCells(s *rules.Scope) []cell {
	var standIns map[string]adaptation
	if len(s.Graph.Live(a.Feature)) == 0 {
		standIns = withStories(s.Schema)
	}
	var cells []cell
	for _, c := range slices.Concat(g.cells, g.freeFormOnly) {
		change, isStandIn := standIns[c.ID]
		if !isStandIn {
			change = inFreeForm[c.ID]
		}
		routes := rules.RoutesOf(c.rule)
		if change.once == nil {
			change.once = practice.Linked(routes...)
		}
		if change.rule != nil {
			c.rule = change.rule
		}
		c.rule, c.Title = practice.Rule{Rule: c.rule, Once: change.once, AsksForLink: len(routes) > 0}, cmp.Or(change.title, c.Title)
		cells = append(cells, c)
	}
	return cells
}

// freeFormNeeds returns the kinds that a gate cannot do without. A free-form project may skip any stage, but it must
// have requirements, and a PRD must have FRs or stories.
func (g *Gate) freeFormNeeds(s *rules.Scope) []a.Kind {
	has := func(kind a.Kind) bool { return kind != a.NoKind && len(s.Graph.Live(kind)) > 0 }
	hasProduct := has(a.FR) || has(s.Schema.Named("Story"))
	switch {
	case hasProduct || g != &prd && has(a.BR):
		return nil
	case g == &brd:
		return []a.Kind{a.BR}
	}
	return []a.Kind{a.FR}
}

// placesFRsInDesign is true of a free-form project whose matrix maps FRs to code, though it may have no design document.
func placesFRsInDesign(project *a.Project) bool {
	return project.Schema.IsFreeForm() && slices.ContainsFunc(project.Items, func(item *a.Item) bool { return item.Is(a.InDesign) })
}
