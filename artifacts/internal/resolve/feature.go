package resolve

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	claimLabels    = words.Of(words.Claims, words.Components, words.Entities, words.Contracts, words.NonFunctional, words.Controls, words.Rules)
	notClaimLabels = words.Of(words.OutOfScope, words.ContextRefs, words.Dependencies, words.Aside, words.Note, words.SeeAlso, words.Criteria, words.Assumptions)
)

func listsFRs(label *words.Meaning) bool {
	return label.Has(words.Implements) || label.Is(words.Functional)
}

// findFeatureKeys notes whether the frontmatter lists the FRs and the dependencies. If not, a label in the body may.
func (r *resolver) findFeatureKeys() {
	for n := int32(1); int(n) < len(r.Nodes) && r.Nodes[n].Form == records.Key; n++ {
		r.listsFRs = r.listsFRs || listsFRs(r.Meaning(n))
		r.listsDependencies = r.listsDependencies || r.Meaning(n).Has(words.Dependencies)
	}
}

// claimsUnder reports whether a labelled node of a Feature lists what the Feature builds.
func (r *resolver) claimsUnder(n int32, s scope) bool {
	if s.subject == nil || s.subject.Kind != artifacts.Feature || !s.defining {
		return false
	}
	label := r.Meaning(n)
	if label.Meets(notClaimLabels) && (label.Rest == 0 || !s.claiming) && !label.Has(words.Claims) || r.Place(r.Nodes[n].Parent).Meets(notClaimLabels) {
		return false
	}
	return s.claiming || label.Meets(claimLabels) || label.Is(words.Scope) || label.Has(words.Implements)
}

var (
	disclaimers = words.Of(words.OutOfScope)
	claimVerbs  = words.Of(words.Claims, words.LinkVerb)
)

// listsOrClaims is false of a paragraph, in the section of what a Feature builds, that is neither a list nor says so.
func (r *resolver) listsOrClaims(n int32) bool {
	if node := &r.Nodes[n]; node.Form != records.Paragraph || !node.Label.Empty() || r.isTerse(n) {
		return true
	}
	opening, _, _ := strings.Cut(r.Value(n), ". ")
	if words.Count(opening, 400) <= 4*(1+strings.Count(opening, ",")) {
		return true
	}
	return r.Place(n).Has(words.Claims) && r.First(r.Value(n), claimVerbs).End > 0
}

// featureLinks reports whether a Feature links to a kind from here. Its prose links nothing.
func (r *resolver) featureLinks(kind artifacts.Kind, u use) bool {
	if u.label == nil || artifacts.Relation(artifacts.Feature, kind) == "" {
		return false
	}
	inFrontmatter, place := r.Nodes[u.node].Form == records.Key, r.Place(u.node)
	switch kind {
	case artifacts.FR:
		return listsFRs(u.label) && (inFrontmatter || !r.listsFRs) && u.via == artifacts.ViaField
	case artifacts.Feature:
		return (u.label.Has(words.Dependencies) || place.Has(words.Dependencies)) && (inFrontmatter || !r.listsDependencies) && u.via == artifacts.ViaField
	case artifacts.Screen:
		return u.label.Has(words.DesignReference) || place.Has(words.DesignReference) || u.label.Is(words.Screens)
	}
	return u.claiming || inFrontmatter && !u.label.Meets(notClaimLabels)
}
