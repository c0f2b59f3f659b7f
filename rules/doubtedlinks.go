package rules

import (
	"cmp"
	"fmt"

	"github.com/tas-audit/tas-audit/artifacts"
)

// This file is for the rules that follow links by themselves. A link in doubt must neither pass nor block them.

// linkInDoubt returns the link from one item to another if it is in doubt, and otherwise nil.
func (s *Scope) linkInDoubt(from, to *artifacts.Item) *artifacts.Link {
	if s.inDoubt == nil {
		s.inDoubt = map[[2]*artifacts.Item]*artifacts.Link{}
		for n := range s.Links {
			if link := &s.Links[n]; link.Basis.Doubt() != "" {
				s.inDoubt[[2]*artifacts.Item{link.From, link.To}] = link
			}
		}
	}
	return s.inDoubt[[2]*artifacts.Item{from, to}]
}

// unlessLinkInDoubt makes a question of a finding about a duty that the link from one item to another brings.
func (s *Scope) unlessLinkInDoubt(finding Finding, from, to *artifacts.Item) Finding {
	link := s.linkInDoubt(from, to)
	if link == nil {
		return finding
	}
	text := cmp.Or(link.Doubted, &artifacts.Doubted{})
	finding.Observed += fmt.Sprintf("; but the link is in %s, and %s @ %s", quote(cmp.Or(text.Label, text.Quote)), link.Basis.Doubt(), link.At)
	finding.Related = append(finding.Related, Related{link.At, "the link"})
	return toJudge(finding)
}

// testedOnlyInDoubt returns a link in doubt when no test surely traces to the item, and otherwise nil.
func (s *Scope) testedOnlyInDoubt(item *artifacts.Item, tests []*artifacts.Test) (link *artifacts.Link) {
	for _, test := range tests {
		if link = s.linkInDoubt(test.Case, item); link == nil {
			break
		}
	}
	return link
}

// taggedOnlyInDoubt returns a link in doubt when no criterion is surely tagged with the item, and otherwise nil.
func (s *Scope) taggedOnlyInDoubt(item *artifacts.Item) (doubtful *artifacts.Link) {
	for link := range s.Graph.LinksWith(item, artifacts.AC) {
		if link.Basis.Doubt() == "" {
			return nil
		}
		doubtful = link
	}
	return doubtful
}
