package define

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/names"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// record is a heading, bullet or paragraph in the section of a kind that needs no ID. Its methods are the words of
// the readings.
type record struct {
	*namer
	file    *File
	node    outline.Node
	section section
}

// nature is what such a record is.
type nature uint8

const (
	remark nature = iota
	groupOfItems
	oneItem
)

var headings = reading.Table[record, nature]{
	{
		Reading: reading.Stated("heading-over-items", "A heading over several records of the kind, such as Performance among the NFRs, only groups them."),
		When:    func(r record) bool { return isSectionOf(r.node, r.kind) || r.groupsItems() },
		Gives:   groupOfItems,
	},
	{
		Reading: reading.Stated("heading-of-something-else", "A heading that is another item's, or that is about the kind as Overview is, names no item."),
		When: func(r record) bool {
			return r.section.shared && !r.isNumberedAs(r.kind) || r.isOfSecondKind() || r.isTaken() || r.isAboutTheKind()
		},
		Gives: remark,
	},
	{
		Reading: reading.Stated("heading-unlike-the-items", "Where the items have IDs or a table, a further heading is one only when it is written like them."),
		When: func(r record) bool {
			if r.needsNumberedNeighbours() && (!r.mayList(r.file, r.node.Parent()) || !r.node.HasFields()) {
				return true
			}
			return r.section.listed && r.names.Named(r.name()) == nil && !r.name().SaysKind && !hasLinks(r.node)
		},
		Gives: remark,
	},
	{
		Reading: reading.Stated("heading-in-section", "Any other heading in the section of a kind that needs no ID is an item of that kind."),
		Gives:   oneItem,
	},
}

var lines = reading.Table[record, nature]{
	{
		Reading: reading.Stated("bullet-over-items", "A bullet that names a Module, or has only a word or two, groups the list under it."),
		When:    func(r record) bool { return r.namesItsGroup() || r.isGroupBullet() },
		Gives:   groupOfItems,
	},
	{
		Reading: reading.Stated("line-of-something-else", "A line that is another item's, an assumption, a note or a field of the group above names no item."),
		When: func(r record) bool {
			return r.isTaken() || r.isOfSecondKind() || r.isAssumption() || r.node.Meaning().Is(words.Note) || r.isFieldOfGroup()
		},
		Gives: remark,
	},
	{
		Reading: reading.Stated("label-over-items", "A label with no value, over more records, groups them."),
		When:    record.isLabelOverItems,
		Gives:   groupOfItems,
	},
	{
		Reading: reading.Stated("bullet-in-section", "A bullet, or a paragraph that starts in bold or has a name with its ID in bold, in the section of a kind that needs no ID is an item of that kind."),
		When: func(r record) bool {
			return (r.node.Is(records.Item) || r.isBoldLed()) && (!r.needsNumberedNeighbours() || r.hasNumberedNeighbour())
		},
		Gives: oneItem,
	},
}

func (m *namer) fromHeading(f *File, node outline.Node, s section) {
	r := record{m, f, node, s}
	is, by := headings.First(r)
	switch is {
	case groupOfItems:
		m.collect(f, node)
	case oneItem:
		m.define(entry{f, node, r.ownID(), r.text(), by})
	}
}

func (m *namer) fromList(f *File, list outline.Node) {
	if !m.mayList(f, list) {
		return
	}
	for node := range list.Children() {
		r := record{namer: m, file: f, node: node}
		is, by := lines.First(r)
		switch is {
		case groupOfItems:
			m.fromList(f, node)
		case oneItem:
			m.define(r.entryOfLine(by))
		}
	}
}

var nameFromSentence = reading.Inferred("name-from-sentence", "A bullet that is a sentence, with no name set off, is taken to name what its first words do.")

func (r record) entryOfLine(by *reading.Reading) entry {
	if id := idInBoldName(r.node); id != nil {
		return entry{r.file, r.node, id, titleInSentence(r.node, id), by}
	}
	e := entry{r.file, r.node, r.ownID(), r.nameInLine(), by}
	if e.id != nil || r.node.HasLabel() || r.kind.Naming != schema.ByName {
		return e
	}
	name := r.nameIn(r.file, e.text)
	if marked := names.MarkedAtStart(e.text); marked != "" && len(name.Text) > len(marked) {
		e.text = marked
	} else if subject := names.SubjectOf(name.Text); subject != "" && strings.HasSuffix(e.text, ".") && nameFromSentence.On() {
		e.text, e.by = subject, nameFromSentence
	}
	return e
}

// fromGroupBullets reads a list of Modules for the Components under each.
func (m *namer) fromGroupBullets(f *File, list outline.Node) {
	for node := range list.Children() {
		if (record{namer: m, file: f, node: node}).namesItsGroup() {
			m.fromList(f, node)
		}
	}
}

// ownID also takes an ID of no known prefix that only a space parts from the name. Elsewhere that is too little to make
// a record, but here the section has done so.
func (r record) ownID() *ids.Token {
	tokens := r.node.IDs()
	if r.node.Lead() != nil || len(tokens) == 0 || r.kind.Naming != schema.ByName {
		return r.node.Lead()
	}
	first := &tokens[0]
	// A word for a kind may come first: "Epic MOD-1: Sales".
	before := r.file.Between(r.node.Start(), first.Start)
	opensLine := !words.HasWord(before) || r.node.Is(records.Heading) && isWordForKind(r.file, before)
	if first.Foreign() && !first.Is(ids.Loose|ids.InMarkup) && opensLine {
		return first
	}
	return nil
}

func isWordForKind(f *File, text string) bool {
	word := strings.TrimSpace(text)
	match := f.Language.First(word, words.Kinds)
	return match.End-match.Start == len(word) || words.Among(strings.ToLower(word), "epic theme area subsystem")
}

func (r record) text() string { return cmp.Or(r.node.Label(), r.node.Value()) }

func (r record) name() names.Name { return r.nameIn(r.file, r.text()) }

// isTaken is true of a record that defines something already, or that an ID of a known kind leads.
func (r record) isTaken() bool { return r.file.isDefinition(r.node) || r.node.Lead().Known() }

var aboutWords = words.Of(words.Diagram, words.Matrix)

// isAboutTheKind is true of "Overview" and "Component Diagram".
func (r record) isAboutTheKind() bool {
	heading := r.node.Meaning()
	if slices.ContainsFunc(r.index.Kinds.ByName, func(other *kinds.Kind) bool { return hasPluralBesideColon(r.node, other) }) {
		return true
	}
	if r.name().SaysKind {
		return heading.Rest == 0 && (heading.Meets(aboutWords) || heading.Has(words.Dependencies))
	}
	return heading.Meets(aboutWords) || heading.Has(words.Assumptions) || heading.Known() && !hasLinks(r.node)
}

// hasLinks is true of a record with a labelled field that cites an ID, or whose label says that it links.
func hasLinks(record outline.Node) bool {
	for part := range record.Descendants() {
		switch {
		case part.Is(records.Heading):
			return false
		case part.Is(records.Cell) || !part.HasLabel():
		case len(part.IDs()) > 0 || part.Meaning().Has(words.Link):
			return true
		}
	}
	return false
}

// groupsItems is true of a heading or label whose first record is of the kind, and is no field.
func (r record) groupsItems() bool {
	heading := r.node.Meaning()
	onlyCites := heading.Rest == 0 && heading.Meets(words.Citing)
	if r.file.definesKind(r.node, r.kind) || heading.Has(words.Assumptions) || onlyCites {
		return false
	}
	isGroup := r.headsItsGroup()
	namesOtherKind := heading.Rest == 0 && heading.Meets(words.Kinds) && !heading.Has(r.kind.Word)
	if namesOtherKind && !isGroup {
		return false
	}
	first := r.node.FindChild(func(child outline.Node) bool { return r.isMember(child, isGroup) || child.IsField() })
	return r.isMember(first, isGroup)
}

// headsItsGroup is true of the heading of a Module, when Components are looked for.
func (r record) headsItsGroup() bool {
	group := r.kind.GroupedBy
	if group == nil {
		return false
	}
	return r.index.Names(group.ID).Named(r.name()) != nil || names.Of(r.file.Language.Vocabulary, r.node.Label(), group).SaysKind
}

// isMember reports whether something under a heading is a record of the kind, or a table or section of them.
func (r record) isMember(node outline.Node, underGroup bool) bool {
	if r.file.definesKind(node, r.kind) {
		return true
	}
	anyRecordIsOne := r.kind.Naming == schema.BySentence || underGroup
	switch node.Form() {
	case records.Table:
		row := node.FirstChild()
		return row.Is(records.Row) && (anyRecordIsOne || r.kindsHeading(r.cellOfKind(row)).Has(r.kind.Word))
	case records.Item:
		return anyRecordIsOne && !node.IsField()
	case records.Paragraph:
		return underGroup && (node.Lead().Foreign() || opensWithBoldSubject(node) || idInBoldName(node) != nil)
	case records.Heading:
		isGroupedItem := r.kind.GroupedBy != nil && node.Meaning().Rest > 0 && (underGroup || hasLinks(node))
		hasIDOfKind := underGroup && node.Lead().Foreign() || r.node.Lead() == nil && hasInitialOf(node.Lead(), r.kind)
		return isGroupedItem || hasIDOfKind || isSectionOf(node, r.kind)
	}
	return false
}

// namesItsGroup is true of "- Module: Loans" over a list of its Components.
func (r record) namesItsGroup() bool {
	group := r.kind.GroupedBy
	if group == nil || !r.node.Is(records.Item) || !r.node.HasChildren() {
		return false
	}
	return r.node.Meaning().Is(group.Word) || r.file.definesKind(r.node, group)
}

// isGroupBullet is true of "- Security" over a list of constraints.
func (r record) isGroupBullet() bool {
	isPlainBullet := r.node.Is(records.Item) && !r.node.HasLabel() && r.node.Lead() == nil
	if !isPlainBullet || !r.node.HasChildren() || r.isAssumption() {
		return false
	}
	isTooShortForOne := r.kind.Naming == schema.BySentence && words.Count(r.node.Value(), 4) < 4 && !r.node.HasFields()
	return isTooShortForOne || r.holdsNumbered(r.file, r.node)
}

func (r record) isAssumption() bool {
	return r.node.Meaning().Has(words.Assumptions) || r.node.HasChildren() && r.file.Language.Starts(r.node.Value(), words.Assumptions)
}

// isFieldOfGroup is true of a Module's "Owner:" among the bullets of its Components.
func (r record) isFieldOfGroup() bool {
	return r.kind.GroupedBy != nil && r.node.IsField() && !r.labelsTheName()
}

func (r record) labelsTheName() bool {
	return r.node.Meaning().Is(r.kind.Word) || r.node.Meaning().Is(words.Name)
}

func (r record) isBoldLed() bool {
	startsBold := r.node.HasLabel() && strings.HasPrefix(r.node.Line(), "**")
	return r.node.Is(records.Paragraph) && !r.numbered && (startsBold || r.node.Lead() != nil || idInBoldName(r.node) != nil)
}

func (r record) isLabelOverItems() bool {
	if !r.node.HasLabel() || r.node.HasValue() || !r.node.HasChildren() {
		return false
	}
	return isSectionOf(r.node, r.kind) || r.groupsItems() || r.node.Is(records.Paragraph) && !r.isBoldLed()
}

func (r record) hasNumberedNeighbour() bool {
	isNumbered := func(n outline.Node) bool { return n.Is(records.Item) && r.file.definesKind(n, r.kind) }
	return isNumbered(r.node.NextSibling()) || isNumbered(r.node.PreviousSibling())
}

// nameInLine returns the part of a list item or paragraph that names it.
func (r record) nameInLine() string {
	node := r.node
	// The label of "Security: no card data is stored" is the constraint's type.
	labelIsType := r.kind.Has(schema.SomeUnnumbered) && node.Meaning().Rest == 0
	switch {
	case node.Lead() != nil && !node.HasValue():
		return node.FindChild(func(field outline.Node) bool { return field.Meaning().Is(words.Name) }).Value()
	case node.Lead() != nil:
		title, _, _ := strings.Cut(node.Value(), "**")
		return cmp.Or(title, node.Value())
	case r.labelsTheName(), labelIsType:
		return node.Value()
	case r.nameIn(r.file, node.Label()).SaysKind && words.Count(node.Label(), 3) == 2:
		return node.Line() // Persona 1: Name
	}
	return r.text()
}
