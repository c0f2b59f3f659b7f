package resolve

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
)

// claimAt locates a claim among the resolvers.
type claimAt struct{ file, claim int32 }

// byDownstream lists the claims of each item together, strongest first. A counting sort does what a map of pairs would,
// in a fifth of the time.
func byDownstream(items int, resolvers []*resolver) []claimAt {
	const ways = int(artifacts.ViaProse) + 1
	next := make([]int32, items*ways+1)
	for _, r := range resolvers {
		for _, c := range r.claims {
			next[c.from.Index*ways+int(c.via)+1]++
		}
	}
	for n := 1; n < len(next); n++ {
		next[n] += next[n-1]
	}
	sorted := make([]claimAt, next[len(next)-1])
	for file, r := range resolvers {
		for n, c := range r.claims {
			slot := &next[c.from.Index*ways+int(c.via)]
			sorted[*slot] = claimAt{int32(file), int32(n)}
			*slot++
		}
	}
	return sorted
}

// settleLinks keeps each link once, as its strongest statement has it. Prose and grouping yield to a link field.
func settleLinks(index *define.Index, resolvers []*resolver) []artifacts.Link {
	fields := make([]kindSet, len(index.Items))
	for _, r := range resolvers {
		for _, field := range r.linkFields {
			fields[field.item.Index] |= kinds(field.kind)
		}
	}
	claims := byDownstream(len(index.Items), resolvers)
	links := make([]artifacts.Link, 0, len(claims))
	// lastFrom holds, for each item, one more than the index of the last item that was linked to it.
	lastFrom := make([]int32, len(index.Items))
	for _, at := range claims {
		r := resolvers[at.file]
		c := &r.claims[at.claim]
		known, hasField := lastFrom[c.to.Index] == int32(c.from.Index+1), fields[c.from.Index].has(c.to.Kind)
		upstreamYields := c.via == artifacts.ViaProse && fields[c.to.Index].has(c.from.Kind) && r.references[c.reference].Subject == c.to
		if !known && (c.via >= artifacts.ViaGrouping && hasField || upstreamYields) {
			r.explain(c.reference, artifacts.YieldsToField)
			continue
		}
		if r.explain(c.reference, artifacts.LinksByField+artifacts.Why(c.via)); known {
			continue
		}
		lastFrom[c.to.Index] = int32(c.from.Index + 1)
		links = append(links, artifacts.Link{
			From: c.from, To: c.to, Relation: artifacts.Relation(c.from.Kind, c.to.Kind), At: artifacts.Position{File: r.Path, Line: int(c.line)},
			Via: c.via, Disputed: c.via == artifacts.ViaMatrix && hasField,
		})
		// A criterion that the PRD numbers is its FR's.
		if c.to.Kind == artifacts.FR && c.from.Kind == artifacts.AC && c.from.Document.Artifact <= artifacts.PRD {
			c.to.Traits |= c.from.Traits & artifacts.HasCriterion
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

// claimPlannedModules links each Module to the SAD Module that its field names, or else to the one of its own name.
func (r *resolver) claimPlannedModules() {
	names := r.index.Names(artifacts.SADModule)
	for _, d := range r.Definitions {
		if names == nil || d.Kind != artifacts.Module {
			continue
		}
		planned := slices.DeleteFunc(slices.Clone(d.Fields), func(field artifacts.Field) bool {
			return field.Role != artifacts.PlannedModule || field.State != artifacts.Filled
		})
		if len(planned) == 0 {
			planned = []artifacts.Field{{Value: d.Title}, {Value: d.ID}}
		}
		for _, field := range planned {
			if module := names.Named(define.NameIn(r.Language, field.Value, artifacts.SADModule)); module != nil {
				r.claims = append(r.claims, claim{module, &d.Item, -1, int32(d.At.Line), artifacts.ViaField})
			}
		}
	}
}
