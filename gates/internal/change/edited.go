package change

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

// Approvals say which documents count as approved, at the base and today.
type Approvals struct {
	Before, Now func(*artifacts.Document) bool
}

// Predecessors finds each document of today at the base: by its path, or after a rename by its items.
func (d *Diff) Predecessors() map[*artifacts.Document]*artifacts.Document {
	earlier, found := byPath(d.Base), map[*artifacts.Document]*artifacts.Document{}
	for _, document := range d.Head.Documents {
		if was := earlier[document.Path]; was != nil {
			found[document] = was
		}
	}
	if len(found) == len(d.Head.Documents) {
		return found
	}
	for _, item := range d.Head.Items {
		if was := d.Before(item); was != nil && found[item.Document] == nil && d.headDocuments[was.Document.Path] == nil {
			found[item.Document] = was.Document
		}
	}
	return found
}

// ApprovedEdited lists the items that were added, reworded, amended or removed in documents that were approved and still are,
// and that do not say so. It examines the documents that are wanted.
func (d *Diff) ApprovedEdited(approved Approvals, wanted func(*artifacts.Document) bool) (outcome rules.Outcome) {
	predecessors := d.Predecessors()
	// causes has an entry for each silent document, by its path of today and of the base.
	causes := map[string]*rules.Finding{}
	const fix = "give the document a new version or a changelog entry, or set it back to draft"
	for _, document := range d.Head.Documents {
		was := predecessors[document]
		if was == nil || !wanted(document) || !approved.Before(was) || !approved.Now(document) {
			continue
		}
		outcome.Examined++
		if was.Text != document.Text && !d.announces(document, predecessors) {
			causes[document.Path] = &rules.Finding{
				Item: document.Path, Kind: document.Artifact.String(), At: artifacts.Position{File: document.Path}, Manual: true,
				Observed: "it is approved, and was edited with no new version or changelog entry", Fix: fix,
			}
			causes[was.Path] = causes[document.Path]
		}
	}
	add := func(item *artifacts.Item, what string, line int, earlier ...*artifacts.Item) {
		cause := causes[item.Document.Path]
		if cause == nil {
			return
		}
		outcome.Findings = append(outcome.Findings, rules.Finding{
			Item: item.Name(), Kind: item.KindName(), At: artifacts.Position{File: cause.At.File, Line: line}, Manual: true, Cause: cause, Earlier: earlier,
			Observed: "it was " + what + " an approved document, with no new version or changelog entry", Fix: fix,
		})
	}
	for _, item := range d.Added {
		add(item, "added to", item.At.Line)
	}
	for _, item := range d.Reworded {
		add(item, "reworded in", item.At.Line, d.Before(item))
	}
	for _, item := range d.Removed {
		add(item, "removed from", 0, item)
	}
	for _, amendment := range d.Amended {
		if cause := causes[amendment.At.File]; cause != nil {
			outcome.Findings = append(outcome.Findings, rules.Finding{
				Item: amendment.Item.Name(), Kind: amendment.Item.KindName(), At: amendment.At, Manual: true, Cause: cause, Earlier: []*artifacts.Item{d.Before(amendment.Item)},
				Observed: "it was " + amendment.What + " in an approved document, with no new version or changelog entry", Fix: fix,
			})
		}
	}
	if outcome.Examined == 0 {
		outcome.Skip = "nothing was approved both before and now"
	}
	return outcome
}

// announces reports whether a document has a new version or changelog entry. A part of an artifact that keeps neither
// goes by the other parts, but a Feature spec stands alone.
func (d *Diff) announces(document *artifacts.Document, predecessors map[*artifacts.Document]*artifacts.Document) bool {
	isNewEdition := func(part *artifacts.Document) bool {
		was, now := predecessors[part], part.Edition
		if was == nil {
			return false
		}
		return now.Entries > was.Edition.Entries || now.Stated != "" && now.Stated != was.Edition.Stated || now.Logged != "" && now.Logged != was.Edition.Logged
	}
	if document.Edition != (artifacts.Edition{}) || document.Artifact == artifacts.FeatureSpec {
		return isNewEdition(document)
	}
	return slices.ContainsFunc(d.Head.DocumentsOf(document.Artifact), isNewEdition)
}

// Unapproved returns the documents that are not approved, and hold an item that stood in an approved one.
func (d *Diff) Unapproved(approved Approvals) (documents []*artifacts.Document) {
	if !slices.ContainsFunc(d.Head.Documents, func(document *artifacts.Document) bool { return !approved.Now(document) }) {
		return nil
	}
	var last [2]*artifacts.Document
	for _, item := range d.Head.Items {
		was := d.Before(item)
		if was == nil || last == [2]*artifacts.Document{was.Document, item.Document} {
			continue
		}
		last = [2]*artifacts.Document{was.Document, item.Document}
		if approved.Before(was.Document) && !approved.Now(item.Document) && !slices.Contains(documents, item.Document) {
			documents = append(documents, item.Document)
		}
	}
	return documents
}
