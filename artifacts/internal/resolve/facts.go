package resolve

import (
	"iter"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// record is the nodes that say something of one item, and what they say.
type record struct {
	*resolver
	mark
	node, end int32
}

func (r *resolver) describeDefinition(d *define.Definition) {
	c := record{resolver: r, mark: mark{item: &d.Item}, node: d.Node, end: d.End}
	c.describe()
	d.Traits, d.Fields = d.Traits|c.traits|c.parking(d), c.fields
	if r.Wording {
		d.Wording = c.wording()
	}
}

// describeRestatement adds what a summary row or a second heading says. A later document adds only what is its to say.
func (r *resolver) describeRestatement(n int32, item *artifacts.Item) {
	c := record{resolver: r, mark: mark{item: item}, node: n, end: r.Nodes[n].End}
	switch place := r.Place(n); {
	case item.Kind == artifacts.Feature || item.Kind == artifacts.AC || place.Near.Has(words.Aside):
		return
	case r.Is(item.Document.Artifact):
		c.describe()
		if place.Near.Has(words.Matrix) {
			c.traits &^= artifacts.Quantified
		}
	case r.Is(artifacts.SAD) && designKinds.has(item.Kind):
		c.describeOrigin()
	case r.Is(artifacts.DesignSpec) && item.Kind == artifacts.FR:
		// "FR-007 | N/A" in the design's coverage table says that it has no UI.
		if last := c.end - 1; last > n && r.State(r.Value(last)) == artifacts.NotApplicable {
			c.traits = artifacts.NoUI
		}
	}
	if c.traits != 0 || c.fields != nil {
		r.marks = append(r.marks, c.mark)
	}
}

func (c *record) describe() {
	switch kind := c.item.Kind; kind {
	case artifacts.BO, artifacts.SEC:
		c.add(artifacts.Statement, c.node, c.statement())
	case artifacts.BR, artifacts.NFR:
		c.describeMeasure()
	case artifacts.BRU:
		c.describeRule()
	case artifacts.Actor:
		c.describeActor()
	case artifacts.Entity:
		c.describePII()
	case artifacts.Constraint:
		c.describeConstraint()
	case artifacts.Module:
		c.describeModule()
	case artifacts.FR:
		c.describeCriterion()
		c.traits |= c.yesOrNo(words.UI, artifacts.HasUI, artifacts.NoUI)
		c.set(artifacts.NoUI, c.traits&artifacts.HasUI == 0 && c.saysNoUI())
	case artifacts.Screen:
		c.describeScreen()
	case artifacts.Component:
		c.describeInfra()
	case artifacts.Feature:
		c.describeFeature()
	case artifacts.AC:
		if c.describeCriterion(); c.traits&artifacts.HasCriterion == 0 {
			c.describeMeasure()
		}
	case artifacts.TC:
		c.describeTest()
	}
	if designKinds.has(c.item.Kind) {
		c.describeOrigin()
	}
}

// nodes yields the record's nodes, leaving out those of other items inside it.
func (c *record) nodes() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for n := c.node; n < c.end; n++ {
			if n > c.node && (c.DefinitionAt(n) != nil && c.Nodes[n].Form != records.Cell || c.IsDuplicate(n) || c.Place(n).Has(words.Changelog)) {
				n = c.Nodes[n].End - 1
			} else if !yield(n) {
				return
			}
		}
	}
}

// labelled yields the record's fields whose label holds the concept and at most one unknown word.
func (c *record) labelled(concept words.Concept) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for n := range c.nodes() {
			if meaning := c.Meaning(n); n > c.node && meaning.Has(concept) && meaning.Rest <= 1 && !yield(n) {
				return
			}
		}
	}
}

func (c *record) add(role artifacts.Role, n int32, value string) *artifacts.Field {
	c.fields = append(c.fields, artifacts.Field{Role: role, Value: value, At: c.Position(n), State: c.State(value)})
	return &c.fields[len(c.fields)-1]
}

// addBest adds the first filled field of a concept, or else the first one.
func (c *record) addBest(role artifacts.Role, concept words.Concept) *artifacts.Field {
	best := int32(records.None)
	for n := range c.labelled(concept) {
		if best == records.None || c.State(c.Content(best)) == artifacts.Blank {
			best = n
		}
	}
	if best == records.None {
		return nil
	}
	return c.add(role, best, c.Content(best))
}

var parkingWords = words.Of(words.Parked, words.Proposed)

// parking parks an item by its status, its priority, its section, a bracket in its title, or a struck title.
func (c *record) parking(d *define.Definition) artifacts.Trait {
	var found words.Set
	for n := range c.nodes() {
		meaning := c.Meaning(n)
		if n == c.node || !meaning.Is(words.Status) && !meaning.Is(words.Priority) || d.Kind == artifacts.Screen && meaning.Has(words.States) || d.Kind == artifacts.Entity && strings.ContainsAny(c.Value(n), "→,") {
			continue
		}
		// In a Feature, a status further down belongs to a task or a dependency.
		if d.Kind == artifacts.Feature && c.Nodes[n].Form != records.Key {
			break
		}
		value := strings.Trim(c.Value(n), " *")
		if found = found.With(c.Opens(value, parkingWords)); value == "✕" || value == "W" && meaning.Has(words.Priority) {
			d.Parked = true
		}
	}
	if open := strings.LastIndexAny(d.Title, "(["); open >= 0 && words.Count(d.Title[open:], 4) < 4 {
		found = found.With(c.Opens(d.Title[open:], parkingWords))
	}
	place := c.Place(max(c.Nodes[d.Node].Parent, 0))
	title := strings.Trim(c.Value(d.Node), " *")
	struck := len(title) > 4 && strings.HasPrefix(title, "~~") && strings.Index(title[2:], "~~") == len(title)-4
	d.Parked = d.Parked || found.Has(words.Parked) || struck || place.Has(words.Deferred) || place.Near.Has(words.OutOfScope)
	if found.Has(words.Proposed) {
		return proposed
	}
	return 0
}

var bookkeeping = words.Of(words.ID, words.Status, words.Priority, words.Meta, words.Verification, words.Version, words.Date, words.Note, words.SeeAlso, words.Dependencies)

// isText is true of the nodes that say what the item is, as against its links and bookkeeping.
func (c *record) isText(n int32) bool {
	for ; n > c.node; n = c.Nodes[n].Parent {
		if meaning := c.Meaning(n); meaning.Set != (words.Set{}) && meaning.Rest <= 1 {
			isOwnWord := meaning.Has(words.Measure) || meaning.Has(words.Criteria) || meaning.Has(words.Statement) || meaning.Has(wordOf(c.item))
			return isOwnWord && !meaning.Has(words.ID) || !meaning.Meets(bookkeeping) && !meaning.Meets(linkLabels) && !meaning.Has(words.Type) && !meaning.Has(words.Source)
		}
	}
	return true
}

// statement is the item's text without its links and bookkeeping.
func (c *record) statement() string {
	var parts []string
	for n := range c.nodes() {
		if c.isText(n) && !c.Meaning(n).Has(words.Scope) && c.Nodes[n].Form != records.Fence && (c.Nodes[n].Form != records.Inline || c.Nodes[c.Nodes[n].Parent].Form != records.Cell) {
			if text := c.withoutIDs(n); words.HasWord(text) {
				parts = append(parts, text)
			}
		}
	}
	return strings.Join(parts, " ")
}

// wording adds up a hash of each part of the text, so that their order does not count.
func (c *record) wording() (sum uint64) {
	for n := range c.nodes() {
		if text := strings.TrimRight(c.Value(n), ". "); text != "" && c.Nodes[n].Form != records.Key && c.isText(n) {
			sum += hashOfWording(text)
		}
	}
	return sum
}

// hashOfWording is FNV-1a without case, spacing, emphasis, markup, or the marks of a wrapped quotation.
func hashOfWording(text string) uint64 {
	hash, lineStart := uint64(14695981039346656037), false
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\n':
			lineStart = true
		case c == ' ' || c == '\t' || c == '*' || c == '_' || c == '`' || c == '[' || c == '>' && lineStart:
		case (c == '<' || c == ']') && words.Markup(text[at:]) > 0:
			at += words.Markup(text[at:]) - 1
		default:
			if words.IsUpper(c) {
				c |= 0x20
			}
			hash, lineStart = (hash^uint64(c))*1099511628211, false
		}
	}
	return hash
}
