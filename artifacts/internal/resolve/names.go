package resolve

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// linkedByName are the kinds that a field may name in words.
var linkedByName = [...]artifacts.Kind{
	artifacts.Actor, artifacts.Constraint, artifacts.Entity, artifacts.Persona, artifacts.Module, artifacts.SADModule, artifacts.Component, artifacts.Trigger,
}

// namesKind reports whether a label is the word for a kind. "Module" means the PRD's in the PRD and the SAD's in the SAD.
func (r *resolver) namesKind(label *words.Meaning, kind artifacts.Kind, subject *artifacts.Item) bool {
	inSAD := r.Is(artifacts.SAD) && (subject == nil || subject.Kind != artifacts.SADModule)
	switch kind {
	case artifacts.Module:
		return label.Has(words.PRDModule) || label.Has(words.Modules) && !inSAD
	case artifacts.SADModule:
		return label.Has(words.SADModule) || label.Has(words.Modules) && inSAD
	}
	return label.Has(roles.Word(kind))
}

// readNames links the subject to the items that a field names.
func (r *resolver) readNames(n int32, s scope) {
	label := s.label
	if label == nil || s.subject == nil && !label.Is(words.Modules) || s.denied || r.Nodes[n].Form == records.Heading || label.Has(words.Dependencies) {
		return
	}
	anyKind := s.subject != nil && (s.claiming || (label.Has(words.Link) || label.Is(words.Meta)) && !label.Meets(roles.KindWords))
	for _, kind := range linkedByName {
		if named := r.namesKind(label, kind, s.subject); (named || anyKind) && r.mayName(kind) && (s.subject == nil || related(s.subject.Kind, kind)) {
			r.readNamesOf(n, kind, s, named)
		}
	}
}

// mayName reports whether items of the kind have names that this document can know.
func (r *resolver) mayName(kind artifacts.Kind) bool {
	return r.index.Names(kind) != nil && kind.Home() <= r.Documents[len(r.Documents)-1].Artifact
}

// readNamesOf also notes a value that names nothing, under a label that is the word for the kind.
func (r *resolver) readNamesOf(n int32, kind artifacts.Kind, s scope, labelNamesKind bool) {
	found := r.eachName(n, kind, s.claiming, func(reference int32) {
		r.references[reference].Subject = s.subject
		r.cite(reference, use{scope: s, node: n, links: true, via: artifacts.ViaField})
	})
	if !found && labelNamesKind && s.defining && !s.claiming && len(r.TokensOf(n)) == 0 && r.Meaning(n) == s.label && r.State(r.Value(n)) == artifacts.Filled {
		reference := r.noteName(n, words.Excerpt(r.Value(n)), kind, nil)
		r.references[reference].Subject = s.subject
	}
}

// listsComponents is the label that a SAD Module's own text is read under: "Doors: Controller, Sweeper".
var listsComponents = &words.Meaning{Set: words.Of(words.Components)}

// namesInProse are the kinds that often name their one link in a sentence: "used by the Settlement module".
var namesInProse = kinds(artifacts.Persona, artifacts.Component, artifacts.IC)

func (r *resolver) readNamesInProse(n int32, s scope) {
	text := r.Value(n)
	for _, kind := range linkedByName {
		if artifacts.Relation(s.subject.Kind, kind) == "" {
			continue
		}
		for name := range r.index.Names(kind).Find(text) {
			if r.stanceAfter(text[:name.Start], stance{}, false).pointed {
				reference := r.noteName(n, text[name.Start:name.End], kind, name.Item)
				r.references[reference].Subject = s.subject
				r.cite(reference, use{scope: s, node: n, links: true, via: artifacts.ViaProse})
			}
		}
	}
}

var nameJoiners = words.Of(words.And, words.Filler, words.LinkVerb).With(roles.KindWords)

// eachName notes the names of a kind that stand whole in the node: "Order" is not found in "Order Export".
func (r *resolver) eachName(n int32, kind artifacts.Kind, inLabelToo bool, visit func(reference int32)) (found bool) {
	text := r.Value(n)
	if inLabelToo && r.Nodes[n].Form != records.Cell {
		text = r.Line(n)
	}
	if r.Opens(text, words.Of(words.NotApplicable)) != (words.Set{}) {
		return false
	}
	for name := range r.index.Names(kind).Find(text) {
		before, after := strings.TrimRight(text[:name.Start], " *`_"), strings.TrimLeft(text[name.End:], " *`_")
		start, end := words.NextWord(after, 0)
		goesOn := start == 0 && end > 0 && r.Opens(after, nameJoiners) == words.Set{} && !strings.ContainsAny(text[name.End:len(text)-len(after)], "*`")
		last := before[strings.LastIndexAny(before, " \n,;:(/>")+1:]
		follows := words.HasWord(last) && !strings.ContainsAny(last, "0123456789") && r.Opens(last, nameJoiners) == words.Set{} && !strings.ContainsAny(text[len(before):name.Start], "*`")
		if !goesOn && !follows && !strings.HasSuffix(before, "~~") && !r.stanceAfter(before, stance{}, false).denied {
			found = true
			visit(r.noteName(n, text[name.Start:name.End], kind, name.Item))
		}
	}
	return found
}

func (r *resolver) noteName(n int32, text string, kind artifacts.Kind, target *artifacts.Item) int32 {
	why := artifacts.InProse
	if target == nil {
		why = artifacts.UnknownName
	}
	r.references = append(r.references, artifacts.Reference{
		ID: text, Document: r.document, Target: target, Kind: kind, Why: why, Line: int32(r.Position(n).Line), Stage: min(r.Stage(), artifacts.TestDocument),
	})
	return int32(len(r.references) - 1)
}
