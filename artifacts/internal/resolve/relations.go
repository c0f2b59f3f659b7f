package resolve

import "github.com/tas-audit/tas-audit/artifacts"

const kindCount = artifacts.TC + 1

// relations[from][to] names the link from a downstream kind to an upstream one. Direction comes from here alone.
var relations = [kindCount][kindCount]string{
	artifacts.BR:        {artifacts.BO: "serves"},
	artifacts.PG:        {artifacts.BR: "serves"},
	artifacts.Persona:   {artifacts.Actor: "represents"},
	artifacts.FR:        {artifacts.BR: "realizes", artifacts.BRU: "enforces", artifacts.Module: "belongs to"},
	artifacts.NFR:       {artifacts.BR: "realizes"},
	artifacts.Screen:    {artifacts.FR: "covers"},
	artifacts.SADModule: {artifacts.Module: "realizes"},
	artifacts.Component: {artifacts.FR: "realizes", artifacts.SADModule: "belongs to"},
	artifacts.IC:        {artifacts.FR: "serves", artifacts.SADModule: "serves", artifacts.Component: "serves"},
	artifacts.SEC:       {artifacts.Constraint: "addresses"},
	artifacts.ADR:       {artifacts.Trigger: "decides"},
	artifacts.Feature: {
		artifacts.FR: "implements", artifacts.BRU: "enforces", artifacts.Screen: "builds", artifacts.Feature: "depends on",
		artifacts.Component: "claims", artifacts.Entity: "claims", artifacts.IC: "claims", artifacts.NFR: "claims", artifacts.SEC: "claims",
	},
	artifacts.AC: {
		artifacts.Feature: "belongs to", artifacts.FR: "verifies", artifacts.BRU: "verifies", artifacts.NFR: "verifies",
		artifacts.Component: "verifies", artifacts.Entity: "verifies", artifacts.IC: "verifies", artifacts.SEC: "verifies",
	},
	artifacts.TC: {artifacts.AC: "verifies", artifacts.BRU: "verifies", artifacts.NFR: "verifies"},
}

func related(a, b artifacts.Kind) bool { return relations[a][b] != "" || relations[b][a] != "" }

// orient puts the downstream item first.
func orient(a, b *artifacts.Item) (from, to *artifacts.Item, ok bool) {
	if relations[a.Kind][b.Kind] != "" {
		return a, b, true
	}
	return b, a, relations[b.Kind][a.Kind] != ""
}

// kindSet is a set of kinds.
type kindSet uint32

func (s kindSet) has(kind artifacts.Kind) bool { return s&(1<<kind) != 0 }

func kinds(list ...artifacts.Kind) (s kindSet) {
	for _, kind := range list {
		s |= 1 << kind
	}
	return s
}

var designKinds = kinds(artifacts.Component, artifacts.Entity, artifacts.IC, artifacts.NFR, artifacts.SEC)
