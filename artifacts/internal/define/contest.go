package define

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// entrant is a candidate in the contest of one project. Its methods are the words of the objections.
type entrant struct {
	*candidate
	file    *File
	contest *contest
	hasLost bool
}

// contest is the choice among the candidates, with what the sure winners show of the project's layout.
type contest struct {
	// best holds the leading entrant of each ID, by the key of its owner, which may be empty.
	best map[string]*ids.Map[*entrant]
	// citingLists are the lists and tables that hold a record which restates an item defined elsewhere.
	citingLists map[outline.Node]bool
	// definedIn holds the series that each list or table surely defines.
	definedIn map[outline.Node]string
	// inParagraphs holds the series that paragraphs of their own document surely define.
	inParagraphs map[string]bool
	// seriesStage is the best stage at which each series is defined.
	seriesStage map[string]stage
	// atHome are the kinds that their own document defines, and sectioned those that it defines in their section.
	atHome, sectioned kinds.Set
	ownedKeys         map[string]bool
}

// objections is tried for the best record of each ID. A record that no row objects to defines its item.
var objections = reading.Table[*entrant, bool]{
	{
		Reading: reading.Stated("repeat-without-owner", "A test case that is listed again without its Feature is not a second test case."),
		When:    func(e *entrant) bool { return e.owner == "" && e.contest.ownedKeys[e.id.Key] },
		Gives:   true,
	},
	{
		Reading: reading.Stated("in-later-document", "A later document defines an item only in the section of its kind, and only when no earlier one has the series. A business rule needs no section."),
		When: func(e *entrant) bool {
			if e.stage() != laterDocument {
				return false
			}
			inPassing := e.kind.Has(schema.StatedInPassing) && e.rank >= nested
			inGroupOfSection := e.underOwnHeading() && e.rank >= outsideSection
			return e.seriesDefinedBetter() || !e.isSectioned() && !inGroupOfSection && !inPassing
		},
		Gives: true,
	},
	{
		Reading: reading.Stated("in-earlier-document", "An earlier document only cites an item that it names in passing, or whose series has its own document."),
		When: func(e *entrant) bool {
			if e.stage() != earlierDocument {
				return false
			}
			inPassing := e.rank < outsideSection && !e.kind.PartOfOwner()
			isWrittenOut := e.kind.PartOfOwner() && e.owner != "" && e.hasWords(wordsInAStatement)
			return inPassing || e.seriesDefinedBetter() && !e.isSectioned() && !isWrittenOut
		},
		Gives: true,
	},
	{
		Reading: reading.Stated("weak-beside-strong", "A quoted, nested or tracked record only cites, once its series has real definitions. A statement that only follows a headed item defines, and so does one in a list of definitions, or one with a bold ID where paragraphs define."),
		When: func(e *entrant) bool {
			if e.rank >= outsideSection || e.stage() == laterDocument {
				return false
			}
			othersDefine := e.contest.seriesStage[e.series()] != noStage || e.rank == lastResort && e.contest.atHome.Has(e.kind.ID)
			return othersDefine && !e.onlyFollowsHeadedItem() && !e.isAmongDefinitions() && !e.isOneMoreParagraph()
		},
		Gives: true,
	},
	{
		Reading: reading.Stated("lone-sentence", "Outside its kind's section, a paragraph that runs on from its ID only cites when its file has no other record of the kind."),
		When: func(e *entrant) bool {
			isOther := func(other candidate) bool { return other.kind == e.kind && other.node != e.node }
			return e.rank == lastResort && e.node.Is(records.Paragraph) && !e.idSetOff() && !slices.ContainsFunc(e.file.gathered.candidates, isOther)
		},
		Gives: true,
	},
	{
		Reading: reading.Stated("list-of-citations", "Outside its kind's section, a line only cites when its neighbours do, or when it says too little and the kind has a section."),
		When: func(e *entrant) bool {
			if e.rank != outsideSection || e.stage() == laterDocument || e.isHeading() || e.node.Is(records.Scenario) {
				return false
			}
			return e.contest.citingLists[e.node.Parent()] || e.contest.sectioned.Has(e.kind.ID) && !e.readsAsItem()
		},
		Gives: true,
	},
}

// A citation has fewer words beside its ID.
const wordsInAStatement = 4

func (e *entrant) seriesDefinedBetter() bool { return e.contest.seriesStage[e.series()] > e.stage() }

// isAmongDefinitions is true of a bullet that runs on from its ID, beside bullets of its series that are set off.
func (e *entrant) isAmongDefinitions() bool {
	list := e.node.Parent()
	return e.node.Is(records.Item) && e.contest.definedIn[list] == e.series() && !e.contest.citingLists[list] && e.hasWords(2)
}

// isOneMoreParagraph is true of "Turning to money, **BR-4** asks that …" where paragraphs define the other BRs.
func (e *entrant) isOneMoreParagraph() bool {
	isRunningText := e.node.Is(records.Paragraph) && e.rank == lastResort && e.idIsBold() && !e.inCitingSection()
	return isRunningText && e.contest.inParagraphs[e.series()] && e.hasWords(wordsInAStatement) && !isTakenBack(e.node, e.id)
}

var labelsOverCitations = citingHeaders.With(words.Citing).With(words.Of(words.SeeAlso))

// onlyFollowsHeadedItem is true of a statement that Markdown puts under the last heading of its kind, since nothing
// can end a section but another heading.
func (e *entrant) onlyFollowsHeadedItem() bool {
	if e.rank != nested || e.node.Quoted() || !e.underOwnHeading() {
		return false
	}
	if !e.hasTitleColumn() && !e.hasWords(wordsInAStatement) {
		return false
	}
	for above := range e.node.Ancestors() {
		if above.Is(records.Heading) {
			return above.Lead().Known() && above.Lead().Kind == e.id.Kind
		}
		if above.Meaning().Meets(labelsOverCitations) {
			return false
		}
	}
	return false
}

func (e *entrant) readsAsItem() bool {
	place := e.node.Place()
	return place.Has(e.kind.Word) || place.Has(words.Deferred) || e.hasWords(2) || e.hasTitleColumn()
}

// defineByID lets the best record of each ID define its item, and tells the others from second definitions.
func (x *Index) defineByID(total int) {
	k := &contest{
		best: map[string]*ids.Map[*entrant]{}, citingLists: map[outline.Node]bool{}, definedIn: map[outline.Node]string{},
		inParagraphs: map[string]bool{}, seriesStage: map[string]stage{}, ownedKeys: map[string]bool{},
	}
	entrants := make([]entrant, 0, total)
	for _, f := range x.Files {
		if f.IsDuplicate(f.Root()) {
			continue
		}
		for n := range f.gathered.candidates {
			entrants = append(entrants, entrant{candidate: &f.gathered.candidates[n], file: f, contest: k})
		}
	}
	winners, losers := k.hold(entrants)
	definitions := make([]*Definition, len(winners))
	parallel.InRuns(len(winners), func(n int) { definitions[n] = winners[n].definition() })
	for n, winner := range winners {
		if definitions[n] != nil {
			x.defineWinner(winner, definitions[n])
		}
	}
	for _, loser := range losers {
		loser.settleAgainst(k.bestOf(loser))
	}
}

func (k *contest) bestOf(e *entrant) *entrant { return k.best[e.owner].Get(e.id.Key) }

// hold returns the winners in document order.
func (k *contest) hold(entrants []entrant) (winners, losers []*entrant) {
	for n := range entrants {
		e := &entrants[n]
		if k.best[e.owner] == nil {
			k.best[e.owner] = &ids.Map[*entrant]{}
		}
		best := k.bestOf(e)
		if best == nil || e.beats(best.candidate) {
			k.best[e.owner].Set(e.id.Key, e)
			e = best
		}
		if e != nil {
			e.hasLost, losers = true, append(losers, e)
		}
	}
	for _, loser := range losers {
		if list := loser.node.Parent(); list != k.bestOf(loser).node.Parent() && !loser.inSentence {
			k.citingLists[list] = true
		}
	}
	winners = make([]*entrant, 0, len(entrants)-len(losers))
	for n := range entrants {
		if e := &entrants[n]; !e.hasLost {
			winners = append(winners, e)
			k.learnFrom(e)
		}
	}
	return winners, losers
}

func (k *contest) learnFrom(winner *entrant) {
	if winner.rank < outsideSection {
		return
	}
	if winner.stage() > k.seriesStage[winner.series()] {
		k.seriesStage[winner.series()] = winner.stage()
	}
	if winner.node.Is(records.Item) && winner.rank == outsideSection {
		k.definedIn[winner.node.Parent()] = winner.series()
	}
	if winner.node.Is(records.Paragraph) && winner.atHome() {
		k.inParagraphs[winner.series()] = true
	}
	if winner.atHome() {
		k.atHome.Add(winner.kind.ID)
	}
	if winner.atHome() && winner.isSectioned() {
		k.sectioned.Add(winner.kind.ID)
	}
	if winner.owner != "" && !winner.kind.PartOfOwner() {
		k.ownedKeys[winner.id.Key] = true
	}
}

// definition is nil for a winner that is objected to.
func (e *entrant) definition() *Definition {
	if objected, _ := objections.First(e); objected {
		return nil
	}
	d := e.file.newDefinition(e.node, e.kind, e.title, e.reading)
	d.Token, d.key, d.ID, d.Parked = e.id, e.id.Key, e.file.ScopeOf(e.id.Kind)+spell(e.file.File, e.id), e.id.Is(ids.Struck)
	if e.node.IsRoot() {
		d.At = e.file.At(e.id.Start)
	}
	return d
}

func (x *Index) defineWinner(e *entrant, d *Definition) {
	if e.kind.Naming == schema.ByFile && x.byKey.Get(e.id.Key) != nil {
		return // Its file defines it.
	}
	x.take(e.file, d)
	e.file.claimNode(d)
	if e.kind.PartOfOwner() && e.atHome() {
		d.Parent = e.file.Spec
	} else if e.owner != "" {
		d.Parent = x.byKey.Get(e.owner)
	}
	x.register(d)
}

// settleAgainst tells a second definition from a summary or a restatement of the first.
func (e *entrant) settleAgainst(best *entrant) {
	first := best.file.DefinitionAt(best.node)
	switch {
	case first == nil || e.inSentence:
	case e.isWrittenLike(best.candidate) && words.Fold(e.node.Whole()) != words.Fold(first.Text):
		e.file.markDuplicate(e.node, &first.Item)
	case e.node.Lead() != e.id && !e.node.Is(records.Row) && !e.node.IsRoot():
		e.file.restate(e.node, &first.Item)
	}
}

// isWrittenLike is true of two records of one ID that neither sums up or details the other.
func (c *candidate) isWrittenLike(other *candidate) bool {
	isStep := c.kind.Has(schema.RowForEachStep) && c.node.Is(records.Row)
	if isStep || c.rank < outsideSection || c.id.Is(ids.Struck) {
		return false
	}
	sameStanding := c.rank == other.rank && c.stage() == other.stage() && c.place.Near == other.place.Near
	sameForm := c.node.Form() == other.node.Form() && c.node.Header() == other.node.Header()
	// Outside their section, only neighbours are surely of one list.
	areNeighbours := c.node.Parent() == other.node.Parent() || c.isHeading() && c.node.Level() == other.node.Level()
	return sameStanding && sameForm && (c.rank > outsideSection || areNeighbours)
}
