// Package agents audits the definitions of agents and skills: what stops them from loading or running, what they
// cost, and what a person should judge.
package agents

import (
	"io/fs"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/agents"
	"github.com/tas-audit/tas-audit/gates"
)

// Checks returns the checks, in the order in which they run.
func Checks() []gates.Check { return mapped(table(), row.check) }

// Audit audits every definition in the tree. location is the root's own path, with forward slashes, and is never
// reported. strict makes warnings block. A tree with no definition, or an unreadable one, gives an *artifacts.Problem.
func Audit(fsys fs.FS, location string, strict bool) (*gates.Audit, error) {
	return AuditWith(fsys, location, Options{Strict: strict})
}

// Options are the choices that change the result.
type Options struct {
	// Strict makes warnings block.
	Strict bool
	// File narrows the audit to one definition and those that it reaches, or to one raw prompt.
	File string
	// Brief leaves out the heuristics that are wrong more often than right.
	Brief bool
}

// AuditWith is Audit with more choices.
func AuditWith(fsys fs.FS, location string, options Options) (*gates.Audit, error) {
	set, err := read(fsys, location, options.File)
	if err != nil {
		return nil, err
	}
	s := newSystem(set, options)
	switch {
	case len(s.members) == 0 && len(s.Flaws) > 0:
		return nil, &s.Flaws[0]
	case len(s.members) == 0:
		return nil, &artifacts.Problem{
			At:       artifacts.Position{File: options.File},
			Observed: "found no watsonx Orchestrate agent (YAML or JSON with a spec_version), no .claude/agents/*.md and no SKILL.md",
			Fix:      "name the folder that holds them",
		}
	}
	results := mapped(table(), func(r row) gates.CheckResult {
		severity := r.severity
		if options.Strict && severity == gates.Warns {
			severity = gates.Blocks
		}
		return r.check().Decide(r.rule(s), severity)
	})
	gate, found := gates.Conclude("agents", "Agents", results, "advisory"), s.inventory()
	gate.Tables, gate.Notes = found.tables(), s.notes()
	return &gates.Audit{Gates: []gates.GateResult{gate}, Source: set.Source, Inventory: found}, nil
}

func read(fsys fs.FS, location, file string) (*agents.Set, error) {
	if file == "" {
		return agents.Read(fsys, location)
	}
	return agents.ReadFile(fsys, location, file)
}
