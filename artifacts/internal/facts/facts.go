// Package facts is the eighth stage of reading: each item gets the traits and fields that the documents state of it.
// The schema says which facts a kind has.
package facts

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
)

// Options are what reading facts needs from outside the documents.
type Options struct {
	// Locate returns the path from the root of a file that a document names, or "".
	Locate func(document, name string) string
	// Wording asks for Item.Wording.
	Wording bool
}

// File is what one file says of items. Files can be read in parallel.
type File struct {
	*define.Finder
	options Options
	// said is about items that another file may define, so it waits for Settle.
	said []statement
	// proposed are parked by Settle, unless all of their kind are proposed.
	proposed []*artifacts.Item
	// nonHumans holds the actors that some record marks as a system or as external.
	nonHumans []*artifacts.Item
	// unsure holds the headings and labels that park items, and may mean something else.
	unsure []unsureParking
	// nfrsByName is made when a section of strategies first needs it.
	nfrsByName map[string]*artifacts.Item
}

// statement is what one record says of an item.
type statement struct {
	item   *artifacts.Item
	traits artifacts.Trait
	facts  []artifacts.Fact
	fields []artifacts.Field
}

// readers has a reader for each fact that a schema may ask for.
var readers = map[schema.Fact]func(*record){
	schema.Statement:     (*record).readStatement,
	schema.Measure:       (*record).readMeasure,
	schema.Criterion:     (*record).readCriterion,
	schema.Testability:   (*record).readTestability,
	schema.RuleFields:    (*record).readRule,
	schema.ActorNature:   (*record).readNature,
	schema.PersonalData:  (*record).readPersonalData,
	schema.Security:      (*record).readSecurity,
	schema.PlannedModule: (*record).readPlannedModule,
	schema.UserInterface: (*record).readUserInterface,
	schema.ScreenFields:  (*record).readScreen,
	schema.Infra:         (*record).readInfra,
	schema.Origin:        (*record).readOrigin,
	schema.FeatureFields: (*record).readFeature,
	schema.TestFields:    (*record).readTest,
}

// Read gives the items that the file defines what their own records say.
func Read(finder *define.Finder, options Options) *File {
	f := &File{Finder: finder, options: options}
	r := &record{}
	for _, d := range f.Definitions {
		*r = f.recordOf(&d.Item, d.Node, d.Last)
		r.readAll()
		r.readPrompt()
		d.Traits, d.Facts, d.Fields = r.traits, r.facts, r.fields
		if d.Basis.Inferred() {
			d.Traits |= artifacts.Doubtful
		}
		r.readParking()
		if options.Wording {
			d.Wording = r.wording()
		}
	}
	return f
}

// ReadRestatement adds what a summary row or a second heading says. A later document adds only what is its to say.
func (f *File) ReadRestatement(node outline.Node, item *artifacts.Item) {
	r := f.recordOf(item, node, node.Last())
	switch {
	case r.kind.IsSpec() && f.Is(artifacts.MasterPlan):
		r.readPlannedStatus()
	case r.kind.IsSpec() || node.Place().InAside():
	case r.kind.PartOfOwner() && (f.Path != item.At.File || !node.Place().Near.Has(r.kind.Word)):
	case f.Is(item.Document.Artifact):
		r.readAll()
	case f.Is(artifacts.SAD) && r.kind.Asks(schema.Origin):
		r.readOrigin()
	case f.Is(artifacts.DesignSpec) && r.kind.Asks(schema.UserInterface):
		r.readNoScreen()
	}
	if r.facts != nil || r.fields != nil {
		f.said = append(f.said, r.statement)
	}
}

// Settle gives the items what other records say of them, and parks those that are not to be examined.
func Settle(index *define.Index, files []*File) {
	var proposed []*artifacts.Item
	for _, file := range files {
		proposed = append(proposed, file.proposed...)
		for _, said := range file.said {
			said.apply()
		}
	}
	for _, file := range files {
		for _, actor := range file.nonHumans {
			keepStatedNature(actor)
		}
	}
	for _, item := range index.Items {
		if item.Kind == artifacts.NFR {
			keepStatedStrategies(item)
		}
	}
	settleParking(index.Items, proposed)
}

// apply keeps one ground for a trait, however often the documents repeat it.
func (s *statement) apply() {
	for _, fact := range s.facts {
		known := s.item.Fact(fact.Traits)
		if known == nil || fact.Basis.SurerThan(known.Basis) {
			s.item.Facts = append(s.item.Facts, fact)
		}
	}
	s.item.Traits |= s.traits
	s.item.Fields = append(s.item.Fields, s.fields...)
}

// Topics lists the readings of this stage.
func Topics() []reading.Topic {
	return []reading.Topic{
		{Question: "When is an item parked?", Readings: []*reading.Reading{parkedByStatus, parkedByTitle, parkedBySection, onlyProposed}},
		{Question: "What does an item's record say of it?", Readings: []*reading.Reading{
			labelledField, fieldInSentence, namedInText, notYetDecided, ownText, promptInText, quantity, vagueWord, vagueBesideLoad, countBesideTarget, openFigure, bareDenial,
			stepsInOrder, stepsInColumns, wordsOfSentence, blankStep, criteriaInProse, criterionOfItsOwn, yesOrNoField, marking, levelOpensSentence, unknownDesign, qualifiedDone, unknownStatus, outlineParameter,
			humanByDefault, natureInName, personalDataInText, securityInText, noUIInText, uiByDefault, noScreenInDesign, infraWord, originField, sectionOfScreens,
			resultAfterID, lastRun, resultByTarget, askedField, longerLabel,
		}},
		{Question: "What do other sections say of an item?", Readings: []*reading.Reading{
			appearsInSection, takesNoPart, onlyNamed, unprotectedClass, linkedRecord, strategyBesideID, strategyElsewhere, strategyByName, onlyAllocated,
			designColumn, designField, designHeading,
		}},
	}
}
