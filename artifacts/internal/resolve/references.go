package resolve

import (
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

const (
	longestRange = 10_000
	// mostExpanded bounds the links that ranges, source lines and matrix rows may multiply into, in one file.
	mostExpanded = 500_000
)

// note records what became of a token, and returns the reference's index.
func (r *resolver) note(token *ids.Token, subject, target *artifacts.Item, why artifacts.Why) int32 {
	reference := artifacts.Reference{
		ID: r.Spelling(token), Document: r.document, Subject: subject, Target: target, Kind: token.Kind, Why: why,
		Line: int32(r.At(token.Start).Line), Stage: r.Documents[len(r.Documents)-1].Artifact,
	}
	if token.Is(ids.Short) {
		stem, _ := ids.Split(token.Key)
		reference.ID = stem + reference.ID
	}
	if target != nil {
		reference.Kind = target.Kind
	}
	if subject != nil && (len(r.Documents) > 1 || r.Stage() == artifacts.Matrix) {
		reference.Stage = max(subject.Kind.Home(), reference.Kind.Home())
	} else if r.Stage() == artifacts.Matrix {
		reference.Stage = max(artifacts.PRD, reference.Kind.Home())
	}
	r.references = append(r.references, reference)
	return int32(len(r.references) - 1)
}

// spend counts against mostExpanded, and fails the document past it.
func (r *resolver) spend(count int, line int32) bool {
	if r.expanded += count; r.expanded > mostExpanded {
		r.fail(line, fmt.Sprintf("its ranges and matrices expand past the limit of %d links", mostExpanded), "split the file, or narrow the ranges")
	}
	return r.expanded <= mostExpanded
}

func (r *resolver) fail(line int32, observed, fix string) {
	for _, document := range r.Documents {
		if document.Failure == nil {
			document.Failure = &artifacts.Problem{At: artifacts.Position{File: r.Path, Line: int(line)}, Observed: observed, Fix: fix}
		}
	}
}

// readTokens accounts for the node's tokens up to end.
func (r *resolver) readTokens(n, end int32, s scope, manner manner) {
	node := &r.Nodes[n]
	r.ignoreUpTo(node.FirstToken, artifacts.InMarkup)
	var current stance
	at, taggedUpTo, listEnd := node.Start, int32(0), int32(0)
	// A value that opens with N/A links nothing, whatever it goes on to explain.
	s.denied = s.denied || manner == inField && r.nextToken < end && r.Tokens[r.nextToken].Start > node.Text.Start && r.Opens(r.Value(n), notApplicable) != words.Set{}
	for first := r.nextToken; r.nextToken < end; r.nextToken++ {
		t, token := r.nextToken, &r.Tokens[r.nextToken]
		if token.Is(ids.InMarkup) {
			if token.Kind != artifacts.NoKind {
				r.note(token, s.subject, nil, artifacts.InMarkup)
			}
			continue
		}
		inLabel := token.Start < node.Text.Start && t != node.Lead
		if !inLabel && at < node.Text.Start && t != node.Lead {
			at, first = node.Text.Start, t
		}
		gap := r.Text[min(at, token.Start):token.Start]
		current, at = r.stanceAfter(gap, current, t > first), token.End
		if t > first && strings.ContainsAny(gap, "↔→") && r.Tokens[t-1].Kind == artifacts.NoKind && r.namedByID(&r.Tokens[t-1]) == nil {
			current.third = true
		}
		if (manner == inProse || inLabel) && t >= listEnd && t != node.Lead {
			var tagged bool
			if tagged, listEnd = r.isTagged(n, t, s.subject != nil && s.subject.Kind >= artifacts.AC); tagged {
				taggedUpTo = listEnd
			}
		}
		use := use{scope: s, node: n, why: artifacts.InProse}
		switch {
		case manner == inDiagram:
			use.why = artifacts.InDiagram
		case token.Is(ids.Struck):
			use.why = artifacts.StruckOut
		case s.denied || current.denied:
			use.why = artifacts.Denied
		case current.third, s.label != nil && s.label.Has(words.Verification) && token.Kind != artifacts.TC:
			use.why = artifacts.ThirdItem
		case manner == inField && !inLabel:
			use.links, use.via = true, artifacts.ViaField
		case t < taggedUpTo || current.pointed || s.subject != nil && s.subject.Kind == artifacts.TC && n == s.node:
			use.links, use.via = true, artifacts.ViaProse
		}
		s.feature = r.readToken(t, use)
	}
}

var notApplicable = words.Of(words.NotApplicable, words.No)

// use is how an ID or a name stands: as a link of some strength, or as a mention for some reason.
type use struct {
	scope
	node  int32
	links bool
	via   artifacts.Via
	why   artifacts.Why
}

// readToken resolves one token. It returns the owner of the ACs that follow, which "Feature-002 AC-1" changes.
func (r *resolver) readToken(t int32, u use) (owner *artifacts.Item) {
	token := &r.Tokens[t]
	if d := r.DefinitionAt(u.scope.node); u.defining && d != nil && (t == d.Token || u.subject.Parked && token.Is(ids.Struck) && u.node <= d.Node+1) {
		r.note(token, nil, u.subject, artifacts.Defines)
		return u.feature
	}
	if token.Kind == artifacts.NoKind {
		if item := r.namedByID(token); item != nil {
			r.cite(r.note(token, u.subject, item, u.why), u)
		}
		return u.feature
	}
	// In a scan report, F-01 is a finding.
	if token.Is(ids.Placeholder) || token.Kind == artifacts.Feature && r.Stage() == artifacts.ScanReport && len(r.Spelling(token)) < len("Feat-1") {
		r.note(token, u.subject, nil, artifacts.NotAnID)
		return u.feature
	}
	keys, single := r.keysOf(token), [1]string{token.Key}
	if keys == nil {
		keys = single[:]
	}
	owner, found := u.feature, false
	for _, key := range keys {
		target, ambiguous := r.lookUp(t, key, u)
		switch {
		case target != nil:
			found = true
			r.cite(r.note(token, u.subject, target, u.why), u)
			if target.Kind == artifacts.Feature {
				owner = target
			}
		case ambiguous:
			r.note(token, u.subject, nil, artifacts.Ambiguous)
			return owner
		}
	}
	if !found {
		r.citeUndefined(token, u)
	}
	return owner
}

func (r *resolver) lookUp(t int32, key string, u use) (target *artifacts.Item, ambiguous bool) {
	token := &r.Tokens[t]
	owner := u.feature
	if token.Kind == artifacts.AC || token.Kind == artifacts.TC {
		// The owner may also follow, as in "AC-1 (Feature-002)", or be the FR just before, as in "FR-001/AC-1".
		if next := t + 1; next < r.Nodes[u.node].EndToken && r.Tokens[next].Kind == artifacts.Feature && r.Opens(r.Text[token.End:r.Tokens[next].Start], connectors) != connectors &&
			!strings.ContainsAny(r.Text[token.End:r.Tokens[next].Start], ",;/<|\n") {
			owner, _ = r.index.Lookup(r.Tokens[next].Key, artifacts.Feature, nil)
		} else if t > 0 && r.Tokens[t-1].Kind == artifacts.FR && token.Start-r.Tokens[t-1].End == 1 {
			if fr, _ := r.index.Lookup(r.Tokens[t-1].Key, artifacts.FR, nil); fr != nil {
				if target, _ = r.index.Lookup(key, token.Kind, fr); target != nil && target.Parent == fr {
					return target, false
				}
			}
		} else if t > r.Nodes[u.node].FirstToken && r.Tokens[t-1].Kind == artifacts.Feature && token.Start-r.Tokens[t-1].End <= 3 {
			if owner, _ = r.index.Lookup(r.Tokens[t-1].Key, artifacts.Feature, nil); owner == nil {
				return nil, false
			}
		}
	}
	return r.index.Lookup(key, token.Kind, owner)
}

// keysOf expands a range or wildcard over the defined IDs. It is nil for a single ID.
func (r *resolver) keysOf(token *ids.Token) (keys []string) {
	if r.expanded > mostExpanded {
		return nil
	}
	switch first, last, joined := strings.Cut(token.Key, "."); {
	case token.Last != "" && ids.Ordinal(token.Last)-ids.Ordinal(token.Key) >= longestRange:
		r.fail(int32(r.At(token.Start).Line), fmt.Sprintf("the range %s is longer than the limit of %d IDs", words.Excerpt(r.Spelling(token)), longestRange), "split it")
	case token.Last != "":
		keys = r.index.Between(token.Key, token.Last)
	case token.Is(ids.Wildcard):
		keys = r.index.Matching(token.Key)
	case joined && !strings.Contains(r.Spelling(token), ".") && !strings.Contains(last, "."):
		// FR-001-003 is a range unless it is an ID.
		if item, ambiguous := r.index.Lookup(token.Key, token.Kind, nil); item == nil && !ambiguous {
			stem, _ := ids.Split(first)
			keys = r.index.Between(first, stem+last)
		}
	}
	if len(keys) > 0 && !r.spend(len(keys), int32(r.At(token.Start).Line)) {
		return nil
	}
	return keys
}

func (r *resolver) citeUndefined(token *ids.Token, u use) {
	why := u.why
	switch {
	case token.Is(ids.Loose | ids.Wildcard):
		why = artifacts.NotAnID
	case u.links && u.via != artifacts.ViaProse && u.subject != nil, u.links && u.subject != nil && u.subject.Kind == artifacts.AC,
		u.links && r.Place(u.node).Near.Has(words.Matrix) && !u.foreign:
		why = artifacts.Undefined
	}
	if why == artifacts.Undefined && u.subject != nil && u.subject.Kind == artifacts.Feature && u.defining && !r.featureLinks(token.Kind, u) {
		why = artifacts.NotAClaim
	}
	reference := r.note(token, u.subject, nil, why)
	r.references[reference].InContentMap = r.inContentMap(u)
	if why == artifacts.Undefined && u.subject != nil && u.defining && u.via == artifacts.ViaField {
		r.linkFields = append(r.linkFields, linkField{u.subject, token.Kind})
	}
}

func (r *resolver) inContentMap(u use) bool {
	return r.Place(u.node).Has(words.ContentMap) || u.label != nil && (u.label.Has(words.ContentMap) || u.label.Is(words.Content))
}

// takesOne are the kinds that may have only one link. A field of unknown meaning yields there to one that is plain.
var takesOne = kinds(artifacts.BR, artifacts.Persona)

// cite makes a resolved reference a link to or from its subject, or gives the reason why it is none.
func (r *resolver) cite(reference int32, u use) {
	ref := &r.references[reference]
	ref.InContentMap = r.inContentMap(u)
	subject, target := u.subject, ref.Target
	switch {
	case !u.links:
	case subject == nil:
		ref.Why = artifacts.OutsideItems
	case subject == target && (subject.Kind != artifacts.Feature || !r.featureLinks(target.Kind, u)):
		ref.Why = artifacts.Restates
	case subject.Kind == artifacts.Feature && u.defining:
		if ref.Why = artifacts.NotAClaim; r.featureLinks(target.Kind, u) {
			r.claims = append(r.claims, claim{subject, target, reference, ref.Line, artifacts.ViaField})
		}
	case subject.Kind == artifacts.AC && u.defining:
		r.state(subject, target, reference, ref.Line, artifacts.ViaField)
		// An AC's tag is also its Feature's claim.
		if feature := subject.Parent; feature != nil && feature.Kind == artifacts.Feature && (designKinds.has(target.Kind) || target.Kind == artifacts.BRU) {
			r.claims = append(r.claims, claim{feature, target, reference, ref.Line, artifacts.ViaField})
		}
	case u.via == artifacts.ViaField && !u.defining:
		r.state(subject, target, reference, ref.Line, artifacts.ViaMatrix)
	case takesOne.has(subject.Kind) && artifacts.Relation(subject.Kind, target.Kind) != "" && u.label != nil && !u.label.Has(words.Link) && !u.label.Has(roles.Word(target.Kind)):
		r.state(subject, target, reference, ref.Line, artifacts.ViaProse)
	default:
		// A Content Map adds to what a screen says that it covers, and is not the field that prose yields to.
		if r.state(subject, target, reference, ref.Line, u.via) && u.via == artifacts.ViaField && !ref.InContentMap && r.Nodes[u.node].Form != records.Heading {
			r.linkFields = append(r.linkFields, linkField{subject, target.Kind})
		}
	}
}

// state claims a link between two items in whichever direction their kinds give, if this file may state it.
func (r *resolver) state(a, b *artifacts.Item, reference, line int32, via artifacts.Via) bool {
	from, to, ok := orient(a, b)
	why := artifacts.Unrelated
	switch {
	case !ok || from.Kind == artifacts.AC && to.Kind == artifacts.Feature:
	case r.Stage() == artifacts.MasterPlan:
		why = artifacts.Planned
	case from.Kind == artifacts.Feature || from.Kind == artifacts.AC && from.Document.Path != r.Path:
		why = artifacts.NotAClaim
	case r.Stage() != artifacts.Matrix && r.Stage() > max(from.Kind.Home(), from.Document.Artifact) || r.document.IsADR && from.Kind != artifacts.ADR:
		why = artifacts.StatedLater
	default:
		r.claims = append(r.claims, claim{from, to, reference, line, via})
		return true
	}
	r.explain(reference, why)
	return false
}
