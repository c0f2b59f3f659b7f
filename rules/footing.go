package rules

import (
	"fmt"
	"iter"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// This file holds what Linked does with a link that the reader is not sure of, and with a layout that it may not
// have understood.

// surestLink returns the link with the best basis that an item has with one of the rule's kinds, or nil.
func (l Linked) surestLink(s *Scope, item *artifacts.Item) (surest *artifacts.Link) {
	for _, other := range l.others {
		for link := range s.Graph.LinksWith(item, other) {
			if (link.From == item) != l.upward {
				continue
			}
			if !link.Basis.Inferred() {
				return link
			}
			if surest == nil || link.Basis.SurerThan(surest.Basis) {
				surest = link
			}
		}
	}
	return surest
}

// surely yields the items of a kind with which an item has a link that is not in doubt. A link in doubt must never
// bring a duty with it, since that could block a sound document.
func (s *Scope) surely(item *artifacts.Item, kind artifacts.Kind) iter.Seq[*artifacts.Item] {
	return func(yield func(*artifacts.Item) bool) {
		for link := range s.Graph.LinksWith(item, kind) {
			other := link.To
			if other == item {
				other = link.From
			}
			if link.Basis.Doubt() == "" && !yield(other) {
				return
			}
		}
	}
}

// footing is how the examined items are linked.
type footing struct {
	// byLayout is true when a field, a matrix or a heading links one, or tries to. byProse is true when a sentence does.
	byLayout, byProse bool
	inferred          int
	// byLabel holds the finding of each unknown label, and covered the items that it alone links.
	byLabel map[string]int
	covered map[int][]*artifacts.Item
}

func (f *footing) count(s *Scope, link *artifacts.Link) {
	// The tag of a criterion says nothing of how Features list what they build.
	isByTag := link.From.Kind == artifacts.Feature && link.To.Kind != artifacts.FR && some(s.Graph.Down(link.To, artifacts.AC))
	f.byProse = f.byProse || link.Via == artifacts.ViaProse
	f.byLayout = f.byLayout || link.Via != artifacts.ViaProse && !isByTag
	if link.Basis.Inferred() {
		f.inferred++
	}
}

// askAbout adds the finding for an item whose only link is in doubt. One label gives one finding.
func (f *footing) askAbout(link *artifacts.Link, item *artifacts.Item, otherwise string, outcome *Outcome) {
	if link.Label == "" {
		finding := doubted(item, link.At, "its only link is in", link.Quote, link.Basis, otherwise)
		outcome.add(finding)
		return
	}
	if f.byLabel == nil {
		f.byLabel, f.covered = map[string]int{}, map[int][]*artifacts.Item{}
	}
	n, asked := f.byLabel[fold(link.Label)]
	if !asked {
		n = len(outcome.Findings)
		f.byLabel[fold(link.Label)] = n
		finding := toJudge(about(item, "", "if that label means a link, add it to audit.words.link in tas.yaml; if not, "+otherwise))
		finding.Item, finding.Kind, finding.At, finding.Observed = link.Label, "label", link.At, link.Label
		outcome.add(finding)
	}
	f.covered[n] = append(f.covered[n], item)
}

// finish words the findings of the labels, and counts the inferred links on the line of the check.
func (f *footing) finish(outcome *Outcome) {
	for n, items := range f.covered {
		finding := &outcome.Findings[n]
		finding.Observed = fmt.Sprintf("only the label %s, which is not known, links %s", quote(finding.Item), names(items))
		for _, item := range items[:min(len(items), mostNamed)] {
			finding.Related = append(finding.Related, Related{item.At, item.Name()})
		}
	}
	if f.inferred > 0 {
		outcome.Note = fmt.Sprintf("%d inferred", f.inferred)
	}
}

// ends returns the downstream and the upstream kind of the link.
func (l Linked) ends() (from, to artifacts.Kind) {
	if l.upward {
		return l.kind, l.others[0]
	}
	return l.others[0], l.kind
}

// askAboutLayout is for a document in which no field, matrix or heading states such a link.
func (l Linked) askAboutLayout(s *Scope, f *footing, outcome *Outcome) {
	if !f.byProse {
		places, word := l.unreadPlaces(s)
		if outcome.askInstead(places, l.cause(s).Observed, word) {
			return
		}
	}
	from, to := l.ends()
	inProse := &Finding{
		Item: s.Schema.Name(from) + "→" + s.Schema.Name(to) + " links", Kind: s.Schema.Name(l.kind), At: s.sectionOf(from), Manual: true,
		Observed: "they may be stated in sentences that were not understood", Fix: "judge whether each mention is a link; to settle it, put the ID in brackets or in a field",
	}
	for n := range outcome.Findings {
		if finding := &outcome.Findings[n]; !finding.Manual && l.isMentioned(s, finding.about) {
			finding.Manual, finding.Cause, finding.Fix = true, inProse, "judge whether the mention is a link; if so, put the ID in brackets or in a field"
		}
	}
}

// isMentioned is true when a sentence of the downstream item names the upstream one. A Feature's prose never claims.
func (l Linked) isMentioned(s *Scope, item *artifacts.Item) bool {
	from, to := l.ends()
	mentions := s.looseEnds().to[item]
	if l.upward {
		mentions = s.looseEnds().from[item]
	}
	return from != artifacts.Feature && slices.ContainsFunc(mentions, func(mention *artifacts.Reference) bool {
		isLive := mention.Target != nil && !mention.Target.Parked && !mention.Subject.Parked
		return mention.Why == artifacts.InProse && isLive && mention.Subject.Kind == from && mention.Kind == to
	})
}

// unreadPlaces returns where the links may be, and the key of audit.words that would have them read.
func (l Linked) unreadPlaces(s *Scope) (places unreadPlaces, word string) {
	from, to := l.ends()
	home, other := s.Schema.Home(from), l.others[0]
	inRecords := func(of, named artifacts.Kind) unreadPlaces {
		return s.unreadIn(home, func(place *artifacts.Unread) bool { return place.Of == of && slices.Contains(place.Names, named) })
	}
	if places = inRecords(from, to); len(places) > 0 {
		return places, s.Schema.Word(to)
	}
	if places = inRecords(to, from); len(places) > 0 {
		return places, s.Schema.Word(from)
	}
	isUndefined := len(s.items(other)) == 0
	places = s.unreadIn(home, func(place *artifacts.Unread) bool {
		return place.IsList && naming(l.kind)(place) && (isUndefined || naming(other)(place))
	})
	if isUndefined {
		return places, s.Schema.Word(other)
	}
	return places, "matrix"
}
