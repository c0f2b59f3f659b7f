package artifacts

// relations[from][to] names the link from a downstream kind to an upstream one. Direction comes from here alone.
var relations = [TC + 1][TC + 1]string{
	BR:        {BO: "serves"},
	PG:        {BR: "serves"},
	Persona:   {Actor: "represents"},
	FR:        {BR: "realizes", BRU: "enforces", Module: "belongs to"},
	NFR:       {BR: "realizes"},
	Screen:    {FR: "covers"},
	SADModule: {Module: "realizes"},
	Component: {FR: "realizes", SADModule: "belongs to"},
	IC:        {FR: "serves", SADModule: "serves", Component: "serves"},
	SEC:       {Constraint: "addresses"},
	ADR:       {Trigger: "decides"},
	Feature: {
		FR: "implements", BRU: "enforces", Screen: "builds", Feature: "depends on",
		Component: "claims", Entity: "claims", IC: "claims", NFR: "claims", SEC: "claims",
	},
	AC: {
		Feature: "belongs to", FR: "verifies", BRU: "verifies", NFR: "verifies",
		Component: "verifies", Entity: "verifies", IC: "verifies", SEC: "verifies",
	},
	TC: {AC: "verifies", BRU: "verifies", NFR: "verifies"},
}

// Relation is the verb that links a downstream kind to an upstream one, or "" when nothing does.
func Relation(from, to Kind) string { return relations[from][to] }
