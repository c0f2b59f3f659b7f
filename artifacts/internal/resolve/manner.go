package resolve

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// manner is how a node's text cites.
type manner uint8

const (
	inProse manner = iota
	inField
	inDiagram
)

var (
	linkLabels  = roles.KindWords.Both(words.Between(words.Objectives, words.Features)).With(words.Of(words.Link, words.Implements, words.TestCases, words.SADModule, words.PRDModule, words.DesignReference, words.Claims, words.ContentMap))
	proseLabels = words.Of(words.Note, words.Statement, words.Name, words.Criteria, words.Measure).With(roles.Steps)
)

// mannerOf decides between a link field and prose.
func (r *resolver) mannerOf(n int32, s scope) manner {
	node, isField := &r.Nodes[n], false
	switch {
	case node.Form == records.Scenario || node.Form == records.Heading && node.Lead == records.None:
	case s.claiming, node.Form == records.Key, r.inDesignReference(n, s):
		isField = true
	case s.label != nil:
		isField = r.labelLinks(n, s)
	case s.defining:
		isField = r.otherWords(n, 1) == 0
	default:
		isField = r.Place(n).Near.Has(words.Matrix) || r.otherWords(n, 1) == 0 || n == s.node && r.opensWithID(n)
	}
	if isField {
		return inField
	}
	return inProse
}

func (r *resolver) inDesignReference(n int32, s scope) bool {
	return s.subject != nil && s.subject.Kind == artifacts.Feature && s.label != nil && (s.label.Has(words.DesignReference) || r.Place(n).Has(words.DesignReference))
}

// labelLinks judges a node by its label. Link labels vary too much to be listed, so an unknown one links when its
// value is a list of IDs.
func (r *resolver) labelLinks(n int32, s scope) bool {
	label, form := s.label, r.Nodes[n].Form
	switch {
	case label.Has(words.Note) && !label.Has(words.Link) && !label.Has(words.Criteria):
		return false
	case label.Meets(linkLabels) && r.Meaning(n) != label:
		// Under a link label, only a list links: a sentence below "Business rules" may be about anything.
		return form == records.Cell || form == records.Pair || r.opensWithID(n) || r.isTerse(n)
	case label.Meets(linkLabels) && (s.subject == nil || !label.Has(roles.Word(s.subject.Kind)) || label.Has(words.Link) || s.subject.Kind == artifacts.Feature):
		return true
	case label.Meets(proseLabels) || label.Meets(linkLabels):
		// The word for the item's own kind heads its text.
		return r.opensWithID(n)
	}
	return r.opensWithID(n) || r.isTerse(n)
}

var (
	connectors = words.Of(words.And)
	demands    = words.Of(words.Demands)
)

// otherWords counts the words of the node's text that are neither IDs nor "and", up to most.
func (r *resolver) otherWords(n int32, most int) int {
	node := &r.Nodes[n]
	count, at, end := 0, node.Text.Start, node.Text.End
	if r.HasChildren(n) && r.Nodes[n+1].Form == records.Inline {
		end = min(end, r.Nodes[n+1].Start)
	}
	countUpTo := func(stop int32) {
		for match := range r.Scan(r.Text[at:max(at, stop)], connectors) {
			if match.Concepts != connectors {
				if count++; count >= most {
					return
				}
			}
		}
	}
	for _, token := range r.TokensOf(n) {
		if token.Start >= at && count < most && !token.Is(ids.InMarkup) {
			countUpTo(token.Start)
			at = token.End
		}
	}
	if count < most {
		countUpTo(end)
	}
	return count
}

func (r *resolver) isTerse(n int32) bool {
	most := 2*len(r.TokensOf(n)) + 2
	return r.otherWords(n, most) < most
}

// opensWithID is true of "BR-001, BR-002" and "BR-001 (renewals)", and false of "BR-005 comes later".
func (r *resolver) opensWithID(n int32) bool {
	node := &r.Nodes[n]
	for _, token := range r.TokensOf(n) {
		if token.Start < node.Text.Start {
			continue
		}
		if token.Start > node.Text.Start && words.HasWord(r.Text[node.Text.Start:token.Start]) {
			return false
		}
		after := strings.TrimLeft(r.Text[token.End:max(token.End, node.Text.End)], " *`")
		next, _ := utf8.DecodeRuneInString(after)
		return !unicode.IsLower(next) || r.Opens(after, connectors) == connectors
	}
	return false
}
