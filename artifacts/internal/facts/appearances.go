package facts

import (
	"iter"
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file reads the sections of TAS in which an item must appear: flows, System Context, Data Classification and the
// ADR Index.

var (
	appearsInSection = reading.Stated("appears-in-section", "An item appears in a flow, System Context, Data Classification or the ADR Index when its ID or name stands there, diagrams included.")
	linkedRecord     = reading.Stated("link-to-record", "An ADR Index also lists an ADR by a link to its file.")
)

// ReadSections notes what the file's sections say of the items that they cite.
func (f *File) ReadSections() {
	if f.Is(artifacts.BRD) && f.Index.Has(artifacts.Actor) {
		f.findActorsInBRD()
	}
	if f.Is(artifacts.SAD) && !f.IsADR {
		for node := range f.speakingNodes() {
			f.findInSAD(node)
		}
	}
}

func (f *File) speakingNodes() iter.Seq[outline.Node] {
	return func(yield func(outline.Node) bool) {
		for node := range f.Root().Descendants() {
			if !node.Place().InChangelog() && !node.IsCode() && !yield(node) {
				return
			}
		}
	}
}

func (f *File) findActorsInBRD() {
	var actor, flow *define.Definition
	for node := range f.speakingNodes() {
		d := f.DefinitionAt(node)
		if d != nil && d.Kind == artifacts.Actor {
			actor = d
		} else if d != nil && d.Kind == artifacts.Flow {
			flow = d
		}
		inSectionOfFlows := node.Place().Has(words.Flows) && !node.Place().InAside() && !actor.Holds(node)
		for _, item := range f.appearing(node, artifacts.Actor) {
			if actor.Holds(node) && item == &actor.Item {
				continue
			}
			f.say(item, artifacts.Cited, node, appearsInSection)
			if flow.Holds(node) || inSectionOfFlows {
				f.say(item, artifacts.InFlow, node, appearsInSection)
			}
		}
	}
}

func (f *File) findInSAD(node outline.Node) {
	place := node.Place()
	if place.Has(words.Context) {
		f.markAppearing(node, artifacts.Actor, artifacts.InContext)
	}
	if place.Has(words.Classification) && !hasBlankClass(node) {
		f.markAppearing(node, artifacts.Entity, artifacts.Classified)
	}
	onlyListsTriggers := place.Near.Has(words.Triggers) && !place.Near.Has(words.Decisions)
	if place.Has(words.Decisions) && !onlyListsTriggers {
		f.markAppearing(node, artifacts.ADR, artifacts.Indexed)
		f.markLinkedRecord(node)
	}
	f.findStrategies(node)
}

var classColumns = words.Of(words.Type, words.Classification)

func hasBlankClass(cell outline.Node) bool {
	if !cell.Is(records.Cell) {
		return false
	}
	class := cell.Parent().FindChild(func(other outline.Node) bool { return other.Meaning().Meets(classColumns) })
	return class.Exists() && cell.File.Language.State(class.Value()) == artifacts.Blank
}

// appearing returns the items of a kind that the node has, by ID or by name.
func (f *File) appearing(node outline.Node, kind artifacts.Kind) []*artifacts.Item {
	items := f.Cited(node, kind)
	for found := range f.Index.Names(kind).Find(node.Line()) {
		items = append(items, found.Item)
	}
	return items
}

func (f *File) markAppearing(node outline.Node, kind artifacts.Kind, trait artifacts.Trait) {
	for _, item := range f.appearing(node, kind) {
		f.say(item, trait, node, appearsInSection)
	}
}

func (f *File) say(item *artifacts.Item, trait artifacts.Trait, node outline.Node, by *reading.Reading) {
	if by.On() {
		f.said = append(f.said, statement{item: item, traits: trait, facts: []artifacts.Fact{factAt(trait, node, by)}})
	}
}

func (f *File) markLinkedRecord(node outline.Node) {
	_, rest, found := strings.Cut(node.Line(), "](")
	if !found {
		return
	}
	name, _, _ := strings.Cut(rest, ")")
	for _, file := range f.Index.Files {
		if file.IsADR && len(file.Definitions) > 0 && path.Base(file.Path) == path.Base(name) {
			f.say(&file.Definitions[0].Item, artifacts.Indexed, node, linkedRecord)
		}
	}
}
