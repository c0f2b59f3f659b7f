package links

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// strengths is tried for a link to or from the subject. One that no row takes stays as its text has it.
var strengths = reading.Table[*citation, artifacts.Via]{
	{
		Reading: reading.Stated("tag-of-criterion", "A criterion has no fields, so a link in its text counts as one."),
		When:    func(c *citation) bool { return c.defining && c.subjectKind().PartOfOwner() },
		Gives:   artifacts.ViaField,
	},
	{
		Reading: reading.Stated("field-of-restatement", "A field of a record that only restates its item counts as a row of a matrix."),
		When:    func(c *citation) bool { return !c.defining && c.via == artifacts.ViaField },
		Gives:   artifacts.ViaMatrix,
	},
	{
		Reading: reading.Inferred("doubtful-second-link", "Where only one link is allowed, a label that does not plainly ask for it counts as prose."),
		When: func(c *citation) bool {
			if c.label == nil || !c.subjectKind().AtMostOne.Has(c.target.Kind) {
				return false
			}
			return !c.label.Has(words.Link) && !c.label.Has(c.kinds.Of(c.target.Kind).Word)
		},
		Gives: artifacts.ViaProse,
	},
}

// cite makes a resolved reference a link to or from its subject, or gives the reason why it is none.
func (c *citation) cite(n referenceIndex) {
	reference := c.reference(n)
	reference.InContentMap, c.target = c.inContentMap(), reference.Target
	c.noteSuccession()
	isSpec := c.subjectKind().IsSpec()
	if c.links {
		c.noteDoubt(n)
	}
	switch {
	case !c.links:
	case c.subject == nil:
		reference.Why = artifacts.OutsideItems
	case isSpec && c.defining && c.specLinksTo(c.target.Kind):
		c.claims = append(c.claims, claim{c.subject, c.target, c.groundAt(n, artifacts.ViaField, c.by)})
	case c.subject == c.target:
		reference.Why = artifacts.Restates
	case isSpec && c.defining:
		reference.Why = artifacts.NotAClaim
	default:
		c.linkSubject(n)
	}
	if isSpec && !c.claiming && c.stance != prose.Denied && c.isProseAmongClaims(c.node, c.scope) {
		c.reference(n).Basis.Reading = &proseAmongClaims.Reading
	}
}

func (c *citation) linkSubject(n referenceIndex) {
	via, by := strengths.First(c)
	if by != nil {
		c.claim(c.subject, c.target, c.groundAt(n, via, weaker(by, c.by)))
		return
	}
	claimed := c.claim(c.subject, c.target, c.groundAt(n, c.via, c.by))
	// A Content Map adds to what a screen says that it covers, and is not the field that prose yields to.
	isLinkField := c.via == artifacts.ViaField && !c.reference(n).InContentMap && !c.node.Is(records.Heading) && c.by != unknownLinkLabel
	if claimed && isLinkField {
		c.fields.add(c.subject, c.target.Kind)
	}
}

// weaker returns the first reading, unless the second is a guess.
func weaker(first, second *reading.Reading) *reading.Reading {
	if second.Inferred {
		return second
	}
	return first
}

// pair is a link that a file would state, downstream item first. Its methods are the words of the refusals.
type pair struct {
	*walker
	from, to *artifacts.Item
}

func (p pair) fromKind() *kinds.Kind { return p.kinds.Of(p.from.Kind) }

// refusals is tried for each link that is not a Feature's own. One that no row refuses is claimed.
var refusals = reading.Table[pair, artifacts.Why]{
	{
		Reading: reading.Stated("unrelated-kinds", "Two items link only when the schema has a link between their kinds. A criterion's Feature is always its own file."),
		When: func(p pair) bool {
			return !p.fromKind().Upstream.Has(p.to.Kind) || p.fromKind().PartOfOwner() && p.kinds.Of(p.to.Kind).IsSpec()
		},
		Gives: artifacts.Unrelated,
	},
	{
		Reading: reading.Stated("only-planned", "The Master Plan links nothing, but for the epics and stories of a free-form project."),
		When: func(p pair) bool {
			return p.Stage() == artifacts.MasterPlan && p.fromKind().Home != artifacts.MasterPlan && p.from.Document.Path != p.Path
		},
		Gives: artifacts.Planned,
	},
	{
		Reading: reading.Stated("not-its-own-file", "Only a Feature's own spec states the links of the Feature and of its criteria."),
		When: func(p pair) bool {
			return p.fromKind().IsSpec() || p.fromKind().PartOfOwner() && p.from.Document.Path != p.Path
		},
		Gives: artifacts.NotAClaim,
	},
	{
		Reading: reading.Stated("stated-later", "A later document cannot state an earlier one's link, and a decision record states only its own."),
		When: func(p pair) bool {
			isLater := p.Stage() != artifacts.Matrix && p.Stage() > max(p.fromKind().Home, p.from.Document.Artifact)
			return isLater || p.IsADR && p.fromKind() != p.kinds.Record
		},
		Gives: artifacts.StatedLater,
	},
}

// claim states a link between two items, in whichever direction their kinds give, if this file may state it.
func (w *walker) claim(a, b *artifacts.Item, on ground) (claimed bool) {
	link := pair{w, a, b}
	if !link.fromKind().Upstream.Has(b.Kind) {
		link = pair{w, b, a}
	}
	if why, by := refusals.First(link); by != nil {
		w.explain(on.reference, why, &by.Reading)
		return false
	}
	w.claims = append(w.claims, claim{link.from, link.to, on})
	// A criterion's tag is also its Feature's claim.
	word, ownerLinks := w.Index.KindOf(link.from.Parent).LinksUnder(link.to.Kind)
	if link.fromKind().PartOfOwner() && ownerLinks && word == words.Claims {
		on.via = artifacts.ViaField
		w.claims = append(w.claims, claim{link.from.Parent, link.to, on})
	}
	return true
}
