// Package resolve is the seventh stage of reading: ranges, names and scopes are resolved, each ID becomes a link or
// a mention for a reason that is kept, and each item gets the facts that its record states.
package resolve

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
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

// settleLinks keeps each link once, as its strongest statement has it. Prose and grouping yield to a link field.
func settleLinks(index *define.Index, resolvers []*resolver) []artifacts.Link {
	fields := make([]kindSet, len(index.Items))
	total := 0
	for _, r := range resolvers {
		total += len(r.claims)
		for _, field := range r.linkFields {
			fields[field.item.Index] |= kinds(field.kind)
		}
	}
	links := make([]artifacts.Link, 0, total+index.Count(artifacts.Module))
	seen := make(map[[2]int32]struct{}, cap(links))
	for via := artifacts.ViaField; via <= artifacts.ViaProse; via++ {
		for _, r := range resolvers {
			for _, c := range r.claims {
				if c.via != via {
					continue
				}
				pair := [2]int32{int32(c.from.Index), int32(c.to.Index)}
				_, known := seen[pair]
				hasField := fields[c.from.Index].has(c.to.Kind)
				if !known && (via >= artifacts.ViaGrouping && hasField || via == artifacts.ViaProse && fields[c.to.Index].has(c.from.Kind) && r.references[c.reference].Subject == c.to) {
					r.explain(c.reference, artifacts.YieldsToField)
					continue
				}
				r.explain(c.reference, artifacts.LinksByField+artifacts.Why(via))
				if !known {
					seen[pair] = struct{}{}
					links = append(links, artifacts.Link{
						From: c.from, To: c.to, Relation: artifacts.Relation(c.from.Kind, c.to.Kind), At: artifacts.Position{File: r.Path, Line: int(c.line)},
						Via: via, Disputed: via == artifacts.ViaMatrix && hasField,
					})
				}
			}
		}
	}
	links = appendPlannedModules(links, index, seen)
	for _, link := range links {
		if link.From.Kind == artifacts.AC && link.To.Kind == artifacts.FR && link.From.Document.Artifact <= artifacts.PRD {
			link.To.Traits |= link.From.Traits & artifacts.HasCriterion
		}
	}
	return links
}

// explain gives a reference its reason, unless it already links or defines.
func (r *resolver) explain(reference int32, why artifacts.Why) {
	if reference >= 0 && r.references[reference].Why.Mentions() {
		r.references[reference].Why = why
	}
}

// appendPlannedModules links each Module to the SAD Module that its field names, or else to the one of its own name.
func appendPlannedModules(links []artifacts.Link, index *define.Index, seen map[[2]int32]struct{}) []artifacts.Link {
	names := index.Names(artifacts.SADModule)
	if names == nil {
		return links
	}
	add := func(module *artifacts.Item, name string, at artifacts.Position) {
		planned := names.Named(define.NameIn(index.Files[0].Language, name, artifacts.SADModule))
		if planned == nil || !words.HasWord(name) {
			return
		}
		if _, known := seen[[2]int32{int32(planned.Index), int32(module.Index)}]; !known {
			seen[[2]int32{int32(planned.Index), int32(module.Index)}] = struct{}{}
			links = append(links, artifacts.Link{From: planned, To: module, Relation: artifacts.Relation(planned.Kind, module.Kind), At: at})
		}
	}
	for _, module := range index.Items {
		if module.Kind != artifacts.Module {
			continue
		}
		for _, field := range module.Fields {
			if field.Role == artifacts.PlannedModule {
				add(module, field.Value, field.At)
			}
		}
		if field := module.Field(artifacts.PlannedModule); field == nil || field.State != artifacts.Filled {
			add(module, module.Title, module.At)
			add(module, module.ID, module.At)
		}
	}
	return links
}
