package define

import (
	"cmp"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// rank is how much a record looks like the definition of its ID. The best record of an ID is chosen.
type rank uint8

const (
	citation   rank = iota // never defines
	lastResort             // only when its kind has no other definition
	nested                 // only when its series has no other definition
	outsideSection
	inSection
	detailed
	headingInSection
)

// ranks is tried from the top for each record that has an ID of its own. A record that no row takes is a citation.
var ranks = reading.Table[*candidate, rank]{
	{
		Reading: reading.Stated("id-in-frontmatter", "A file whose frontmatter has an ID defines that item."),
		When:    func(c *candidate) bool { return c.node.IsRoot() },
		Gives:   headingInSection,
	},
	{
		Reading: reading.Inferred("sentence-in-own-section", "A paragraph of a kind's section that names one of its IDs defines that item, if the ID is in bold or the kind has no records at all."),
		When:    func(c *candidate) bool { return c.inSentence },
		Gives:   lastResort,
	},
	{
		Reading: reading.Stated("look-alike", "Something that only may be an ID, such as E2, defines nothing outside its kind's section or a plain table. A heading such as “Epic 1” does."),
		When: func(c *candidate) bool {
			inPlainTable := c.node.Is(records.Row) && c.inNeutralSection()
			headsBacklogItem := c.isHeading() && c.kind.Home == artifacts.MasterPlan
			return c.id.Is(ids.Loose) && !c.underOwnHeading() && !inPlainTable && !headsBacklogItem
		},
		Gives: citation,
	},
	{
		Reading: reading.Stated("put-off", "A record under Deferred, or a heading under Out of Scope, defines an item, which is then parked."),
		When: func(c *candidate) bool {
			return c.place.Has(words.Deferred) || c.isHeading() && c.place.Near.Has(words.OutOfScope)
		},
		Gives: outsideSection,
	},

	{
		Reading: reading.Stated("listed-in-citing-section", "In a tracker or the like, an ID with only a word or two beside it is a citation. So is every line of Out of Scope and of Completeness Disposition."),
		When: func(c *candidate) bool {
			return c.inCitingSection() && (!c.saysWhatItIs() || c.place.Near.Meets(neverDefining))
		},
		Gives: citation,
	},
	{
		Reading: reading.Stated("group-that-sounds-citing", "A group of requirements defines them even when its heading has a word such as Risks or KPIs."),
		When:    func(c *candidate) bool { return c.inCitingSection() && c.groupOnlySoundsCiting() },
		Gives:   outsideSection,
	},
	{
		Reading: reading.Inferred("matrix-of-own-kind", "Under a heading such as “Test Cases and Verification Matrix”, a record that says what its item is defines it, when the kind has no other definition."),
		When:    func(c *candidate) bool { return c.place.InMatrix() && c.place.Near.Has(c.kind.Word) },
		Gives:   lastResort,
	},
	{
		Reading: reading.Stated("row-of-matrix", "A record of a traceability matrix is a citation."),
		When:    func(c *candidate) bool { return c.place.InMatrix() },
		Gives:   citation,
	},
	{
		Reading: reading.Stated("record-in-citing-section", "A record in a tracker, a use case or the like defines its item only when the kind has no other definition."),
		When:    (*candidate).inCitingSection,
		Gives:   lastResort,
	},

	{
		Reading: reading.Stated("heading-in-own-section", "A heading with an ID, in the section of its kind, is the best definition."),
		When:    func(c *candidate) bool { return c.isHeading() && c.inOwnSection() },
		Gives:   headingInSection,
	},
	{
		Reading: reading.Stated("heading-in-neutral-section", "A heading with an ID beats a row or a line, in a section that is about no other kind. One with fields does so where that kind is only one of several words."),
		When: func(c *candidate) bool {
			return c.isHeading() && (c.inNeutralSection() || c.place.Mixed && c.node.HasFields())
		},
		Gives: detailed,
	},
	{
		Reading: reading.Stated("heading-elsewhere", "A heading with an ID, in the section of another kind, defines its item unless a better record does."),
		When:    (*candidate).isHeading,
		Gives:   outsideSection,
	},

	{
		Reading: reading.Stated("id-alone", "A row or line that holds nothing but its ID is a citation."),
		When:    (*candidate).isOnlyItsID,
		Gives:   citation,
	},
	{
		Reading: reading.Stated("bullet-in-neutral-section", "A bullet that runs on from its ID, or a paragraph from its ID in bold, outside the section of any kind, defines its item only when the kind has no other definition."),
		When: func(c *candidate) bool {
			runsOn := (c.node.Is(records.Item) || c.node.Is(records.Paragraph)) && !c.idSetOff() && !c.insideAnotherItem()
			return runsOn && !c.inOwnSection() && c.inNeutralSection()
		},
		Gives: lastResort,
	},
	{
		Reading: reading.Stated("sentence-about-item", "A sentence that starts with an ID is about that item, unless it stands right in the section of its kind."),
		When:    func(c *candidate) bool { return !c.idSetOff() && (!c.inOwnSection() || c.insideAnotherItem()) },
		Gives:   citation,
	},
	{
		Reading: reading.Stated("inside-another-item", "A record in a quote or inside another item defines only when no other record defines an ID of its series."),
		When:    func(c *candidate) bool { return c.node.Quoted() || c.insideAnotherItem() },
		Gives:   nested,
	},
	{
		Reading: reading.Stated("line-with-detail", "A paragraph with fields in the section of its kind, or FR-3.1 right under FR-3 elsewhere, beats a summary row."),
		When: func(c *candidate) bool {
			if c.inOwnSection() {
				return c.isParagraphWithFields()
			}
			return c.refinesItsParent()
		},
		Gives: detailed,
	},
	{
		Reading: reading.Stated("line-in-own-section", "A row, bullet or paragraph that an ID leads, in the section of its kind, defines that item."),
		When:    func(c *candidate) bool { return c.inOwnSection() && c.idSetOff() },
		Gives:   inSection,
	},
	{
		Reading: reading.Stated("step-of-flow", "A step of a flow that an ID leads defines its item only when the kind has no other definition."),
		When:    func(c *candidate) bool { return c.place.Near.Has(words.Flows) && !c.underOwnHeading() },
		Gives:   lastResort,
	},
	{
		Reading: reading.Stated("line-elsewhere", "Any other row, bullet or paragraph that an ID leads defines that item, unless a better record does."),
		Gives:   outsideSection,
	},
}

var neverDefining = words.Of(words.OutOfScope, words.Disposition)

// beats never lets a record that is likely a citation win by the document that it stands in.
func (c *candidate) beats(other *candidate) bool {
	byStage, byRank := cmp.Compare(c.stage(), other.stage()), cmp.Compare(c.rank, other.rank)
	if byStage == 0 && byRank == 0 {
		// The old wording may stand struck out above the new one.
		return other.id.Is(ids.Struck) && !c.id.Is(ids.Struck)
	}
	if min(c.stage(), other.stage()) == laterDocument {
		return cmp.Or(byStage, byRank) > 0
	}
	return cmp.Or(cmp.Compare(c.likelihood(), other.likelihood()), byStage, byRank) > 0
}

// likelihood is the rank without the differences between records that all surely define.
func (c *candidate) likelihood() rank {
	if c.embedded {
		return min(c.rank, nested)
	}
	return min(c.rank, outsideSection)
}
