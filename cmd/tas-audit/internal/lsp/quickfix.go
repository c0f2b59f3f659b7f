package lsp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/trace"
)

const mostFixes = 3

// CodeAction offers the near IDs for each broken reference in the lines of the range.
func (s *server) CodeAction(_ context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	read, file := s.snapshotOf(params.TextDocument.URI)
	only := params.Context.Only
	if read == nil || len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return actions, nil
	}
	// One text can be several references.
	offered := map[place]bool{}
	for n := range read.References {
		reference := &read.References[n]
		line := uint32(reference.Line - 1)
		if !isBroken(reference) || reference.Document.Path != file || line < params.Range.Start.Line || line > params.Range.End.Line {
			continue
		}
		at := read.placeOf(reference)
		// A fix is one ID, so it cannot stand for a range, or for a line in which the ID was not found.
		written := read.text(file).at(at.span)
		if offered[at] || !standsAlone(written, reference) {
			continue
		}
		edited, suggested := read.rangeOf(at), read.suggestionFor(reference)
		for _, item := range read.nearItems(reference, suggested) {
			name := read.nameIn(file, item)
			switch reference.Why {
			case artifacts.Ambiguous:
				name = item.ID
			case artifacts.Undefined:
				name = respelled(written, withoutOwner(reference.ID), name, false)
			}
			action := &protocol.CodeAction{
				Title: "Change " + reference.ID + " to " + labelOf(item), Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(item == suggested),
				Edit: &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{read.address(file): {{Range: edited, NewText: name}}}},
			}
			for _, diagnostic := range params.Context.Diagnostics {
				if diagnostic.Range == edited {
					action.Diagnostics = append(action.Diagnostics, diagnostic)
				}
			}
			actions, offered[at] = append(actions, action), true
		}
	}
	return actions, nil
}

// standsAlone is true of a text that is a reference's name, its ID or the end of its ID, and no more.
func standsAlone(written string, reference *artifacts.Reference) bool {
	if reference.Why == artifacts.UnknownName {
		return trace.Canonical(written) == trace.Canonical(reference.ID)
	}
	return len(idInRange().FindAllString(written, -1)) == 1 && strings.HasSuffix(trace.Canonical(reference.ID), trace.Canonical(written))
}

// idInRange is the number of one ID, of which a range has two.
var idInRange = pattern(`\d+(?:\.\d+)*`)

// suggestionFor returns the item that the audit's own advice names, as in "correct the ID (BR-004?)", or nil.
func (s *snapshot) suggestionFor(reference *artifacts.Reference) *artifacts.Item {
	for _, f := range s.findings() {
		if !strings.HasSuffix(f.Fix, reference.ID) || !slices.Contains(s.brokenReferencesOf(f), reference) {
			continue
		}
		for _, item := range s.Items {
			if item.Kind == reference.Kind && strings.Contains(f.Fix, "("+item.ID+"?)") {
				return item
			}
		}
	}
	return nil
}

// nearItems returns the suggested item, or else those that the fewest typos would explain.
func (s *snapshot) nearItems(reference *artifacts.Reference, suggested *artifacts.Item) (near []*artifacts.Item) {
	if suggested != nil {
		return []*artifacts.Item{suggested}
	}
	if reference.Why == artifacts.Ambiguous {
		return s.withID(reference.ID)
	}
	cited, least := withoutOwner(reference.ID), 1
	if reference.Why == artifacts.UnknownName {
		cited, least = reference.ID, 2
	}
	for _, item := range s.Items {
		isOfOtherKind := item.Kind != reference.Kind && reference.Kind != artifacts.NoKind
		if item.Parked || isOfOtherKind || item == reference.Subject || !s.canCite(reference.Document.Path, item) {
			continue
		}
		name := cmp.Or(ownID(item), item.Title)
		if reference.Why == artifacts.UnknownName {
			name = item.Title
		}
		switch count := typos([]rune(strings.ToLower(cited)), []rune(strings.ToLower(name)), least); {
		case count < least:
			near, least = []*artifacts.Item{item}, count
		case count == least:
			near = append(near, item)
		}
	}
	return near[:min(len(near), mostFixes)]
}

// typos counts the letters that are added, dropped, changed or swapped, and stops above a limit.
func typos(a, b []rune, limit int) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 {
		return len(a) + len(b)
	}
	if limit == 0 {
		return 1
	}
	rest := min(typos(a[1:], b, limit-1), typos(a, b[1:], limit-1), typos(a[1:], b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, typos(a[2:], b[2:], limit-1))
	}
	return 1 + rest
}
