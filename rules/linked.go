package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// Linked is the rule that every item of a kind has a link with an item of another.
type Linked struct {
	kind   artifacts.Kind
	others []artifacts.Kind
	// upward is true when the other kind is upstream.
	upward, exactlyOne bool
	only, excused      artifacts.Trait
	filter             func(*artifacts.Item) bool
	fix                string
	// called is what findings call the other kinds, where the name of the first will not do.
	called string
	// An item needs the link because it has the trait "because". Where that is only inferred, a missing link is for a
	// person to judge, and unsaid says why.
	because artifacts.Trait
	unsaid  string
}

// CoveredBy demands that some item of a downstream kind links to every item of a kind.
func CoveredBy(kind, by artifacts.Kind) Linked {
	return Linked{kind: kind, others: []artifacts.Kind{by}}
}

// TracesTo demands that every item of a kind links to an item of one of the upstream kinds.
func TracesTo(kind artifacts.Kind, to ...artifacts.Kind) Linked {
	return Linked{kind: kind, others: to, upward: true}
}

// ExactlyOne also forbids several links.
func (l Linked) ExactlyOne() Linked { l.exactlyOne = true; return l }

// Only examines just the items that have one of the traits.
func (l Linked) Only(traits artifacts.Trait) Linked { l.only = traits; return l }

// Or lets an item with one of the traits do without the link.
func (l Linked) Or(traits artifacts.Trait) Linked { l.excused = traits; return l }

// Fix replaces the usual next step.
func (l Linked) Fix(step string) Linked { l.fix = step; return l }

// inFamily extends a test to dotted IDs: FR-3.1 holds by FR-3, and FR-3 by any of its children.
func inFamily(items []*artifacts.Item, holds func(*artifacts.Item) bool) func(*artifacts.Item) bool {
	byChild := map[*artifacts.Item]bool{}
	for _, item := range items {
		for parent := item.Parent; parent != nil && parent.Kind == item.Kind && holds(item); parent = parent.Parent {
			byChild[parent] = true
		}
	}
	return func(item *artifacts.Item) bool {
		for member := item; member != nil && member.Kind == item.Kind; member = member.Parent {
			if holds(member) {
				return true
			}
		}
		return byChild[item]
	}
}

// Apply decides the rule.
func (l Linked) Apply(s *Scope) Outcome {
	s = s.completed()
	if len(l.others) == 0 {
		return Outcome{Skip: "the rule names no kind to link to"}
	}
	if skip := s.skip(l.others[0]); skip != "" {
		return Outcome{Skip: skip}
	}
	if !l.upward && l.others[0] == artifacts.Feature && s.Narrowed {
		return Outcome{Skip: "it is about all Features, and only some were asked for"}
	}
	var f footing
	outcome := l.examine(s, &f)
	f.finish(&outcome)
	if slices.Contains(l.others[1:], artifacts.Component) && len(s.items(artifacts.Component)) == 0 {
		// What uses the item may be a Component that was not read.
		if outcome.askInstead(s.unreadComponents(), "the SAD defines no Component", s.Schema.Word(artifacts.Component)) {
			return outcome
		}
	}
	if !f.byLayout && slices.ContainsFunc(outcome.Findings, isViolation) {
		if !f.byProse {
			outcome.blame(l.cause(s))
		}
		l.askAboutLayout(s, &f, &outcome)
	} else if slices.ContainsFunc(outcome.Findings, isViolation) {
		l.askAboutMentions(s, &outcome, l.isMentionedThroughout(s))
	}
	return outcome
}

func (l Linked) examine(s *Scope, f *footing) Outcome {
	isSure := func(link *artifacts.Link) bool { return link != nil && link.Basis.Doubt() == "" }
	byFamily := inFamily(s.items(l.kind), func(item *artifacts.Item) bool { return isSure(l.surestLink(s, item)) })
	filter := func(item *artifacts.Item) bool {
		return (l.only == 0 || item.Is(l.only)) && (l.filter == nil || l.filter(item))
	}
	return s.each(l.kind, filter, func(item *artifacts.Item, outcome *Outcome) {
		switch link := l.surestLink(s, item); {
		case isSure(link):
			f.count(s, link)
			if l.exactlyOne {
				l.forbidSeveral(s, item, outcome)
			}
		case byFamily(item), item.Is(l.excused):
		case link != nil:
			f.byLayout = f.byLayout || link.Via != artifacts.ViaProse
			f.askAbout(link, item, l.unlinked(s, item).Fix, outcome)
		default:
			finding := l.unlinked(s, item)
			f.byLayout = l.explain(s, item, &finding) || f.byLayout
			outcome.add(finding)
		}
	})
}

func (l Linked) forbidSeveral(s *Scope, item *artifacts.Item, outcome *Outcome) {
	if all := slices.Collect(s.surely(item, l.others[0])); len(all) > 1 {
		finding := about(item, fmt.Sprintf("it %s %d: %s", s.Schema.Relation(l.kind, l.others[0]), len(all), names(all)), "keep one, or split it")
		for _, link := range s.Graph.LinksFrom(item) {
			if link.To.Kind == l.others[0] {
				finding.Related = append(finding.Related, Related{link.At, "links " + link.To.Name()})
			}
		}
		outcome.add(finding)
	}
}

func (l Linked) unlinked(s *Scope, item *artifacts.Item) (finding Finding) {
	other := l.others[0]
	name := cmp.Or(l.called, s.Schema.Name(other))
	if l.upward {
		verb := s.Schema.Relation(l.kind, other)
		finding = about(item, fmt.Sprintf("it %s no %s", verb, name), fmt.Sprintf("name the %s that it %s, or remove it", name, verb))
	} else {
		verb := s.Schema.Relation(other, l.kind)
		finding = about(item, fmt.Sprintf("no %s %s it", name, verb), fmt.Sprintf("add %s that %s it, or mark it as deferred", an(name), verb))
	}
	if l.fix != "" {
		finding.Fix = l.fix
	}
	if fact := item.Fact(l.because); fact != nil && fact.Basis.Inferred() {
		finding.Manual, finding.Observed = true, finding.Observed+", and "+l.unsaid+": "+quote(item.Title)
	}
	return finding
}

// explain adds to a finding what nearly made the link. It reports whether that is a link to an undefined ID.
func (l Linked) explain(s *Scope, item *artifacts.Item, finding *Finding) (broken bool) {
	for _, other := range l.others {
		broken = l.upward && s.brokenFrom(item, other, finding) || broken
	}
	if !broken {
		s.nearMiss(item, l.others[0], finding)
	}
	return broken
}

func (l Linked) cause(s *Scope) Finding {
	other, name := l.others[0], s.Schema.Name
	if len(s.items(other)) == 0 {
		return Finding{
			Item: name(other), Kind: name(other), At: s.sectionOf(other),
			Observed: "no " + name(other) + " is defined at all", Fix: "define them in the " + s.Schema.Home(other).String() + ", and link each " + name(l.kind),
		}
	}
	from, to := l.ends()
	return Finding{
		Item: l.linksName(s), Kind: name(l.kind), At: s.sectionOf(from),
		Observed: fmt.Sprintf("no %s is linked to any %s", name(from), name(to)),
		Fix:      fmt.Sprintf("name the %s in a field of each %s, or in a traceability matrix", name(to), name(from)),
	}
}
