// Package schema declares kinds of item as plain data: what each is called, how it is written and what it links to.
// TAS is the first instance. Package kinds turns a schema into the form that the reader asks.
package schema

// Schema is a project's kinds, in the order of the chain, and the rules that come with them.
type Schema struct {
	// Kit is empty for TAS.
	Kit   string
	Kinds []Kind
	Rules []Rule
}

// Kind declares one kind of item. It names other kinds by their Name, artifacts by their key under audit.documents,
// and words by their key under audit.words.
type Kind struct {
	Name string
	// Home is the artifact that defines the kind. The BRD and the PRD may define it too, unless AlsoIn names the one
	// other artifact that may.
	Home, AlsoIn string
	// Prefixes start its IDs.
	Prefixes []string
	// Word heads its section and labels its fields. A kind with no row in the table of words gives Headings instead.
	Word     string
	Headings []string
	// OwnWord tells it from an earlier or later kind that has the same Word.
	OwnWord string

	Naming Naming
	// Owners are the kinds under which its numbers may restart. With none, an ID is unique in the project.
	Owners []string
	// Scope says where its numbers start again.
	Scope Scope
	// GroupedBy is the kind of which exactly one holds each item, often as the heading above it.
	GroupedBy string
	// ListedAfter is the kind that takes the plain records of a section that the two share.
	ListedAfter string
	// BorrowsPrefixOf is the kind whose IDs mean this kind when they stand in this kind's section.
	BorrowsPrefixOf string
	// Habits are the other ways in which people write it.
	Habits Habit

	// Links lead upstream. The direction of every link comes from here alone.
	Links []Link
	// Facts are what is read from an item's record, in order.
	Facts []Fact
	// Labels are those of the fields that rules ask for by name.
	Labels []string
}

// Naming is how an item gets its identity when it has no ID.
type Naming uint8

// The ways of naming.
const (
	ByID        Naming = iota // with no ID there is no item
	ByName                    // a short name in the kind's section
	BySentence                // a statement in the kind's section
	ByPosition                // its place in its owner's list
	ByFile                    // a file is one item
	OnlySection               // the kind has no items: checks ask only whether its section is there
)

// Scope is the part of a project in which an ID means one item.
type Scope uint8

// The scopes.
const (
	WholeProject Scope = iota
	EachFolder
	EachFile
)

// Habit is a set of ways in which a kind is written.
type Habit uint32

// The habits of IDs.
const (
	// SpacedID allows a space before the number: "ADR 7".
	SpacedID Habit = 1 << iota
	// AnyCaseID allows a prefix in any letter case, whatever follows it: "ac1".
	AnyCaseID
	// WordID says that the first prefix is a word, and the others are short for it: "Feature 3" is F-3.
	WordID
	// NeedsID says that a record with no ID is a faulty item, which nothing can cite by name.
	NeedsID
	// NeedsOwnPrefix says that an ID with an unknown prefix is only part of the name.
	NeedsOwnPrefix
	// AllOrNoneNumbered says that beside rows with IDs, a row with none is a broken row and no item.
	AllOrNoneNumbered
	// SomeUnnumbered says that a record with no ID is an item even far from those that have one.
	SomeUnnumbered

	// The habits of definitions.

	// ProperName says that the title is a name which text uses whole, and what follows the name only describes it.
	ProperName
	// HasLifeCycle says that its Status field may list the states that it passes through.
	HasLifeCycle
	// RowForEachStep says that several rows of a table may have one ID.
	RowForEachStep
	// StatedInPassing says that a later document may state one inside the item that it binds.
	StatedInPassing
	// ListedAnywhere says that, with no section of their own, a table or heading that has the kind's word lists them.
	ListedAnywhere
	// ListedInFields says that, with no other list, the values of the fields that name them do.
	ListedInFields
	// ListedBesideItsAnswer says that the list of the kind that links to it may name one in a field, as an ADR Index does.
	ListedBesideItsAnswer
	// AlsoInLists says that a kind that is named ByFile may be a record of a list too.
	AlsoInLists
	// HoldsOthers says that the records inside its own may define items of any kind, as those of an epic do.
	HoldsOthers

	// The habits of links.

	// Groups says that an item defined inside its record is linked to it.
	Groups
	// HoldsMatrices says that a table in its record may still be a matrix of other items.
	HoldsMatrices
	// NamesLinksInProse says that its sentences often name what it links to: "used by the Settlement module".
	NamesLinksInProse
	// Verifies says that it checks other items, so that two IDs beside it are not linked to each other.
	Verifies
	// IsTest says that every ID on its own line is something that it verifies.
	IsTest
	// CitesWhatItServes says that an upstream ID anywhere in its record is something that it serves.
	CitesWhatItServes
)

// Link declares that items of a kind may link to those of an upstream kind.
type Link struct {
	To, Verb string
	// AtMostOne says that a second link would be a fault, so a doubtful one yields to a plain one.
	AtMostOne bool
	// Under is the word for the only label under which a kind that is named ByFile states the link.
	Under string
}

// Fact names one of the readers of package facts.
type Fact string

// The facts that a kind may ask for.
const (
	Statement     Fact = "statement"
	Measure       Fact = "measure"
	Criterion     Fact = "criterion"
	Testability   Fact = "testability"
	RuleFields    Fact = "rule-fields"
	ActorNature   Fact = "actor-nature"
	PersonalData  Fact = "personal-data"
	Security      Fact = "security"
	PlannedModule Fact = "planned-module"
	UserInterface Fact = "user-interface"
	ScreenFields  Fact = "screen-fields"
	Infra         Fact = "infra"
	Origin        Fact = "origin"
	FeatureFields Fact = "feature-fields"
	TestFields    Fact = "test-fields"
)
