// Package artifacts is the model of what was read from a project: documents, items, links and test evidence.
// The readers that fill it are in the folders beneath.
package artifacts

import "strings"

// Artifact is a stage of the chain. Later stages have greater values.
type Artifact uint8

// The artifacts, in the order in which a team writes them.
const (
	NoArtifact Artifact = iota
	BRD
	PRD
	DesignSpec
	SAD
	MasterPlan
	FeatureSpec
	TestDocument
	ScanReport
	// Matrix is a traceability matrix in a file of its own. It belongs to no one stage.
	Matrix
)

var artifactNames = [...]struct{ key, title string }{
	BRD: {"brd", "BRD"}, PRD: {"prd", "PRD"}, DesignSpec: {"design", "design spec"}, SAD: {"sad", "SAD"},
	MasterPlan: {"plan", "Master Plan"}, FeatureSpec: {"feature", "Feature spec"}, TestDocument: {"tests", "test document"},
	ScanReport: {"scan", "scan report"}, Matrix: {"matrix", "traceability matrix"},
}

// Key is the artifact's name under audit.documents.
func (a Artifact) Key() string { return artifactNames[a].key }

func (a Artifact) String() string { return artifactNames[a].title }

// Kind is a kind of item.
type Kind uint8

// The kinds of item, in the order of the chain.
const (
	NoKind Kind = iota
	BO
	BR
	BRU
	Actor
	Entity
	Flow
	Constraint
	Stakeholder
	PG
	Persona
	Module
	FR
	NFR
	Screen
	SADModule
	Component
	IC
	SEC
	Trigger
	ADR
	Feature
	AC
	TC
	// SystemContext, DataClassification and NFRStrategies are sections of the SAD that checks need. No item has them.
	SystemContext
	DataClassification
	NFRStrategies
)

var kinds = [...]struct {
	name string
	home Artifact
}{
	BO: {"BO", BRD}, BR: {"BR", BRD}, BRU: {"BRU", BRD}, Actor: {"AT", BRD}, Entity: {"E", BRD}, Flow: {"BF", BRD},
	Constraint: {"CA", BRD}, Stakeholder: {"Stakeholder", BRD},
	PG: {"PG", PRD}, Persona: {"Persona", PRD}, Module: {"Module", PRD}, FR: {"FR", PRD}, NFR: {"NFR", PRD},
	Screen:    {"SCR", DesignSpec},
	SADModule: {"SAD Module", SAD}, Component: {"Component", SAD}, IC: {"IC", SAD}, SEC: {"SEC", SAD},
	Trigger: {"Trigger", SAD}, ADR: {"ADR", SAD},
	Feature: {"Feature", FeatureSpec}, AC: {"AC", FeatureSpec}, TC: {"TC", TestDocument},
	SystemContext: {"System Context", SAD}, DataClassification: {"Data Classification", SAD}, NFRStrategies: {"NFR Strategies", SAD},
}

func (k Kind) String() string { return kinds[k].name }

// Home is the artifact that defines items of this kind.
func (k Kind) Home() Artifact { return kinds[k].home }

// KindNamed returns the kind of item with this name in any letter case, or NoKind.
func KindNamed(name string) Kind {
	for kind := BO; kind <= TC; kind++ {
		if strings.EqualFold(name, kind.String()) {
			return kind
		}
	}
	return NoKind
}
