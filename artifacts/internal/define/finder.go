package define

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

const (
	longestRange = 10_000
	// mostExpanded bounds the links that ranges, source lines and matrix rows may multiply into, in one file.
	mostExpanded = 500_000
)

// Finder finds the items that the IDs and names of one file stand for. It serves one goroutine.
type Finder struct {
	*File
	Index    *Index
	expanded int
}

// Finder makes the finder of a file.
func (x *Index) Finder(file *File) *Finder { return &Finder{File: file, Index: x} }

// Spend counts links against the limit, and fails the document past it.
func (f *Finder) Spend(count, line int) (withinLimit bool) {
	f.expanded += count
	if f.expanded > mostExpanded {
		f.fail(line, fmt.Sprintf("its ranges and matrices expand past the limit of %d links", mostExpanded), "split the file, or narrow the ranges")
	}
	return f.expanded <= mostExpanded
}

func (f *Finder) fail(line int, observed, fix string) {
	for _, document := range f.Documents {
		if document.Failure == nil {
			document.Failure = &artifacts.Problem{At: artifacts.Position{File: f.Path, Line: line}, Observed: observed, Fix: fix}
		}
	}
}

// Keys yields a token's own key, or the defined keys of a range or wildcard that has any.
func (f *Finder) Keys(token *ids.Token) iter.Seq[string] {
	return func(yield func(string) bool) {
		keys := f.expand(token)
		if len(keys) == 0 || !f.Spend(len(keys), f.At(token.Start).Line) {
			yield(token.Key)
			return
		}
		for _, key := range keys {
			if !yield(key) {
				return
			}
		}
	}
}

func (f *Finder) expand(token *ids.Token) []string {
	switch {
	case f.expanded > mostExpanded:
		return nil
	case token.Last != "" && ids.Ordinal(token.Last)-ids.Ordinal(token.Key) >= longestRange:
		f.fail(f.At(token.Start).Line, fmt.Sprintf("the range %s is longer than the limit of %d IDs", words.Excerpt(f.Spelling(token)), longestRange), "split it")
		return nil
	case token.Last != "":
		return f.Index.Between(token.Key, token.Last)
	case token.Is(ids.Wildcard):
		return f.Index.Matching(token.Key)
	}
	// FR-001-003 is a range unless it is an ID.
	first, last, joined := strings.Cut(token.Key, ".")
	if !joined || strings.Contains(f.Spelling(token), ".") || strings.Contains(last, ".") {
		return nil
	}
	if item, ambiguous := f.Index.Lookup(token.Key, token.Kind, nil); item != nil || ambiguous {
		return nil
	}
	stem, _ := ids.Split(first)
	return f.Index.Between(first, stem+last)
}

// Cited returns the items of a kind that the node cites by ID.
func (f *Finder) Cited(node outline.Node, kind artifacts.Kind) (items []*artifacts.Item) {
	tokens := node.IDs()
	for n := range tokens {
		if tokens[n].Kind == kind {
			items = f.AppendItems(items, &tokens[n])
		}
	}
	return items
}

// AppendItems adds the items that a token stands for, unless it is struck out or is no part of the text.
func (f *Finder) AppendItems(items []*artifacts.Item, token *ids.Token) []*artifacts.Item {
	if token.Is(ids.InMarkup | ids.Struck) {
		return items
	}
	for key := range f.Keys(token) {
		if item, _ := f.Index.Lookup(key, token.Kind, nil); item != nil {
			items = append(items, item)
		}
	}
	return items
}

// KnowsNames reports whether items of the kind have names that this document can know. A free-form project
// writes its documents in any order.
func (f *Finder) KnowsNames(kind *kinds.Kind) bool {
	return f.Index.Names(kind.ID) != nil && (kind.Home <= f.LastStage() || f.Index.Kinds.Schema.IsFreeForm())
}

// WithForeignID returns the Persona, Module or the like that has an ID of no known prefix, or nil.
func (f *Finder) WithForeignID(token *ids.Token) *artifacts.Item {
	for _, kind := range slices.Backward(f.Index.Kinds.All) {
		if !f.KnowsNames(kind) {
			continue
		}
		item := f.Index.Names(kind.ID).Get(f.Spelling(token))
		if item != nil && words.NameKey(item.ID) == words.NameKey(f.Spelling(token)) {
			return item
		}
	}
	return nil
}
