package outline

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Place is what the sections around a node are about.
type Place struct {
	// Set holds the concepts of every section around the node.
	words.Set
	// Near holds those of the innermost section that names a kind or only cites.
	Near words.Set
	// InRecord is true under a record that an ID leads.
	InRecord bool
	// Mixed is true when the heading behind Near has other words too, as "Reporting and metrics" has.
	Mixed bool
}

// OnlyCites is true in a matrix, a tracker, a list of risks and the like.
func (p *Place) OnlyCites() bool { return p.Near.Meets(words.Citing) }

// InChangelog is true where the text is about earlier versions.
func (p *Place) InChangelog() bool { return p.Has(words.Changelog) }

// InMatrix is true in a section of traceability.
func (p *Place) InMatrix() bool { return p.Near.Has(words.Matrix) }

// InAside is true among risks, use cases, examples and other things that are no part of the chain.
func (p *Place) InAside() bool { return p.Near.Has(words.Aside) }

type role struct {
	meaning *words.Meaning
	place   *Place
}

var (
	noMeaning = &words.Meaning{}
	nowhere   = &Place{}
	changelog = &words.Meaning{Set: words.Of(words.Changelog)}
)

// Meaning returns what the node's label says.
func (n Node) Meaning() *words.Meaning { return n.File.roles[n.index].meaning }

// Place returns what the node's sections, and the node itself if it is one, are about.
func (n Node) Place() *Place { return n.File.roles[n.index].place }

// Around is Place without what the node itself says.
func (n Node) Around() *Place { return n.Parent().Place() }

func (r *Reader) assignRoles(f *File) {
	f.title = f.findTitle()
	f.roles = make([]role, f.Size())
	f.roles[0] = role{noMeaning, nowhere}
	for node := range f.Root().Descendants() {
		own := &f.roles[node.index]
		own.meaning = r.meaningOf(node)
		own.place = r.placeOf(node)
	}
}

func (r *Reader) meaningOf(n Node) *words.Meaning {
	switch {
	case n.Is(records.Table):
		return r.meaningOfTable(n)
	case n.IsTitle():
		return r.meaningOfTitle(n)
	case n.HasLabel() && !n.Is(records.Fence):
		return r.mean(n.Label())
	}
	return noMeaning
}

func (r *Reader) mean(label string) *words.Meaning {
	meaning := r.meanings[label]
	if meaning == nil {
		meaning = new(r.language.Mean(label, words.Labels))
		if meaning.Empty() && r.language.Kinds.Schema.IsFreeForm() {
			meaning.Set = r.language.InUnspaced(label, words.Sections)
		}
		r.meanings[label] = meaning
	}
	return meaning
}

// meaningOfTable knows a changelog by its columns, wherever it stands.
func (r *Reader) meaningOfTable(table Node) *words.Meaning {
	if table.Columns() < 3 {
		return noMeaning
	}
	header := table.table().Header
	first, second := r.mean(table.File.tree.Of(header[0])), r.mean(table.File.tree.Of(header[1]))
	versionFirst := first.Is(words.Version) && (second.Has(words.Date) || second.Has(words.Meta))
	if versionFirst || first.Is(words.Date) && second.Is(words.Version) {
		return changelog
	}
	return noMeaning
}

var nearWords = words.Kinds.With(words.Citing)

// placeOf returns the place of the node and of what stands under it.
func (r *Reader) placeOf(n Node) *Place {
	above := n.Around()
	if opensRecord(n) && !above.InRecord {
		return r.shared(Place{above.Set, above.Near, true, above.Mixed})
	}
	if resumesNumbering(n) {
		above = nowhere
	}
	if !n.Meaning().Meets(words.Sections) || !opensSection(n) {
		return above
	}
	own := subjectOfSection(n, above)
	place := Place{Set: own.With(above.Set), Near: above.Near, InRecord: above.InRecord, Mixed: above.Mixed}
	if own.Meets(nearWords) {
		place.Near, place.Mixed = own, n.Meaning().Rest > 0
	}
	return r.shared(place)
}

// shared returns the one copy of a place. Most records of a project have one of a few.
func (r *Reader) shared(place Place) *Place {
	known := r.places[place]
	if known == nil {
		known = new(place)
		r.places[place] = known
	}
	return known
}

func opensRecord(n Node) bool {
	return n.Lead() != nil && n.Lead().Single() && n.HasChildren() && !n.Is(records.Cell) && !n.IsTitle()
}

// opensSection is true of a heading, and of a label that stands alone over something.
func opensSection(n Node) bool {
	return n.Is(records.Heading) || !n.Is(records.Cell) && !n.HasValue() && n.HasChildren()
}

// subjectOfSection drops the words that say something only as a whole heading: "Order history" is no changelog.
func subjectOfSection(n Node, above *Place) words.Set {
	own := n.Meaning().Both(words.Sections)
	if own.Has(words.Deferred) && !headsDeferred(n) {
		own = own.Without(words.Of(words.Deferred))
	}
	if own.Has(words.Changelog) && !headsChangelog(n) {
		own = own.Without(words.Of(words.Changelog))
	}
	if headsRequirements(n) {
		own = own.Without(subjectsOfRequirements)
	}
	if n.Meaning().Is(words.ContextAlone) && n.Is(records.Heading) && !above.InRecord {
		own = own.With(words.Of(words.Context))
	}
	return own
}

// subjectsOfRequirements are the words that, before "requirements", only say what those are about.
var subjectsOfRequirements = words.Of(words.Flows, words.Tracker, words.Aside, words.Matrix, words.Screens, words.Entities, words.Actors)

// headsRequirements is true of "Workflow Requirements", and false of "Requirements Tracker".
func headsRequirements(n Node) bool {
	label := strings.TrimRight(n.Label(), " *:")
	lastWord := label[strings.LastIndexByte(label, ' ')+1:]
	return n.Meaning().Plural.Has(words.Statement) && n.File.Language.Starts(lastWord, words.Statement) && !n.Meaning().Has(words.Link)
}

func headsDeferred(n Node) bool {
	rest := n.Meaning().Rest
	return rest == 0 || rest == 1 && n.File.Language.Starts(strings.TrimLeft(n.Label(), "0123456789. "), words.Deferred)
}

var productSections = words.Of(words.Functional, words.Modules, words.Screens, words.Components)

func headsChangelog(n Node) bool {
	// A product may have a history of its own among its requirements.
	if n.Around().Meets(productSections) && !n.Around().InRecord {
		return false
	}
	label := strings.ToLower(n.Label())
	if n.Meaning().Rest > 0 && isOfAnyOne(label) {
		return false
	}
	return n.Meaning().Rest == 0 && !n.Meaning().Meets(words.Kinds) || strings.Contains(label, "change") || strings.Contains(label, "revision")
}

// isOfAnyOne is true of "change log of a tool" and "revision history for each order". The document is never "a" thing.
func isOfAnyOne(label string) bool {
	for _, preposition := range [...]string{" of ", " for "} {
		_, owner, _ := strings.Cut(label, preposition)
		if article, _, _ := strings.Cut(owner, " "); words.Among(article, "a an each every") {
			return true
		}
	}
	return false
}

// resumesNumbering is true of "## 3. Quality" under a stray "# Glossary": it is a main section, whatever its level says.
func resumesNumbering(n Node) bool {
	parent := n.Parent()
	if !n.Is(records.Heading) || parent.Level() != 1 || !parent.Meaning().Meets(words.Citing) {
		return false
	}
	return n.HasLabel() && words.IsDigit(n.Label()[0]) && !words.IsDigit(parent.Label()[0])
}
