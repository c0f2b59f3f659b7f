package facts

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file reads where a free-form project puts each FR in its design. That is often a section, a class or a path, and
// no Component.

var (
	designColumn  = reading.Stated("design-column", "In a free-form project, a filled column or field such as “Realised by”, or code in a matrix, puts the FRs of its row or record in the design.")
	designField   = reading.Stated("design-field", "So does a link field in a section of the design.")
	designHeading = reading.Inferred("design-heading", "So does a heading of the design that names the FR.")
)

func (f *File) findFRsInDesign() {
	isDesign := f.Is(artifacts.SAD) && !f.Is(artifacts.PRD)
	for node := range f.speakingNodes() {
		switch place := node.Place(); {
		case place.InAside() || place.Has(words.OutOfScope) || place.Has(words.Deferred):
		case node.Is(records.Row):
			f.readDesignColumn(node)
		case f.namesDesignPlace(node):
			f.readOwnDesignField(node)
		case isDesign && node.Is(records.Heading):
			f.putInDesign(node, node, designHeading)
		case isDesign && isLinkFieldOfSection(node):
			f.putInDesign(node, node, designField)
			for entry := range node.Children() {
				f.putInDesign(entry, entry, designField)
			}
		}
	}
}

// namesDesignPlace is true of a filled cell or field whose label says that it does.
func (f *File) namesDesignPlace(node outline.Node) bool {
	label := node.Label()
	if label == "" || node.Is(records.Heading) || node.Meaning().Meets(notPlaces) || node.Lead().Known() && node.Lead().Kind == artifacts.FR {
		return false
	}
	isPlace := f.Language.Holds(label, words.DesignPlace) || !f.Language.InUnspaced(label, words.Of(words.DesignPlace)).Empty()
	// In a PRD, a Module is a group of requirements.
	isModule := node.Meaning().Is(words.Modules) && f.Is(artifacts.SAD) && !f.Is(artifacts.PRD)
	return (isPlace || isModule || f.isCodeInMatrix(node)) && f.namesSomePlace(node.Content()) && !f.citesOnlyUndefined(node)
}

var noPlaceYet = words.Of(words.No, words.Negation, words.NotStarted, words.Open, words.Undecided, words.Parked)

// namesSomePlace is false of a state such as "Not implemented" or "Open", and true of "Open-data exporter".
func (f *File) namesSomePlace(value string) bool {
	state := f.Language.Opening(value, noPlaceYet)
	isState := !state.Concepts.Empty() && (state.Concepts.Meets(words.Of(words.No, words.Negation)) || !words.HasWord(value[state.End:]))
	return f.Language.Filled(value) && !isState && !words.Among(words.Fold(value), "missing gap unmapped unassigned")
}

// isCodeInMatrix is true of a cell that names a file or a function, whatever its header, unless that is a test.
func (f *File) isCodeInMatrix(node outline.Node) bool {
	if !node.Is(records.Cell) || !f.Is(artifacts.Matrix) && !node.Place().InMatrix() || len(node.IDs()) > 0 || node.Meaning().Meets(notCode) {
		return false
	}
	isOfTest := strings.Contains(strings.ToLower(node.Line()+node.Label()), "test")
	return !isOfTest && strings.Contains(node.Value(), "`")
}

var notCode = words.Of(words.Statement, words.Verification, words.Criteria, words.Source, words.Priority)

var notPlaces = words.Of(words.Status, words.Note, words.Constraints, words.DesignReference, words.Meta)

func (f *File) citesOnlyUndefined(node outline.Node) bool {
	isComponent := func(token ids.Token) bool { return token.Kind == artifacts.Component }
	return slices.ContainsFunc(node.AllIDs(), isComponent) && len(f.Cited(node, artifacts.Component)) == 0 && !node.HasChildren()
}

func (f *File) readDesignColumn(row outline.Node) {
	place := row.FindChild(f.namesDesignPlace)
	if !place.Exists() {
		return
	}
	for cell := range row.Children() {
		isListOfFRs := cell.Lead().Known() && !cell.Meaning().Has(words.Dependencies) && !cell.Meaning().Has(words.Note)
		if cell != place && isListOfFRs {
			f.putInDesign(cell, place, designColumn)
		}
	}
}

func (f *File) readOwnDesignField(field outline.Node) {
	if field.Is(records.Cell) {
		return
	}
	for above := range field.Ancestors() {
		if lead := above.Lead(); lead.Known() {
			if item := f.Index.Find(lead); item != nil && item.Kind == artifacts.FR {
				f.say(item, artifacts.InDesign, field, designColumn)
			}
			return
		}
	}
}

// isLinkFieldOfSection is false of a field at the top, which lists what the whole document is about.
func isLinkFieldOfSection(node outline.Node) bool {
	label := node.Meaning()
	namesRequirements := label.Has(words.Link) || label.Has(words.Implements) || label.Has(words.Functional) || label.Is(words.Statement) && label.Plural.Has(words.Statement)
	return namesRequirements && !node.Is(records.Cell) && node.Parent().Is(records.Heading) && !node.Parent().IsTitle()
}

func (f *File) putInDesign(citing, place outline.Node, by *reading.Reading) {
	for _, fr := range f.Cited(citing, artifacts.FR) {
		if fr.Kind == artifacts.FR {
			f.say(fr, artifacts.InDesign, place, by)
		}
	}
}
