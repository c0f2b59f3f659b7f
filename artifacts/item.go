package artifacts

// Item is one defined thing: a requirement, an actor, a Component, a test case.
type Item struct {
	// Index is the item's place in Project.Items. The fields from here to Parent are read for every link, and are
	// together so that they share a line of the processor's cache.
	Index  int
	Traits Trait
	Kind   Kind
	// Parked items are struck out, deferred or merely proposed. No check examines them and they cover nothing.
	Parked   bool
	Document *Document
	// Parent is the Feature or FR of an AC, the Feature of a TC, or the item that a dotted ID refines.
	Parent *Item

	// Key is unique in a project: the ID, or "Kind:name" where there is none.
	Key string
	// ID is spelled as the definition spells it. An AC has its owner in front: Feature-002/AC-1.
	ID    string
	Title string
	// Text is the whole definition as written.
	Text   string
	At     Position
	Fields []Field
	// Basis is the ground of the definition. Facts hold the grounds of the Traits.
	Basis Basis
	Facts []Fact
	// Wording changes when the words of the definition do, and not when they are reflowed or its fields reordered.
	// It is set only when a comparison was asked for.
	Wording uint64
}

// Name is what a report calls the item: its ID, or else its title.
func (i *Item) Name() string {
	if i.ID != "" {
		return i.ID
	}
	return i.Title
}

// KindName is what reports call the item's kind.
func (i *Item) KindName() string {
	if i.Document == nil {
		return i.Kind.String()
	}
	return i.Document.Schema.Name(i.Kind)
}

// Is reports whether the item has any of the traits.
func (i *Item) Is(traits Trait) bool { return i.Traits&traits != 0 }

// Field returns the item's field of that role, or nil.
func (i *Item) Field(role Role) *Field {
	for n := range i.Fields {
		if i.Fields[n].Role == role {
			return &i.Fields[n]
		}
	}
	return nil
}

// Trait is a set of facts that the documents state about an item.
type Trait uint32

// The traits. Where a fact and its opposite are both absent, the documents do not say.
const (
	Quantified   Trait = 1 << iota // holds a quantity or names a standard
	HasCriterion                   // holds Given, When and Then in that order
	HasUI
	NoUI
	HoldsPII
	NoPII
	Human
	External
	Security        // a security or compliance constraint
	SecurityHint    // a constraint whose words suggest one; its Fact for Security is inferred
	Infrastructure  // a Component justified as infra
	Baseline        // origin: baseline
	InFlow          // an actor that appears in a Business Flow
	Cited           // an actor that the BRD cites outside its definition
	InContext       // an actor that appears in System Context
	Classified      // an entity that Data Classification lists
	Indexed         // an ADR that the ADR Index lists
	CalculationRule // a BRU about a calculation
	AccessRule      // a BRU about an access boundary
	Negated         // a BRU that says no, not or never
	NotStarted      // a Feature
	InDevelopment   // a Feature
	Done            // a Feature
	UnitTest
	IntegrationTest // API, integration or end to end
	OtherTest
	ManualTest
	Doubtful // the item's Basis is inferred, so it may be no item at all; or it is parked by words that may mean something else
	InDesign // an FR for which a free-form project names a place in the design, which need be no Component
)

// Role says what a field is for, whatever its label.
type Role uint8

// The roles that checks ask for.
const (
	Statement       Role = iota + 1 // what a rule or objective says, without its other fields
	VagueWord                       // the first vague word of the item
	Scope                           // of a BRU
	Source                          // of a BRU
	PlannedModule                   // the SAD Module of a Module; one field for each name
	Strategy                        // of an NFR, in the SAD
	ScreenFile                      // the Generated Screen path
	States                          // of a screen
	Validation                      // of a screen
	ContentMap                      // of a screen
	DesignReference                 // of a Feature
	WorkStatus                      // of a Feature
	TestName                        // of a TC: the automated test that it records
	Result                          // of a TC, as its author reports it
	Prompt                          // a template's prompt that is left in the item's own text
	Asked                           // a field that a rule of the project names by its Label
	Class                           // of an entity, in Data Classification
	PlannedDone                     // the status of a Feature in the Master Plan, where that says Done
	PutOff                          // a mark, outside TAS, that the item needs no link or field yet
)

// Field is a value that an item states.
type Field struct {
	Value string
	At    Position
	Role  Role
	State FieldState
	Basis Basis
	// Label is set for the role Asked, and spelled as in the rule.
	Label string
}

// FieldState tells a real value from the ways of giving none.
type FieldState uint8

// The states of a field.
const (
	Filled        FieldState = iota
	Blank                    // empty, a dash, TBD or a placeholder
	NotApplicable            // N/A
	Dangling                 // a path to no file
	Remote                   // a URL, which is never fetched
)

// Link says that the downstream item From serves, realizes or verifies the upstream item To.
type Link struct {
	From, To *Item
	Relation string
	At       Position
	Via      Via
	// Disputed is true when only a matrix states the link, though From has a field for links of that kind.
	// The Basis is then inferred, and says so too.
	Disputed bool
	Basis    Basis
	// Doubted is nil unless the basis is in doubt.
	Doubted *Doubted
}

// Doubted is what makes a link doubtful: an unknown Label, or else a Quote of the words that put it off.
type Doubted struct{ Label, Quote string }

// Via is the way in which a link was stated.
type Via uint8

// The ways of stating a link, strongest first.
const (
	ViaField Via = iota
	ViaMatrix
	ViaGrouping
	ViaProse
)

func (v Via) String() string { return nameOf([]string{"field", "matrix", "grouping", "prose"}, v) }
