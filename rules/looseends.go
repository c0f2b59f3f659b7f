package rules

import (
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// looseEnds is what nearly made a link. It is built when the first finding needs it.
type looseEnds struct {
	// from and to hold the references that link nothing, by their subject and by their target.
	from, to map[*artifacts.Item][]*artifacts.Reference
	// restatements holds where a record sums up or details an item that is defined elsewhere.
	restatements map[*artifacts.Item][]artifacts.Position
	// parked holds the links of live items whose other end is parked.
	parked    map[*artifacts.Item][]*artifacts.Link
	byID      map[string]*artifacts.Item
	suggested int
}

const mostSuggested = 1000

func (s *Scope) looseEnds() *looseEnds {
	if s.loose != nil {
		return s.loose
	}
	s.loose = &looseEnds{
		from: map[*artifacts.Item][]*artifacts.Reference{}, to: map[*artifacts.Item][]*artifacts.Reference{},
		restatements: map[*artifacts.Item][]artifacts.Position{}, parked: map[*artifacts.Item][]*artifacts.Link{},
	}
	for n := range s.References {
		switch reference := &s.References[n]; {
		case reference.Why == artifacts.Restates:
			s.loose.restatements[reference.Target] = append(s.loose.restatements[reference.Target], reference.At())
		case reference.Why.Mentions() && reference.Subject != nil:
			s.loose.from[reference.Subject] = append(s.loose.from[reference.Subject], reference)
			s.loose.to[reference.Target] = append(s.loose.to[reference.Target], reference)
		}
	}
	for n := range s.Links {
		if link := &s.Links[n]; link.From.Parked {
			s.loose.parked[link.To] = append(s.loose.parked[link.To], link)
		} else if link.To.Parked {
			s.loose.parked[link.From] = append(s.loose.parked[link.From], link)
		}
	}
	return s.loose
}

func isBroken(reference *artifacts.Reference) bool {
	return reference.Why == artifacts.Undefined || reference.Why == artifacts.UnknownName || reference.Why == artifacts.Ambiguous
}

func (s *Scope) markReported(reference *artifacts.Reference) {
	if s.reported == nil {
		s.reported = map[*artifacts.Reference]bool{}
	}
	s.reported[reference] = true
}

// brokenFrom describes an item's links to IDs of a kind that are not defined, and takes them off chain.refs-resolve.
func (s *Scope) brokenFrom(item *artifacts.Item, kind artifacts.Kind, finding *Finding) (found bool) {
	var cited []string
	for _, reference := range s.looseEnds().from[item] {
		if reference.Kind != kind || !isBroken(reference) || reference.InContentMap {
			continue
		}
		s.markReported(reference)
		finding.Related = append(finding.Related, Related{reference.At(), "cites " + reference.ID})
		if cited = append(cited, reference.ID); len(cited) == 1 {
			finding.Observed = "cites " + reference.ID + ", which " + whatIsWrong(reference)
			finding.Fix = s.correction(reference)
		}
	}
	if len(cited) > 1 {
		finding.Observed += "; likewise " + listed(cited[1:])
	}
	return len(cited) > 0
}

func whatIsWrong(reference *artifacts.Reference) string {
	if reference.Why == artifacts.Ambiguous {
		return "several Features define"
	}
	return "is not defined"
}

func (s *Scope) correction(reference *artifacts.Reference) string {
	if reference.Why == artifacts.Ambiguous {
		return "name the Feature before it"
	}
	// A kit's numbers run without gaps, so some ID is always one slip away.
	if near := s.nearest(reference); near != nil && s.Schema.HasMatrix() {
		return fmt.Sprintf("correct the ID (%s?), or define %s", near.ID, reference.ID)
	}
	return "correct it, or define it in the " + s.Schema.Home(reference.Kind).String()
}

// mayBeLive is true of an item that is parked by a heading such as "Deferred payment". chain.all-read asks about it.
func mayBeLive(item *artifacts.Item) bool {
	return item.Parked && item.Is(artifacts.Doubtful) && !item.Basis.Inferred()
}

// nearMiss adds to a finding the mention or parked item that would have linked the item to one of a kind.
func (s *Scope) nearMiss(item *artifacts.Item, kind artifacts.Kind, finding *Finding) {
	note := func(at artifacts.Position, text string) {
		if len(finding.Related) == 0 {
			finding.Observed += "; " + text + " @ " + at.String()
		}
		if len(finding.Related) < mostNamed {
			finding.Related = append(finding.Related, Related{at, text})
		}
	}
	loose := s.looseEnds()
	for _, link := range loose.parked[item] {
		for _, end := range [...]*artifacts.Item{link.From, link.To} {
			if end.Parked && end.Kind == kind {
				note(end.At, "its link is with "+end.Name()+", which is parked")
				finding.Manual = finding.Manual || mayBeLive(end)
			}
		}
	}
	for _, reference := range loose.to[item] {
		if reference.Subject.Kind == kind && !reference.Subject.Parked {
			note(reference.At(), fmt.Sprintf("%s mentions it, but %s", reference.Subject.Name(), reference.Why))
		}
	}
	for _, reference := range loose.from[item] {
		if reference.Kind == kind && reference.Target != nil {
			note(reference.At(), fmt.Sprintf("it mentions %s, but %s", reference.Target.Name(), reference.Why))
		}
	}
}

// nearest returns the defined ID that one slip of the digits would give. It tries the slips and not the IDs, so that
// a document in which every link is broken stays linear.
func (s *Scope) nearest(reference *artifacts.Reference) *artifacts.Item {
	loose := s.looseEnds()
	if loose.byID == nil {
		loose.byID = make(map[string]*artifacts.Item, len(s.Items))
		for _, item := range s.Items {
			loose.byID[strings.ToUpper(item.ID)] = item
		}
	}
	// Where thousands of links are broken the cause is not a slip of the fingers.
	if loose.suggested++; loose.suggested > mostSuggested {
		return nil
	}
	id := strings.ToUpper(reference.ID)
	stem := strings.TrimRight(id, "0123456789")
	digits, buffer := id[len(stem):], make([]byte, 0, 32)
	var found []*artifacts.Item
	try := func(before string, middle []byte, after string) {
		buffer = append(append(append(append(buffer[:0], stem...), before...), middle...), after...)
		if item := loose.byID[string(buffer)]; item != nil && item.Kind == reference.Kind && !item.Parked && (len(found) == 0 || found[len(found)-1] != item) {
			found = append(found, item)
		}
	}
	for n := range len(digits) {
		if n > 0 {
			try(digits[:n-1], []byte{digits[n], digits[n-1]}, digits[n+1:])
		}
		try(digits[:n], nil, digits[n+1:])
	}
	if len(found) == 1 {
		return found[0]
	}
	// Any ID is one digit from its neighbours, so that alone is no reason to suggest one.
	for n := 0; n < len(digits) && len(found) == 0; n++ {
		for digit := byte('0'); digit <= '9'; digit++ {
			try(digits[:n], []byte{digit}, digits[n+1:])
		}
	}
	return s.likeliest(found, reference)
}

// likeliest prefers the one candidate that still lacks such a link. Among several equals it suggests none.
func (s *Scope) likeliest(candidates []*artifacts.Item, reference *artifacts.Reference) *artifacts.Item {
	var waiting *artifacts.Item
	for _, candidate := range candidates {
		if reference.Subject != nil && !some(s.Graph.Down(candidate, reference.Subject.Kind)) {
			if waiting != nil {
				return nil
			}
			waiting = candidate
		}
	}
	return waiting
}
