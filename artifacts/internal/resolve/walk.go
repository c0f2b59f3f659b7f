package resolve

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// scope is what the records around a node make of the IDs in it.
type scope struct {
	// subject is the item of the nearest record, which starts at node.
	subject *artifacts.Item
	node    int32
	// feature is the Feature that a bare AC-1 belongs to.
	feature *artifacts.Item
	// label is that of the nearest field inside the subject's record, or nil.
	label *words.Meaning
	// group is what the sections above say for every item in them.
	group *group
	// defining is false in a record that only restates its subject.
	defining bool
	denied   bool
	// foreign is true inside the record of something that we do not audit, such as a use case.
	foreign bool
	// claiming is true in a Feature's list of what it builds.
	claiming bool
}

// walk accounts for the IDs of a node and of everything under it. It returns the groups for the node's later siblings.
func (r *resolver) walk(n int32, s scope) *group {
	node := &r.Nodes[n]
	r.ignoreUpTo(node.FirstToken, artifacts.InMarkup)
	if why, ignored := r.whyIgnored(n, s); ignored {
		r.ignoreUpTo(r.Nodes[node.End-1].EndToken, why)
		return s.group
	}
	outer, first := s, len(r.references)
	if d := r.DefinitionAt(n); d != nil {
		s = r.enterDefinition(d, s)
	} else if node.Form == records.Row {
		r.row(n, s)
		return s.group
	} else {
		s = r.enterField(n, s)
	}
	r.readOwn(n, &s)
	if node.Form == records.Heading && r.DefinitionAt(n) == nil && n != r.Title {
		s.group = r.groupsOf(first, s.group)
	}
	r.walkChildren(n, s)
	if r.isSourceLine(n, outer) {
		return r.groupsOf(first, outer.group)
	}
	return outer.group
}

func (r *resolver) walkChildren(n int32, s scope) {
	for child := range r.Children(n) {
		s.group = r.walk(child, s)
	}
}

func (r *resolver) whyIgnored(n int32, s scope) (artifacts.Why, bool) {
	switch form := r.Nodes[n].Form; {
	case r.IsDuplicate(n):
		return artifacts.InDuplicate, true
	case r.Place(n).Has(words.Changelog) || r.Meaning(n).Is(words.Changelog) && r.DefinitionAt(n) == nil && form != records.Heading:
		return artifacts.InChangelog, true
	case form == records.Fence && !r.isDiagram(n), form == records.Scenario && r.DefinitionAt(n) == nil && (s.subject == nil || s.subject.Kind < artifacts.AC):
		return artifacts.InFence, true
	}
	return 0, false
}

// ignoreUpTo accounts for the tokens that stand in no node, or in one that says nothing.
func (r *resolver) ignoreUpTo(end int32, why artifacts.Why) {
	for ; r.nextToken < end; r.nextToken++ {
		if token := &r.Tokens[r.nextToken]; token.Kind != artifacts.NoKind {
			r.note(token, nil, nil, why)
		}
	}
}

// containers are the kinds whose record may hold other items, and so group them.
var containers = kinds(artifacts.BO, artifacts.BR, artifacts.PG, artifacts.Actor, artifacts.Module, artifacts.FR, artifacts.SADModule,
	artifacts.Component, artifacts.Constraint, artifacts.Trigger, artifacts.AC, artifacts.BRU, artifacts.NFR)

func (r *resolver) enterDefinition(d *define.Definition, outer scope) scope {
	item := &d.Item
	s := scope{subject: item, node: d.Node, feature: outer.feature, group: outer.group, defining: true}
	if item.Kind == artifacts.AC && item.Parent != nil {
		r.claims = append(r.claims, claim{item, item.Parent, -1, int32(item.At.Line), artifacts.ViaField})
	}
	if outer.subject != nil && containers.has(outer.subject.Kind) && !outer.denied {
		r.state(item, outer.subject, -1, int32(item.At.Line), artifacts.ViaGrouping)
		// Deeper records, such as the dotted children of an FR, stay in the outer one too.
		if r.Nodes[d.Node].Form == records.Heading {
			s.group = &group{item: outer.subject, reference: -1, outer: outer.group}
		}
	}
	var taken kindSet
	for g := outer.group; g != nil; g = g.outer {
		if related(item.Kind, g.item.Kind) && !taken.has(g.item.Kind) && r.spend(1, int32(item.At.Line)) {
			line := int32(item.At.Line)
			if g.reference >= 0 {
				line = r.references[g.reference].Line
			}
			r.state(item, g.item, g.reference, line, artifacts.ViaGrouping)
			// An item is in one Module: the nearest.
			taken |= kinds(g.item.Kind) & kinds(artifacts.Module, artifacts.SADModule)
		}
	}
	if item.Kind == artifacts.TC {
		s.feature = r.featureNamedIn(d.Node, d.End, s.feature)
	}
	return s
}

// enterField takes a node's label into the scope, or makes a heading that names an item its record.
func (r *resolver) enterField(n int32, s scope) scope {
	node, meaning := &r.Nodes[n], r.Meaning(n)
	if (node.Form == records.Heading || node.Lead != records.None && node.Form != records.Cell) && !r.Is(artifacts.FeatureSpec) {
		s.feature = r.featureNamedIn(n, n+1, s.feature)
	}
	if item := r.itemNamedBy(n); item != nil {
		return r.enterRestatement(n, item, s)
	}
	if node.Form == records.Inline && r.Nodes[node.Parent].Form != records.Cell && r.Nodes[node.Parent].Form != records.Pair {
		s.denied = r.Place(n).Has(words.OutOfScope)
	}
	if !node.Label.Empty() && node.Form != records.Fence && n != r.Title {
		if s.label == nil || meaning.Meets(linkLabels) || meaning.Meets(proseLabels) && meaning.Rest == 0 || !s.label.Meets(linkLabels) && !s.label.Is(words.Note) {
			s.label = meaning
		}
		s.denied = s.denied || meaning.Has(words.OutOfScope) || meaning.Has(words.SeeAlso) && meaning.Rest <= 1 && !meaning.Has(words.UI)
		s.claiming = r.claimsUnder(n, s)
	}
	return s
}

func (r *resolver) itemNamedBy(n int32) *artifacts.Item {
	if item := r.Restated(n); item != nil || r.Nodes[n].Form != records.Heading || r.Nodes[n].Lead != records.None || n == r.Title {
		return item
	}
	candidates := []artifacts.Kind{artifacts.Module}
	if r.Is(artifacts.SAD) {
		candidates = []artifacts.Kind{artifacts.SADModule, artifacts.Component}
	} else if !r.Is(artifacts.PRD) || r.Place(n).InRecord {
		return nil
	}
	for _, kind := range candidates {
		if names := r.index.Names(kind); names != nil {
			if item := names.Named(define.NameIn(r.Language, r.Label(n), kind)); item != nil {
				return item
			}
		}
	}
	return nil
}

// enterRestatement makes a record that names an item defined elsewhere speak for that item.
func (r *resolver) enterRestatement(n int32, item *artifacts.Item, outer scope) scope {
	if outer.subject != nil && containers.has(outer.subject.Kind) && outer.subject != item && r.Restated(n) != nil {
		r.state(item, outer.subject, -1, int32(r.Position(n).Line), artifacts.ViaGrouping)
	}
	r.describeRestatement(n, item)
	return scope{subject: item, node: n, feature: outer.feature, group: outer.group, denied: outer.denied || r.Place(n).Near.Has(words.Aside)}
}

// featureNamedIn returns the one Feature that the nodes name, or else the fallback.
func (r *resolver) featureNamedIn(n, end int32, fallback *artifacts.Item) *artifacts.Item {
	var found *artifacts.Item
	for _, token := range r.Tokens[r.Nodes[n].FirstToken:r.Nodes[end-1].EndToken] {
		if token.Kind != artifacts.Feature {
			continue
		}
		if item, _ := r.index.Lookup(token.Key, token.Kind, nil); item != nil && found != nil && item != found {
			return fallback
		} else if item != nil {
			found = item
		}
	}
	if found == nil {
		return fallback
	}
	return found
}

// readOwn accounts for the node's own IDs and names. A leading ID that is defined elsewhere may become the subject.
func (r *resolver) readOwn(n int32, s *scope) {
	node := &r.Nodes[n]
	if node.Form == records.Fence {
		r.readTokens(n, node.EndToken, *s, inDiagram)
		return
	}
	if s.claiming && r.Nodes[n].Form != records.Heading {
		s.denied = s.denied || r.First(r.Value(n), disclaimers).End > 0
		s.claiming = r.listsOrClaims(n)
	}
	if lead := r.LeadOf(n); lead != nil && node.Form != records.Cell && r.DefinitionAt(n) == nil && n != r.Title {
		r.readLead(n, lead, s)
	}
	manner := r.mannerOf(n, *s)
	r.readTokens(n, node.EndToken, *s, manner)
	switch {
	case s.label != nil && manner != inProse || s.claiming:
		r.readNames(n, *s)
	case s.defining && s.subject.Kind == artifacts.SADModule && s.label == nil:
		r.readNames(n, scope{subject: s.subject, defining: true, label: listsComponents})
	case s.defining && !s.denied && namesInProse.has(s.subject.Kind):
		r.readNamesInProse(n, *s)
	}
	if s.defining && !s.denied && s.label == r.Meaning(n) && r.isKindField(n, s.label) {
		r.noteLinkField(s.subject, s.label)
	}
}

// isKindField tells whether the node is a field whose label names kinds of item and nothing else.
func (r *resolver) isKindField(n int32, label *words.Meaning) bool {
	return label.Rest == 0 && label.Meets(roles.KindWords) && !label.Meets(proseLabels) && r.Nodes[n].Form != records.Heading && !r.Place(n).Has(words.ContentMap)
}

// noteLinkField makes "BR: N/A" a link field, to which prose yields.
func (r *resolver) noteLinkField(subject *artifacts.Item, label *words.Meaning) {
	for kind := artifacts.BO; kind < kindCount; kind++ {
		if label.Has(roles.Word(kind)) && artifacts.Relation(subject.Kind, kind) != "" && kind != artifacts.Module && kind != artifacts.SADModule && subject.Kind != artifacts.Feature {
			r.linkFields = append(r.linkFields, linkField{subject, kind})
		}
	}
}
