package facts

import (
	"iter"
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file reads the sections of TAS in which an item must appear: flows, System Context, Data Classification and the
// ADR Index.

var (
	appearsInSection = reading.Stated("appears-in-section", "An item appears in a flow, System Context, Data Classification or the ADR Index when its ID or name stands there, diagrams included.")
	takesNoPart      = reading.Doubtful("said-to-take-no-part", "It may not appear there when its sentence says, before or after it, that it takes no part or is put off.", "the text may say that it takes no part")
	onlyNamed        = reading.Doubtful("named-without-class", "An entity that Data Classification names in a sentence that leaves the matter open may have no class.", "the text may leave its class open")
	linkedRecord     = reading.Stated("link-to-record", "An ADR Index also lists an ADR by a link to its file.")
)

// ReadSections notes what the file's sections say of the items that they cite.
func (f *File) ReadSections() {
	if f.Index.Kinds.Schema.IsFreeForm() && !f.IsADR {
		f.findFRsInDesign()
	}
	if f.Is(artifacts.BRD) && f.Index.Has(artifacts.Actor) {
		f.findActorsInBRD()
	}
	if f.Is(artifacts.SAD) && !f.IsADR {
		for node := range f.speakingNodes() {
			f.findInSAD(node)
		}
		f.findIndexedRecords()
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
		for _, found := range f.appearing(node, artifacts.Actor) {
			if actor.Holds(node) && found.item == &actor.Item {
				continue
			}
			f.say(found.item, artifacts.Cited, node, appearsInSection)
			if flow.Holds(node) || inSectionOfFlows {
				f.sayUnlessDenied(found, artifacts.InFlow, node)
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
	f.findStrategies(node)
}

// findIndexedRecords takes a part about triggers for the ADR Index only when nothing else in that section lists an ADR.
func (f *File) findIndexedRecords() {
	if !f.Index.Has(artifacts.ADR) {
		return
	}
	before := len(f.said)
	var amongTriggers []outline.Node
	for node := range f.speakingNodes() {
		switch place := node.Place(); {
		case !place.Has(words.Decisions):
		case place.Near.Has(words.Triggers) && !place.Near.Has(words.Decisions):
			amongTriggers = append(amongTriggers, node)
		default:
			f.markIndexed(node)
		}
	}
	if len(f.said) == before {
		for _, node := range amongTriggers {
			f.markIndexed(node)
		}
	}
}

func (f *File) markIndexed(node outline.Node) {
	f.markAppearing(node, artifacts.ADR, artifacts.Indexed)
	f.markLinkedRecord(node)
}

var classColumns = words.Of(words.Type, words.Classification)

// classOf returns the field of a row, heading or list item that gives its class, or None.
func classOf(node outline.Node) outline.Node {
	if node.Is(records.Cell) {
		node = node.Parent()
	}
	if node.FirstChild().IsKeyValueTable() {
		node = node.FirstChild()
	}
	return node.FindChild(func(field outline.Node) bool { return field.Meaning().Meets(classColumns) })
}

func classBeside(node outline.Node) string {
	if class := classOf(node); class.Exists() {
		return class.Content()
	}
	if node.Is(records.Cell) {
		return node.NextSibling().Value()
	}
	if node.Is(records.Heading) && node.FirstChild().Is(records.Paragraph) && isOpen(node.File.Language, node.FirstChild().Line()) {
		return node.FirstChild().Line()
	}
	return node.Line()
}

// hasBlankClass also knows "E-002 Contact: TBD".
func hasBlankClass(node outline.Node) bool {
	language := node.File.Language
	if class := classOf(node); class.Exists() {
		return language.State(class.Content()) == artifacts.Blank || language.PromptIn(class.Content()) != ""
	}
	_, class, hasClass := strings.Cut(node.Line(), ": ")
	return hasClass && !node.Is(records.Heading) && language.State(class) == artifacts.Blank
}

// appearance is an item, and where it stands in a node's line.
type appearance struct {
	item   *artifacts.Item
	offset int
}

// appearing returns the items of a kind that the node has, by ID or by name.
func (f *File) appearing(node outline.Node, kind artifacts.Kind) (found []appearance) {
	tokens, line := node.IDs(), node.Line()
	for n := range tokens {
		if tokens[n].Kind != kind {
			continue
		}
		for _, item := range f.AppendItems(nil, &tokens[n]) {
			found = append(found, appearance{item, int(tokens[n].Start - node.Start())})
		}
	}
	for name := range f.Index.Names(kind).Find(line) {
		if strings.Count(line[:name.Start], "~~")%2 == 0 {
			found = append(found, appearance{name.Item, name.Start})
		}
	}
	return found
}

func (f *File) markAppearing(node outline.Node, kind artifacts.Kind, trait artifacts.Trait) {
	for _, found := range f.appearing(node, kind) {
		f.sayUnlessDenied(found, trait, node)
	}
}

func (f *File) sayUnlessDenied(found appearance, trait artifacts.Trait, node outline.Node) {
	line, by := node.Line(), appearsInSection
	quote := prose.SentenceAround(line, min(found.offset, len(line)))
	switch {
	case node.Is(records.Fence):
	case trait == artifacts.Classified:
		// What is said of an entity, such as "omitted from logs", is its handling.
		quote = classBeside(node)
		if isOpen(f.Language, quote) && onlyNamed.On() {
			by = onlyNamed
		} else if found.item.Is(artifacts.HoldsPII) && isUnprotected(node, quote) {
			by = unprotectedClass
		}
		f.said = append(f.said, statement{item: found.item, fields: []artifacts.Field{{Role: artifacts.Class, Value: quote, At: node.Position(), Basis: by.At(node.Range())}}})
	case takesNoPart.On() && (prose.SaysAbsent(f.Language.Vocabulary, quote) || prose.Excepts(line[:min(found.offset, len(line))])):
		by = takesNoPart
	}
	if by.Doubt == "" {
		f.say(found.item, trait, node, by)
		return
	}
	fact := factAt(trait, node, by)
	fact.Quote = quote
	f.said = append(f.said, statement{item: found.item, facts: []artifacts.Fact{fact}})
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
