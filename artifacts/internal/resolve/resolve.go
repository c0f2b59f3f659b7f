// Package resolve is the seventh stage of reading: ranges, names and scopes are resolved, each ID becomes a link or
// a mention for a reason that is kept, and each item gets the facts that its record states.
package resolve

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
)

// Options are what resolving needs from outside the documents.
type Options struct {
	// Exists reports whether there is a file at a path from the root, in exactly that letter case.
	Exists func(path string) bool
	// Wording asks for Item.Wording.
	Wording bool
}

// claim is a link that a file states. Whether it stands depends on what the other files state.
type claim struct {
	from, to *artifacts.Item
	// reference is the index of the reference that states it, or -1.
	reference, line int32
	via             artifacts.Via
}

// mark is something that one file says of an item that another may define.
type mark struct {
	item   *artifacts.Item
	traits artifacts.Trait
	fields []artifacts.Field
}

// resolver works on one file.
type resolver struct {
	*define.File
	*shared
	document   *artifacts.Document
	references []artifacts.Reference
	claims     []claim
	marks      []mark
	// linkFields notes that an item has a link field for a kind, filled or not.
	linkFields []linkField
	// nextToken is the first token not yet accounted for.
	nextToken int32
	expanded  int
	// listsFRs and listsDependencies are true when the frontmatter has those keys, which then decide alone.
	listsFRs, listsDependencies bool
}

type linkField struct {
	item *artifacts.Item
	kind artifacts.Kind
}

type shared struct {
	Options
	index    *define.Index
	lenses   []*artifacts.Lens
	sections func() *sections
}

// Resolve fills in the project's items, links and references.
func Resolve(project *artifacts.Project, index *define.Index, options Options) {
	common := &shared{Options: options, index: index, lenses: project.Lenses, sections: lazySections(index)}
	resolvers := make([]*resolver, len(index.Files))
	parallel.Each(len(resolvers), func(_, n int) {
		file := index.Files[n]
		r := &resolver{File: file, shared: common, document: file.Documents[0], references: make([]artifacts.Reference, 0, len(file.Tokens)+len(file.Tokens)/8+2)}
		r.claims = make([]claim, 0, len(file.Tokens))
		r.read()
		resolvers[n] = r
	})
	project.Items, project.Sections, project.NotApplicable = index.Items, index.Sections, index.NotApplicable
	for _, r := range resolvers {
		for _, mark := range r.marks {
			mark.item.Traits |= mark.traits
			mark.item.Fields = append(mark.item.Fields, mark.fields...)
		}
	}
	for _, r := range resolvers {
		r.claimPlannedModules()
	}
	settleParking(index.Items)
	project.Links = settleLinks(index, resolvers)
	total := 0
	for _, r := range resolvers {
		total += len(r.references)
	}
	project.References = slices.Grow(project.References, total)
	for _, r := range resolvers {
		project.References = append(project.References, r.references...)
	}
}

func (r *resolver) read() {
	for _, d := range r.Definitions {
		r.describeDefinition(d)
	}
	r.findFeatureKeys()
	r.walk(0, scope{feature: r.Feature})
	r.ignoreUpTo(int32(len(r.Tokens)), artifacts.InMarkup)
	r.findAppearances()
	if r.Stage() <= artifacts.PRD {
		r.readDispositions()
		r.readChangelog()
	}
	if r.Is(artifacts.FeatureSpec) {
		r.readContextRefs()
	}
}

// proposed marks an item for settleParking. It is the last bit, which no Trait uses.
const proposed artifacts.Trait = 1 << 31

// settleParking parks proposed items, unless all of their kind are: then that is the state of the document.
func settleParking(items []*artifacts.Item) {
	var decided kindSet
	for _, item := range items {
		if !item.Is(proposed) && !item.Parked {
			decided |= kinds(item.Kind)
		}
	}
	for _, item := range items {
		item.Parked = item.Parked || item.Is(proposed) && decided.has(item.Kind)
		item.Traits &^= proposed
	}
	for _, item := range items {
		for parent := item.Parent; parent != nil; parent = parent.Parent {
			item.Parked = item.Parked || parent.Parked
		}
	}
}
