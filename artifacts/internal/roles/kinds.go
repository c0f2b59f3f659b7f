package roles

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var conceptOf = [...]words.Concept{
	artifacts.BO: words.Objectives, artifacts.BR: words.BusinessRequirements, artifacts.BRU: words.Rules,
	artifacts.Actor: words.Actors, artifacts.Entity: words.Entities, artifacts.Flow: words.Flows,
	artifacts.Constraint: words.Constraints, artifacts.Stakeholder: words.Stakeholders,
	artifacts.PG: words.Goals, artifacts.Persona: words.Personas, artifacts.Module: words.Modules,
	artifacts.FR: words.Functional, artifacts.NFR: words.NonFunctional, artifacts.Screen: words.Screens,
	artifacts.SADModule: words.Modules, artifacts.Component: words.Components, artifacts.IC: words.Contracts,
	artifacts.SEC: words.Controls, artifacts.Trigger: words.Triggers, artifacts.ADR: words.Decisions,
	artifacts.Feature: words.Features, artifacts.AC: words.Criteria, artifacts.TC: words.TestCases,
	artifacts.SystemContext: words.Context, artifacts.DataClassification: words.Classification, artifacts.NFRStrategies: words.Strategy,
}

// Word is the concept by which headings and labels name a kind.
func Word(kind artifacts.Kind) words.Concept { return conceptOf[kind] }

// Sets of concepts that several stages ask for.
var (
	KindWords = words.Between(words.Objectives, words.TestCases)
	// Citing marks the sections whose records cite items and do not define them.
	Citing = words.Of(words.Matrix, words.Tracker, words.Aside, words.Disposition, words.OutOfScope)
	// Steps are the keywords of a criterion.
	Steps = words.Of(words.Given, words.When, words.Then)

	sectionWords = words.Between(words.Objectives, words.Security)
	labelWords   = words.Between(words.Objectives, words.Then)
)
