package define

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/names"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// namer defines the items of one kind that have no ID, or one with an unknown prefix.
type namer struct {
	index *Index
	kind  *kinds.Kind
	names *names.Set
	// numbered is true when some items of the kind have IDs.
	numbered      bool
	numberedLists map[outline.Node]bool
	defined       map[*artifacts.Item]*Definition
	// aliases are added last, so that they never take the name of another item.
	aliases []alias
}

type alias struct {
	name string
	item *artifacts.Item
}

// defineByName takes the kinds that need an ID last: a list with no IDs under a shared heading is not theirs.
func (x *Index) defineByName() {
	for _, needsID := range [...]bool{false, true} {
		for _, kind := range x.Kinds.All {
			if kind.HasNames() && kind.Has(schema.NeedsID) == needsID {
				x.defineNamesOf(kind)
			}
		}
	}
}

func (x *Index) defineNamesOf(kind *kinds.Kind) {
	m := &namer{
		index: x, kind: kind, names: names.NewSet(), numbered: x.Has(kind.ID),
		numberedLists: map[outline.Node]bool{}, defined: map[*artifacts.Item]*Definition{},
	}
	m.nameNumbered()
	if kind.Unnumbered() {
		m.eachHomeNode(m.fromSection)
		m.fromOtherPlaces()
	}
	for _, alias := range m.aliases {
		m.names.Add(alias.name, alias.item)
	}
	if !m.names.Empty() {
		x.names[kind.ID] = m.names
	}
}

// nameNumbered lets the items that have IDs be found by their titles too.
func (m *namer) nameNumbered() {
	if !m.numbered || m.kind.Has(schema.NeedsID) {
		return
	}
	for _, f := range m.index.Files {
		for _, d := range f.Definitions {
			if d.Kind == m.kind.ID {
				m.remember(&d.Item, m.nameIn(f, d.Title))
			}
		}
	}
}

func (m *namer) nameIn(f *File, text string) names.Name {
	return names.Of(f.Language.Vocabulary, text, m.kind)
}

func (m *namer) remember(item *artifacts.Item, name names.Name) {
	m.names.Add(name.Text, item)
	for _, text := range name.Aliases {
		// What follows an actor's name is its type or description, which many share.
		isShared := m.kind.Has(schema.ProperName) && !strings.Contains(name.Text, text)
		// The "FR-1, FR-2" of "Kiosk → FR-1, FR-2" is no name of the Kiosk.
		citesItem := slices.ContainsFunc(m.index.Files[0].Language.IDs.Scan(text), func(token ids.Token) bool { return token.Known() })
		if !isShared && !citesItem {
			m.aliases = append(m.aliases, alias{text, item})
		}
	}
}

var summaries = words.Of(words.Matrix, words.Disposition)

// eachHomeNode visits the tables of the kind's own documents, and the nodes whose label names the kind.
func (m *namer) eachHomeNode(visit func(f *File, node outline.Node) (dealtWith bool)) {
	for _, f := range m.index.Files {
		if !f.Is(m.kind.Home) || f.IsADR {
			continue
		}
		dealtWith := outline.None
		for _, node := range f.gathered.signposts {
			isOfKind := node.Is(records.Table) || node.Meaning().Has(m.kind.Word)
			if isOfKind && !dealtWith.Holds(node) && !node.Place().Near.Meets(summaries) && visit(f, node) {
				dealtWith = node
			}
		}
	}
}

// entry is a record that names an item of the kind.
type entry struct {
	file *File
	node outline.Node
	// id has a prefix of no kind, or is nil.
	id   *ids.Token
	text string
	by   *reading.Reading
}

// define adds the record as an item, or as a restatement of the one that has its name.
func (m *namer) define(e entry) {
	item, d := m.findOrAdd(e)
	switch {
	case d != nil:
		e.file.at[e.node.Index()] = cmp.Or(e.file.DefinitionAt(e.node), d)
	case item != nil && m.movesToHeading(e, m.defined[item]):
		m.moveToHeading(e, m.defined[item])
	case item != nil:
		e.file.restate(e.node, item)
	}
}

// findOrAdd returns the item that the entry names, with its definition if it is new. A blank entry names none.
func (m *namer) findOrAdd(e entry) (*artifacts.Item, *Definition) {
	id, text := "", e.text
	if e.id != nil {
		id = spell(e.file.File, e.id)
		text = words.Clean(text)
		if before, after, hasID := strings.Cut(text, id); hasID && (before == "" || isWordForKind(e.file, before)) {
			text = strings.TrimLeft(after, " :—–-")
		}
	}
	name := names.Name{Text: words.Excerpt(text)}
	if m.kind.Naming == schema.ByName {
		name = m.nameIn(e.file, text)
	}
	if id == "" && e.file.Language.IsPrompt(text) {
		e.file.hideIfStarted(e.node, text)
		return nil, nil
	}
	if !e.file.Language.Filled(cmp.Or(name.Text, id)) {
		return nil, nil
	}
	if known := m.known(id, name.Text); known != nil {
		return known, nil
	}
	d := m.index.add(e.file, e.node, m.kind, name.Text, e.by)
	d.Parked = strings.HasPrefix(strings.TrimLeft(text, "* "), "~~") || e.id != nil && e.id.Is(ids.Struck)
	if m.kind.Has(schema.NeedsOwnPrefix) {
		d.Title = strings.TrimSpace(id + " " + d.Title)
	} else {
		d.ID, d.Token = id, e.id
	}
	m.defined[&d.Item] = d
	m.names.Add(id, &d.Item)
	m.remember(&d.Item, name)
	return &d.Item, d
}

// known returns the item with that ID, or with that name unless the two have different IDs.
func (m *namer) known(id, name string) *artifacts.Item {
	if item := m.names.Get(id); item != nil {
		return item
	}
	item := m.names.Get(name)
	if item != nil && id != "" && item.ID != "" {
		return nil
	}
	return item
}

// movesToHeading is true of a detail heading below a summary row. A Module stays in its list, since its heading only
// groups other items.
func (m *namer) movesToHeading(e entry, d *Definition) bool {
	if d == nil || m.kind.IsGroup() {
		return false
	}
	return e.node.Is(records.Heading) && d.Node.File == e.node.File && !d.Node.Is(records.Heading)
}

func (m *namer) moveToHeading(e entry, d *Definition) {
	e.file.restate(d.Node, &d.Item)
	e.file.at[d.Node.Index()], e.file.at[e.node.Index()] = nil, d
	d.Token = e.node.Lead()
	by := d.Basis.Reading
	d.place(e.node, e.node.Last(), e.by)
	d.Basis.Reading = by
}
