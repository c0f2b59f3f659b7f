package schema

// TAS returns the kinds of the TAS chain. Their order is that of the constants of artifacts.Kind, which are released,
// so a new kind goes at the end.
func TAS() Schema {
	const claimed = "design-items"
	return Schema{Kinds: []Kind{
		{
			Name: "BO", Home: "brd", Prefixes: []string{"BO", "OBJ", "BG"}, Word: "objectives",
			Habits: Groups | HoldsMatrices, Facts: []Fact{Statement},
		},
		{
			Name: "BR", Home: "brd", Prefixes: []string{"BR"}, Word: "business-requirements",
			Habits: Groups, Facts: []Fact{Measure},
			Links: []Link{{To: "BO", Verb: "serves", AtMostOne: true}},
		},
		{
			Name: "BRU", Home: "brd", Prefixes: []string{"BRU", "BRULE"}, Word: "business-rules", Naming: BySentence, BorrowsPrefixOf: "BR",
			Habits: NeedsID | StatedInPassing | Groups, Facts: []Fact{RuleFields},
		},
		{
			Name: "AT", Home: "brd", Prefixes: []string{"AT"}, Word: "actors", Naming: ByName,
			Habits: ProperName | AllOrNoneNumbered | Groups, Facts: []Fact{ActorNature},
		},
		{
			Name: "E", Home: "brd", Prefixes: []string{"E"}, Word: "entities",
			Habits: ProperName | HasLifeCycle, Facts: []Fact{PersonalData, Origin},
		},
		{Name: "BF", Home: "brd", Prefixes: []string{"BF"}, Word: "flows", Habits: RowForEachStep},
		{
			Name: "CA", Home: "brd", Prefixes: []string{"CA"}, Word: "constraints", Naming: BySentence,
			Habits: SomeUnnumbered | Groups, Facts: []Fact{Security},
		},
		{Name: "Stakeholder", Home: "brd", Word: "stakeholders", Naming: ByName, ListedAfter: "AT"},

		{
			Name: "PG", Home: "prd", Prefixes: []string{"PG"}, Word: "goals", Habits: Groups | HoldsMatrices,
			Links: []Link{{To: "BR", Verb: "serves"}},
		},
		{
			Name: "Persona", Home: "prd", Word: "personas", Naming: ByName, Habits: ListedAnywhere | NamesLinksInProse,
			Links: []Link{{To: "AT", Verb: "represents", AtMostOne: true}},
		},
		{
			Name: "Module", Home: "prd", Word: "modules", OwnWord: "prd-module", Naming: ByName,
			Habits: ListedAnywhere | ListedInFields | Groups | HoldsMatrices, Facts: []Fact{PlannedModule},
		},
		{
			Name: "FR", Home: "prd", Prefixes: []string{"FR"}, Word: "functional-requirements", GroupedBy: "Module",
			Habits: Groups, Facts: []Fact{Criterion, UserInterface, Origin},
			Links: []Link{{To: "BR", Verb: "realizes"}, {To: "BRU", Verb: "enforces"}, {To: "Module", Verb: "belongs to"}},
		},
		{
			Name: "NFR", Home: "prd", Prefixes: []string{"NFR"}, Word: "non-functional-requirements", Naming: BySentence,
			Habits: NeedsID | NeedsOwnPrefix | Groups, Facts: []Fact{Measure, Origin},
			Links: []Link{{To: "BR", Verb: "realizes"}},
		},

		{
			Name: "SCR", Home: "design", Prefixes: []string{"SCR"}, Word: "screens", Facts: []Fact{ScreenFields},
			Links: []Link{{To: "FR", Verb: "covers"}},
		},

		{
			Name: "SAD Module", Home: "sad", Word: "modules", OwnWord: "sad-module", Naming: ByName,
			Habits: ListedAnywhere | ListedInFields | Groups | HoldsMatrices,
			Links:  []Link{{To: "Module", Verb: "realizes"}},
		},
		{
			Name: "Component", Home: "sad", Word: "components", Naming: ByName, GroupedBy: "SAD Module", ListedAfter: "SAD Module",
			Habits: ListedAnywhere | ListedInFields | Groups | NamesLinksInProse, Facts: []Fact{Infra, Origin},
			Links: []Link{{To: "FR", Verb: "realizes"}, {To: "SAD Module", Verb: "belongs to"}},
		},
		{
			Name: "IC", Home: "sad", Prefixes: []string{"IC"}, Word: "integration-contracts",
			Habits: NamesLinksInProse, Facts: []Fact{Origin},
			Links: []Link{{To: "FR", Verb: "serves"}, {To: "SAD Module", Verb: "serves"}, {To: "Component", Verb: "serves"}},
		},
		{
			Name: "SEC", Home: "sad", Prefixes: []string{"SEC"}, Word: "security-controls", Facts: []Fact{Statement, Origin},
			Links: []Link{{To: "CA", Verb: "addresses"}},
		},
		{Name: "Trigger", Home: "sad", Word: "decision-triggers", Naming: BySentence, Habits: ListedBesideItsAnswer | Groups},
		{
			Name: "ADR", Home: "sad", Prefixes: []string{"ADR"}, Word: "adr-index", Naming: ByFile, Habits: SpacedID | AlsoInLists,
			Links: []Link{{To: "Trigger", Verb: "decides"}},
		},

		{
			Name: "Feature", Home: "feature", Prefixes: []string{"FEATURE", "FEAT", "F"}, Word: "features", Naming: ByFile,
			Habits: WordID | HoldsMatrices, Facts: []Fact{FeatureFields},
			Links: []Link{
				{To: "FR", Verb: "implements", Under: "implements"},
				{To: "Feature", Verb: "depends on", Under: "dependencies"},
				{To: "SCR", Verb: "builds", Under: "design-reference"},
				{To: "BRU", Verb: "enforces", Under: claimed},
				{To: "Component", Verb: "claims", Under: claimed},
				{To: "E", Verb: "claims", Under: claimed},
				{To: "IC", Verb: "claims", Under: claimed},
				{To: "NFR", Verb: "claims", Under: claimed},
				{To: "SEC", Verb: "claims", Under: claimed},
			},
		},
		{
			Name: "AC", Home: "feature", AlsoIn: "prd", Prefixes: []string{"AC"}, Word: "acceptance-criteria",
			Naming: ByPosition, Owners: []string{"Feature", "FR"},
			Habits: SpacedID | AnyCaseID | Groups | Verifies, Facts: []Fact{Testability},
			Links: append([]Link{{To: "Feature", Verb: "belongs to"}}, verifies("FR", "BRU", "NFR", "Component", "E", "IC", "SEC")...),
		},
		{
			Name: "TC", Home: "tests", AlsoIn: "feature", Prefixes: []string{"TC"}, Word: "test-cases", Owners: []string{"Feature"},
			Habits: Verifies | IsTest, Facts: []Fact{TestFields},
			Links: verifies("AC", "BRU", "NFR"),
		},

		{Name: "System Context", Home: "sad", Word: "system-context", Naming: OnlySection},
		{Name: "Data Classification", Home: "sad", Word: "data-classification", Naming: OnlySection},
		{Name: "NFR Strategies", Home: "sad", Word: "strategy", Naming: OnlySection},
	}}
}

func verifies(kinds ...string) []Link {
	links := make([]Link, len(kinds))
	for n, kind := range kinds {
		links[n] = Link{To: kind, Verb: "verifies"}
	}
	return links
}
