package artifacts

// LensFile is where TAS keeps the business-completeness lenses.
const LensFile = ".tas/rules/common/business-completeness.md"

// Project is everything that was read from one root.
type Project struct {
	Settings Settings
	// Schema has the kinds of the items.
	Schema *Schema
	// WhyKit says how the Schema's kit was told, as in "it has .kiro/specs". It is empty for TAS.
	WhyKit string
	// ToldKinds lists the prefixes whose kind a heading told, as "REQ as FR". It is empty for TAS.
	ToldKinds []string
	// UsesTAS is true when the root has tas.yaml or .tas.
	UsesTAS    bool
	Documents  []*Document
	Items      []*Item
	Links      []Link
	References []Reference
	// Sections says where the section of a kind is, and NotApplicable which of them say only N/A.
	Sections, NotApplicable map[Kind]Position
	// LensDocument is nil when there is no lens file.
	LensDocument *Document
	Lenses       []*Lens
	// Evidence is nil unless it was asked for.
	Evidence *Evidence
	// Judgements are those of the JudgementFile, in its order.
	Judgements []Judgement
	// Inputs is nil unless it was asked for.
	Inputs []Input
	// Omissions are what was seen and left out.
	Omissions []Omission
}

// Omission is a file, a folder or a run of records that was not read.
type Omission struct {
	// Name is a path, or the prefix of the records' IDs.
	Name          string
	At            Position
	Observed, Fix string
	// Artifacts are those that it may be part of. It is empty when that is not known.
	Artifacts []Artifact
	// Harmless is true where nothing suggests a part of the chain, as of templates and of what audit.exclude names.
	Harmless bool
	// Likely is the kind that a run of records with an unknown prefix seems to be.
	Likely Kind
}

// DocumentsOf returns the files of an artifact, leaving out ADR files.
func (p *Project) DocumentsOf(artifact Artifact) []*Document {
	var documents []*Document
	for _, document := range p.Documents {
		if document.Artifact == artifact && !document.IsADR {
			documents = append(documents, document)
		}
	}
	return documents
}

// Lens is one business-completeness lens.
type Lens struct {
	ID, Name string
	At       Position
}

// Settings is the part of the configuration that decides findings.
type Settings struct {
	// File is empty when there is no configuration.
	File string
	// Name is project.name, or empty.
	Name       string
	UIStageOff bool
	Waivers    []Waiver
	// ChecksOff and Excluded hold the entries of audit.checks and audit.exclude.
	ChecksOff, Excluded []Entry
	// Reading holds those of audit.documents, audit.ids and audit.words, as "audit.ids.REQ: FR".
	Reading []Entry
}

// Entry is a value of the configuration.
type Entry struct {
	Value string
	At    Position
}

// Waiver accepts the findings of one check about one item.
type Waiver struct {
	Check, Item, Reason string
	// Until is the last day on which it applies, as 2027-03-31, or empty.
	Until string
	// By and Digest may be empty. With a digest, the waiver lapses when the waived text changes.
	By, Digest string
	At         Position
}
