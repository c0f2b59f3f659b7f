package kit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
)

// Homes are the artifacts that a kit may have, and Gates the gate of each.
var (
	Homes = []string{"brd", "prd", "sad", "feature"}
	Gates = []string{"brd", "prd", "sad", "plan"}
)

const mostKinds = 32

// declare checks the names in the kit, and makes its schema. That starts from the one of TAS, so that a kit's FR is an FR.
func (k *Kit) declare() error {
	if len(k.Kinds) == 0 || len(k.Kinds) > mostKinds || len(k.Paths) == 0 {
		return &Fault{Observed: fmt.Sprintf("a kit needs documents, and 1 to %d kinds", mostKinds), Fix: "add them, or name a kit under based_on"}
	}
	k.declared = schema.TAS()
	k.declared.Kit = k.Name
	if err := k.checkPaths(); err != nil {
		return err
	}
	for _, own := range k.Kinds {
		if err := k.declareKind(own); err != nil {
			return err
		}
	}
	for _, way := range k.Links {
		if err := k.declareLink(way); err != nil {
			return err
		}
	}
	for _, own := range k.Kinds {
		if own.whole != nil {
			k.relate(own, own.whole, "belongs to")
		}
	}
	for _, check := range k.Rules {
		if err := k.declareRule(check); err != nil {
			return err
		}
	}
	k.Schema = artifacts.NewSchema(k.declared)
	for _, own := range k.Kinds {
		own.id = k.Schema.Named(own.Name)
		own.home = k.Schema.Home(own.id)
	}
	k.compiled = sync.OnceValue(k.compile)
	return nil
}

// oneOf is the fault of the first name that is not valid, or nil.
func oneOf(what string, valid []string, given ...string) error {
	for _, name := range given {
		if !slices.Contains(valid, name) {
			return &Fault{Observed: fmt.Sprintf("%s is %q", what, name), Fix: "use one of " + strings.Join(valid, ", ")}
		}
	}
	return nil
}

// KindNames lists the kinds of the kit.
func (k *Kit) KindNames() (all []string) {
	for _, own := range k.Kinds {
		all = append(all, own.Name)
	}
	return all
}

func (k *Kit) checkPaths() error {
	for _, path := range slices.Concat(append(slices.Collect(maps.Values(k.Paths)), k.Within, k.Ignore)...) {
		if !doublestar.ValidatePattern(path) {
			return &Fault{Observed: fmt.Sprintf("%q is no pattern of paths", path), Fix: "write it as docs/**/*.md"}
		}
	}
	return oneOf("an artifact of the kit", Homes, append(slices.Sorted(maps.Keys(k.Paths)), k.StatusIn...)...)
}

func (k *Kit) declareKind(own *kind) error {
	own.Scope, own.Number = cmp.Or(own.Scope, k.Scope, inProject), cmp.Or(own.Number, `\d+`)
	known := slices.IndexFunc(k.declared.Kinds, func(other schema.Kind) bool { return strings.EqualFold(other.Name, own.Name) })
	switch {
	case own.Name == "" || len(own.In) == 0 || len(own.Defines) == 0:
		return &Fault{Observed: fmt.Sprintf("the kind %q needs name, in and defines", own.Name), Fix: "see docs/own-kit.md for its form"}
	case own.ID != "" && !strings.Contains(own.ID, "#"):
		return &Fault{Observed: "the id of " + own.Name + " has no #", Fix: `write it as "R-#"`}
	case known >= 0 && !isFreeToReuse(k.declared.Kinds[known], own.Name):
		return &Fault{Observed: fmt.Sprintf("%q cannot be the name of a kit's kind", own.Name), Fix: "choose another"}
	case known < 0:
		k.declared.Kinds = append(k.declared.Kinds, schema.Kind{Name: own.Name})
	}
	declared := k.declared.Named(own.Name)
	declared.Home, declared.Links = own.In[0], nil
	if own.whole = k.kind(own.PartOf); own.PartOf != "" && (own.whole == nil || own.whole == own || own.whole.ID == "" || own.ID == "") {
		return &Fault{Observed: fmt.Sprintf("%s cannot be part_of %q", own.Name, own.PartOf), Fix: "name another kind, and give both an id"}
	}
	for _, f := range own.Defines {
		if f.Line == nil || (f.Inside || f.ByPosition) && own.whole == nil {
			return &Fault{Observed: "a form of " + own.Name + " has no line, or counts on a whole that the kind lacks", Fix: "give it a line; inside and by_position need part_of"}
		}
	}
	return cmp.Or(oneOf("the artifact of "+own.Name, Homes, own.In...), oneOf("the scope of "+own.Name, []string{inProject, inFolder, inFile}, own.Scope))
}

// isFreeToReuse is false of the kinds of TAS that the gates treat in a way of their own.
func isFreeToReuse(known schema.Kind, name string) bool {
	return known.Name == name && known.Naming != schema.OnlySection && name != "Feature" && name != "AC"
}

func (k *Kit) declareLink(way *link) error {
	named := slices.Concat([]string{way.From}, way.To, strings.Fields(way.Through))
	if err := oneOf("a kind of a link", k.KindNames(), named...); err != nil {
		return err
	}
	way.from, way.through, way.to = k.kind(way.From), k.kind(way.Through), nil
	for _, name := range way.To {
		way.to = append(way.to, k.kind(name))
	}
	hasNoID := func(own *kind) bool { return own != nil && own.ID == "" }
	switch {
	case len(way.to) == 0 || way.Text == nil && way.Column == nil:
		return &Fault{Observed: "a link from " + way.From + " needs to, and text or column", Fix: "see docs/own-kit.md for its form"}
	case slices.ContainsFunc(way.to, hasNoID) || hasNoID(way.through) || way.Map && hasNoID(way.from):
		return &Fault{Observed: "a link from " + way.From + " cites a kind that has no id", Fix: "give it one"}
	case way.Wholes && way.to[0].whole == nil:
		return &Fault{Observed: "a link from " + way.From + " has wholes, and " + way.To[0] + " has no part_of", Fix: "remove it"}
	}
	for _, other := range k.Kinds {
		// A citation cannot tell two kinds apart that spell their IDs alike.
		isCited := slices.ContainsFunc(way.to, func(to *kind) bool { return to.ID == other.ID })
		if isCited || way.Wholes && other == way.to[0].whole {
			k.relate(way.from, other, cmp.Or(way.Verb, "traces to"))
		}
	}
	return nil
}

func (k *Kit) relate(from, to *kind, verb string) {
	declared := k.declared.Named(from.Name)
	if !slices.ContainsFunc(declared.Links, func(l schema.Link) bool { return l.To == to.Name }) {
		declared.Links = append(declared.Links, schema.Link{To: to.Name, Verb: verb})
	}
}

func (k *Kit) declareRule(check *rule) error {
	named := slices.Concat([]string{check.Every}, check.CoveredBy, check.TracesTo)
	if err := cmp.Or(oneOf("the gate of "+check.ID, Gates, check.Gate), oneOf("a kind of "+check.ID, k.KindNames(), named...)); err != nil {
		return err
	}
	demands := []bool{len(check.CoveredBy) > 0, len(check.TracesTo) > 0, check.HasField != "", check.Measurable, check.Forbidden}
	if check.ID == "" || len(slices.DeleteFunc(demands, func(isSet bool) bool { return !isSet })) != 1 {
		return &Fault{Observed: "a rule of a kit needs an id, and one of covered_by, traces_to, has_field, measurable and forbidden", Fix: "write one rule for each"}
	}
	for _, name := range named {
		if slices.Index(Homes, k.kind(name).In[0]) > slices.Index(Gates, check.Gate) {
			return &Fault{Observed: fmt.Sprintf("the gate of %s comes before the artifact that defines %s", check.ID, name), Fix: "use a later gate"}
		}
	}
	k.addRule(schema.Rule{
		ID: check.ID, Gate: check.Gate, Every: check.Every, CoveredBy: check.CoveredBy, TracesTo: check.TracesTo, HasField: check.HasField,
		Measurable: check.Measurable, Forbidden: check.Forbidden, Title: check.Title, Fix: check.Fix,
	})
	return nil
}

func (k *Kit) addRule(check schema.Rule) {
	k.declared.Add(check)
	k.kind(check.Every).labels = k.declared.Named(check.Every).Labels
}
