package words

// Concept is what a word or phrase means to the reader.
type Concept uint8

// The concepts. The order matters only in that Between takes runs of them.
const (
	// Titles and file names of documents.
	DocBRD Concept = iota
	DocPRD
	DocDesign
	DocSAD
	DocPlan
	DocFeature
	DocTests
	DocScan
	DocMatrix
	DocADR
	NotArtifact

	// Headings and labels that name a kind of item.
	Objectives
	BusinessRequirements
	Rules
	Actors
	Entities
	Flows
	Constraints
	Stakeholders
	Goals
	Personas
	Modules
	Functional
	NonFunctional
	Screens
	Components
	Contracts
	Controls
	Triggers
	Decisions
	Features
	Criteria
	TestCases

	// Other headings.
	Context
	ContextAlone
	Classification
	Strategy
	Disposition
	Changelog
	Matrix
	Tracker
	Aside
	Assumptions
	OutOfScope
	Deferred
	ContentMap
	DesignReference
	ContextRefs
	Claims
	Security
	Diagram
	Legend

	// Labels.
	Filler
	ID
	Name
	Statement
	Note
	Meta
	Verification
	SeeAlso
	Link
	Implements
	Dependencies
	Status
	Priority
	Type
	Scope
	Source
	Measure
	UI
	PII
	Origin
	SADModule
	PRDModule
	ScreenFile
	States
	Validation
	Content
	TestName
	Result
	Severity
	SignOff
	Version
	Date
	Given
	When
	Then

	// Words in values and prose.
	Scenario
	And
	Through
	Section
	Denial
	LinkVerb
	Reason
	Containing
	Demands
	Undecided
	NotYet
	Deciding
	Supplying
	Later
	PutOff
	PutOffWord
	NoPart
	Exception
	Guidance
	Instruction
	Imperative
	Determiner
	MeasureUnit
	Bound
	Circumstance
	Calendar
	Signed
	Unanswered
	Negation
	Vague
	Number
	NotNumber
	Standard
	Yes
	No
	NotApplicable
	Unfilled
	Covered
	Approved
	Draft
	Parked
	Proposed
	NotStarted
	InDevelopment
	Done
	Human
	External
	System
	Infra
	Baseline
	Calculation
	Access
	Unit
	Integration
	OtherLevel
	Manual
	Passed
	Failed
	Skipped
	Open
	Accepted
	Fixed
	Critical
	High
	Medium
	Low
	Findings
	Found
	Unfinished
	Excepting
	Run
	Reservation
	Reference
	Quality
	DesignPlace

	conceptCount
)

// FirstSpare to LastSpare stand for the headings of kinds that the table has no row for.
const (
	FirstSpare Concept = 166
	LastSpare  Concept = 3*64 - 1
)

// This fails to compile when the concepts grow into the spare ones.
const _ = uint(FirstSpare - conceptCount)

// Groups of concepts. Only these rest on the order of the constants.
var (
	// Documents name a file or its title.
	Documents = Between(DocBRD, DocADR)
	// Kinds name a kind of item.
	Kinds = Between(Objectives, TestCases).With(Between(FirstSpare, LastSpare))
	// Sections say what a section is about.
	Sections = Kinds.With(Between(Context, Security))
	// Properties label what is known of a record, and Fields its steps too.
	Properties = Between(ID, Date)
	Fields     = Properties.With(Steps)
	// Labels are all that a heading or label can mean.
	Labels = Kinds.With(Between(Context, Then))
	// Linking are the labels whose value lists other items. A criterion is text, and no list.
	Linking = Kinds.Without(Of(Criteria)).With(Of(Link, Implements, SADModule, PRDModule, DesignReference, Claims, ContentMap))
	// Bookkeeping are the labels that say nothing of what an item is.
	Bookkeeping = Of(ID, Status, Priority, Meta, Verification, Version, Date, Note, SeeAlso, Dependencies)
	// Citing marks the sections whose records cite items and do not define them.
	Citing = Of(Matrix, Tracker, Aside, Disposition, OutOfScope)
	// Steps are the keywords of a criterion.
	Steps = Of(Given, When, Then)
)
