package lsp

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/tas-audit/tas-audit/artifacts"
)

var (
	typedID = pattern(`(?:[A-Za-z][A-Za-z0-9_./-]*)?$`)
	// recordStart is all that stands before the ID of a heading, a list item or a row.
	recordStart = pattern("^\\s*(?:#+|[-*+|]|\\d+[.)])?\\s*[*_`]*$")
)

// cursor is where an ID is being typed.
type cursor struct {
	*snapshot
	file string
	// line counts from 1. before is what stands in it before the typed part of the ID.
	line          int
	before, typed string
	offset        int
}

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	list := &protocol.CompletionList{Items: []protocol.CompletionItem{}}
	read, file := s.snapshotOf(params.TextDocument.URI)
	if read == nil || read.document(file) == nil {
		return list, nil
	}
	t := read.text(file)
	offset := t.offset(params.Position)
	start := t.content[t.line(t.lineAt(offset)).start:offset]
	typed := typedID().FindString(start)
	if typed == "" && read.isOfKit() {
		typed = typedNumber().FindString(start)
	}
	// A dash that starts a list item is no reason to open a menu.
	if typed == "" && params.Context.TriggerKind == protocol.CompletionTriggerKindTriggerCharacter {
		return list, nil
	}
	c := cursor{read, file, t.lineAt(offset) + 1, strings.TrimSuffix(start, typed), typed, offset}
	replaced := t.rangeOf(span{offset - len(typed), offset})
	offer := func(name, detail string) {
		list.Items = append(list.Items, protocol.CompletionItem{
			Label: name, Kind: protocol.CompletionItemKindReference, Detail: protocol.NewOptional(detail),
			SortText: protocol.NewOptional(fmt.Sprintf("%06d", len(list.Items))), TextEdit: &protocol.TextEdit{Range: replaced, NewText: name},
		})
	}
	if recordStart().MatchString(c.before) && !read.isOfKit() {
		for _, kind := range c.kindsDefinedHere() {
			if id := c.nextFreeID(kind); id != "" {
				offer(id, "the next free "+read.Schema.Name(kind))
			}
		}
	}
	kinds := c.kindsOfField()
	for _, item := range read.Items {
		isWanted := slices.Contains(kinds, item.Kind) || len(kinds) == 0 && item.ID != ""
		if isWanted && !item.Parked && !c.isOnLine(item) && read.canCite(file, item) {
			offer(read.nameIn(file, item), item.Title)
		}
	}
	return list, nil
}

func (c cursor) isOnLine(item *artifacts.Item) bool {
	return item.At == artifacts.Position{File: c.file, Line: c.line}
}

// lastItem returns the nearest item of the file that is defined at or above the cursor, or else its first one.
func (c cursor) lastItem(wanted func(*artifacts.Item) bool) (last *artifacts.Item) {
	for _, item := range c.Items {
		if item.At.File != c.file || !wanted(item) {
			continue
		}
		isNearer := last == nil || item.At.Line <= c.line && (item.At.Line > last.At.Line || last.At.Line > c.line)
		if isNearer {
			last = item
		}
	}
	return last
}

// kindsDefinedHere puts first the kind of the item above.
func (c cursor) kindsDefinedHere() (kinds []artifacts.Kind) {
	if above := c.lastItem(func(item *artifacts.Item) bool { return item.ID != "" }); above != nil {
		kinds = append(kinds, above.Kind)
	}
	for _, kind := range c.Schema.Kinds() {
		isAtHome := func(document *artifacts.Document) bool {
			return document.Path == c.file && document.Artifact == c.Schema.Home(kind)
		}
		if slices.ContainsFunc(c.Documents, isAtHome) && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// nextFreeID follows the highest number, so that the ID of a removed item is not given again. It is "" for a kind with no IDs.
func (c cursor) nextFreeID(kind artifacts.Kind) string {
	isNumbered := func(item *artifacts.Item) bool { return item.Kind == kind && item.ID != "" && !c.isOnLine(item) }
	model := c.lastItem(isNumbered)
	if n := slices.IndexFunc(c.Items, isNumbered); model == nil && n >= 0 {
		model = c.Items[n]
	}
	if model == nil {
		if name := c.Schema.Name(kind); name == strings.ToUpper(name) {
			return name + "-001"
		}
		return ""
	}
	const digits = "0123456789"
	id := strings.TrimRight(ownID(model), "abcdefgh")
	stem := strings.TrimRight(id, digits)
	eachOwnerCounts := c.ownersNumberAlone(kind)
	highest := 0
	for _, item := range c.Items {
		rest, hasStem := strings.CutPrefix(ownID(item), stem)
		if hasStem && !c.isOnLine(item) && (!eachOwnerCounts || item.Parent == model.Parent && item.At.File == c.file) {
			number, _ := strconv.Atoi(strings.TrimSuffix(rest, strings.TrimLeft(rest, digits))) // No number counts as 0.
			highest = max(highest, number)
		}
	}
	return fmt.Sprintf("%s%0*d", stem, len(id)-len(stem), highest+1)
}
