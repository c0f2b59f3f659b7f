package define

import (
	"slices"
	"strconv"

	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	unnumberedCriterion = reading.Stated("criterion-by-position", "In a Feature's Acceptance Criteria, a record with no ID is numbered by its position.")
	stepOfCriterion     = reading.Stated("step-of-criterion", "Given, When and Then on lines of their own are one criterion.")
)

// defineByPosition numbers the records with no ID that a Feature lists in the section of a kind that allows it.
func (x *Index) defineByPosition() {
	for _, kind := range x.Kinds.All {
		if kind.Naming != schema.ByPosition || !unnumberedCriterion.On() {
			continue
		}
		for _, f := range x.Files {
			if f.Spec != nil {
				list := criteriaList{index: x, file: f, kind: kind}
				f.Root().Walk(list.readSection)
			}
		}
	}
}

// criteriaList counts the criteria of one Feature.
type criteriaList struct {
	index    *Index
	file     *File
	kind     *kinds.Kind
	position int
}

func (l *criteriaList) readSection(section outline.Node) (isSection bool) {
	if !section.Meaning().Is(l.kind.Word) || section.Place().InRecord || section.Place().OnlyCites() {
		return false
	}
	var last *Definition
	for _, record := range l.file.criteriaUnder(section) {
		switch {
		case l.file.isDefinition(record):
			l.position, last = l.position+1, l.file.DefinitionAt(record)
		case last != nil && stepOfCriterion.On() && continuesCriterion(record, last):
			last.extendTo(record)
		default:
			last = l.defineNext(record)
		}
	}
	return true
}

func (d *Definition) extendTo(record outline.Node) {
	d.Last, d.Text = record.Last(), record.File.Between(d.Node.Start(), record.End())
	d.Basis.Range.End = record.Range().End
}

// defineNext takes the next number that no criterion of the Feature has.
func (l *criteriaList) defineNext(record outline.Node) *Definition {
	var key string
	for taken := true; taken; taken = l.index.owned[ownedKey{l.file.Spec, key}] != nil {
		l.position++
		key = l.kind.Prefixes[0] + "-" + strconv.Itoa(l.position)
	}
	d := l.index.addAt(l.file, record, l.kind, words.Excerpt(record.Whole()), unnumberedCriterion)
	d.ID, d.key, d.Parent = key, key, l.file.Spec
	l.index.register(d)
	return d
}

var stepWords = words.Steps.With(words.Of(words.And))

func continuesCriterion(record outline.Node, last *Definition) bool {
	if last.Last.Next() != record || record.Is(records.Row) || record.Is(records.Heading) {
		return false
	}
	language := record.File.Language
	opening := language.Opens(record.Line(), stepWords)
	switch {
	case opening.Has(words.Given):
		// The steps may follow a line that has only an ID and a title.
		return last.Token != nil && language.First(last.Text, words.Steps).Concepts.Empty()
	case opening.Has(words.When):
		return !language.Holds(last.Text, words.Then)
	}
	return !opening.Empty()
}

// criteriaUnder returns the records of a section that are criteria. Where some have IDs, only their like are. Plain
// paragraphs are criteria only where nothing else is.
func (f *File) criteriaUnder(section outline.Node) []outline.Node {
	var found, paragraphs []outline.Node
	numbered := outline.None
	section.Walk(func(node outline.Node) bool {
		switch {
		case f.isDefinition(node):
			found, numbered = append(found, node), node
		case f.restatesCriterion(node):
		case node.Is(records.Table), f.groupsCriteria(node):
			return false
		case node.Meaning().Is(words.Note), node.Place().OnlyCites(), !f.Language.Filled(node.Whole()):
		case isPlainParagraph(node):
			paragraphs = append(paragraphs, node)
		default:
			found = append(found, node)
		}
		return true
	})
	if len(found) == 0 {
		return paragraphs
	}
	return slices.DeleteFunc(found, func(node outline.Node) bool {
		return numbered.Exists() && node.Form() != numbered.Form() && f.DefinitionAt(node) == nil
	})
}

// restatesCriterion is true of the summary row or the detail of a criterion that another record defines.
func (f *File) restatesCriterion(node outline.Node) bool {
	lead := node.Lead()
	return lead.Known() && f.Language.Kinds.Of(lead.Kind).PartOfOwner()
}

func isPlainParagraph(node outline.Node) bool {
	return node.Is(records.Paragraph) && node.Lead() == nil && node.File.Language.Opens(node.Line(), words.Steps).Empty()
}

// groupsCriteria is true of a heading or label over several criteria, and false of one over the steps of a single one.
func (f *File) groupsCriteria(node outline.Node) bool {
	criteria := 0
	for part := range node.Descendants() {
		switch {
		case f.DefinitionAt(part) != nil:
			return true
		case part.Is(records.Row), part.Is(records.Scenario), part.Is(records.Heading), f.Language.Opens(part.Line(), words.Steps).Has(words.Given):
			criteria++
		}
	}
	return criteria > 1 && !node.Is(records.Row) && !node.HasValue()
}
