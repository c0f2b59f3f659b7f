package resolve

import (
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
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

// sentence is the state of reading one node's tokens from left to right.
type sentence struct {
	stance
	// at is where the last token ended, and first is the first token of the label or of the value.
	at, first int32
	// The tokens before listEnd are of one list, and those before taggedUpTo of one that is a tag.
	listEnd, taggedUpTo int32
}

// readTokens accounts for the node's tokens up to end.
func (r *resolver) readTokens(n, end int32, s scope, manner manner) {
	node := &r.Nodes[n]
	r.ignoreUpTo(node.FirstToken, artifacts.InMarkup)
	// A value that opens with N/A links nothing, whatever it goes on to explain.
	s.denied = s.denied || manner == inField && r.nextToken < end && r.Tokens[r.nextToken].Start > node.Text.Start && r.Opens(r.Value(n), notApplicable) != words.Set{}
	for read := (sentence{at: node.Start, first: r.nextToken}); r.nextToken < end; r.nextToken++ {
		t, token := r.nextToken, &r.Tokens[r.nextToken]
		if token.Is(ids.InMarkup) {
			if token.Kind != artifacts.NoKind {
				r.note(token, s.subject, nil, artifacts.InMarkup)
			}
			continue
		}
		own := manner
		if t != node.Lead && token.Start < node.Text.Start {
			own = inProse // It stands in the label.
		} else if t != node.Lead && read.at < node.Text.Start {
			read.at, read.first = node.Text.Start, t
		}
		r.advance(&read, t)
		if own == inProse && t >= read.listEnd && t != node.Lead {
			var tagged bool
			if tagged, read.listEnd = r.isTagged(n, t, s.subject != nil && s.subject.Kind >= artifacts.AC); tagged {
				read.taggedUpTo = read.listEnd
			}
		}
		s.feature = r.readToken(t, r.useOf(t, use{scope: s, node: n}, own, &read))
	}
}

// advance reads the words before a token.
func (r *resolver) advance(read *sentence, t int32) {
	token := &r.Tokens[t]
	gap := r.Text[min(read.at, token.Start):token.Start]
	read.stance, read.at = r.stanceAfter(gap, read.stance, t > read.first), token.End
	if t > read.first && r.Tokens[t-1].Kind == artifacts.NoKind && strings.ContainsAny(gap, "↔→") && r.namedByID(&r.Tokens[t-1]) == nil {
		read.third = true
	}
}

func (r *resolver) useOf(t int32, u use, manner manner, read *sentence) use {
	token := &r.Tokens[t]
	u.why = artifacts.InProse
	switch {
	case manner == inDiagram:
		u.why = artifacts.InDiagram
	case token.Is(ids.Struck):
		u.why = artifacts.StruckOut
	case u.denied || read.denied:
		u.why = artifacts.Denied
	case read.third, u.label != nil && u.label.Has(words.Verification) && token.Kind != artifacts.TC:
		u.why = artifacts.ThirdItem
	case manner == inField:
		u.links, u.via = true, artifacts.ViaField
	case t < read.taggedUpTo || read.pointed || u.subject != nil && u.subject.Kind == artifacts.TC && u.node == u.scope.node:
		u.links, u.via = true, artifacts.ViaProse
	}
	return u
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
