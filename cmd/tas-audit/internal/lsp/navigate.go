package lsp

import (
	"context"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
)

// spellingsAt returns what stands at the cursor. A range of IDs gives a spelling for each of its items.
func (s *snapshot) spellingsAt(file string, position protocol.Position) []spelling {
	if s == nil {
		return nil
	}
	offset := s.text(file).offset(position)
	found := slices.DeleteFunc(s.spellingsIn(file), func(one spelling) bool { return !one.touches(offset) })
	if len(found) > 0 {
		return slices.Compact(found)
	}
	// An item that has only a name has no reference where it is defined.
	for _, item := range s.Items {
		if item.At.File == file && item.At.Line-1 == int(position.Line) && s.definitionOf(item).touches(offset) {
			return []spelling{{s.definitionOf(item), item, item.Name()}}
		}
	}
	return nil
}

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	read, file := s.snapshotOf(params.TextDocument.URI)
	locations := protocol.LocationSlice{}
	for _, one := range read.spellingsAt(file, params.Position) {
		locations = append(locations, read.location(read.definitionOf(one.item)))
	}
	return locations, nil
}

func (s *server) References(_ context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	read, file := s.snapshotOf(params.TextDocument.URI)
	locations := []protocol.Location{}
	here := read.spellingsAt(file, params.Position)
	if len(here) == 0 {
		return locations, nil
	}
	definition := read.definitionOf(here[0].item)
	if params.Context.IncludeDeclaration {
		locations = append(locations, read.location(definition))
	}
	for _, one := range read.spellingsOf(here[0].item, file) {
		if one.place != definition {
			locations = append(locations, read.location(one.place))
		}
	}
	return locations, nil
}

func (s *server) Symbols(_ context.Context, params *protocol.WorkspaceSymbolParams) (protocol.WorkspaceSymbolResult, error) {
	symbols, wanted := protocol.SymbolInformationSlice{}, strings.Fields(strings.ToLower(params.Query))
	for _, root := range slices.Sorted(maps.Keys(s.workspaces)) {
		read := s.workspaces[root].readable(s.running)
		if read == nil {
			continue
		}
		for _, item := range read.Items {
			name := labelOf(item)
			isMissing := func(word string) bool { return !strings.Contains(strings.ToLower(name), word) }
			if !slices.ContainsFunc(wanted, isMissing) {
				about := protocol.BaseSymbolInformation{Name: name, Kind: protocol.SymbolKindKey, ContainerName: new(item.KindName())}
				symbols = append(symbols, protocol.SymbolInformation{BaseSymbolInformation: about, Location: read.location(read.definitionOf(item))})
			}
		}
	}
	return symbols, nil
}
