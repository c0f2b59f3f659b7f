package lsp

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/trace"
)

var (
	wholeID  = pattern(`^[A-Za-z][A-Za-z0-9_.-]*\d[A-Za-z]?$`)
	idNumber = pattern(`\d+(?:[._-]\d+)*[A-Za-z]?$`)
	digitRun = pattern(`\d+`)
)

// edit is new text for a place.
type edit struct {
	place
	with string
}

func (s *server) PrepareRename(_ context.Context, params *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	read, file := s.snapshotOf(params.TextDocument.URI)
	here := read.spellingsAt(file, params.Position)
	if len(here) == 0 || here[0].item.ID == "" {
		return nil, nil
	}
	if err := read.checkCanRename(); err != nil {
		return nil, err
	}
	return &protocol.PrepareRenamePlaceholder{Range: read.rangeOf(here[0].place), Placeholder: ownID(here[0].item)}, nil
}

func (s *server) Rename(_ context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	// An edit of a closed file must fit what is on the disk now.
	if w, _ := s.locate(params.TextDocument.URI); w != nil {
		w.diskChanged()
	}
	read, file := s.snapshotOf(params.TextDocument.URI)
	here := read.spellingsAt(file, params.Position)
	if len(here) == 0 || here[0].item.ID == "" {
		return nil, refusal("there is no defined ID here to rename")
	}
	item, id := here[0].item, strings.TrimSpace(params.NewName)
	if err := cmp.Or(read.checkCanRename(), read.checkIsFree(item, id)); err != nil {
		return nil, err
	}
	edits, err := read.editsToRename(item, id, file)
	if err != nil {
		return nil, err
	}
	if err := read.checkReadsTheSame(s.running, item, id, edits); err != nil {
		return nil, err
	}
	changes := map[uri.URI][]protocol.TextEdit{}
	for _, e := range edits {
		changes[read.address(e.file)] = append(changes[read.address(e.file)], protocol.TextEdit{Range: read.rangeOf(e.place), NewText: e.with})
	}
	return &protocol.WorkspaceEdit{Changes: changes}, nil
}

func (s *snapshot) checkCanRename() error {
	if s.isOfKit() {
		return refusal("a %s project has no rename, since the IDs in its prose are not read", s.Schema.Kit())
	}
	return nil
}

func (s *snapshot) checkIsFree(item *artifacts.Item, id string) error {
	if !wholeID().MatchString(id) {
		return refusal("%q is no ID; write it like %s", id, ownID(item))
	}
	for _, other := range s.withID(id) {
		hasAnotherOwner := other.ID != ownID(other) && other.Parent != item.Parent
		if other != item && (!hasAnotherOwner || !s.ownersNumberAlone(item.Kind)) {
			return refusal("%s is taken: it is defined at %s", id, other.At)
		}
	}
	return nil
}

// ownersNumberAlone is true when two items of a kind share an ID, as where every Feature has an AC-1.
func (s *snapshot) ownersNumberAlone(kind artifacts.Kind) bool {
	return slices.ContainsFunc(s.Items, func(item *artifacts.Item) bool { return item.Kind == kind && len(s.withID(ownID(item))) > 1 })
}

// editsToRename returns the edits in the order of each file. The file of the cursor is edited, whatever it is.
func (s *snapshot) editsToRename(item *artifacts.Item, id, cursorFile string) (edits []edit, err error) {
	old := ownID(item)
	refuseRange := func(at place) error {
		t := s.text(at.file)
		return refusal("%s covers %s at %s:%d; write that range as a list first", t.at(at.span), old, at.file, t.lineAt(at.start)+1)
	}
	for _, one := range s.spellingsOf(item, cursorFile) {
		t := s.text(one.file)
		switch {
		case isRange(one.written, old):
			return nil, refuseRange(one.place)
		case !spells(one.written, old) || s.isInAddress(one.place):
		case t.hasStrayReturn:
			return nil, refusal("%s has a carriage return that ends no line, and editors count its lines differently; remove it first", one.file)
		default:
			edits = append(edits, edit{one.place, respelled(t.at(one.span), old, id, s.document(one.file) == nil)})
		}
	}
	if at, isCovered := s.rangeOver(item, s.filesToRename()); isCovered {
		return nil, refuseRange(at)
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	return slices.Compact(edits), nil
}

func countNumbers(text string) int { return len(digitRun().FindAllString(text, -1)) }

// spells is true of one ID in any spelling, also after a document's code, and false of a range and of a name.
func spells(written, id string) bool {
	return countNumbers(written) == countNumbers(id) && strings.HasSuffix(trace.Canonical(written), trace.Canonical(id))
}

func isSeries(written, id string) bool {
	prefix, _, _ := strings.Cut(strings.ToUpper(id), "-")
	return strings.HasPrefix(strings.ToUpper(written), prefix+"-")
}

func stemOf(id string) string { return idNumber().ReplaceAllString(id, "") }

// respelled keeps the way in which a place spells the stem. In code, a name must stay a name.
func respelled(written, old, id string, isCode bool) string {
	spelled := id
	if stemOf(old) == stemOf(id) {
		spelled = stemOf(written) + idNumber().FindString(id)
	}
	if isCode && !strings.ContainsAny(written, "- ") {
		spelled = strings.NewReplacer("-", "_", ".", "_").Replace(spelled)
	}
	return spelled
}

// checkReadsTheSame reads the project with the edits made, and refuses them unless only the ID differs. That catches an
// unknown prefix, a range that the new ID falls into, and an ID that comes from a file's name or a position.
func (s *snapshot) checkReadsTheSame(ctx context.Context, item *artifacts.Item, id string, edits []edit) error {
	contents := map[string]string{}
	for _, e := range slices.Backward(edits) {
		if _, isStarted := contents[e.file]; !isStarted {
			contents[e.file] = s.text(e.file).content
		}
		contents[e.file] = contents[e.file][:e.start] + e.with + contents[e.file][e.end:]
	}
	buffers := maps.Clone(s.buffers)
	for file, content := range contents {
		buffers[file] = &buffer{content: []byte(content)}
	}
	after := s.workspace.supposing(ctx, buffers)
	if after.failure != nil {
		return refusal("with %s, the project could not be read: %v", id, after.failure)
	}
	isRenamed := func(other *artifacts.Item) bool { return other.At == item.At && other.Kind == item.Kind }
	if !slices.ContainsFunc(after.withID(id), isRenamed) {
		return refusal("%s would not be read as the ID of this %s; its prefix must be known, and an ID that a file's name or a position gives cannot be renamed", id, item.KindName())
	}
	counts := map[meaning]int{}
	s.countMeanings(counts, 1)
	after.countMeanings(counts, -1)
	var differing []artifacts.Position
	for one, count := range counts {
		if count != 0 {
			differing = append(differing, one.at)
		}
	}
	if len(differing) > 0 {
		return refusal("%s would change what %s refers to, as a range, an undefined ID, a sub-item or a file's name there can; edit that place first", id, slices.MinFunc(differing, artifacts.Position.Compare))
	}
	return nil
}

// meaning says that a line defines an item or refers to it, without the item's ID.
type meaning struct {
	at, definedAt artifacts.Position
	kind          artifacts.Kind
}

func (s *snapshot) countMeanings(counts map[meaning]int, step int) {
	for _, item := range s.Items {
		counts[meaning{item.At, item.At, item.Kind}] += step
	}
	for _, link := range s.Links {
		counts[meaning{link.At, link.To.At, link.To.Kind}] += step
	}
	for n := range s.References {
		reference := &s.References[n]
		if reference.Target == nil || reference.Why.Use() == "ignored" {
			continue
		}
		// An address keeps the old ID, which matters only where the audit takes it for a link.
		if !reference.Why.Mentions() || !s.isInAddress(s.placeOf(reference)) {
			counts[meaning{reference.At(), reference.Target.At, reference.Target.Kind}] += step
		}
	}
	// A test counts once for an item, since its results keep the old ID until they are made again.
	traced := map[meaning]bool{}
	for file, citations := range s.citationsByFile() {
		for _, c := range citations {
			traced[meaning{artifacts.Position{File: file, Line: c.line}, c.item.At, c.item.Kind}] = true
		}
	}
	for one := range traced {
		counts[one] += step
	}
}
