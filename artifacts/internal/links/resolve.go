package links

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// note records what became of a token.
func (w *walker) note(token *ids.Token, subject, target *artifacts.Item, why artifacts.Why, by *reading.Reading) referenceIndex {
	reference := artifacts.Reference{
		ID: w.FullSpelling(token), Document: w.Documents[0], Subject: subject, Target: target, Kind: token.Kind, Why: why,
		Line: int32(w.At(token.Start).Line), Basis: by.At(w.Range(token.Start, token.End)),
	}
	if target != nil {
		reference.Kind = target.Kind
	}
	reference.Stage = w.stageOf(subject, w.kinds.Of(reference.Kind))
	w.References = append(w.References, reference)
	return w.nextReference() - 1
}

// stageOf returns the artifact that answers for a reference. In a matrix, or a file that is several, the two ends say.
// So they do in a free-form project, where a link may be stated from either end.
func (w *walker) stageOf(subject *artifacts.Item, kind *kinds.Kind) artifacts.Artifact {
	isMatrix := w.Stage() == artifacts.Matrix
	switch {
	case subject != nil && (isMatrix || len(w.Artifacts) > 1):
		return max(w.Index.KindOf(subject).Home, kind.Home)
	case isMatrix:
		return max(artifacts.PRD, kind.Home)
	case w.kinds.Schema.IsFreeForm():
		return max(w.Stage(), kind.Home)
	}
	return w.LastStage()
}

// resolve finds what the token stands for, and notes it.
func (c *citation) resolve() {
	switch {
	case c.definesSubject():
		reference := c.note(c.token, nil, c.subject, artifacts.Defines, nil)
		c.reference(reference).Basis.Reading = c.subject.Basis.Reading
	case c.token.Foreign():
		if item := c.WithForeignID(c.token); item != nil {
			c.cite(c.note(c.token, c.subject, item, c.why, c.by))
		}
	case c.token.Is(ids.Placeholder), c.isFindingOfScan():
		c.note(c.token, c.subject, nil, artifacts.NotAnID, nil)
	default:
		c.resolveKeys()
	}
}

func (c *citation) definesSubject() bool {
	d := c.DefinitionAt(c.record)
	if !c.defining || d == nil {
		return false
	}
	// One row may retire several IDs.
	isRetired := d.Token != nil && d.Token.Is(ids.Struck)
	atStart := c.node == d.Node || c.node == d.Node.FirstChild()
	return c.token == d.Token || isRetired && c.token.Is(ids.Struck) && atStart
}

// isFindingOfScan is true of F-01 in a scan report, where it is no Feature.
func (c *citation) isFindingOfScan() bool {
	return c.Stage() == artifacts.ScanReport && c.kinds.Of(c.token.Kind).Has(schema.WordID) && len(c.Spelling(c.token)) < len("Feat-1")
}

// resolveKeys cites each item of an ID or a range. A Feature among them owns the ACs that follow: "Feature-002 AC-1".
func (c *citation) resolveKeys() {
	found, namedAgain := false, c.namedAgain()
	for key := range c.Keys(c.token) {
		if _, isLeftOut := slices.BinarySearch(namedAgain, key); isLeftOut {
			found = true
			continue
		}
		target, ambiguous := c.lookUp(key)
		if ambiguous {
			c.note(c.token, c.subject, nil, artifacts.Ambiguous, nil)
			return
		}
		if target == nil {
			continue
		}
		found = true
		c.cite(c.note(c.token, c.subject, target, c.why, c.by))
		if c.kinds.Of(target.Kind).IsSpec() {
			c.spec = target
		}
	}
	if !found {
		c.citeUndefined()
	}
}

// lookUp takes the owner from beside the ID, as in "AC-1 (Feature-002)" and "FR-001/AC-1", or else from the scope.
func (c *citation) lookUp(key string) (target *artifacts.Item, ambiguous bool) {
	kind := c.token.Kind
	switch {
	case !c.kinds.Of(kind).Owned():
		return c.Index.Lookup(key, kind, nil)
	case c.ownerFollows():
		return c.Index.Lookup(key, kind, c.Index.Find(c.after))
	case c.ownerPrecedes():
		owner := c.Index.Find(c.before)
		target, ambiguous = c.Index.Lookup(key, kind, owner)
		isSpec := c.kinds.Of(c.before.Kind).IsSpec()
		if isSpec && owner == nil {
			return nil, false
		}
		if isSpec || owner != nil && target != nil {
			return target, ambiguous
		}
	}
	return c.Index.Lookup(key, kind, c.spec)
}

func (c *citation) ownerFollows() bool {
	if c.after == nil || !c.kinds.Of(c.after.Kind).IsSpec() {
		return false
	}
	gap := c.Between(c.token.End, c.after.Start)
	return !strings.ContainsAny(gap, ",;/<|\n") && !c.Language.Starts(gap, words.And)
}

// ownerPrecedes allows a Feature a separator with spaces. Any other owner must touch the ID.
func (c *citation) ownerPrecedes() bool {
	if c.before == nil {
		return false
	}
	owner, gap := c.kinds.Of(c.before.Kind), int(c.token.Start-c.before.End)
	return slices.Contains(c.kinds.Of(c.token.Kind).Owners, owner) && (gap == 1 || owner.IsSpec() && gap <= len(" / "))
}

func (c *citation) citeUndefined() {
	why := c.why
	switch {
	case c.token.Is(ids.Loose | ids.Wildcard):
		why = artifacts.NotAnID
	case !c.mustResolve():
	case c.defining && c.subjectKind().IsSpec() && !c.specLinksTo(c.token.Kind):
		why = artifacts.NotAClaim
	default:
		why = artifacts.Undefined
	}
	if why == artifacts.InProse && c.mayBePartOfName() {
		c.by = partOfName
	}
	reference := c.note(c.token, c.subject, nil, why, c.by)
	c.reference(reference).InContentMap = c.inContentMap()
	if why == artifacts.Undefined && c.defining && c.via == artifacts.ViaField {
		c.fields.add(c.subject, c.token.Kind)
	}
}

// mustResolve is true in a link field, a criterion's tag and a matrix. In other prose the ID may be meant otherwise.
func (c *citation) mustResolve() bool {
	inItem := c.subject != nil && (c.via == artifacts.ViaField || c.subjectKind().PartOfOwner())
	return c.links && (inItem || c.node.Place().InMatrix() && !c.foreign)
}

func (c *citation) inContentMap() bool {
	return c.node.Place().Has(words.ContentMap) || c.labelHas(words.ContentMap) || c.label != nil && c.label.Is(words.Content)
}
