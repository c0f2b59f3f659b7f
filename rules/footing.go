package rules

import (
	"cmp"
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
	f.byProse = f.byProse || link.Via == artifacts.ViaProse
	f.byLayout = f.byLayout || link.Via != artifacts.ViaProse && !s.mayBeByTag(link)
	if link.Basis.Inferred() {
		f.inferred++
	}
}

// mayBeByTag is true of a claim that the tag of a criterion may have made. It says nothing of how the specs list what
// they build.
func (s *Scope) mayBeByTag(link *artifacts.Link) bool {
	return link.From.Kind == artifacts.Feature && link.To.Kind != artifacts.FR && some(s.Graph.Down(link.To, artifacts.AC))
}

func (s *Scope) featuresListTheirDesign() bool {
	return slices.ContainsFunc(s.Links, func(link artifacts.Link) bool {
		return link.From.Kind == artifacts.Feature && slices.Contains(designKinds, link.To.Kind) && !s.mayBeByTag(&link)
	})
}

// askAbout adds the finding for an item whose only link is in doubt. One label gives one finding.
func (f *footing) askAbout(link *artifacts.Link, item *artifacts.Item, otherwise string, outcome *Outcome) {
	text := cmp.Or(link.Doubted, &artifacts.Doubted{})
	if text.Label == "" {
		finding := doubted(item, link.At, "its only link is in", text.Quote, link.Basis, otherwise)
		outcome.add(finding)
		return
	}
	if f.byLabel == nil {
		f.byLabel, f.covered = map[string]int{}, map[int][]*artifacts.Item{}
	}
	n, asked := f.byLabel[fold(text.Label)]
	if !asked {
		n = len(outcome.Findings)
		f.byLabel[fold(text.Label)] = n
		finding := toJudge(about(item, "", "if that label means a link, add it to audit.words.link in tas.yaml; if not, "+otherwise))
		finding.Item, finding.Kind, finding.At, finding.Observed = text.Label, labelKind, link.At, text.Label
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
		leftOut := s.leftOutOf(places, outcome.Findings)
		if outcome.askInstead(places, l.cause(s).Observed, word) {
			outcome.Findings = append(outcome.Findings, leftOut...)
			return
		}
	}
	if stray := l.linkOfNoItem(s); stray != nil {
		cause := l.cause(s)
		cause.Manual, cause.At, cause.Observed = true, stray.At(), cause.Observed+", yet something that was not read as one links "+stray.ID
		cause.Fix = "judge by reading it; to settle it, list them under a heading that names their kind"
		outcome.Findings = append(slices.DeleteFunc(outcome.Findings, isViolation), cause)
		return
	}
	l.askAboutMentions(s, outcome, true)
}

// isMentionedThroughout is true when every item has such a mention. That is a way of writing the link, and no remark.
func (l Linked) isMentionedThroughout(s *Scope) bool {
	const fewest = 3
	items := s.items(l.kind)
	return len(items) >= fewest && !slices.ContainsFunc(items, func(item *artifacts.Item) bool { return l.mentionOf(s, item, true) == nil })
}

// askAboutMentions replaces by one question the violations of the items that a sentence may link.
// Unless anyProse is true, it takes only the sentences that the reader is in doubt about.
func (l Linked) askAboutMentions(s *Scope, outcome *Outcome, anyProse bool) {
	if from, to := l.ends(); from == artifacts.Feature && (to == artifacts.FR || s.featuresListTheirDesign()) {
		anyProse = false // The specs have a place for these links.
	}
	var items []*artifacts.Item
	question := Finding{Kind: s.Schema.Name(l.kind), Manual: true, Fix: "judge whether each mention is a link; to settle it, write the link as a field or a list"}
	outcome.Findings = slices.DeleteFunc(outcome.Findings, func(finding Finding) bool {
		mention := l.mentionOf(s, finding.about, anyProse)
		if finding.Manual || mention == nil {
			return false
		}
		items = append(items, finding.about)
		question.Related = append(question.Related, Related{mention.At(), mention.Subject.Name() + " mentions " + mention.Target.Name()})
		return true
	})
	if len(items) > 0 {
		question.Item, question.At = l.linksName(s), question.Related[0].At
		question.Observed = "only text that was not understood may link " + names(items)
		outcome.add(question)
	}
}

// leftOutOf keeps the findings about the few items that an unread section does not cite, where it cites the others.
func (s *Scope) leftOutOf(places unreadPlaces, findings []Finding) (leftOut []Finding) {
	// The place of a field or a column is only that of its first value.
	if len(places) == 0 || places[0].Of != artifacts.NoKind || places[0].LastLine == places[0].At.Line {
		return nil
	}
	section, cited := places[0], map[*artifacts.Item]bool{}
	byFile := map[string]unreadPlaces{}
	for _, place := range places {
		byFile[place.At.File] = append(byFile[place.At.File], place)
	}
	for n := range s.References {
		at := s.References[n].At()
		holdsIt := func(place *artifacts.Unread) bool {
			return place.Label == section.Label && at.File == place.At.File && place.At.Line <= at.Line && at.Line <= place.LastLine
		}
		if slices.ContainsFunc(byFile[at.File], holdsIt) {
			cited[s.References[n].Target] = true
		}
	}
	for _, finding := range findings {
		if !finding.Manual && !cited[finding.about] {
			finding.Manual, finding.Cause = true, nil
			finding.Observed += ", and " + quote(section.Label) + " cites others of its kind and not it"
			leftOut = append(leftOut, finding)
		}
	}
	if 3*len(leftOut) > len(findings) {
		return nil
	}
	return leftOut
}

// linkOfNoItem returns a link field that stands in no item, where the kind that would have it has none at all.
func (l Linked) linkOfNoItem(s *Scope) *artifacts.Reference {
	from, to := l.ends()
	if len(s.items(from)) > 0 || s.Schema.Home(from) == s.Schema.Home(to) {
		return nil
	}
	for n := range s.References {
		reference := &s.References[n]
		isStated := reference.Why == artifacts.OutsideItems && !reference.Basis.Inferred()
		if isStated && reference.Kind == to && reference.Document.Artifact == s.Schema.Home(from) {
			return reference
		}
	}
	return nil
}

func (l Linked) linksName(s *Scope) string {
	from, to := l.ends()
	return s.Schema.Name(from) + "→" + s.Schema.Name(to) + " links"
}

// mentionOf returns where a sentence of one item names the other, or nil.
func (l Linked) mentionOf(s *Scope, item *artifacts.Item, anyProse bool) *artifacts.Reference {
	from, to := l.ends()
	// Within one document, either item may name the other.
	isEitherWay := s.Schema.Home(from) == s.Schema.Home(to)
	for _, mention := range slices.Concat(s.looseEnds().to[item], s.looseEnds().from[item]) {
		isLive := mention.Target != nil && !mention.Target.Parked && !mention.Subject.Parked
		isInOwnText := mention.Document == mention.Subject.Document
		isNotUnderstood := mention.Why == artifacts.InProse || mention.Why == artifacts.NotAClaim
		isNotUnderstood = isNotUnderstood && (anyProse || mention.Basis.Doubt() != "")
		joinsThem := mention.Subject.Kind == from && mention.Kind == to || isEitherWay && mention.Subject.Kind == to && mention.Kind == from
		if isNotUnderstood && isLive && isInOwnText && joinsThem {
			return mention
		}
	}
	return nil
}

// unreadPlaces returns where the links may be, and the key of audit.words that would have them read.
func (l Linked) unreadPlaces(s *Scope) (places unreadPlaces, word string) {
	from, to := l.ends()
	home, other := s.Schema.Home(from), l.others[0]
	inRecords := func(of, named artifacts.Kind) unreadPlaces {
		return s.unreadIn(home, func(place *artifacts.Unread) bool { return place.Of == of && slices.Contains(place.Names, named) })
	}
	if places = s.unreadSectionOf(other); len(places) > 0 {
		return places, s.Schema.Word(other)
	}
	if places = inRecords(from, to); len(places) > 0 {
		return places, s.wordOfLink(from, to)
	}
	if places = inRecords(to, from); len(places) > 0 {
		return places, s.Schema.Word(from)
	}
	isUndefined := len(s.items(other)) == 0
	places = s.unreadIn(home, func(place *artifacts.Unread) bool {
		return place.IsList && naming(l.kind)(place) && (isUndefined || naming(other)(place))
	})
	if isUndefined {
		return append(places, s.rostersCitedBy(l.kind)...), s.Schema.Word(other)
	}
	return places, "matrix"
}
