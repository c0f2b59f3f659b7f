// Package artifacts is the model of what was read from a project: documents, items, links and test evidence.
// The readers that fill it are in the folders beneath.
package artifacts

import (
	"slices"
	"strconv"
)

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

var (
	artifactKeys   = []string{"", "brd", "prd", "design", "sad", "plan", "feature", "tests", "scan", "matrix"}
	artifactTitles = []string{"", "BRD", "PRD", "design spec", "SAD", "Master Plan", "Feature spec", "test document", "scan report", "traceability matrix"}
)

// Key is the artifact's name under audit.documents.
func (a Artifact) Key() string { return nameOf(artifactKeys, a) }

func (a Artifact) String() string { return nameOf(artifactTitles, a) }

func artifactWithKey(key string) Artifact { return Artifact(max(slices.Index(artifactKeys, key), 0)) }

// nameOf gives a value that has no name its number, so that printing one never panics.
func nameOf[T ~uint8](names []string, value T) string {
	if int(value) >= len(names) {
		return strconv.Itoa(int(value))
	}
	return names[value]
}

// Kind is a kind of item: an index into the project's Schema.
type Kind uint8

// The kinds of TAS, in the order of the chain.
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

// String is the name of a kind of TAS. For any other kind, ask the project's Schema.
func (k Kind) String() string { return tas.Name(k) }

// Home is the artifact that defines a kind of TAS. For any other kind, ask the project's Schema.
func (k Kind) Home() Artifact { return tas.Home(k) }

// KindNamed returns the kind of TAS with this name in any letter case, or NoKind.
func KindNamed(name string) Kind { return tas.Named(name) }
